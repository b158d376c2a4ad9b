package dev.inlay.internal.dag.stackify;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.dag.legalize.UnsupportedOperation;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The floats on the stack at the builder's insertion point, and the instructions that move them. A live float that is
 * not on the stack is in its <em>home</em>, a slot of its own. Places are counted from the top.
 */
final class RegisterStack {
    private static final String PREFIX = "llvm.inlay.stack.";

    private final DagBuilder build;
    private final Machine machine;
    private final LongIntMap homes = new LongIntMap();

    /** The floats, from the top. */
    private final List<Integer> values = new ArrayList<>();

    /** Those that are known to be in their homes too. */
    private final Set<Integer> saved = new HashSet<>();

    final int capacity;

    RegisterStack(DagBuilder build, Machine machine) {
        this.build = build;
        this.machine = machine;
        this.capacity = (int) find("exchange").arguments().get(0).greatest() + 1;
    }

    List<Integer> contents() {
        return List.copyOf(values);
    }

    void restart(List<Integer> contents) {
        values.clear();
        values.addAll(contents);
        saved.clear();
    }

    /** The place of a float, or -1. */
    int placeOf(int value) {
        return values.indexOf(value);
    }

    /** Notes what an instruction has left in a place. */
    void rename(int place, int value) {
        values.set(place, value);
    }

    /** Notes that an instruction has popped the top. */
    void popped() {
        values.remove(0);
    }

    void addBeneath(int value) {
        values.add(value);
    }

    void push(Op transfer, int address, int value) {
        makeRoom(1, NONE, NONE);
        build.effect(transfer, ValueType.VOID, 0, address, NONE, NONE);
        values.add(0, value);
    }

    void pop(Op transfer, int address) {
        build.effect(transfer, ValueType.VOID, 0, address, NONE, NONE);
        popped();
    }

    /** Pushes a float, from its place or its home, under a name that may be its own. */
    void pushCopy(int value, int name) {
        makeRoom(1, value, NONE);
        if (placeOf(value) < 0) {
            push(Op.EXTENDED_PUSH, homeOf(value), name);
            saved.add(value);
        } else {
            emit("copy", placeOf(value), NONE);
            values.add(0, name);
        }
    }

    /** Brings a float to the top, or a copy if it must also stay where it is. */
    void raise(int value, boolean stays) {
        if (stays || placeOf(value) < 0) {
            pushCopy(value, value);
        } else {
            exchange(placeOf(value));
        }
    }

    void exchange(int place) {
        if (place > 0) {
            emit("exchange", place, NONE);
            values.set(0, values.set(place, values.get(0)));
        }
    }

    /** Takes a float off the stack if it is there. The top moves into its place. */
    void drop(int value) {
        int place = placeOf(value);
        if (place >= 0) {
            emit("drop", place, NONE);
            values.set(place, values.get(0));
            popped();
        }
    }

    /** Sees that a float is in its home. */
    void save(int value, boolean stays) {
        if (placeOf(value) >= 0 && saved.add(value)) {
            raise(value, stays);
            pop(Op.EXTENDED_POP, homeOf(value));
        } else if (!stays) {
            drop(value);
        }
    }

    /** Empties the stack, but for one float or {@code NONE}. */
    void saveAllBut(int kept) {
        for (int value : contents()) {
            if (value != kept) {
                save(value, false);
            }
        }
    }

    /** Frees some places, from the bottom, and spares two floats. */
    void makeRoom(int places, int spared, int alsoSpared) {
        while (values.size() + places > capacity) {
            int place = values.size() - 1;
            while (values.get(place) == spared || values.get(place) == alsoSpared) {
                place--;
            }
            save(values.get(place), false);
        }
    }

    int homeOf(int value) {
        if (homes.get(value, NONE) == NONE) {
            homes.put(value, newSlot());
        }
        return homes.get(value, NONE);
    }

    int newSlot() {
        int alignment = Math.min(StackOperation.SLOT_BYTES, build.dag.function.abi.slotAlignment());
        return build.slotAddress(
                build.dag.function.slots.add(StackSlots.Kind.LOCAL, StackOperation.SLOT_BYTES, alignment));
    }

    /** Builds an instruction with as many of these arguments as it takes, and gives its result or {@code NONE}. */
    int emit(String name, int place, int condition) {
        Machine.Intrinsic intrinsic = find(name);
        Site site = new Site();
        IntList operands = new IntList();
        for (Machine.Argument argument : intrinsic.arguments()) {
            site.addUse(argument.constant() ? Constraint.LITERAL : Constraint.REGISTER);
            operands.add(argument.constant() ? build.constant(argument.type(), place) : condition);
        }
        for (ValueType type : intrinsic.results()) {
            site.addResult(type, Constraint.REGISTER);
        }
        int node = build.withSite(Op.MACHINE, intrinsic.number(), site, operands);
        return site.resultCount() == 0 ? NONE : build.result(node, 0, site.resultType(0));
    }

    private Machine.Intrinsic find(String name) {
        Machine.Intrinsic intrinsic = machine.intrinsic(PREFIX.concat(name));
        if (intrinsic == null) {
            throw new UnsupportedOperation(PREFIX + name, NONE);
        }
        return intrinsic;
    }
}
