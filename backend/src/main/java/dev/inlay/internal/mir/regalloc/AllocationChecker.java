package dev.inlay.internal.mir.regalloc;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.CodePrinter;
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
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;

/**
 * Proves an allocation right, knowing nothing of how it was found. It runs the allocated code on names instead of
 * numbers: each location holds the values that it equals on every path, and each operand must hold the value that it
 * named before. A statepoint destroys every reference that it does not relocate.
 */
final class AllocationChecker {
    private final Machine machine;
    private final MachineCode code;
    private final Blocks blocks;
    private final CodeSnapshot original;
    private final Map<Integer, CheckerState> atStarts = new HashMap<>();

    /** The places in reverse postorder of the blocks whose start has changed. */
    private final TreeSet<Integer> pending = new TreeSet<>();

    /** Takes note of the code as it is before allocation. */
    AllocationChecker(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
        this.blocks = code.function.blocks;
        this.original = new CodeSnapshot(machine, code);
    }

    void verify() {
        CheckerState empty = new CheckerState(LocationMap.FIRST_SLOT + code.function.slots.count());
        arrive(Blocks.ENTRY, empty);
        while (!pending.isEmpty()) {
            int place = pending.first();
            pending.remove(place);
            int block = code.function.loops.order().get(place);
            run(block, atStarts.getOrDefault(block, empty).copy());
        }
    }

