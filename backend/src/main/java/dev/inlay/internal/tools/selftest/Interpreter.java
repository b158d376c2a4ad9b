package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.dsl.internal.ops.VectorSemantics;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Evaluates terms on one draw of inputs. A variable, or a place in memory, gets its value when it is first read. An
 * operation that is not defined for its operands gives noise.
 */
final class Interpreter {
    /** The address of every symbol. */
    static final long SYMBOL_ADDRESS = Experiment.ADDRESS + 32;

    /** The operations that have an effect, or nothing, in place of a value. */
    private static final Set<Op> EFFECTS =
            EnumSet.of(Op.BRANCH, Op.JUMP, Op.NOP, Op.PREFETCH, Op.FENCE, Op.FENCE_ACQUIRE, Op.FENCE_RELEASE);

    private static final long[] ABSENT = {};
    private static final long NOISE = 0xA5C3_96E1_5A3C_697BL;

    private final Samples samples;
    private final boolean bigEndian;
    private final Map<Term, long[]> inputs = new LinkedHashMap<>();
    private final Map<Term, long[]> known = new HashMap<>();
    private final Map<Long, Byte> before = new HashMap<>();
    private final Map<Long, Byte> written = new HashMap<>();
    private boolean defined = true;

    Interpreter(Samples samples, boolean bigEndian) {
        this.samples = samples;
        this.bigEndian = bigEndian;
    }

    /** Whether an operation has a meaning here. */
    static boolean knows(Op op) {
        boolean threadLocal = op.shape() == Shape.ADDRESS && !op.isLeaf();
        return (op.isPure() && !threadLocal) || op.shape().accessesMemory() || EFFECTS.contains(op);
    }

    /** Whether every operation so far was defined. */
    boolean isDefined() {
        return defined;
    }

    void assign(Term variable, long value) {
        inputs.put(variable, new long[] {Semantics.wrap(value, variable.type)});
        known.clear();
    }

    /** A term's value. A branch or a jump gives 1 if it is taken. */
    long[] valueOf(Term term) {
        long[] value = known.get(term);
        if (value == null) {
            value = compute(term);
            known.put(term, value);
        }
        return value;
    }

    byte byteBefore(long address) {
        return before.getOrDefault(address, (byte) (address * NOISE >> 56));
    }

    byte byteAfter(long address) {
        return written.getOrDefault(address, byteBefore(address));
    }

    /** Whether a result is one that the term may give. Which NaN an arithmetic operation gives is open. */
    boolean allows(Term term, long[] result) {
        long[] expected = valueOf(term);
        return IntStream.range(0, expected.length)
                .allMatch(lane -> expected[lane] == result[lane]
                        || term.leavesOpen(lane)
                        || (LaneValues.isNan(term.type, expected[lane])
                                && LaneValues.isNan(term.type, result[lane])
                                && term.parts().stream().anyMatch(Interpreter::isArithmetic)));
    }

    /** The inputs of a term, for a message. */
    String describe(Term term) {
        String values = term.parts().stream()
                .filter(part -> part.isVariable() || part.op.isLoad())
                .map(part -> part + " = " + LaneValues.text(part.type, valueOf(part)))
                .collect(Collectors.joining(", "));
        return values.isEmpty() ? term.toString() : term + " with " + values;
    }

    private static boolean isArithmetic(Term term) {
        boolean movesBits = term.op == Op.FNEG || term.op == Op.FABS || term.op == Op.FCOPYSIGN;
        return term.op.name().startsWith("F") && term.type.isFloat() && !term.isConstant() && !movesBits;
    }

    private long[] compute(Term term) {
        long[] a = operand(term, 0);
        long[] b = operand(term, 1);
        long[] c = operand(term, 2);
        return switch (term.op) {
            case UNDEF -> inputs.computeIfAbsent(term, unused -> samples.draw(term.type));
            case CONST, FCONST -> new long[] {term.number};
            case SYMBOL, GOT -> new long[] {SYMBOL_ADDRESS};
            case BRANCH -> a;
            case JUMP -> new long[] {1};
            case BITCAST -> reinterpret(a, term.source(), term.type);
            default -> {
                if (term.op.shape().accessesMemory()) {
                    yield access(term, a[0], b, c);
                }
                yield term.op.isPure() ? pure(term, a, b, c) : ABSENT;
            }
        };
    }

