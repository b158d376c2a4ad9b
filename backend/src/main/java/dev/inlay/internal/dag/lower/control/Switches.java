package dev.inlay.internal.dag.lower.control;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Switches, as a search tree whose leaves are comparisons, bit tests and jump tables. */
public final class Switches {
    private static final int MOST_IN_A_ROW = 3;
    private static final int ENTRIES_PER_RANGE = 10;
    private static final int ENTRIES_PER_RANGE_FOR_SIZE = 3;
    private static final int ENTRY_SHIFT = 2;

    private final LoweringContext context;
    private final Operations operations;
    private final DagBuilder build;
    private final Edges edges;

    private int value;
    private int fallback;
    private long fallbackWeight;
    private boolean exhaustive;

    public Switches(LoweringContext context, Operations operations, Edges edges) {
        this.context = context;
        this.operations = operations;
        this.build = context.build;
        this.edges = edges;
    }

    public void lower(int instruction) {
        Body body = context.body();
        int bits = body.operandType(instruction, 0).bits();
        int[] stated = body.branchWeights(instruction);
        value = context.values.operand(instruction, 0);
        fallback = body.target(instruction, 0);
        fallbackWeight = edges.weight(instruction, 0, stated);
        exhaustive = body.opcode(body.first(fallback)) == Opcode.UNREACHABLE;
        if (bits > build.pointer.bits()) {
            lowerWide(instruction, bits);
            return;
        }
        // A value that fills its register is compared as signed, and a narrower one as its zero extension.
        boolean fills = bits == context.dag.type(value).bits();
        value = build.extendInPlace(value, bits, false);
        List<Cases.Range> single = new ArrayList<>();
        for (int index = 1; index < body.operandCount(instruction); index++) {
            Constant.Int constant = (Constant.Int) body.constant(body.operand(instruction, index));
            long key = fills ? constant.value() : constant.unsigned();
            single.add(new Cases.Range(
                    key, key, body.target(instruction, index), edges.weight(instruction, index, stated)));
        }
        List<Cases.Cluster> clusters = new Cases(single, build.pointer.bits(), entriesPerRange(body)).cluster();
        long least = fills ? -1L << (bits - 1) : 0;
        search(clusters, least, fills ? ~least : (1L << bits) - 1, fallbackWeight);
    }

    private int entriesPerRange(Body body) {
        if ("true".equals(body.function().attributes().string("no-jump-tables"))) {
            return 0;
        }
        return context.function.options.optimizeForSize ? ENTRIES_PER_RANGE_FOR_SIZE : ENTRIES_PER_RANGE;
    }

    private void lowerWide(int instruction, int bits) {
        Body body = context.body();
        int count = body.operandCount(instruction);
        for (int index = 1; index < count; index++) {
            int equal = operations.integers.compare(Op.EQ, bits, value, context.values.operand(instruction, index));
            edges.leaveIf(equal, body.target(instruction, index), 1, count - index);
        }
        edges.jump(fallback);
    }

    /** Decides among clusters, for a value known to lie between two bounds. Its depth is logarithmic. */
    private void search(List<Cases.Cluster> clusters, long least, long greatest, long missWeight) {
        long total = 0;
        for (Cases.Cluster cluster : clusters) {
            total += cluster.weight();
        }
        if (clusters.size() <= MOST_IN_A_ROW) {
            testInTurn(new ArrayList<>(clusters), least, greatest, total + missWeight);
            return;
        }
        int margin = Math.max(1, clusters.size() / 4);
        int middle = 0;
        long below = 0;
        while (middle < margin
                || (middle < clusters.size() - margin
                        && 2 * below + clusters.get(middle).weight() <= total)) {
            below += clusters.get(middle++).weight();
        }
        long pivot = clusters.get(middle).low();
        long half = Edges.part(missWeight, 2);
        int lower = edges.newBlock();
        edges.leaveIf(build.withConstant(Op.SLT, value, pivot), lower, below + half, total - below + half);
        search(clusters.subList(middle, clusters.size()), pivot, greatest, half);
        build.appendTo(lower);
        search(clusters.subList(0, middle), least, pivot - 1, half);
    }

    /** Tries the likeliest first. */
    private void testInTurn(List<Cases.Cluster> clusters, long least, long greatest, long weight) {
        if (clusters.isEmpty()) {
            edges.jump(fallback);
        }
        long remaining = weight;
        while (!clusters.isEmpty()) {
            int best = 0;
            for (int index = 1; index < clusters.size(); index++) {
                best = clusters.get(index).weight() > clusters.get(best).weight() ? index : best;
            }
            Cases.Cluster cluster = clusters.remove(best);
            remaining -= cluster.weight();
            int miss = clusters.isEmpty() ? fallback : edges.newBlock();
            boolean certain = clusters.isEmpty() && exhaustive;
            test(cluster, certain ? cluster.low() : least, certain ? cluster.high() : greatest, miss, remaining);
            if (!clusters.isEmpty()) {
                build.appendTo(miss);
            }
        }
    }