    private void run(int block, CheckerState contents) {
        for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
            if (original.has(at)) {
                execute(at, contents);
            } else if (code.opcode(at) == Pseudo.COPY) {
                ValueType type = ValueType.values()[code.id(at, 2)];
                contents.set(location(at, 0), original.narrowedTo(read(at, 1, contents), type.bytes()));
            } else if (code.kind(at, 0) == MachineCode.Kind.REGISTER) {
                contents.set(location(at, 0), new int[] {original.nameOfConstant(at)});
            }
            Site site = code.site(at);
            if (site != null && site.landingPad != Blocks.NONE) {
                follow(block, site.landingPad, contents);
            }
        }
        for (int index = 0; index < blocks.successorCount(block); index++) {
            if (!blocks.isLandingPad(blocks.successor(block, index))) {
                follow(block, blocks.successor(block, index), contents);
            }
        }
    }

    private void execute(int instruction, CheckerState contents) {
        int count = original.operandCount(instruction);
        for (int index = 0; index < count; index++) {
            if (original.register(instruction, index) != Register.NONE) {
                checkPlace(instruction, index);
                checkInput(instruction, index, contents, false);
            }
        }
        Site site = code.site(instruction);
        boolean clobbersEarly = site == null || code.opcode(instruction) == Pseudo.INLINE_ASM;
        define(instruction, contents, true);
        if (clobbersEarly) {
            clobber(instruction, contents);
        }
        for (int index = 0; index < count; index++) {
            if (isPlainInput(instruction, index)) {
                checkInput(instruction, index, contents, false);
            }
        }
        clobber(instruction, contents);
        define(instruction, contents, false);
        for (int index = 0; index < count; index++) {
            checkInput(instruction, index, contents, true);
        }
        if (site != null
                && site.detail instanceof StackMapRecord record
                && record.kind == StackMapRecord.Kind.STATEPOINT
                && !code.function.options.usesStaleReferences) {
            for (int location = 0; location < contents.size(); location++) {
                contents.set(location, original.withoutReferences(contents.get(location)));
            }
            define(instruction, contents, false);
        }
    }

    /** Whether an operand is a register input that is neither fixed nor overwritten by a tied result. */
    private boolean isPlainInput(int instruction, int index) {
        if (code.constraint(instruction, index) != Constraint.REGISTER) {
            return false;
        }
        for (int result = 0; result < code.operandCount(instruction); result++) {
            int constraint = code.constraint(instruction, result);
            if (Constraint.place(constraint) == Constraint.TIED && Constraint.argument(constraint) == index) {
                return false;
            }
        }
        return true;
    }

    private void checkInput(int instruction, int index, CheckerState contents, boolean afterwards) {
        int register = original.register(instruction, index);
        int constraint = code.constraint(instruction, index);
        if (register == Register.NONE || Constraint.isDef(constraint) || original.isUndefined(register)) {
            return;
        }
        if (afterwards && (!Constraint.isLate(constraint) || isRelocatedInPlace(instruction, index))) {
            return;
        }
        if (!CheckerState.includes(read(instruction, index, contents), original.name(register))) {
            fail(
                    instruction,
                    index,
                    (afterwards ? "no longer holds " : "does not hold ") + VirtualRegisters.name(register));
        }
    }

    private boolean isRelocatedInPlace(int instruction, int input) {
        for (int index = 0; index < code.operandCount(instruction); index++) {
            int constraint = code.constraint(instruction, index);
            if (Constraint.place(constraint) == Constraint.TIED
                    && location(instruction, index) == location(instruction, input)) {
                return Constraint.place(code.constraint(instruction, Constraint.argument(constraint)))
                        != Constraint.REGISTER;
            }
        }
        return false;
    }

    private void checkPlace(int instruction, int index) {
        int constraint = code.constraint(instruction, index);
        int location = location(instruction, index);
        int register = original.register(instruction, index);
        boolean satisfied = switch (Constraint.place(constraint)) {
            case Constraint.FIXED -> location == Constraint.argument(constraint);
            case Constraint.TIED -> location == location(instruction, Constraint.argument(constraint));
            case Constraint.STACK -> LocationMap.isSlot(location) || !Register.isVirtual(register);
            case Constraint.REGISTER ->
                LocationMap.isSlot(location)
                        ? !Pseudo.is(code.opcode(instruction))
                                && machine.opcode(code.opcode(instruction)).loading(index) != null
                        : !Register.isVirtual(register) || machine.allocatable().contains(location);
            default -> true;
        };
        if (!satisfied) {
            fail(instruction, index, "breaks its constraint");
        }
    }

    private void define(int instruction, CheckerState contents, boolean onlyEarly) {
        for (int index = 0; index < original.operandCount(instruction); index++) {
            int constraint = code.constraint(instruction, index);
            if (Constraint.isDef(constraint) && (!onlyEarly || Constraint.isEarly(constraint))) {
                int location = location(instruction, index);
                int name = original.name(original.register(instruction, index));
                if (repeatsFixedResult(instruction, index)) {
                    contents.add(location, name);
                } else {
                    contents.set(location, new int[] {name});
                }
                if (LocationMap.isRegister(location) && !code.function.written.contains(location)) {
                    fail(instruction, index, "is not among the registers written");
                }
            }
        }
    }

    /** A register that carries two floats is a result once for each. */
    private boolean repeatsFixedResult(int instruction, int index) {
        int constraint = code.constraint(instruction, index);
        for (int earlier = 0; earlier < index && Constraint.place(constraint) == Constraint.FIXED; earlier++) {
            if (code.constraint(instruction, earlier) == constraint) {
                return true;
            }
        }
        return false;
    }

    private void clobber(int instruction, CheckerState contents) {
        if (!Pseudo.is(code.opcode(instruction))) {
            MachineOpcode opcode = machine.opcode(code.opcode(instruction));
            keepOnly(0, opcode.clobbers(), contents);
        }
        Site site = code.site(instruction);
        if (site != null) {
            keepOnly(0, site.clobbers, contents);
            keepOnly(Long.BYTES, site.halfClobbers, contents);
        }
    }

    private void keepOnly(int bytes, RegisterSet registers, CheckerState contents) {
        for (int register = registers.next(0); register != Register.NONE; register = registers.next(register + 1)) {
            contents.set(register, original.narrowedTo(contents.get(register), bytes));
        }
    }

    /** Takes an edge: each phi comes to be wherever its input is. */
    private void follow(int from, int to, CheckerState contents) {
        int index = blocks.predecessorIndex(from, to);
        CheckerState after = contents.copy();
        for (int phi : original.phis(to)) {
            after.forget(code.id(phi, 0));
        }
        for (int phi : original.phis(to)) {
            int input = code.id(phi, 1 + index);
            for (int location = 0; location < contents.size(); location++) {
                if (original.isUndefined(input)
                        || CheckerState.includes(contents.get(location), original.name(input))) {
                    after.add(location, code.id(phi, 0));
                }
            }
        }
        arrive(to, after);
    }

    private void arrive(int block, CheckerState contents) {
        CheckerState known = atStarts.putIfAbsent(block, contents);
        if (known == null || known.intersect(contents)) {
            pending.add(code.function.loops.place(block));
        }
    }

    /** A reserved register holds itself. */
    private int[] read(int instruction, int index, CheckerState contents) {
        int location = location(instruction, index);
        boolean reserved = LocationMap.isRegister(location)
                && (!machine.allocatable().contains(location)
                        || code.function.options.reserved.contains(location)
                        || (location == machine.framePointer()
                                && (code.function.abi.needsFramePointer || code.function.abi.hasDynamicStack)));
        return reserved ? new int[] {location} : contents.get(location);
    }

    private int location(int instruction, int index) {
        return code.id(instruction, index)
                + (code.kind(instruction, index) == MachineCode.Kind.SPILLED ? LocationMap.FIRST_SLOT : 0);
    }

    private void fail(int instruction, int index, String fault) {
        throw new IllegalStateException("wrong register allocation: operand " + index + " of '"
                + CodePrinter.print(machine, code, instruction) + "' in b" + code.block(instruction) + " " + fault);
    }
}