    private long[] operand(Term term, int index) {
        return index < term.operands.size() ? valueOf(term.operand(index)) : ABSENT;
    }

    private static long[] reinterpret(long[] value, ValueType from, ValueType to) {
        byte[] own = LaneValues.toBytes(from, value, false);
        byte[] register = LaneValues.toBytes(ValueType.V4I64, new long[] {NOISE, ~NOISE, -NOISE, NOISE}, false);
        System.arraycopy(own, 0, register, 0, own.length);
        return LaneValues.fromBytes(to, register, 0, false);
    }

    private long[] pure(Term term, long[] a, long[] b, long[] c) {
        if (isDefined(term, a, b, c)) {
            return VectorSemantics.evaluate(term.op, term.type, term.source(), a, b, c);
        }
        defined = false;
        ValueType type = term.type.lane();
        ValueType source = term.source().lane();
        long[] result = new long[term.type.lanes()];
        for (int lane = 0; lane < result.length; lane++) {
            boolean laneWise = Semantics.describes(term.op);
            long right = laneWise && b.length > 0 ? b[lane] : 0;
            result[lane] = laneWise && Semantics.isDefined(term.op, type, source, a[lane], right)
                    ? Semantics.evaluate(term.op, type, source, a[lane], right, 0)
                    : Semantics.wrap(NOISE, type);
        }
        return result;
    }

    private static boolean isDefined(Term term, long[] a, long[] b, long[] c) {
        int lanes = term.source().lanes();
        return switch (term.op) {
            case EXTRACT -> b[0] >= 0 && b[0] < lanes;
            case INSERT -> c[0] >= 0 && c[0] < lanes;
            case SLIDE -> c[0] > 0 && c[0] < term.type.narrow().lanes();
            case PICK -> c[0] >= 0 && c[0] < 256;
            case BLEND -> Arrays.stream(a).allMatch(lane -> lane == 0 || lane == -1);
            // Either of two zeros may result.
            case FMINNUM, FMAXNUM ->
                IntStream.range(0, lanes)
                        .noneMatch(
                                lane -> a[lane] != b[lane] && LaneValues.asDouble(term.type, a[lane] | b[lane]) == 0);
            default -> VectorSemantics.isDefined(term.op, term.type, term.source(), a, b);
        };
    }

    private long[] access(Term term, long address, long[] b, long[] c) {
        ValueType type = LaneValues.inMemory(term);
        if (term.op.isStore()) {
            write(address, type, b);
            return ABSENT;
        }
        long[] old = read(address, type);
        if (term.op == Op.MASKED_LOAD || term.op == Op.MASKED_STORE) {
            defined &= Arrays.stream(b).allMatch(lane -> lane == 0 || lane == -1);
            if (term.op == Op.MASKED_LOAD) {
                return VectorSemantics.evaluate(Op.AND, type, type, old, b, ABSENT);
            }
            write(address, type, VectorSemantics.evaluate(Op.BLEND, type, type, b, c, old));
            return ABSENT;
        }
        switch (term.op) {
            case ULOAD8, ULOAD16 -> old[0] = Semantics.unsigned(old[0], type);
            case LOAD, ATOMIC_LOAD, SLOAD8, SLOAD16 -> {}
            case CMPXCHG -> write(address, type, old[0] == b[0] ? c : old);
            case ATOMIC_XCHG -> write(address, type, b);
            default -> {
                Op update = Op.valueOf(term.op.name().substring("ATOMIC_".length()));
                write(address, type, VectorSemantics.evaluate(update, type, type, old, b, ABSENT));
            }
        }
        return old;
    }

    private long[] read(long address, ValueType type) {
        byte[] bytes = LaneValues.toBytes(type, samples.draw(type), bigEndian);
        for (int index = 0; index < bytes.length; index++) {
            before.putIfAbsent(address + index, bytes[index]);
            bytes[index] = byteBefore(address + index);
        }
        return LaneValues.fromBytes(type, bytes, 0, bigEndian);
    }

    private void write(long address, ValueType type, long[] value) {
        byte[] bytes = LaneValues.toBytes(type, value, bigEndian);
        for (int index = 0; index < bytes.length; index++) {
            written.put(address + index, bytes[index]);
        }
    }
}
