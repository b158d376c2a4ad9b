package dev.inlay.internal.mir.layout;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;
import java.util.Objects;

/**
 * Marks the places where an indirect call or jump may land, for processors that fault on landing anywhere else: the
 * entry, the targets of tables, blocks whose address is taken, landing pads, and where a call returns a second time.
 *
 * <pre>
 * f:     jump table[i]        f:     call_target; jump table[i]
 * case1: ...             ->   case1: jump_target; ...
 * </pre>
 */
final class LandingMarks {
    private LandingMarks() {}

    /** @param named the blocks whose address is taken */
    static void insert(Machine machine, MachineCode code, IntList named) {
        MachineFunction function = code.function;
        MachineOpcode forCalls = Objects.requireNonNull(machine.serving(Role.CALL_TARGET, ValueType.VOID));
        int forJumps = Objects.requireNonNullElse(machine.serving(Role.JUMP_TARGET, ValueType.VOID), forCalls)
                .number();
        BitSet targets = new BitSet();
        for (int index = 0; index < named.size(); index++) {
            targets.set(named.get(index));
        }
        IntList order = function.layout.order;
        for (int place = 0; place < order.size(); place++) {
            int block = order.get(place);
            for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
                Site site = code.site(at);
                if (site != null && site.returnsTwice) {
                    code.insertAfter(at, code.createFor(forJumps, at));
                } else if (jumpsIndirectly(machine, code.opcode(at))) {
                    for (int index = 0; index < function.blocks.successorCount(block); index++) {
                        targets.set(function.blocks.successor(block, index));
                    }
                }
            }
        }
        for (int place = 0; place < order.size(); place++) {
            int block = order.get(place);
            if (targets.get(block) || function.blocks.isLandingPad(block)) {
                prepend(code, block, forJumps);
            }
        }
        if (function.options.marksEntry && !startsBySigning(function)) {
            prepend(code, Blocks.ENTRY, forCalls.number());
        }
    }

    private static boolean jumpsIndirectly(Machine machine, int opcode) {
        return !Pseudo.is(opcode) && machine.opcode(opcode).flow() == MachineOpcode.Flow.JUMP_INDIRECT;
    }

    private static boolean startsBySigning(MachineFunction function) {
        return function.frame.signsReturn && function.frame.prologueBlock == Blocks.ENTRY;
    }

    private static void prepend(MachineCode code, int block, int opcode) {
        if (code.first(block) == MachineCode.NONE) {
            code.append(block, code.create(opcode));
        } else {
            code.insertBefore(code.first(block), code.create(opcode));
        }
    }
}
