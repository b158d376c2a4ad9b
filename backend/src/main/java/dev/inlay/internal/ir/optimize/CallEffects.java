package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;

/** What a call may do, as a set of bits: from its attributes, from what an intrinsic is, and from its callee's body. */
final class CallEffects {
    static final int READS_ARGUMENTS = 1;
    static final int WRITES_ARGUMENTS = 2;
    static final int READS_OTHER = 4;
    static final int WRITES_OTHER = 8;
    static final int THROWS = 16;

    /** It may loop for ever, or end the program. */
    static final int HANGS = 32;

    static final int RETURNS = 64;
    static final int ALL = 127;

    static final int READS = READS_ARGUMENTS | READS_OTHER;
    static final int WRITES = WRITES_ARGUMENTS | WRITES_OTHER;

    private final Body body;
    private final ModuleFacts facts;

    CallEffects(Body body, ModuleFacts facts) {
        this.body = body;
        this.facts = facts;
    }

    int of(int call) {
        Function callee = body.calledFunction(call);
        Signature signature = body.signature(call);
        if (callee != null && callee.intrinsic() != null) {
            return ofIntrinsic(call, callee.intrinsic());
        }
        int target = body.callee(call);
        if (body.isConstant(target) && body.constant(target) instanceof Constant.InlineAsm assembly) {
            return assembly.mayUnwind() ? ALL : ALL & ~THROWS;
        }
        int effects = stated(signature.attributes());
        if (callee != null && callee.valueType() == signature.type()) {
            Summary summary = facts.summary(callee);
            effects &= stated(callee.attributes()) & (summary == null ? ALL : summary.effects);
            effects &= callee.isIntrinsic() ? ~THROWS : ALL;
            effects &= LibraryFunctions.onlyReadsArguments(body, call, callee) ? READS_ARGUMENTS | RETURNS : ALL;
        }
        for (int index = 0;
                (effects & READS_ARGUMENTS) == 0
                        && index < signature.parameters().size();
                index++) {
            effects |= signature.parameter(index).has(Attribute.BYVAL) ? READS_ARGUMENTS : 0;
        }
        return body.bundles(call).isEmpty() ? effects : effects | READS | WRITES;
    }

    /** Whether a call may go if nothing uses its result. */
    boolean isRemovable(int call) {
        return (of(call) & ~READS) == RETURNS && !body.has(call, Flags.MUSTTAIL);
    }

    /** Whether a call only computes its result from its arguments. */
    boolean isPure(int call) {
        Signature signature = body.signature(call);
        return of(call) == RETURNS
                && !body.has(call, Flags.MUSTTAIL)
                && !signature.result().has(Attribute.NOALIAS)
                && !signature.has(Attribute.CONVERGENT);
    }

    /** Whether what follows an instruction in its block is sure to run after it. */
    boolean fallsThrough(int instruction) {
        return body.opcode(instruction).isCall()
                ? (of(instruction) & (THROWS | HANGS | RETURNS)) == RETURNS
                : !body.has(instruction, Flags.VOLATILE);
    }

    /** Whether a call may keep a copy of a pointer that it is given, or return one. */
    boolean captures(int call, int argument) {
        Function callee = body.calledFunction(call);
        if (argument >= body.argumentCount(call)) {
            return true;
        }
        if (callee != null && callee.intrinsic() != null) {
            return !AliasAnalysis.isTransfer(body, call) && !AliasAnalysis.isLifetimeMarker(body, call);
        }
        if (callee != null && LibraryFunctions.onlyReadsArguments(body, call, callee)) {
            return false;
        }
        Attributes stated = body.signature(call).parameter(argument);
        Summary summary = facts.summary(callee);
        boolean inferred = summary != null
                && summary.body.function().valueType() == body.signature(call).type()
                && argument < Long.SIZE
                && (summary.uncaptured >> argument & 1) != 0;
        return !inferred && !stated.has(Attribute.NOCAPTURE) && !stated.has(Attribute.BYVAL);
    }

