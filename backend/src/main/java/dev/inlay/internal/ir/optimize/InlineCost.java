package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IntegerFolder;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.prepare.InstructionFolder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the machine instructions that a callee would add to one call site, given what the site passes. */
final class InlineCost {
    /** What a call costs beyond its arguments: the registers that it clobbers. */
    static final int CALL = 4;

    /** Some instructions cost nothing, so their number is bounded too. */
    private static final int STEPS_PER_UNIT = 16;

    private final Workspace work;
    private final BitSet liveBlocks = new BitSet();

    /** By the callee's values: those that point into an alloca of the caller, and those that are constant. */
    private final BitSet local = new BitSet();

    private final Map<Integer, Constant.Int> constants = new HashMap<>();

    InlineCost(Workspace work) {
        this.work = work;
    }

    static int of(Body body, int at) {
        return switch (body.opcode(at)) {
            case PHI, BR, RET, UNREACHABLE, ALLOCA, BITCAST, PTRTOINT, INTTOPTR, TRUNC, FREEZE -> 0;
            case EXTRACTVALUE, INSERTVALUE -> 0;
            case GETELEMENTPTR -> body.isInt(body.operand(at, body.operandCount(at) - 1)) ? 0 : 1;
            case SWITCH -> body.operandCount(at);
            case CALL, INVOKE, CALLBR -> {
                Function callee = body.calledFunction(at);
                boolean inLine = callee != null && callee.isIntrinsic() && !AliasAnalysis.isTransfer(body, at);
                yield AliasAnalysis.isLifetimeMarker(body, at) ? 0 : inLine ? 1 : CALL + body.argumentCount(at);
            }
            default -> 1;
        };
    }

    /** Whether what the arguments leave alive of the callee costs no more than a limit. */
    boolean isWithin(int limit, int call, Summary summary) {
        if (summary.traits.size <= limit && summary.body.valueCount() <= STEPS_PER_UNIT * limit) {
            return true;
        }
        local.clear();
        constants.clear();
        Body caller = work.body;
        for (int index = 0; index < caller.argumentCount(call); index++) {
            int argument = caller.argument(call, index);
            boolean displaced = caller.opcode(argument) == Opcode.GETELEMENTPTR && of(caller, argument) == 0;
            local.set(index, caller.opcode(displaced ? caller.operand(argument, 0) : argument) == Opcode.ALLOCA);
            Constant.Int constant = literal(caller, argument);
            if (constant != null) {
                constants.put(index, constant);
            }
        }
        return !(local.isEmpty() && constants.isEmpty()) && remainsWithin(limit, summary.body);
    }

    private boolean remainsWithin(int limit, Body callee) {
        liveBlocks.clear();
        liveBlocks.set(Body.ENTRY);
        int cost = 0;
        int steps = 0;
        for (int block = 0; block >= 0; block = liveBlocks.nextSetBit(block + 1)) {
            for (int at = callee.first(block); at != NONE; at = callee.next(at)) {
                cost += vanishes(callee, at) ? 0 : of(callee, at);
                if (cost > limit || ++steps > STEPS_PER_UNIT * limit) {
                    return false;
                }
            }
        }
        return true;
    }

    private static Constant.@Nullable Int literal(Body body, int value) {
        if (body.isInt(value)) {
            return (Constant.Int) body.constant(value);
        }
        return body.isConstant(value) && body.constant(value) instanceof Constant.Null
                ? Constant.Int.of(Type.I64, 0)
                : null;
    }

    private Constant.@Nullable Int known(Body callee, int user, int index) {
        int value = callee.operand(user, index);
        return callee.isConstant(value) ? literal(callee, value) : constants.isEmpty() ? null : constants.get(value);
    }

    private boolean vanishes(Body callee, int at) {
        Opcode opcode = callee.opcode(at);
        Constant.Int first = callee.operandCount(at) == 0 ? null : known(callee, at, 0);
        if (opcode.isTerminator()) {
            boolean decided = first != null && (opcode == Opcode.COND_BR || opcode == Opcode.SWITCH);
            for (int index = 0; index < callee.targetCount(at) && !decided; index++) {
                liveBlocks.set(callee.target(at, index));
            }
            if (first != null && decided) {
                liveBlocks.set(InstructionFolder.destination(callee, at, first.value()));
            }
            return decided;
        }
        if (opcode == Opcode.GETELEMENTPTR) {
            local.set(at, local.get(callee.operand(at, 0)) && known(callee, at, callee.operandCount(at) - 1) != null);
        } else if (opcode == Opcode.LOAD || opcode == Opcode.STORE) {
            return local.get(callee.operand(at, opcode == Opcode.LOAD ? 0 : 1));
        }
        Constant.Int folded = first == null ? null : fold(callee, at, first);
        if (folded != null) {
            constants.put(at, folded);
        }
        return folded != null;
    }

    private Constant.@Nullable Int fold(Body callee, int at, Constant.Int first) {
        Opcode opcode = callee.opcode(at);
        boolean binary = opcode.isIntegerBinary() || opcode == Opcode.ICMP;
        Constant.Int second = binary ? known(callee, at, 1) : first;
        return second == null ? null : IntegerFolder.evaluate(callee, at, first, second);
    }
}
