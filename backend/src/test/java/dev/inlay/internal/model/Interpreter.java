package dev.inlay.internal.model;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.dsl.internal.ops.VectorSemantics;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Blocks;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** Runs a DAG. Undefined values are random, and what the DAG claims to know about bits is checked. */
public final class Interpreter {
    private static final int STACK = 0x4000;
    private static final long[] ABSENT = {};

    public final byte[] memory = new byte[0x8000];

    private final Model model;
    private final Dag dag;
    private final Random random = new Random(1);
    private final Map<Integer, long[]> values = new HashMap<>();
    private final Map<Integer, Integer> places = new HashMap<>();
    private final Map<Integer, Library.Call> calls;
    private int free = STACK;

    public Interpreter(Model model, Dag dag, Map<Integer, Library.Call> calls) {
        this.model = model;
        this.dag = dag;
        this.calls = calls;
    }

    public void run() {
        values.clear();
        int node = dag.first(Blocks.ENTRY);
        while (dag.op(node) != Op.RETURN) {
            if (dag.op(node).isTerminator()) {
                boolean taken = dag.op(node) == Op.JUMP || operand(node, 0)[0] != 0;
                node = enter(dag.block(node), taken ? dag.target(node) : dag.otherTarget(node));
            } else {
                values.put(node, checked(node, evaluate(node)));
                node = dag.next(node);
            }
        }
    }

    public BigInteger read(int address, int bytes) {
        byte[] digits = new byte[bytes];
        for (int index = 0; index < bytes; index++) {
            digits[model.bigEndian() ? index : bytes - 1 - index] = memory[address + index];
        }
        return new BigInteger(1, digits);
    }

    public void write(int address, int bytes, BigInteger value) {
        for (int index = 0; index < bytes; index++) {
            memory[address + (model.bigEndian() ? bytes - 1 - index : index)] =
                    value.shiftRight(8 * index).byteValue();
        }
    }

    private int enter(int from, int block) {
        Map<Integer, long[]> phis = new HashMap<>();
        int node = dag.first(block);
        for (; dag.op(node) == Op.PHI; node = dag.next(node)) {
            phis.put(node, operand(node, dag.function.blocks.predecessorIndex(from, block)));
        }
        values.putAll(phis);
        return node;
    }

    private long[] operand(int node, int index) {
        if (index >= dag.operandCount(node)) {
            return ABSENT;
        }
        int operand = dag.operand(node, index);
        return dag.op(operand).isLeaf()
                ? values.computeIfAbsent(operand, this::evaluate)
                : Objects.requireNonNull(values.get(operand));
    }

    private long[] evaluate(int node) {
        Op op = dag.op(node);
        ValueType type = dag.type(node);
        ValueType source = dag.sourceType(node);
        assertTrue(model.holds(type), () -> op + " makes " + type);
        long[] first = operand(node, 0);
        return switch (op) {
            case CONST, FCONST -> new long[] {dag.payload(node)};
            case UNDEF -> arbitrary(type);
            case FRAME ->
                place((int) dag.payload(node), new byte[(int) dag.function.slots.size((int) dag.payload(node))]);
            case SYMBOL -> place(~(int) dag.payload(node), dag.function.symbols.bytes((int) dag.payload(node)));
            case COPY -> first;
            case CALL -> call(node);
            case RESULT -> new long[] {Semantics.wrap(first[(int) dag.payload(node)], type)};
            default -> {
                if (op.isLoad() || op.isStore()) {
                    yield access(node, (int) first[0]);
                }
                assertTrue(!op.isOptional() || model.covers(op, type, source), () -> "the target lacks " + op);
                boolean defined = VectorSemantics.isDefined(op, type, source, first, operand(node, 1));
                assertTrue(defined || !op.mayTrap(), () -> op + " traps");
                yield defined || type.isVector()
                        ? VectorSemantics.evaluate(op, type, source, first, operand(node, 1), operand(node, 2))
                        : new long[] {
                            Semantics.wrap(
                                    random.nextLong() >>> dag.signBits(node) - 1 + Long.SIZE - type.bits()
                                            & ~dag.knownZeros(node),
                                    type)
                        };
            }
        };
    }

    private long[] checked(int node, long[] value) {
        ValueType type = dag.type(node);
        assertTrue(
                !type.isInteger() || (Semantics.unsigned(value[0], type) & dag.knownZeros(node)) == 0,
                () -> dag.op(node) + " has a bit that is known to be zero");
        assertTrue(
                !type.isInteger() || value[0] >> type.bits() - dag.signBits(node) == value[0] >> Long.SIZE - 1,
                () -> dag.op(node) + " has fewer sign bits than are known");
        return value;
    }

    private long[] arbitrary(ValueType type) {
        return random.longs(type.lanes())
                .map(bits -> Semantics.wrap(bits, type))
                .toArray();
    }

    private long[] place(int key, byte[] contents) {
        int address = places.computeIfAbsent(key, unused -> {
            System.arraycopy(contents, 0, memory, free, contents.length);
            int start = free;
            free += (contents.length + 15) & -16;
            return start;
        });
        return new long[] {address};
    }

    private long[] access(int node, int address) {
        Op op = dag.op(node);
        ValueType type = dag.sourceType(node);
        int bytes = dag.accessBytes(node);
        long alignment = Access.alignment(dag.access(node));
        assertTrue(address % alignment == 0, "the access claims too much alignment");
        assertTrue(model != Model.SMALL || alignment >= bytes, "the access is not aligned");
        int laneBytes = bytes / type.lanes();
        long[] lanes = op.isStore() ? operand(node, 1) : new long[type.lanes()];
        for (int lane = 0; lane < lanes.length; lane++) {
            if (op.isStore()) {
                write(address + lane * laneBytes, laneBytes, BigInteger.valueOf(lanes[lane]));
            } else {
                long bits = read(address + lane * laneBytes, laneBytes).longValue();
                lanes[lane] =
                        op == Op.SLOAD8 ? (byte) bits : op == Op.SLOAD16 ? (short) bits : Semantics.wrap(bits, type);
            }
        }
        return lanes;
    }

    /** Gives the words of the result. */
    private long[] call(int node) {
        Library.Call call = Objects.requireNonNull(calls.get(node));
        List<BigInteger> arguments = new ArrayList<>();
        int next = 0;
        for (int count : call.partCounts()) {
            BigInteger argument = BigInteger.ZERO;
            for (int part = 0; part < count; part++, next++) {
                int bits = dag.type(dag.operand(node, next)).bits();
                argument = argument.or(Bits.cut(BigInteger.valueOf(operand(node, next)[0]), bits)
                        .shiftLeft(part * bits));
            }
            arguments.add(argument);
        }
        BigInteger result = Library.run(call.name(), arguments, this);
        int stride = model.pointer().bits();
        return new long[] {result.longValue(), result.shiftRight(stride).longValue()};
    }
}
