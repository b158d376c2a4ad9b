package dev.inlay.internal.mir.regalloc;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.support.IntList;

/**
 * The moves that the allocation needs. Each has a <i>point</i>: the position that it leads into, or an edge. Those with
 * the same point happen at once.
 */
final class Moves {
    /** Edges are numbered from here, beyond any position. */
    static final int FIRST_EDGE = 1 << 30;

    private static final ValueType[] TYPES = ValueType.values();

    private final IntList points = new IntList();
    private final IntList values = new IntList();
    private final IntList sources = new IntList();
    private final IntList destinations = new IntList();
    private final IntList types = new IntList();
    private final IntList edgeSources = new IntList();
    private final IntList edgeTargets = new IntList();

    void clear() {
        points.clear();
        values.clear();
        sources.clear();
        destinations.clear();
        types.clear();
        edgeSources.clear();
        edgeTargets.clear();
    }

    /** Numbers an edge, and gives its point. */
    int addEdge(int from, int to) {
        edgeSources.add(from);
        edgeTargets.add(to);
        return FIRST_EDGE + edgeSources.size() - 1;
    }

    int edgeSource(int point) {
        return edgeSources.get(point - FIRST_EDGE);
    }

    int edgeTarget(int point) {
        return edgeTargets.get(point - FIRST_EDGE);
    }

    void add(int point, int value, int from, int to, ValueType type) {
        if (from == to) {
            return;
        }
        points.add(point);
        values.add(value);
        sources.add(from);
        destinations.add(to);
        types.add(type.ordinal());
    }

    int count() {
        return points.size();
    }

    int point(int move) {
        return points.get(move);
    }

    /** The register, as it was before allocation, whose value is moved. */
    int value(int move) {
        return values.get(move);
    }

    int source(int move) {
        return sources.get(move);
    }

    int destination(int move) {
        return destinations.get(move);
    }

    ValueType type(int move) {
        return TYPES[types.get(move)];
    }
}
