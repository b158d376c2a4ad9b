package dev.inlay.internal.model;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.code.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Builds a function whose behaviour is defined for all data. The seed alone decides what it computes. */
public final class RandomGraph {
    /** Accesses keep to the start of the data, so that they often overlap. Results follow. */
    private static final int ARENA = 0x100;

    private static final int ROUNDS = 4;
    private static final List<Op> ON_FLOATS = List.of(Op.FADD, Op.FMUL, Op.FDIV, Op.SITOFP, Op.UITOFP);
    private static final List<Op> FREQUENT = List.of(
            Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.SHL, Op.LSHR, Op.ASHR, Op.SEXT, Op.ZEXT, Op.TRUNC);

    private final Graph graph;
    private final DagBuilder build;
    private final Dag dag;
    private final Random random;
    private final List<ValueType> types;
    private final List<Integer> values = new ArrayList<>();
    private final List<Integer> counters = new ArrayList<>();
    private final int data;
    private int nextResult = ARENA;

    private RandomGraph(Graph graph, long seed) {
        this.graph = graph;
        build = graph.build;
        dag = graph.dag;
        random = new Random(seed);
        data = build.effect(Op.COPY, build.pointer, 0, build.constant(build.pointer, Graph.DATA), Dag.NONE, Dag.NONE);
        types = graph.types().stream()
                .filter(type -> type.isInteger() || random.nextInt(4) == 0)
                .toList();
    }

    public static void fill(Graph graph, long seed) {
        RandomGraph maker = new RandomGraph(graph, seed);
        maker.statements(2);
        graph.finish();
    }

    private void statements(int depth) {
        int outer = values.size();
        for (int left = random.nextInt(8 + 8 * depth); left >= 0; left--) {
            switch (random.nextInt(depth > 0 ? 16 : 14)) {
                case 0, 1 -> load();
                case 2 -> store();
                case 3 -> accesses();
                case 4 -> select();
                case 5 -> extend();
                case 14 -> diamond(depth - 1);
                case 15 -> loop(depth - 1);
                default -> operation();
            }
        }
        for (int value : values.subList(outer, values.size())) {
            if (random.nextBoolean() && nextResult < Graph.SIZE) {
                graph.store(value, nextResult);
                nextResult += ValueType.V2I64.bytes();
            }
        }
    }

    private void operation() {
        Op op = random.nextBoolean() ? pick(FREQUENT) : pick(List.of(Op.values()));
        ValueType source = pick(types);
        ValueType type = op.isCompare() ? Op.truthOf(source) : op.shape() == Shape.CONVERT ? pick(types) : source;
        boolean isExact = !(source.isFloat() || type.isFloat()) || op.isCompare() || ON_FLOATS.contains(op);
        if (!Semantics.describes(op) || op.isOptional() || op == Op.SELECT || !op.accepts(type, source) || !isExact) {
            return;
        }
        int first = value(source);
        int second = op.shape().arity() == 1 ? Dag.NONE : random.nextBoolean() ? constant(source) : value(source);
        switch (op) {
            case SHL, LSHR, ASHR -> second = build.withConstant(Op.AND, second, source.laneBits() - 1);
            case SDIV, UDIV, SREM, UREM -> second = divisor(source);
            case CTLZ_NONZERO, CTTZ_NONZERO -> first = build.withConstant(Op.OR, first, 1 << random.nextInt(32));
            default -> {}
        }
        values.add(build.apply(op, type, first, second, Dag.NONE));
    }

    private int divisor(ValueType type) {
        long constant = Semantics.wrap(number(type), type);
        if (constant != 0 && constant != -1 && random.nextInt(4) > 0) {
            return build.constant(type, constant);
        }
        return build.withConstant(Op.OR, build.withConstant(Op.AND, value(type), -2), 2);
    }

    private void extend() {
        ValueType type = pick(types).asInteger();
        if (types.contains(type)) {
            int bits = Math.min(type.laneBits(), pick(List.of(1, 5, 8, 16, 32)));
            values.add(build.extendInPlace(value(type), bits, random.nextBoolean()));
        }
    }

    private void select() {
        ValueType type = pick(types);
        values.add(build.select(condition(), valueOrConstant(type), valueOrConstant(type)));
    }

    private int condition() {
        ValueType type = pick(types);
        if (type.isVector() || random.nextInt(4) == 0) {
            return value(ValueType.I32);
        }
        Op compare =
                Op.of(type.isFloat() ? Op.FOEQ.ordinal() + random.nextInt(14) : Op.EQ.ordinal() + random.nextInt(10));
        return build.binary(compare, value(type), valueOrConstant(type));
    }

    /** A run dense enough for one access to meet what an earlier one left. */
    private void accesses() {
        for (int left = 6; left > 0; left--) {
            store();
            load();
        }
    }

