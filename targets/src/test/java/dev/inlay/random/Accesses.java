package dev.inlay.random;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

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

        List<BigInteger> read(Frame frame, Type type) {
            Type bytes = Type.I8.times(type.totalBits() / Byte.SIZE);
            return type.split(
                    bytes.join(bytes.each(at -> BigInteger.valueOf(frame.regions[region][start(frame) + at]))));
        }

        void write(Frame frame, Type type, List<BigInteger> lanes) {
            BigInteger bits = type.join(lanes);
            for (int at = 0; at < type.totalBits() / Byte.SIZE; at++) {
                frame.regions[region][start(frame) + at] =
                        bits.shiftRight(at * Byte.SIZE).byteValue();
            }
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
        if (isMasked(type)) {
            Value mask = expressions.compare(draft.operand(type));
            Value rest = draft.operand(type);
            String call = masked(type, "load", type, "ptr " + at.name + ", i32 1, " + mask + ", " + rest);
            return draft.define(type, call, frame -> blend(frame.get(mask), at.read(frame, type), frame.get(rest)));
        }
        String instruction = "load " + (draft.oneIn(16) ? "volatile " : "") + type + operand(at);
        return draft.define(type, instruction, frame -> at.read(frame, type));
    }

    void store(Value stored) {
        if (fits(stored.type())) {
            store(stored, address());
        }
    }

    /** Reads, changes and writes one place, which some targets do in one instruction. */
    Value update(Type type) {
        if (type.floating() || !fits(type)) {
            return load(type);
        }
        Address at = address();
        Value operand = draft.operand(type);
        String op = draft.word("add sub and or xor");
        if (type.vectorLanes() == 0
                && type.bits() <= Math.min(Long.SIZE, at.alignment() * Byte.SIZE)
                && Integer.bitCount(type.bits()) == 1
                && draft.oneIn(4)) {
            return draft.define(type, "atomicrmw " + op + " ptr " + at.name + ", " + operand + " seq_cst", frame -> {
                List<BigInteger> old = at.read(frame, type);
                at.write(
                        frame,
                        type,
                        type.split(Integers.meaning(
                                op, type, old.get(0), frame.get(operand).get(0))));
                return old;
            });
        }
        Value old = draft.define(type, "load " + type + operand(at), frame -> at.read(frame, type));
        if (draft.oneIn(4)) {
            store(draft.recent());
        }
        Value changed = expressions.integers.binary(op, old, operand);
        store(changed, at);
        return draft.pick(List.of(old, changed, operand));
    }

    private void store(Value stored, Address at) {
        Type type = stored.type();
        Value value = expressions.withoutNan(stored);
        if (isMasked(type)) {
            Value mask = expressions.compare(value);
            draft.line(masked("void", "store", type, value + ", ptr " + at.name + ", i32 1, " + mask));
            draft.step(frame -> at.write(frame, type, blend(frame.get(mask), frame.get(value), at.read(frame, type))));
        } else {
            draft.line("store " + value + operand(at));
            draft.step(frame -> at.write(frame, type, frame.get(value)));
        }
    }

    private boolean isMasked(Type type) {
        return type.vectorLanes() > 0
                && type.bits() >= Byte.SIZE
                && Integer.bitCount(type.bits()) == 1
                && draft.oneIn(8);
    }

    private String masked(Object result, String name, Type type, String arguments) {
        String head = result + " @llvm.masked." + name + "." + type.suffix() + ".p0";
        String common = "ptr, i32, " + type.integers(1);
        draft.declare(head + "(" + (name.equals("load") ? common + ", " + type : type + ", " + common) + ")");
        return "call " + head + "(" + arguments + ")";
    }

    private static List<BigInteger> blend(List<BigInteger> mask, List<BigInteger> ifSet, List<BigInteger> ifClear) {
        return IntStream.range(0, mask.size())
                .mapToObj(lane -> (mask.get(lane).signum() != 0 ? ifSet : ifClear).get(lane))
                .toList();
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
