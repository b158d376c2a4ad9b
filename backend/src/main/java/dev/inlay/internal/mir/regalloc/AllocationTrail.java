package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.ValueTrail;
import dev.inlay.internal.support.IntList;

/** Notes in the function's {@link ValueTrail} what allocation is about to erase: copies, phis and virtual registers. */
final class AllocationTrail {
    private AllocationTrail() {}

    static void before(MachineCode code) {
        ValueTrail trail = code.function.trail;
        if (!trail.isKept()) {
            return;
        }
        trail.noteResults(code);
        IntList order = code.function.loops.order();
        for (int place = 0; place < order.size(); place++) {
            for (int at = code.first(order.get(place)); at != MachineCode.NONE; at = code.next(at)) {
                boolean repeats =
                        (code.opcode(at) == Pseudo.COPY || code.opcode(at) == Pseudo.PHI) && code.operandCount(at) == 2;
                if (repeats
                        && code.isVirtual(at, 0)
                        && code.isVirtual(at, 1)
                        && isAlike(code, code.id(at, 0), code.id(at, 1))) {
                    trail.noteCopy(code.id(at, 0), code.id(at, 1));
                }
            }
        }
    }

    /** Runs when the operands are rewritten and the phis are still there. */
    static void noteArrivals(Allocation allocation) {
        MachineCode code = allocation.code;
        ValueTrail trail = code.function.trail;
        IntList order = allocation.positions.order();
        for (int place = 0; trail.isKept() && place < order.size(); place++) {
            int block = order.get(place);
            for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
                // The moves of a block with one predecessor run inside it.
                if (code.opcode(at) == Pseudo.PHI && code.operandCount(at) > 2) {
                    int location = allocation.locations.at(code.id(at, 0), allocation.positions.start(block));
                    if (!LocationMap.isConstant(location)) {
                        trail.noteArrival(block, code.id(at, 0), location);
                    }
                } else if (code.opcode(at) == Pseudo.ENTRY || code.opcode(at) == Pseudo.LANDING) {
                    noteResults(code, at);
                }
            }
        }
    }

    /** A block that lowering or allocation added belongs to the block of the IR that all ways into it come from. */
    static void noteHomes(MachineFunction function) {
        IntList order = function.loops.order();
        for (int place = 0; function.trail.isKept() && place < order.size(); place++) {
            int block = order.get(place);
            if (function.trail.home(block) == Blocks.NONE) {
                function.trail.setHome(block, commonHome(function, block, place));
            }
        }
    }

    private static int commonHome(MachineFunction function, int block, int place) {
        int home = Blocks.NONE;
        for (int index = 0; index < function.blocks.predecessorCount(block); index++) {
            int predecessor = function.blocks.predecessor(block, index);
            int other = function.trail.home(predecessor);
            if (function.loops.isReachable(predecessor)
                    && (other != Blocks.NONE || function.loops.place(predecessor) < place)) {
                if (other == Blocks.NONE || (home != Blocks.NONE && home != other)) {
                    return Blocks.NONE;
                }
                home = other;
            }
        }
        return home;
    }

    private static void noteResults(MachineCode code, int marker) {
        ValueTrail trail = code.function.trail;
        for (int operand = 0, result = 0; operand < code.operandCount(marker); operand++) {
            int register =
                    Constraint.isDef(code.constraint(marker, operand)) ? trail.result(marker, result++) : Register.NONE;
            if (register != Register.NONE && code.kind(marker, operand) == MachineCode.Kind.REGISTER) {
                trail.noteArrival(code.block(marker), register, code.id(marker, operand));
            }
        }
    }

    private static boolean isAlike(MachineCode code, int one, int other) {
        return code.type(one) == code.type(other) && code.isReference(one) == code.isReference(other);
    }
}