    private void load() {
        Op op = pick(List.of(Op.LOAD, Op.LOAD, Op.SLOAD8, Op.ULOAD8, Op.SLOAD16, Op.ULOAD16));
        ValueType type = op == Op.LOAD ? pick(types) : ValueType.I32;
        int bytes = op == Op.LOAD ? type.bytes() : op == Op.SLOAD8 || op == Op.ULOAD8 ? 1 : 2;
        values.add(build.load(op, type, address(bytes), Access.aligned(bytes)));
    }

    private void store() {
        Op op = pick(List.of(Op.STORE, Op.STORE8, Op.STORE16));
        ValueType type = op == Op.STORE ? pick(types) : ValueType.I32;
        int bytes = op == Op.STORE ? type.bytes() : op == Op.STORE8 ? 1 : 2;
        int start = address(Math.max(Long.BYTES, bytes));
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            int offset = random.nextInt(4) * bytes;
            int access = Access.at(Access.aligned(Math.max(Long.BYTES, bytes)), offset);
            build.store(op, build.withConstant(Op.ADD, start, offset), valueOrConstant(type), access);
        }
    }

    private int address(int alignment) {
        int base = data;
        if (random.nextInt(counters.isEmpty() ? 6 : 2) == 0) {
            boolean counts = !counters.isEmpty() && random.nextBoolean();
            int index = counts ? pick(counters) : build.withConstant(Op.AND, value(ValueType.I32), ROUNDS - 1);
            index = build.resize(
                    build.withConstant(Op.ADD, index, random.nextInt(2)), build.pointer, random.nextBoolean());
            base = build.binary(Op.ADD, base, build.withConstant(Op.MUL, index, alignment * (1L + random.nextInt(2))));
        }
        return build.withConstant(Op.ADD, base, (long) random.nextInt(3) * alignment);
    }

    private void diamond(int depth) {
        int[] arms = {dag.function.blocks.add(), dag.function.blocks.add()};
        int join = dag.function.blocks.add();
        ValueType type = pick(types);
        int phi = build.phi(join, type);
        build.branch(condition(), arms[0], arms[1], 1, 1);
        for (int arm : arms) {
            int outer = values.size();
            build.appendTo(arm);
            statements(depth);
            int input = valueOrConstant(type);
            build.addPhiInput(phi, build.block(), input);
            build.jump(join);
            values.subList(outer, values.size()).clear();
        }
        build.appendTo(join);
        values.add(phi);
    }

    private void loop(int depth) {
        int header = dag.function.blocks.add();
        int exit = dag.function.blocks.add();
        ValueType type = pick(types);
        ValueType counting = random.nextBoolean() ? ValueType.I32 : build.pointer;
        int carried = build.phi(header, type);
        int counter = build.phi(header, counting);
        boolean down = random.nextBoolean();
        build.addPhiInput(carried, build.block(), valueOrConstant(type));
        build.addPhiInput(counter, build.block(), build.constant(counting, down ? ROUNDS - 1 : 0));
        build.jump(header);
        build.appendTo(header);
        values.add(carried);
        counters.add(counter);
        if (random.nextBoolean()) {
            values.add(counter);
        }
        statements(depth);
        counters.remove(counters.size() - 1);
        int next = build.withConstant(Op.ADD, counter, down ? -1 : 1);
        build.addPhiInput(carried, build.block(), value(type));
        build.addPhiInput(counter, build.block(), next);
        Op goesOn = random.nextBoolean() ? Op.NE : down ? Op.SGT : Op.ULT;
        build.branch(build.withConstant(goesOn, next, down ? -1 : ROUNDS), header, exit, 1, 1);
        build.appendTo(exit);
    }

    /** A value in scope, most often a recent one, since rules look at chains. */
    private int value(ValueType type) {
        for (int index = values.size() - 1; index >= 0; index--) {
            if (dag.type(values.get(index)) == type && random.nextInt(3) > 0) {
                return values.get(index);
            }
        }
        return graph.load(type, random.nextInt(8) * type.bytes());
    }

    private int valueOrConstant(ValueType type) {
        return random.nextBoolean() ? value(type) : constant(type);
    }

    private int constant(ValueType type) {
        if (!type.isFloat()) {
            return build.constant(type, number(type));
        }
        double value = pick(List.of(0.0, -0.0, 1.0, 2.0, -0.25, 3.0, 0x1p126, 0x1p-127));
        return build.floatConstant(
                type, (type.laneBits() == Float.SIZE ? Bits.of((float) value) : Bits.of(value)).longValue());
    }

    private long number(ValueType type) {
        return random.nextBoolean()
                ? pick(List.of(0L, 1L, -1L, 2L, 7L, 8L, 16L, 24L, 32L, 0xFFL, 0xFFFFL, 0xFFFFFFFFL))
                : Bits.sample(random, type.laneBits()).longValue();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
