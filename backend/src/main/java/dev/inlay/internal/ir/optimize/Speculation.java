package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;

/** Says which instructions may be shared with an equal one, and which may run where the program would not run them. */
final class Speculation {
    private final Body body;
    private final ModuleFacts facts;
    private final CallEffects effects;

    Speculation(Body body, ModuleFacts facts, CallEffects effects) {
        this.body = body;
        this.facts = facts;
        this.effects = effects;
    }

    /** Whether an instruction's value depends on its operands alone. The bits of a reference also depend on when. */
    boolean isPure(int at) {
        Opcode opcode = body.opcode(at);
        return switch (opcode) {
            case CALL -> effects.isPure(at);
            case PTRTOINT -> body.operandType(at, 0).scalar() == Type.PTR;
            case INTTOPTR -> body.type(at).scalar() == Type.PTR;
            case ADDRSPACECAST -> false;
            default -> opcode.isPure();
        };
    }

    /** Whether a pure instruction can neither trap nor cost much more than an addition or a product. */
    boolean isCheapAndSafe(int at) {
        return switch (body.opcode(at)) {
            case UDIV, UREM, SDIV, SREM -> {
                int divisor = body.operand(at, 1);
                yield body.isInt(divisor)
                        && body.intValue(divisor) > 0
                        && body.type(at).bits() <= Long.SIZE;
            }
            case CALL -> {
                Intrinsic intrinsic = body.intrinsic(at);
                yield intrinsic != null
                        && (intrinsic.isBetween(Intrinsic.ABS, Intrinsic.USHL_SAT) || intrinsic == Intrinsic.FABS);
            }
            // An index that is out of range may be lowered to an access beyond a stack slot.
            case EXTRACTELEMENT, INSERTELEMENT -> body.isInt(body.operand(at, body.operandCount(at) - 1));
            case FREM, PHI -> false;
            default -> true;
        };
    }

    /** Whether a location may be read anywhere in the function, by an access that assumes this alignment. */
    boolean isDereferenceable(MemoryLocation location, long alignment) {
        return location.index == NONE
                && location.size > 0
                && location.offset >= 0
                && location.offset <= objectSize(location.base) - location.size
                && location.offset % alignment == 0
                && knownAlignment(location.base) >= alignment;
    }

    /** The bytes that are known to lie from the start of an object on; 0 if the pointer is not known to be one. */
    private long objectSize(int base) {
        if (body.opcode(base) == Opcode.ALLOCA) {
            boolean single = body.isStaticAlloca(base) && body.intValue(body.operand(base, 0)) == 1;
            return single ? body.layout().allocSize(body.elementType(base)) : 0;
        }
        if (body.opcode(base) == Opcode.PARAMETER) {
            return body.function().signature().parameter(base).dereferenceable();
        }
        boolean defined = body.isConstant(base)
                && body.constant(base) instanceof Constant.GlobalRef address
                && address.global() instanceof GlobalVariable variable
                && facts.isDefinitive(variable)
                && variable.valueType().isSized();
        return defined ? body.layout().allocSize(global(base).valueType()) : 0;
    }

    private long knownAlignment(int base) {
        return switch (body.opcode(base)) {
            case ALLOCA -> body.alignment(base);
            case PARAMETER ->
                Math.max(body.function().signature().parameter(base).alignment(), 1);
            default ->
                global(base).alignment() != 0
                        ? global(base).alignment()
                        : body.layout().alignment(global(base).valueType());
        };
    }

    private GlobalValue global(int address) {
        return ((Constant.GlobalRef) body.constant(address)).global();
    }
}
