package dev.inlay.internal.dag.lower.stack;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.IntMultimap;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds static allocas that can share a slot because their lifetime markers never overlap. Two objects overlap only if
 * one starts where the other may be alive, so a walk from each start to the object's ends finds every conflict.
 *
 * <pre>
 * start a; ...; end a   ->   a and b in slot 0
 * start b; ...; end b
 * </pre>
 */
final class StackColoring {
    /** The markers and edges that all walks together may pass. An object that outruns its share keeps its own slot. */
    private static final int BUDGET = 1 << 22;

    private static final int LEAST_SHARE = 256;

    /** Allocas that take turns in one slot, with the size and alignment that serve them all. */
    static final class Group {
        long bytes;
        long alignment = 1;

        /** The address of the slot, once there is one. */
        int address = NONE;

        int slot = NONE;

        /** The last object that found it taken. */
        private int refused = NONE;
    }

    private final Body body;
    private final Cfg cfg;
    private final int stackAlignment;
    private final IntList objects = new IntList();
    private final LongIntMap numbers = new LongIntMap();

    /** The markers in reverse postorder, and where those of each block in that order end. */
    private final IntList markers = new IntList();

    private final IntList ends = new IntList();
    private final IntMultimap conflicts = new IntMultimap();

    // For the object in hand: the objects that start while it may be alive, and the blocks that it is alive into.
    private final IntList met = new IntList();
    private final IntList worklist = new IntList();
    private final IntList visitors = new IntList();
    private int steps;

    private @Nullable Group[] groups = {};

    StackColoring(Body body, Cfg cfg, int stackAlignment) {
        this.stackAlignment = stackAlignment;
        this.body = body;
        this.cfg = cfg;
        if (collect() && objects.size() > 1) {
            group(findConflicts());
        }
    }

    /** The group of an alloca, or null if it keeps a slot to itself. */
    @Nullable
    Group groupOf(int alloca) {
        int number = numbers.get(alloca, NONE);
        return number == NONE || groups.length == 0 ? null : groups[number];
    }

    /** False if a marker might be about any object. */
    private boolean collect() {
        for (int place = 0; place < cfg.reachableCount(); place++) {
            for (int at = body.first(cfg.reversePostorder(place)); at != Body.NONE; at = body.next(at)) {
                Intrinsic intrinsic = body.intrinsic(at);
                if (intrinsic != Intrinsic.LIFETIME_START && intrinsic != Intrinsic.LIFETIME_END) {
                    continue;
                }
                int object = body.argument(at, 0);
                if (body.opcode(object) != Opcode.ALLOCA && !body.isConstant(object)) {
                    return false;
                }
                markers.add(at);
                if (intrinsic == Intrinsic.LIFETIME_START && isNew(object)) {
                    numbers.put(object, objects.size());
                    objects.add(object);
                }
            }
            ends.add(markers.size());
        }
        return true;
    }

    private boolean isNew(int object) {
        return body.opcode(object) == Opcode.ALLOCA
                && body.isStaticAlloca(object)
                && body.intValue(body.operand(object, 0)) == 1
                && body.layout().allocSize(body.elementType(object)) <= Integer.MAX_VALUE
                && numbers.get(object, NONE) == NONE;
    }

    /** Gives the objects whose conflicts are all known, the largest first. */
    private LongList findConflicts() {
        IntMultimap starts = new IntMultimap();
        starts.reset(objects.size());
        for (int index = 0; index < markers.size(); index++) {
            if (numberAt(index) != NONE && isStart(index)) {
                starts.add(numberAt(index), index);
            }
        }
        conflicts.reset(objects.size());
        visitors.reset(body.blockCount(), NONE);
        LongList known = new LongList();
        for (int number = 0; number < objects.size(); number++) {
            if (walk(number, starts)) {
                known.add(LongIntMap.pair((int) -bytesOf(number), number));
                for (int index = 0; index < met.size(); index++) {
                    conflicts.add(number, met.get(index));
                    conflicts.add(met.get(index), number);
                }
            }
        }
        known.sort();
        return known;
    }

    /** Fills {@link #met}; false if the object's share of the budget runs out. */
    private boolean walk(int number, IntMultimap starts) {
        steps = Math.max(LEAST_SHARE, BUDGET / objects.size());
        met.clear();
        worklist.clear();
        for (int link = starts.first(number); link != IntMultimap.END; link = starts.next(link)) {
            scan(number, body.block(markers.get(starts.value(link))), starts.value(link) + 1);
        }
        while (!worklist.isEmpty() && steps >= 0) {
            int block = worklist.removeLast();
            scan(number, block, cfg.orderOf(block) == 0 ? 0 : ends.get(cfg.orderOf(block) - 1));
        }
        return steps >= 0;
    }

    /** Follows an object through a block, from a marker on, up to the next marker of its own. */
    private void scan(int number, int block, int from) {
        for (int index = from; index < ends.get(cfg.orderOf(block)) && --steps >= 0; index++) {
            if (numberAt(index) == number) {
                return;
            }
            if (numberAt(index) != NONE && isStart(index)) {
                met.add(numberAt(index));
            }
        }
        for (int index = 0; index < body.successorCount(block) && --steps >= 0; index++) {
            int successor = body.successor(block, index);
            if (visitors.get(successor) != number) {
                visitors.set(successor, number);
                worklist.add(successor);
            }
        }
    }

    private int numberAt(int index) {
        return numbers.get(body.argument(markers.get(index), 0), NONE);
    }

    private boolean isStart(int index) {
        return body.intrinsic(markers.get(index)) == Intrinsic.LIFETIME_START;
    }

    /** Gives each object in turn to the first group that can take it. */
    private void group(LongList order) {
        groups = new Group[objects.size()];
        List<Group> all = new ArrayList<>();
        for (int index = 0; index < order.size(); index++) {
            int number = (int) order.get(index);
            for (int link = conflicts.first(number); link != IntMultimap.END; link = conflicts.next(link)) {
                Group taken = groups[conflicts.value(link)];
                if (taken != null) {
                    taken.refused = number;
                }
            }
            int place = 0;

            while (place < all.size() && !admits(all.get(place), number)) {

                place++;
            }
            if (place == all.size()) {
                all.add(new Group());
            }
            Group group = all.get(place);
            group.bytes = Math.max(group.bytes, bytesOf(number));
            group.alignment = Math.max(group.alignment, body.alignment(objects.get(number)));
            groups[number] = group;
        }
    }

    /** An over-aligned object has a computed address, which ordinary ones should not have to use. */
    private boolean admits(Group group, int number) {
        return group.refused != number
                && (group.alignment > stackAlignment) == (body.alignment(objects.get(number)) > stackAlignment);
    }

    private long bytesOf(int number) {
        return body.layout().allocSize(body.elementType(objects.get(number)));
    }
}
