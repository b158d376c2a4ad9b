package dev.inlay.internal.support;

import java.util.Arrays;

/** The dominator tree, by Lengauer and Tarjan's algorithm with path compression. A vertex is a preorder number. */
public final class Dominators {
    /** A flow graph whose entry is block 0, after a depth-first search. */
    public interface Graph {
        int blockCount();

        int predecessorCount(int block);

        int predecessor(int block, int index);

        boolean isReachable(int block);

        int reachableCount();

        int reversePostorder(int index);
    }

    private static final int ENTRY = 0;
    private static final int NONE = -1;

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

    /** The immediate dominator; -1 for the entry and for unreachable blocks. */
    public int immediate(int block) {
        return immediate[block];
    }

    public int depth(int block) {
        return depths[block];
    }

    /** The block at an index of a preorder of the tree. */
    public int blockAt(int index) {
        return treeOrder[index];
    }

    /** A block's index in that preorder. */
    public int indexOf(int block) {
        return treeIndex[block];
    }

    /** The index after those of all that a block dominates. */
    public int endOf(int block) {
        return treeIndex[block] + subtreeSizes[block];
    }

    public boolean dominates(int dominator, int block) {
        int distance = treeIndex[block] - treeIndex[dominator];
        return distance >= 0 && distance < subtreeSizes[dominator];
    }

    /** Takes the blocks in the order in which the search entered them, and by block, from where it did. */
    public void compute(Graph graph, IntList preorder, IntList parents) {
        reserve(graph.blockCount());
        for (int vertex = 0; vertex < preorder.size(); vertex++) {
            vertices[preorder.get(vertex)] = vertex;
            semi[vertex] = vertex;
            best[vertex] = vertex;
            ancestors[vertex] = NONE;
            buckets[vertex] = NONE;
        }
        for (int vertex = preorder.size() - 1; vertex > 0; vertex--) {
            int block = preorder.get(vertex);
            findSemidominator(graph, block, vertex);
            link(vertices[parents.get(block)], vertex);
        }
        Arrays.fill(immediate, 0, graph.blockCount(), NONE);
        for (int vertex = 1; vertex < preorder.size(); vertex++) {
            if (dominators[vertex] != semi[vertex]) {
                dominators[vertex] = dominators[dominators[vertex]];
            }
            immediate[preorder.get(vertex)] = preorder.get(dominators[vertex]);
        }
        numberTree(graph);
    }

    private void findSemidominator(Graph graph, int block, int vertex) {
        for (int index = graph.predecessorCount(block) - 1; index >= 0; index--) {
            int predecessor = graph.predecessor(block, index);
            if (graph.isReachable(predecessor)) {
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
    private void numberTree(Graph graph) {
        Arrays.fill(subtreeSizes, 0, graph.blockCount(), 1);
        for (int index = graph.reachableCount() - 1; index > 0; index--) {
            int block = graph.reversePostorder(index);
            subtreeSizes[immediate[block]] += subtreeSizes[block];
        }
        int[] nextFree = buckets;
        nextFree[ENTRY] = 1;
        for (int index = 1; index < graph.reachableCount(); index++) {
            int block = graph.reversePostorder(index);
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
