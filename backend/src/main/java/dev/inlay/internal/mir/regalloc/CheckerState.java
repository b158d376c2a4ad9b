package dev.inlay.internal.mir.regalloc;

import java.util.Arrays;

/** For the checker: the names of the values that each location holds. The sets are shared and never changed. */
final class CheckerState {
    private static final int[] NOTHING = {};

    private final int[][] sets;

    CheckerState(int locations) {
        sets = new int[locations][];
        Arrays.fill(sets, NOTHING);
    }

    private CheckerState(int[][] sets) {
        this.sets = sets;
    }

    static boolean includes(int[] names, int name) {
        for (int held : names) {
            if (held == name) {
                return true;
            }
        }
        return false;
    }

    static int[] without(int[] names, int name) {
        for (int index = 0; index < names.length; index++) {
            if (names[index] == name) {
                int[] rest = Arrays.copyOf(names, names.length - 1);
                System.arraycopy(names, index + 1, rest, index, rest.length - index);
                return rest;
            }
        }
        return names;
    }

    CheckerState copy() {
        return new CheckerState(sets.clone());
    }

    int size() {
        return sets.length;
    }

    int[] get(int location) {
        return sets[location];
    }

    void set(int location, int[] names) {
        sets[location] = names;
    }

    void add(int location, int name) {
        sets[location] = Arrays.copyOf(sets[location], sets[location].length + 1);
        sets[location][sets[location].length - 1] = name;
    }

    void forget(int name) {
        for (int location = 0; location < sets.length; location++) {
            sets[location] = without(sets[location], name);
        }
    }

    /** Keeps what also holds on another path, and tells whether anything was lost. */
    boolean intersect(CheckerState other) {
        boolean changed = false;
        for (int location = 0; location < sets.length; location++) {
            for (int name : sets[location]) {
                if (!includes(other.sets[location], name)) {
                    sets[location] = without(sets[location], name);
                    changed = true;
                }
            }
        }
        return changed;
    }
}
