package dev.inlay.internal.dag;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.support.LongIntMap;

/** Finds the node that already computes a value. Two values with one hash lose their sharing, and nothing else. */
final class ValueTable {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final Dag dag;
    private final LongIntMap nodes = new LongIntMap();

    ValueTable(Dag dag) {
        this.dag = dag;
    }

    void clear() {
        nodes.clear();
    }

    static long hash(Op op, ValueType type, long payload, int first, int second, int third) {
        long hash = mix(op.ordinal() << 8 | type.ordinal(), payload);
        return mix(mix(hash, LongIntMap.pair(first, second)), third);
    }

    private static long mix(long hash, long word) {
        return Long.rotateLeft(hash * MIXER, 29) * MIXER + word;
    }

    /** The node with these parts, absent operands being {@link Dag#NONE}; or {@link Dag#NONE}. */
    int find(long hash, Op op, ValueType type, long payload, int first, int second, int third) {
        int node = nodes.get(hash, Dag.NONE);
        boolean same = node != Dag.NONE
                && dag.op(node) == op
                && dag.type(node) == type
                && dag.payload(node) == payload
                && (first == Dag.NONE || dag.operand(node, 0) == first)
                && (second == Dag.NONE || dag.operand(node, 1) == second)
                && (third == Dag.NONE || dag.operand(node, 2) == third)
                && (op.isLeaf() || dag.block(node) != Dag.NONE);
        return same ? dag.current(node) : Dag.NONE;
    }

    void add(long hash, int node) {
        nodes.put(hash, node);
    }
}
