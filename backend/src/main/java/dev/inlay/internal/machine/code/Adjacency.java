package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.Arrays;

/** For each block, the distinct blocks on one side of it, in order. Any of them is found in constant time. */
final class Adjacency {
    /** The first few places of a list are searched, and only the later ones indexed. */
    private static final int SEARCHED = 4;

    private IntList[] lists = new IntList[16];

    /** From a block and a neighbour to the place that it last had. */
    private final LongIntMap places = new LongIntMap();

    /** Frees the index. Each block must then be {@linkplain #empty emptied} before it is used. */
    void clear() {
        places.clear();
    }

    void empty(int block) {
        if (block == lists.length) {
            lists = Arrays.copyOf(lists, block * 2);
        }
        if (lists[block] == null) {
            lists[block] = new IntList();
        }
        lists[block].clear();
    }

    int count(int block) {
        return lists[block].size();
    }

    int get(int block, int place) {
        return lists[block].get(place);
    }

    void add(int block, int neighbour) {
        lists[block].add(neighbour);
        index(block, count(block) - 1);
    }

    /** Puts one neighbour in another's place. */
    void replace(int block, int old, int neighbour) {
        int place = placeOf(block, old);
        lists[block].set(place, neighbour);
        index(block, place);
    }

    /** Removes a neighbour, whose place the last one takes. */
    void remove(int block, int neighbour) {
        replace(block, neighbour, lists[block].last());
        lists[block].removeLast();
    }

    /** Where a neighbour stands, or {@link Blocks#NONE}. */
    int placeOf(int block, int neighbour) {
        IntList list = lists[block];
        for (int place = 0; place < Math.min(list.size(), SEARCHED); place++) {
            if (list.get(place) == neighbour) {
                return place;
            }
        }
        if (list.size() <= SEARCHED) {
            return Blocks.NONE;
        }
        int place = places.get(LongIntMap.pair(block, neighbour), list.size());
        return place < list.size() && list.get(place) == neighbour ? place : Blocks.NONE;
    }

    private void index(int block, int place) {
        if (place >= SEARCHED) {
            places.put(LongIntMap.pair(block, get(block, place)), place);
        }
    }
}
