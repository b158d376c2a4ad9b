package dev.inlay.internal.ir;

import dev.inlay.internal.util.IntList;
import java.util.Arrays;

/** The dominator tree, by Lengauer and Tarjan's algorithm with path compression. A vertex is a preorder number. */
final class Dominators {
    private static final int NONE = Body.NONE;

    private int[] vertices = new int[0];
    private int[] semi = new int[0];
    private int[] ancestors = new int[0];
    private int[] best = new int[0];
    private int[] buckets = new int[0];
    private int[] nextInBucket = new int[0];
    private int[] dominators = new int[0];
    private final IntList path = new IntList();

    // By block, except treeOrder.
    private int[] immediate = new int[0];
    private int[] depths = new int[0];
    private int[] treeIndex = new int[0];
    private int[] subtreeSizes = new int[0];
    private int[] treeOrder = new int[0];

    int immediate(int block) {
        return immediate[block];
    }

    int depth(int block) {
        return depths[block];
    }

    int blockAt(int index) {
        return treeOrder[index];
    }

    boolean dominates(int dominator, int block) {
        int distance = treeIndex[block] - treeIndex[dominator];
        return distance >= 0 && distance < subtreeSizes[dominator];
    }

    void compute(Cfg cfg, IntList preorder, IntList parents) {
        reserve(cfg.blockCount());
        for (int vertex = 0; vertex < preorder.size(); vertex++) {
            vertices[preorder.get(vertex)] = vertex;
            semi[vertex] = vertex;
            best[vertex] = vertex;
            ancestors[vertex] = NONE;
            buckets[vertex] = NONE;
        }
        for (int vertex = preorder.size() - 1; vertex > 0; vertex--) {
            int block = preorder.get(vertex);
            findSemidominator(cfg, block, vertex);
            link(vertices[parents.get(block)], vertex);
        }
        Arrays.fill(immediate, 0, cfg.blockCount(), NONE);
        for (int vertex = 1; vertex < preorder.size(); vertex++) {
            if (dominators[vertex] != semi[vertex]) {
                dominators[vertex] = dominators[dominators[vertex]];
            }
            immediate[preorder.get(vertex)] = preorder.get(dominators[vertex]);
        }
        numberTree(cfg);
    }

    private void findSemidominator(Cfg cfg, int block, int vertex) {
        for (int index = cfg.predecessorCount(block) - 1; index >= 0; index--) {
            int predecessor = cfg.predecessor(block, index);
            if (cfg.isReachable(predecessor)) {
                semi[vertex] = Math.min(semi[vertex], semi[evaluate(vertices[predecessor])]);
            }
        }
        nextInBucket[vertex] = buckets[semi[vertex]];
        buckets[semi[vertex]] = vertex;
    }

    private void link(int parent, int vertex) {
        ancestors[vertex] = parent;
        for (int waiting = buckets[parent]; waiting != NONE; waiting = nextInBucket[waiting]) {
            int lowest = evaluate(waiting);
            dominators[waiting] = semi[lowest] < semi[waiting] ? lowest : parent;
        }
        buckets[parent] = NONE;
    }

    /** The vertex with the least semidominator on the linked path above {@code vertex}. */
    private int evaluate(int vertex) {
        for (int at = vertex; ancestors[at] != NONE && ancestors[ancestors[at]] != NONE; at = ancestors[at]) {
            path.add(at);
        }
        while (!path.isEmpty()) {
            int at = path.removeLast();
            int ancestor = ancestors[at];
            if (semi[best[ancestor]] < semi[best[at]]) {
                best[at] = best[ancestor];
            }
            ancestors[at] = ancestors[ancestor];
        }
        return best[vertex];
    }

    /** Gives each subtree a contiguous range of indices. */
    private void numberTree(Cfg cfg) {
        Arrays.fill(subtreeSizes, 0, cfg.blockCount(), 1);
        for (int index = cfg.reachableCount() - 1; index > 0; index--) {
            int block = cfg.reversePostorder(index);
            subtreeSizes[immediate[block]] += subtreeSizes[block];
        }
        int[] nextFree = buckets;
        nextFree[Body.ENTRY] = 1;
        for (int index = 1; index < cfg.reachableCount(); index++) {
            int block = cfg.reversePostorder(index);
            int parent = immediate[block];
            treeIndex[block] = nextFree[parent];
            treeOrder[treeIndex[block]] = block;
            nextFree[parent] += subtreeSizes[block];
            nextFree[block] = treeIndex[block] + 1;
            depths[block] = depths[parent] + 1;
        }
    }

    private void reserve(int blocks) {
        if (blocks <= vertices.length) {
            return;
        }
        int capacity = Math.max(blocks, vertices.length * 2);
        vertices = new int[capacity];
        semi = new int[capacity];
        ancestors = new int[capacity];
        best = new int[capacity];
        buckets = new int[capacity];
        nextInBucket = new int[capacity];
        dominators = new int[capacity];
        immediate = new int[capacity];
        depths = new int[capacity];
        treeIndex = new int[capacity];
        subtreeSizes = new int[capacity];
        treeOrder = new int[capacity];
    }
}