    /** What a call of the whole body may do. Its own stack does not count. */
    int ofBody(boolean hasCycle, PointerOrigins origins) {
        int effects = (hasCycle ? HANGS : 0) | (facts.polls(body.function()) ? READS | WRITES : 0);
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                effects |= ofInstruction(at, origins);
            }
        }
        return effects;
    }

    private int ofInstruction(int at, PointerOrigins origins) {
        Opcode opcode = body.opcode(at);
        if (opcode == Opcode.LOAD || opcode == Opcode.STORE) {
            boolean loads = opcode == Opcode.LOAD;
            return body.isSimpleAccess(at)
                    ? through(body.operand(at, loads ? 0 : 1), origins) & (loads ? READS : WRITES)
                    : READS | WRITES | HANGS;
        }
        if (!opcode.isCall()) {
            return switch (opcode) {
                case RET -> RETURNS;
                case RESUME -> THROWS;
                case FENCE, CMPXCHG, ATOMICRMW, VA_ARG -> READS | WRITES | HANGS;
                default -> 0;
            };
        }
        int own = of(at);
        // A landing pad that does not want the exception lets it pass.
        int effects = own & (THROWS | HANGS);
        // Memory that the callee reaches by other means may be that of our arguments.
        effects |= ((own & READS_OTHER) != 0 ? READS : 0) | ((own & WRITES_OTHER) != 0 ? WRITES : 0);
        int kinds = ((own & READS_ARGUMENTS) != 0 ? READS : 0) | ((own & WRITES_ARGUMENTS) != 0 ? WRITES : 0);
        boolean transfers = AliasAnalysis.isTransfer(body, at);
        for (int index = 0; index < body.argumentCount(at); index++) {
            if (body.operandType(at, index + 1).scalar().isPointer()) {
                effects |=
                        through(body.argument(at, index), origins) & (!transfers ? kinds : index == 0 ? WRITES : READS);
            }
        }
        return effects;
    }

    private int through(int pointer, PointerOrigins origins) {
        int origin = origins.of(pointer);
        Opcode opcode = origin < 0 ? Opcode.NONE : body.opcode(origin);
        return opcode == Opcode.ALLOCA
                ? 0
                : opcode == Opcode.PARAMETER ? READS_ARGUMENTS | WRITES_ARGUMENTS : READS | WRITES;
    }

    private int ofIntrinsic(int call, Intrinsic intrinsic) {
        if (AliasAnalysis.isTransfer(body, call) || AliasAnalysis.isLifetimeMarker(body, call)) {
            return READS_ARGUMENTS | WRITES_ARGUMENTS | RETURNS;
        }
        return switch (intrinsic) {
            case THREADLOCAL_ADDRESS, EH_TYPEID_FOR, OBJECTSIZE, IS_CONSTANT -> RETURNS;
            case TRAP, UBSANTRAP -> READS | WRITES | HANGS;
            default -> {
                boolean computes = intrinsic.isArithmetic()
                        || intrinsic.isBetween(Intrinsic.VECTOR_REDUCE_ADD, Intrinsic.VECTOR_DEINTERLEAVE2);
                yield computes ? RETURNS : body.opcode(call) == Opcode.CALL ? ALL & ~THROWS : ALL;
            }
        };
    }

    private static int stated(Attributes attributes) {
        int denied = attributes.has(Attribute.READNONE) ? READS | WRITES : 0;
        denied |= attributes.has(Attribute.READONLY) ? WRITES : 0;
        denied |= attributes.has(Attribute.WRITEONLY) ? READS : 0;
        denied |= attributes.has(Attribute.ARGMEMONLY) ? READS_OTHER | WRITES_OTHER : 0;
        denied |= attributes.has(Attribute.NOUNWIND) ? THROWS : 0;
        denied |= attributes.has(Attribute.WILLRETURN) ? HANGS : 0;
        return ALL & ~(denied | (attributes.has(Attribute.NORETURN) ? RETURNS : 0));
    }
}
