package dev.inlay.internal.object.dwarf;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.machine.code.ValueTrail;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;
import java.util.List;

/**
 * Which virtual register each physical register and spill slot holds, found by running the final code on names instead
 * of numbers. So a value is seen through every copy, spill and reload, and past its last use until it is overwritten.
 */
final class RegisterContents {
    /** A place is a physical register, or a slot counted from here. */
    static final int FIRST_SLOT = Register.FIRST_VIRTUAL;

    private static final int NONE = BlockFacts.NONE;
    private static final ValueType[] TYPES = ValueType.values();

    /** From places to virtual registers, at the current point. */
    final BlockFacts facts;

    private final Machine machine;
    private final MachineCode code;
    private final ValueTrail trail;
    private final BitSet wanted = new BitSet();
    private boolean shared;
    private boolean changed;

    /** Only the registers that the bindings read are followed. */
    RegisterContents(Machine machine, MachineCode code, List<Binding> bindings) {
        this.machine = machine;
        this.code = code;
        trail = code.function.trail;
        facts = new BlockFacts(FIRST_SLOT + code.function.slots.count(), code.function.blocks.count());
        for (Binding binding : bindings) {
            for (int register : binding.registers) {
                wanted.set(register);
            }
        }
    }

    /** Finds what holds at the start of each block, and says whether the budget sufficed. */
    boolean solve(CodePoints points, long budget) {
        IntList order = code.function.layout.order;
        facts.flowTo(Blocks.ENTRY);
        for (boolean again = true; again && facts.work < budget; facts.work += order.size()) {
            again = false;
            for (int place = 0; place < order.size() && facts.work < budget; place++) {
                if (facts.takePending(order.get(place))) {
                    run(order.get(place), points, place);
                    again = true;
                }
            }
        }
        return facts.work < budget;
    }

    private void run(int block, CodePoints points, int place) {
        enter(block);
        for (int count = points.blockStarts.get(place); count < points.blockStarts.get(place + 1); count++) {
            int instruction = points.instructions.get(count);
            if (trail.copiedBlock(instruction) != Blocks.NONE) {
                facts.flowTo(trail.copiedBlock(instruction));
                return;
            }
            clobber(instruction);
            Site site = code.site(instruction);
            if (site != null && site.landingPad != Blocks.NONE) {
                facts.flowTo(site.landingPad);
            }
            define(instruction);
            facts.work++;
        }
        Blocks blocks = code.function.blocks;
        for (int index = 0; index < blocks.successorCount(block); index++) {
            if (!blocks.isLandingPad(blocks.successor(block, index))) {
                facts.flowTo(blocks.successor(block, index));
            }
        }
    }

    void enter(int block) {
        facts.enter(block);
        shared = trail.isShared(block);
        for (ValueTrail.Arrival arrival = trail.arrivals(block); arrival != null; arrival = arrival.next()) {
            // A phi that nothing asks for leaves its place with whatever came on every edge.
            if (wanted.get(arrival.register())) {
                name(arrival.place(), arrival.register());
            }
        }
    }

    /** Says whether any place has changed since this was last asked. */
    boolean takeChanged() {
        boolean was = changed;
        changed = false;
        return was;
    }

    /** Whether other code runs within an instruction, which may stop and look at this frame. */
    boolean calls(int instruction) {
        MachineOpcode opcode = Pseudo.is(code.opcode(instruction)) ? null : machine.opcode(code.opcode(instruction));
        return opcode != null && (opcode.flow() == MachineOpcode.Flow.CALL || opcode.calls());
    }

    /** The first half of running an instruction: what it destroys besides its results. */
    void clobber(int instruction) {
        Site site = code.site(instruction);
        RegisterSet own = Pseudo.is(code.opcode(instruction))
                ? RegisterSet.EMPTY
                : machine.opcode(code.opcode(instruction)).clobbers();
        if (site == null && own.isEmpty()) {
            return;
        }
        facts.work += facts.size();
        for (int index = facts.size() - 1; index >= 0; index--) {
            int place = facts.key(index);
            if ((place < FIRST_SLOT && own.contains(place))
                    || (site != null && destroys(site, place, facts.get(place)))) {
                changed |= facts.put(place, NONE);
            }
        }
    }

    private boolean destroys(Site site, int place, int register) {
        if (site.returnsTwice || (site.detail instanceof StackMapRecord && code.isReference(register))) {
            return true;
        }
        return place < FIRST_SLOT
                && (site.clobbers.contains(place)
                        || (site.halfClobbers.contains(place)
                                && code.type(register).bytes() > Long.BYTES));
    }

    /** The second half: its results. */
    void define(int instruction) {
        int original = trail.original(code, instruction);
        if (trail.pairedWith(original) != MachineCode.NONE) {
            define(code.model(original));
            define(trail.pairedWith(original));
            return;
        }
        int copy = code.model(original);
        boolean moves = copy != MachineCode.NONE && code.opcode(copy) == Pseudo.COPY;
        int moved = moves && code.kind(copy, 1) != MachineCode.Kind.SLOT ? facts.get(placeOf(copy, 1)) : NONE;
        int result = 0;
        for (int operand = 0; operand < code.operandCount(instruction); operand++) {
            if (Constraint.isDef(code.constraint(instruction, operand))) {
                name(placeOf(instruction, operand), trail.result(original, result++));
            }
        }
        // A slot that is far away takes several instructions, of which the last moves the value.
        boolean completes = moves
                && (code.kind(copy, 0) == MachineCode.Kind.SPILLED
                        ? result == 0
                        : result > 0 && placeOf(copy, 0) == firstResult(instruction));
        if (completes) {
            boolean fits = moved != NONE
                    && TYPES[code.id(copy, 2)].bytes() >= code.type(moved).bytes();
            changed |= facts.put(placeOf(copy, 0), fits ? moved : NONE);
        }
    }

    private int firstResult(int instruction) {
        int operand = 0;
        while (!Constraint.isDef(code.constraint(instruction, operand))) {
            operand++;
        }
        return placeOf(instruction, operand);
    }

    /** Code that stands for several blocks computes the values of none of them for certain. */
    private void name(int place, int register) {
        changed |= facts.put(place, !shared && register != Register.NONE && wanted.get(register) ? register : NONE);
    }

    private int placeOf(int instruction, int operand) {
        return code.id(instruction, operand)
                + (code.kind(instruction, operand) == MachineCode.Kind.SPILLED ? FIRST_SLOT : 0);
    }
}
