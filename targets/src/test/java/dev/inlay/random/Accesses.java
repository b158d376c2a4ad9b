package dev.inlay.random;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes loads, stores and transfers, which often overlap. All shipped targets are little-endian. */
final class Accesses {
    /** The farthest that an index moves an address. */
    private static final int REACH = 64;

    /** The most bytes that one access touches. */
    private static final int LARGEST = 64;

    private final Draft draft;
    private final Expressions expressions;

    /** The counters of the loops around, each from 0 to 4. */
    final List<Value> counters = new ArrayList<>();

    private record Address(String name, int region, Value index, int scale, int offset) {
        int start(Frame frame) {
            return frame.getInt(index) * scale + offset;
        }

        /** Every region is aligned to 16 bytes. */
        int alignment() {
            return Integer.lowestOneBit(scale | offset | 16);
        }
    }

    Accesses(Draft draft, Expressions expressions) {
        this.draft = draft;
        this.expressions = expressions;
    }

    Value load(Type type) {
        if (!fits(type)) {
            Type integers = type.integers(type.bits() < Byte.SIZE ? Byte.SIZE : Integer.SIZE);
            return type.floating() || !fits(integers)
                    ? draft.constant(type)
                    : expressions.integers.resize(load(integers), type.bits(), draft.oneIn(2));
        }
        Address at = address();
        String instruction = "load " + (draft.oneIn(16) ? "volatile " : "") + type + operand(at);
        return draft.define(type, instruction, frame -> {
            Type bytes = Type.I8.times(type.totalBits() / Byte.SIZE);
            return type.split(bytes.join(
                    bytes.each(index -> BigInteger.valueOf(frame.regions[at.region][at.start(frame) + index]))));
        });
    }

    void store(Value stored) {
        Type type = stored.type();
        if (!fits(type)) {
            return;
        }
        Value value = expressions.withoutNan(stored);
        Address at = address();
        draft.line("store " + value + operand(at));
        draft.step(frame -> {
            BigInteger bits = type.join(frame.get(value));
            for (int index = 0; index < type.totalBits() / Byte.SIZE; index++) {
                frame.regions[at.region][at.start(frame) + index] =
                        bits.shiftRight(index * Byte.SIZE).byteValue();
            }
        });
    }

    void transfer() {
        Address to = address();
        Value length = expressions.integers.resize(expressions.index(LARGEST), Long.SIZE, false);
        String destination = "(ptr align " + to.alignment() + " " + to.name + ", ";
        if (draft.oneIn(3)) {
            Value filler = draft.operand(Type.I8);
            draft.line("call void @llvm.memset.p0.i64" + destination + filler + ", " + length + ", i1 false)");
            draft.step(frame -> Arrays.fill(
                    frame.regions[to.region], to.start(frame), to.start(frame) + frame.getInt(length), (byte)
                            frame.getInt(filler)));
            return;
        }
        Address from = address();
        int local = Frame.REGIONS.indexOf("%local");
        String name = (from.region == local) != (to.region == local) ? "memcpy" : "memmove";
        draft.line("call void @llvm." + name + ".p0.p0.i64" + destination + "ptr " + from.name + ", " + length
                + ", i1 false)");
        draft.step(frame -> System.arraycopy(
                frame.regions[from.region],
                from.start(frame),
                frame.regions[to.region],
                to.start(frame),
                frame.getInt(length)));
    }

    private static boolean fits(Type type) {
        return type.totalBits() % Byte.SIZE == 0 && type.totalBits() <= LARGEST * Byte.SIZE;
    }

    private String operand(Address at) {
        return ", ptr " + at.name + ", align " + (draft.oneIn(4) ? 1 : at.alignment());
    }

    private Address address() {
        int region = draft.random.nextInt(Frame.REGIONS.size());
        String base = Frame.REGIONS.get(region);
        int scale = 0;
        Value index = Value.splat(Type.I32, 0);
        if (draft.oneIn(base.equals("%local") ? 8 : 2)) {
            scale = draft.pick(List.of(1, 2, 4, 8, 12, 16));
            index = counters.isEmpty() || draft.oneIn(3) ? expressions.index(REACH / 16) : draft.pick(counters);
            base = element("[" + scale + " x i8]", base, index);
        }
        int offset = draft.random.nextInt(Frame.REGION - REACH - LARGEST) & -(1 << draft.random.nextInt(5));
        return new Address(element("i8", base, Value.splat(Type.I64, offset)), region, index, scale, offset);
    }

    private String element(String type, String base, Value index) {
        String name = draft.name();
        draft.line(name + " = getelementptr " + (draft.oneIn(2) ? "inbounds " : "") + type + ", ptr " + base + ", "
                + index);
        return name;
    }
}
