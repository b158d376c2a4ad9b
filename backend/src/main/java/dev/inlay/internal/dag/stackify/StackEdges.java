package dev.inlay.internal.dag.stackify;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides the stack with which each block starts, from the first edge to reach it, and makes the others agree. */
final class StackEdges {
    /** The places that a block starts without, so that its operations need not spill at once. */
    private static final int HEADROOM = 2;

    private final DagBuilder build;
    private final Dag dag;
    private final Blocks blocks;
    private final RegisterStack stack;
    private final StackLiveness liveness;
    private final Map<Integer, List<Integer>> entries = new HashMap<>();

    StackEdges(DagBuilder build, RegisterStack stack, StackLiveness liveness) {
        this.build = build;
        this.dag = build.dag;
        this.blocks = dag.function.blocks;
        this.stack = stack;
        this.liveness = liveness;
    }

    List<Integer> entryOf(int block) {
        return entries.getOrDefault(block, List.of());
    }

    /** Takes the stack at the end of a block along each of its edges. */
    void leave(int block) {
        List<Integer> exit = stack.contents();
        for (int index = 0; index < blocks.successorCount(block); index++) {
            int target = blocks.successor(block, index);
            // Any other edge leaves from a call or from inline assembly, where the stack is empty.
            cross(block, target, isTakenByTerminator(block, target) ? exit : List.of());
        }
    }

    private boolean isTakenByTerminator(int block, int target) {
        int last = dag.last(block);
        return dag.op(last) == Op.JUMP || dag.op(last) == Op.BRANCH
                ? dag.target(last) == target || dag.otherTarget(last) == target
                : dag.op(last) == Op.JUMP_INDIRECT;
    }

    private void cross(int from, int to, List<Integer> exit) {
        Map<Integer, Integer> inputs = new LinkedHashMap<>();
        for (int phi = dag.first(to); dag.op(phi) == Op.PHI; phi = dag.next(phi)) {
            if (StackLiveness.isPhi(dag, phi)) {
                inputs.put(phi, dag.operand(phi, blocks.predecessorIndex(from, to)));
            }
        }
        if (!entries.containsKey(to)) {
            entries.put(to, chooseEntry(to, exit, inputs));
        }
        List<Integer> wanted = new ArrayList<>();
        for (int value : entryOf(to)) {
            wanted.add(inputs.getOrDefault(value, value));
        }
        if (wanted.equals(exit) && !needsHomes(to, exit, inputs)) {
            return;
        }
        moveToEdge(from, to);
        stack.restart(exit);
        Set<Integer> read = new HashSet<>(inputs.values());
        for (int value : exit) {
            if (!read.contains(value) && !liveness.isLiveIn(value, to)) {
                stack.drop(value);
            }
        }
        Map<Integer, Integer> delayed = fillHomes(to, inputs, read);
        for (int value : stack.contents()) {
            if (liveness.isLiveIn(value, to) && !entryOf(to).contains(value)) {
                stack.save(value, wanted.contains(value));
            } else if (!wanted.contains(value)) {
                stack.drop(value);
            }
        }
        arrange(wanted);
        for (Map.Entry<Integer, Integer> move : delayed.entrySet()) {
            stack.push(Op.EXTENDED_PUSH, move.getValue(), NONE);
            stack.pop(Op.EXTENDED_POP, stack.homeOf(move.getKey()));
        }
    }

    /** What is there stays in its place, if only as a phi's input. Other phis go on top while there is room. */
    private List<Integer> chooseEntry(int block, List<Integer> exit, Map<Integer, Integer> inputs) {
        List<Integer> entry = new ArrayList<>();
        for (int value : exit) {
            int heir = liveness.isLiveIn(value, block) ? value : NONE;
            for (Map.Entry<Integer, Integer> input : inputs.entrySet()) {
                heir = heir == NONE && input.getValue() == value ? input.getKey() : heir;
            }
            if (heir != NONE && entry.size() < stack.capacity - HEADROOM) {
                entry.add(heir);
            }
        }
        for (int phi : inputs.keySet()) {
            if (!entry.contains(phi) && entry.size() < stack.capacity - HEADROOM) {
                entry.add(0, phi);
            }
        }
        return entry;
    }

    /** Whether a block expects a phi in its home, or a float that is now on the stack. */
    private boolean needsHomes(int block, List<Integer> exit, Map<Integer, Integer> inputs) {
        for (int value : exit) {
            if (liveness.isLiveIn(value, block) && !entryOf(block).contains(value)) {
                return true;
            }
        }
        return !entryOf(block).containsAll(inputs.keySet());
    }

    /** Gives their values to the phis that start in their homes. One that is itself an input waits in another slot. */
    private Map<Integer, Integer> fillHomes(int block, Map<Integer, Integer> inputs, Set<Integer> read) {
        Map<Integer, Integer> delayed = new LinkedHashMap<>();
        for (Map.Entry<Integer, Integer> input : inputs.entrySet()) {
            int phi = input.getKey();
            if (!entryOf(block).contains(phi)) {
                if (read.contains(phi)) {
                    delayed.put(phi, stack.newSlot());
                }
                stack.pushCopy(input.getValue(), NONE);
                stack.pop(Op.EXTENDED_POP, delayed.getOrDefault(phi, stack.homeOf(phi)));
            }
        }
        return delayed;
    }

    /** Pushes what the stack lacks, which may be second copies, and sorts it from the bottom up. */
    private void arrange(List<Integer> wanted) {
        List<Integer> missing = new ArrayList<>(wanted);
        for (Integer present : stack.contents()) {
            missing.remove(present);
        }
        for (int index = missing.size() - 1; index >= 0; index--) {
            stack.pushCopy(missing.get(index), missing.get(index));
        }
        for (int place = wanted.size() - 1; place > 0; place--) {
            if (!stack.contents().get(place).equals(wanted.get(place))) {
                stack.exchange(stack.placeOf(wanted.get(place)));
                stack.exchange(place);
            }
        }
    }

    private void moveToEdge(int from, int to) {
        int last = dag.last(from);
        if (blocks.predecessorCount(to) == 1) {
            int first = dag.first(to);
            while (dag.op(first) == Op.PHI || dag.op(first) == Op.LANDING || dag.op(first) == Op.RESULT) {
                first = dag.next(first);
            }
            build.insertBefore(first);
        } else if (blocks.successorCount(from) == 1) {
            build.insertBefore(last);
        } else {
            int middle = blocks.splitEdge(from, to);
            dag.setPayload(
                    last,
                    dag.target(last) == to
                            ? LongIntMap.pair(middle, dag.otherTarget(last))
                            : LongIntMap.pair(dag.target(last), middle));
            build.appendTo(middle);
            build.insertBefore(build.effect(Op.JUMP, ValueType.VOID, LongIntMap.pair(to, NONE), NONE, NONE, NONE));
        }
    }
}
