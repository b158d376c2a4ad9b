package dev.inlay.internal.driver;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;

/**
 * Refuses the signatures that another module may meet, and for which a feature prescribes vector registers that Inlay
 * does not have: those of exported functions, of functions whose address is used, and of calls that may leave.
 */
final class WideVectors {
    private final Body body;
    private final String feature;
    private final int heldBits;

    private WideVectors(Body body, String feature, int heldBits) {
        this.body = body;
        this.feature = feature;
        this.heldBits = heldBits;
    }

    /** {@code heldBits} is the size of the widest vector register that the target describes, or 0. */
    static void check(Body body, String feature, int heldBits) {
        WideVectors checker = new WideVectors(body, feature, heldBits);
        Function function = body.function();
        if (!function.linkage().isLocal() || body.module().isNamedByData(function)) {
            checker.checkSignature(function.valueType(), function.position());
        }
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                checker.checkInstruction(at);
            }
        }
    }

    private void checkInstruction(int at) {
        boolean calls = body.opcode(at).isCall();
        for (int index = 0; index < (calls ? body.argumentCount(at) : body.operandCount(at)); index++) {
            int operand = calls ? body.argument(at, index) : body.operand(at, index);
            if (body.isConstant(operand)
                    && body.constant(operand) instanceof Constant.GlobalRef reference
                    && reference.global() instanceof Function taken
                    && !taken.isDeclaration()) {
                checkSignature(taken.valueType(), body.position(at));
            }
        }
        if (calls && mayLeave(at)) {
            check(body.type(at), body.position(at));
            for (int index = 0; index < body.argumentCount(at); index++) {
                check(body.type(body.argument(at, index)), body.position(at));
            }
        }
    }

    private boolean mayLeave(int call) {
        Function callee = body.calledFunction(call);
        if (callee != null) {
            return callee.isDeclaration() && !callee.isIntrinsic();
        }
        return !(body.isConstant(body.callee(call)) && body.constant(body.callee(call)) instanceof Constant.InlineAsm);
    }

    private void checkSignature(Type function, int position) {
        check(function.returnType(), position);
        for (int index = 0; index < function.parameterCount(); index++) {
            check(function.parameter(index), position);
        }
    }

    private void check(Type type, int position) {
        if (type.isArray()) {
            check(type.element(), position);
        }
        for (int index = 0; type.isStruct() && index < type.fieldCount(); index++) {
            check(type.field(index), position);
        }
        if (type.isVector() && isWide(type)) {
            throw new CompileError(
                    position,
                    "with +" + feature + ", passing " + type
                            + " to or from another module is not supported; pass its address");
        }
    }

    /** In a register, a lane takes a power of two of bytes. One of more than a word is in none. */
    private boolean isWide(Type vector) {
        long bits = Math.max(Byte.SIZE, body.layout().bits(vector.element()));
        return bits <= Long.SIZE && Long.highestOneBit(2 * bits - 1) * vector.lanes() > heldBits;
    }
}
