package dev.inlay.internal.ir;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Runs a body whose values are integers and pointers of up to 64 bits, so that tests can compare it before and after a pass. */
public final class Interpreter {
    /** What calls do, other than those of the memory intrinsics. */
    public interface Calls {
        long call(Interpreter interpreter, int call);
    }

    private final Body body;
    private final Calls calls;
    private final long[] values;
    private final Map<Long, Byte> memory = new HashMap<>();
    private long free = 1 << 12;

    public Interpreter(Body body, Calls calls) {
        this.body = body;
        this.calls = calls;
        this.values = new long[body.valueCount()];
    }

    public long run(long... arguments) {
        System.arraycopy(arguments, 0, values, 0, arguments.length);
        int block = Body.ENTRY;
        while (true) {
            int last = body.terminator(block);
            for (int at = body.firstNonPhi(block); at != last; at = body.next(at)) {
                values[at] = truncate(evaluate(at), body.type(at));
            }
            if (body.opcode(last) == Opcode.RET) {
                return operand(last, 0);
            }
            int next = body.target(last, body.opcode(last) == Opcode.BR || operand(last, 0) != 0 ? 0 : 1);
            enter(next, block);
            block = next;
        }
    }

    /** An operand's value, extended with zeros. */
    public long operand(int instruction, int index) {
        int value = body.operand(instruction, index);
        if (body.isConstant(value)) {
            return body.isInt(value) ? truncate(body.intValue(value), body.type(value)) : 0;
        }
        return values[value];
    }

    private void enter(int block, int source) {
        Map<Integer, Long> incoming = new HashMap<>();
        for (int phi = body.first(block); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
            for (int index = 0; index < body.targetCount(phi); index++) {
                if (body.target(phi, index) == source) {
                    incoming.put(phi, operand(phi, index));
                }
            }
        }
        incoming.forEach((phi, value) -> values[phi] = value);
    }

    private long evaluate(int at) {
        long left = operand(at, 0);
        long right = body.operandCount(at) > 1 ? operand(at, 1) : 0;
        return switch (body.opcode(at)) {
            case ZEXT, TRUNC, BITCAST, PTRTOINT, INTTOPTR -> left;
            case SEXT -> signed(at, 0).value();
            case ICMP -> IntegerFolder.compare(body.predicate(at), signed(at, 0), signed(at, 1)) ? 1 : 0;
            case SELECT -> left != 0 ? right : operand(at, 2);
            case GETELEMENTPTR -> left + signed(at, 1).value() * body.layout().allocSize(body.elementType(at));
            case ALLOCA -> free += 1 << 12;
            case LOAD -> load(left, body.type(at));
            case STORE -> store(right, left, body.operandType(at, 0));
            case CALL -> call(at);
            default ->
                Objects.requireNonNull(IntegerFolder.binary(body.opcode(at), signed(at, 0), signed(at, 1)))
                        .value();
        };
    }

    private Constant.Int signed(int instruction, int index) {
        Type type = body.operandType(instruction, index);
        return Constant.Int.of(type.isInteger() ? type : Type.I64, operand(instruction, index));
    }

    private long call(int call) {
        Intrinsic intrinsic = body.intrinsic(call);
        if (intrinsic != Intrinsic.MEMMOVE && intrinsic != Intrinsic.MEMSET) {
            return calls.call(this, call);
        }
        long[] bytes = new long[(int) operand(call, 3)];
        Arrays.setAll(
                bytes,
                index -> intrinsic == Intrinsic.MEMSET ? operand(call, 2) : load(operand(call, 2) + index, Type.I8));
        for (int index = 0; index < bytes.length; index++) {
            store(operand(call, 1) + index, bytes[index], Type.I8);
        }
        return 0;
    }

    private long load(long address, Type type) {
        long value = 0;
        for (int index = 0; index < body.layout().storeSize(type); index++) {
            value |= (memory.getOrDefault(address + index, (byte) 0) & 0xFFL) << shift(index, type);
        }
        return value;
    }

    private long store(long address, long value, Type type) {
        for (int index = 0; index < body.layout().storeSize(type); index++) {
            memory.put(address + index, (byte) (value >> shift(index, type)));
        }
        return 0;
    }

    private long shift(int index, Type type) {
        return Byte.SIZE * (body.layout().isBigEndian() ? body.layout().storeSize(type) - 1 - index : index);
    }

    private static long truncate(long value, Type type) {
        return type.isInteger() ? Constant.Int.of(type, value).unsigned() : value;
    }
}
