package dev.inlay.internal.dag.select;

import dev.inlay.dsl.internal.table.State;
import java.util.Arrays;

/**
 * The covers of one function, each named by its place in one array. The first few are drafts, in which the matcher
 * works: one for each depth of nested search.
 */
final class Covers {
    static final int NONE = -1;
    static final int MAX_DEPTH = 12;

    private static final int MATCH = 0;
    private static final int COST = 1;
    private static final int HEADER = 2;

    /** A slot holds its node, its {@link Folding} context, and the cover of a leaf that is not a register. */
    private static final int SLOT = 3;

    private static final int DRAFT = HEADER + State.MAX_SLOTS * SLOT;

    private int[] words = new int[4 * MAX_DEPTH * DRAFT];
    private int end;
    private int newest;

    void clear() {
        end = MAX_DEPTH * DRAFT;
        newest = NONE;
    }

    static int draft(int depth) {
        return depth * DRAFT;
    }

    /** Keeps a copy of a draft's first slots, in place of a cover that it beats. */
    int keep(int draft, int slots, int match, int cost, int beaten) {
        int cover = beaten != NONE && beaten == newest ? beaten : end;
        int length = HEADER + slots * SLOT;
        if (cover + length > words.length) {
            words = Arrays.copyOf(words, words.length * 2);
        }
        System.arraycopy(words, draft, words, cover, length);
        words[cover + MATCH] = match;
        words[cover + COST] = cost;
        newest = cover;
        end = cover + length;
        return cover;
    }

    int match(int cover) {
        return words[cover + MATCH];
    }

    void setMatch(int draft, int match) {
        words[draft + MATCH] = match;
    }

    /** The cost of the pattern, and of whatever is computed for it alone. */
    int cost(int cover) {
        return words[cover + COST];
    }

    int node(int cover, int slot) {
        return words[cover + HEADER + slot * SLOT];
    }

    int context(int cover, int slot) {
        return words[cover + HEADER + slot * SLOT + 1];
    }

    int inner(int cover, int slot) {
        return words[cover + HEADER + slot * SLOT + 2];
    }

    void fill(int draft, int slot, int node, int context) {
        words[draft + HEADER + slot * SLOT] = node;
        words[draft + HEADER + slot * SLOT + 1] = context;
    }

    void setInner(int draft, int slot, int inner) {
        words[draft + HEADER + slot * SLOT + 2] = inner;
    }
}
