package dev.inlay.internal.dag.lower.stack;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import java.util.List;

/** What lowering must know about the whole function before it starts on the entry block. */
public final class FunctionTraits {
    private final IntList uses = new IntList();

    /** Whether the stack pointer moves after the prologue. */
    public boolean movesStack;

    /** The calls that have a {@code byval} argument. */
    public final IntList callsWithObjects = new IntList();

    /** The calls of functions that have an argument which is, or may hold, a vector. */
    public final IntList callsWithVectors = new IntList();

    public boolean startsVariadics;
    public boolean hasGuaranteedTailCall;
    public boolean callsReturningTwice;
    public boolean readsReturnAddress;
    public int indirectBranches;
    int lifetimeStarts;

    public void take(Body body) {
        movesStack = false;
        callsWithObjects.clear();
        callsWithVectors.clear();
        startsVariadics = false;
        hasGuaranteedTailCall = false;
        callsReturningTwice = false;
        readsReturnAddress = false;
        indirectBranches = 0;
        lifetimeStarts = 0;
        uses.reset(body.valueCount(), 0);
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                note(body, at);
            }
        }
    }

    /** The number of operands that name a value. */
    public int useCount(int value) {
        return uses.get(value);
    }

    private void note(Body body, int instruction) {
        for (int index = body.operandCount(instruction) - 1; index >= 0; index--) {
            int operand = body.operand(instruction, index);
            uses.set(operand, uses.get(operand) + 1);
        }
        Opcode opcode = body.opcode(instruction);
        if (opcode == Opcode.ALLOCA) {
            movesStack |= !body.isStaticAlloca(instruction);
        } else if (opcode == Opcode.INDIRECTBR) {
            indirectBranches++;
        } else if (opcode.isCall()) {
            Intrinsic intrinsic = body.intrinsic(instruction);
            movesStack |= intrinsic == Intrinsic.STACKRESTORE;
            lifetimeStarts += intrinsic == Intrinsic.LIFETIME_START ? 1 : 0;
            startsVariadics |= intrinsic == Intrinsic.VA_START;
            readsReturnAddress |= intrinsic == Intrinsic.RETURNADDRESS;
            hasGuaranteedTailCall |= body.has(instruction, Flags.MUSTTAIL);
            callsReturningTwice |= body.returnsTwice(instruction);
            if (passesObject(body.signature(instruction).parameters())) {
                callsWithObjects.add(instruction);
            }
            if (passesVector(body, instruction)) {
                callsWithVectors.add(instruction);
            }
        }
    }

    private static boolean passesVector(Body body, int call) {
        for (int index = 0; index < body.argumentCount(call); index++) {
            Type type = body.type(body.argument(call, index));
            if (type.isVector() || type.isAggregate()) {
                Function callee = body.calledFunction(call);
                return callee == null || !callee.isIntrinsic();
            }
        }
        return false;
    }

    private static boolean passesObject(List<Attributes> arguments) {
        for (int index = 0; index < arguments.size(); index++) {
            if (arguments.get(index).has(Attribute.BYVAL)) {
                return true;
            }
        }
        return false;
    }
}