    private void test(Cases.Cluster cluster, long least, long greatest, int miss, long missWeight) {
        long low = cluster.low();
        long high = cluster.high();
        boolean certain = low == least && high == greatest;
        if (cluster.method() == Cases.Method.RANGE) {
            int target = cluster.ranges().get(0).target();
            if (certain) {
                edges.jump(target);
            } else {
                edges.branch(within(low, high, least, greatest), target, miss, cluster.weight(), missWeight);
            }
            return;
        }
        // Starting from zero saves the subtraction, and is safe if no other cluster lies in between.
        int reach = cluster.method() == Cases.Method.BITS ? build.pointer.bits() : 0;
        boolean fromZero = low > 0 && miss == fallback && (high < reach || (reach == 0 && low <= 2));
        long base = fromZero ? 0 : low;
        int index = build.withConstant(Op.SUB, value, base);
        if (!certain) {
            edges.leaveIf(build.withConstant(Op.UGT, index, high - base), miss, missWeight, cluster.weight());
        }
        if (cluster.method() == Cases.Method.BITS) {
            testBits(cluster, index, base);
        } else {
            jumpThroughTable(cluster, build.resize(index, build.pointer, false), base);
        }
    }

    private int within(long low, long high, long least, long greatest) {
        if (low == high) {
            return build.withConstant(Op.EQ, value, low);
        } else if (low == least) {
            return build.withConstant(Op.SLE, value, high);
        } else if (high == greatest) {
            return build.withConstant(Op.SGE, value, low);
        }
        return build.withConstant(Op.ULE, build.withConstant(Op.SUB, value, low), high - low);
    }

    private void testBits(Cases.Cluster cluster, int index, long base) {
        ValueType type = cluster.high() - base < Integer.SIZE ? ValueType.I32 : build.pointer;
        int place = build.resize(index, type, false);
        long remaining = cluster.weight() + fallbackWeight;
        long done = 0;
        for (Cases.Range first : cluster.ranges()) {
            if ((done >>> (first.low() - base) & 1) != 0) {
                continue;
            }
            long mask = 0;
            long weight = 0;
            for (Cases.Range range : cluster.ranges()) {
                if (range.target() == first.target()) {
                    mask |= -1L >>> (Long.SIZE - 1 - (range.high() - range.low())) << (range.low() - base);
                    weight += range.weight();
                }
            }
            done |= mask;
            remaining -= weight;
            int bit = build.withConstant(Op.AND, build.binary(Op.LSHR, build.constant(type, mask), place), 1);
            edges.leaveIf(bit, first.target(), weight, remaining);
        }
        edges.jump(fallback);
    }

    private void jumpThroughTable(Cases.Cluster cluster, int index, long base) {
        int[] entries = new int[(int) (cluster.high() - base + 1)];
        int table = build.symbolAddress(Op.SYMBOL, context.function.symbols.jumpTable(entries));
        int entry = build.binary(Op.ADD, table, build.withConstant(Op.SHL, index, ENTRY_SHIFT));
        int distance = build.load(Op.LOAD, ValueType.I32, entry, Access.aligned(Integer.BYTES) | Access.INVARIANT);
        int destination = build.binary(Op.ADD, table, build.resize(distance, build.pointer, true));
        build.effect(Op.JUMP_INDIRECT, ValueType.VOID, 0, destination, NONE, NONE);

        int from = build.block();
        LongIntMap landings = new LongIntMap();
        int next = 0;
        for (Cases.Range range : cluster.ranges()) {
            int start = (int) (range.low() - base);
            if (next < start) {
                int hole = exhaustive ? range.target() : fallback;
                Arrays.fill(
                        entries,
                        next,
                        start,
                        landing(
                                landings,
                                from,
                                hole,
                                Edges.part(fallbackWeight, cluster.ranges().size())));
            }
            next = (int) (range.high() - base + 1);
            Arrays.fill(entries, start, next, landing(landings, from, range.target(), range.weight()));
        }
    }

    /** The block through which a table reaches a target. */
    private int landing(LongIntMap landings, int from, int target, long weight) {
        int landing = landings.get(target, NONE);
        if (landing == NONE) {
            landing = edges.enterPrivate(from, weight);
            landings.put(target, landing);
            edges.jump(target);
        } else {
            context.function.blocks.addEdge(from, landing, (int) Math.min(weight, Integer.MAX_VALUE));
        }
        return landing;
    }
}
