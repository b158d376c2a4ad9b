package dev.inlay.internal.dag.lower.stack;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds static allocas that can share a slot because their lifetime markers never overlap. Two objects overlap only if
 * one starts where the other may be alive, so a forward pass over the starts finds every conflict.
 */
final class StackColoring {
    private static final int MOST_OBJECTS = 2048;
    private static final long MOST_BITS = 1 << 24;
    private static final int MOST_PASSES = 16;

    /** Allocas that take turns in one slot, with the size and alignment that serve them all. */
    static final class Group {
        long bytes;
        long alignment = 1;

        /** The address of the slot, once there is one. */
        int address = NONE;

        private final BitSet conflicts = new BitSet();
    }

    private final Body body;
    private final Cfg cfg;
    private final int stackAlignment;
    private final IntList objects = new IntList();
    private final LongIntMap numbers = new LongIntMap();

    /** The markers in reverse postorder, and where those of each block in that order end. */
    private final IntList markers = new IntList();

    private final IntList ends = new IntList();
    private final List<BitSet> conflicts = new ArrayList<>();
    private @Nullable Group[] groups = {};

    StackColoring(Body body, Cfg cfg, int stackAlignment) {
        this.stackAlignment = stackAlignment;
        this.body = body;
        this.cfg = cfg;
        if (collect()
                && objects.size() > 1
                && (long) objects.size() * body.blockCount() <= MOST_BITS
                && findConflicts()) {
            group();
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
                    conflicts.add(new BitSet());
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
                && body.alignment(object) <= stackAlignment
                && objects.size() < MOST_OBJECTS
                && numbers.get(object, NONE) == NONE;
    }

    /** False if the budget runs out. */
    private boolean findConflicts() {
        BitSet[] aliveAtStart = new BitSet[body.blockCount()];
        for (int block = 0; block < aliveAtStart.length; block++) {
            aliveAtStart[block] = new BitSet();
        }
        BitSet alive = new BitSet();
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            boolean changed = false;
            for (int place = 0; place < cfg.reachableCount(); place++) {
                int block = cfg.reversePostorder(place);
                alive.clear();
                alive.or(aliveAtStart[block]);
                for (int index = place == 0 ? 0 : ends.get(place - 1); index < ends.get(place); index++) {
                    apply(markers.get(index), alive);
                }
                for (int index = 0; index < body.successorCount(block); index++) {
                    int successor = body.successor(block, index);
                    int before = aliveAtStart[successor].cardinality();
                    aliveAtStart[successor].or(alive);
                    changed |= cfg.orderOf(successor) <= place && aliveAtStart[successor].cardinality() != before;
                }
            }
            if (!changed) {
                return true;
            }
        }
        return false;
    }

    private void apply(int marker, BitSet alive) {
        int number = numbers.get(body.argument(marker, 0), NONE);
        if (number != NONE) {
            boolean starts = body.intrinsic(marker) == Intrinsic.LIFETIME_START;
            if (starts) {
                conflicts.get(number).or(alive);
            }
            alive.set(number, starts);
        }
    }

    /** Gives each object, the largest first, to the first group that can take it. */
    private void group() {
        LongList order = new LongList();
        for (int number = 0; number < objects.size(); number++) {
            BitSet others = conflicts.get(number);
            for (int other = others.nextSetBit(0); other >= 0; other = others.nextSetBit(other + 1)) {
                conflicts.get(other).set(number);
            }
            order.add(LongIntMap.pair((int) -bytesOf(number), number));
        }
        order.sort();
        groups = new Group[objects.size()];
        List<Group> all = new ArrayList<>();
        for (int index = 0; index < order.size(); index++) {
            int number = (int) order.get(index);
            int place = 0;
            while (place < all.size() && all.get(place).conflicts.get(number)) {
                place++;
            }
            if (place == all.size()) {
                all.add(new Group());
            }
            Group group = all.get(place);
            group.conflicts.or(conflicts.get(number));
            group.bytes = Math.max(group.bytes, bytesOf(number));
            group.alignment = Math.max(group.alignment, body.alignment(objects.get(number)));
            groups[number] = group;
        }
    }

    private long bytesOf(int number) {
        return body.layout().allocSize(body.elementType(objects.get(number)));
    }
}
