package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.GlobalValue.Linkage;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;

/**
 * Answers {@code llvm.objectsize}: how many bytes lie from a pointer to the end of its object.
 *
 * <pre>
 * %a = alloca [16 x i8]
 * %p = getelementptr i8, ptr %a, i64 4
 * %n = llvm.objectsize(%p, ...)           ->   12
 * </pre>
 */
final class ObjectSizes {
    private static final long UNKNOWN = -1;

    /** The values that one question may visit. */
    private static final int BUDGET = 64;

    private final Body body;
    private final Editor editor;
    private final int call;
    private final boolean wantsLeast;
    private int steps = BUDGET;

    ObjectSizes(Body body, Editor editor, int call) {
        this.body = body;
        this.editor = editor;
        this.call = call;
        wantsLeast = flag(1);
    }

    /** The answer, built before the call if it is no constant. */
    int answer() {
        Type type = body.type(call);
        int pointer = body.resolve(body.argument(call, 0));
        long bytes = remaining(pointer, 0);
        if (bytes != UNKNOWN && (type.bits() >= Long.SIZE || bytes >>> type.bits() == 0)) {
            return body.integer(type, bytes);
        }
        int computed = flag(3) && type.bits() == body.layout().pointerBits() ? atRunTime(pointer, type) : Body.NONE;
        return computed != Body.NONE ? computed : body.integer(type, wantsLeast ? 0 : -1);
    }

    private boolean flag(int argument) {
        return body.intValue(body.argument(call, argument)) != 0;
    }

    private int operand(int value, int index) {
        return body.resolve(body.operand(value, index));
    }

    private long remaining(int pointer, long offset) {
        if (--steps < 0) {
            return UNKNOWN;
        }
        if (body.isConstant(pointer) && body.constant(pointer) instanceof Constant.GlobalRef reference) {
            return within(sizeOf(reference), offset + reference.offset());
        }
        return switch (body.opcode(pointer)) {
            case GETELEMENTPTR -> {
                long step = GepArithmetic.constantOffset(body, pointer);
                yield step == GepArithmetic.VARIABLE ? UNKNOWN : remaining(operand(pointer, 0), offset + step);
            }
            case BITCAST -> remaining(operand(pointer, 0), offset);
            case SELECT -> ofAny(pointer, 1, offset);
            case PHI -> ofAny(pointer, 0, offset);
            default -> within(sizeOf(pointer), offset);
        };
    }

    /** The bound that holds whichever of the operands from {@code first} on is chosen. */
    private long ofAny(int choice, int first, long offset) {
        long bound = wantsLeast ? Long.MAX_VALUE : 0;
        for (int index = first; index < body.operandCount(choice); index++) {
            long bytes = remaining(operand(choice, index), offset);
            if (bytes == UNKNOWN) {
                return UNKNOWN;
            }
            bound = wantsLeast ? Math.min(bound, bytes) : Math.max(bound, bytes);
        }
        return bound;
    }

    private static long within(long size, long offset) {
        return size == UNKNOWN ? UNKNOWN : offset < 0 || offset > size ? 0 : size - offset;
    }

    /** Another module may hold a larger definition of a variable that this one only declares or may lose. */
    private long sizeOf(Constant.GlobalRef reference) {
        if (!(reference.global() instanceof GlobalVariable variable) || variable.initializer() == null) {
            return UNKNOWN;
        }
        Linkage linkage = variable.linkage();
        boolean replaceable = linkage == Linkage.WEAK || linkage == Linkage.LINKONCE || linkage == Linkage.COMMON;
        return replaceable && !wantsLeast ? UNKNOWN : body.layout().allocSize(variable.valueType());
    }

    private long sizeOf(int object) {
        if (body.isConstant(object)) {
            boolean mayExist = flag(2)
                    || body.type(object).addressSpace() != 0
                    || body.function().has(Attribute.NULL_POINTER_IS_VALID);
            return body.constant(object).isZero() && !mayExist ? 0 : UNKNOWN;
        }
        if (object < body.parameterCount()) {
            Attributes attributes = body.function().signature().parameter(object);
            Type copied = attributes.has(Attribute.BYVAL) ? attributes.type() : null;
            return copied == null ? UNKNOWN : body.layout().allocSize(copied);
        }
        int[] factors = factorsOf(object);
        long product = factors.length == 0 ? UNKNOWN : 1;
        for (int factor : factors) {
            long value = body.isInt(factor) ? ((Constant.Int) body.constant(factor)).unsigned() : UNKNOWN;
            if (value < 0 || Math.multiplyHigh(product, value) != 0 || product * value < 0) {
                return UNKNOWN;
            }
            product *= value;
        }
        return product;
    }

    /** The values whose product is the size of what an instruction allocates; none if it allocates nothing. */
    private int[] factorsOf(int object) {
        if (body.opcode(object) == Opcode.ALLOCA) {
            return new int[] {
                operand(object, 0), body.integer(Type.I64, body.layout().allocSize(body.elementType(object)))
            };
        }
        int[] factors = body.opcode(object).isCall()
                ? body.signature(object).attributes().sizeArguments()
                : new int[0];
        for (int index = 0; index < factors.length; index++) {
            if (factors[index] >= body.argumentCount(object)
                    || !body.type(body.argument(object, factors[index])).isInteger()) {
                return new int[0];
            }
            factors[index] = body.resolve(body.argument(object, factors[index]));
        }
        return factors;
    }

    private int atRunTime(int pointer, Type type) {
        int object = pointer;
        for (steps = BUDGET; body.opcode(object) == Opcode.GETELEMENTPTR && steps > 0; steps--) {
            object = operand(object, 0);
        }
        int size = sizeAtRunTime(object, type);
        if (size == Body.NONE) {
            return Body.NONE;
        }
        int offset = editor.binary(
                Opcode.SUB, editor.cast(Opcode.PTRTOINT, pointer, type), editor.cast(Opcode.PTRTOINT, object, type));
        return editor.select(
                editor.compare(Predicate.UGT, offset, size),
                body.integer(type, 0),
                editor.binary(Opcode.SUB, size, offset));
    }

    private int sizeAtRunTime(int object, Type type) {
        steps = 1;
        long known = remaining(object, 0);
        boolean inside = body.isConstant(object)
                && body.constant(object) instanceof Constant.GlobalRef reference
                && reference.offset() != 0;
        if (known != UNKNOWN) {
            // From the middle of a variable, a pointer may also go back.
            return inside ? Body.NONE : body.integer(type, known);
        }
        int size = Body.NONE;
        for (int factor : factorsOf(object)) {
            int wide = editor.resize(Opcode.ZEXT, factor, type);
            size = size == Body.NONE ? wide : editor.binary(Opcode.MUL, size, wide);
        }
        return size;
    }
}
