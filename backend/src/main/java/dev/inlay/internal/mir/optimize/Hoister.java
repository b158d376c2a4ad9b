package dev.inlay.internal.mir.optimize;

import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.code.BlockFrequencies;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.Dominators;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.Objects;

/**
 * Walks down the dominator tree, lifts invariants out of loops, and replaces repeated computations by the first.
 *
 * <pre>
 * loop: k = 1000003   ->         k = 1000003
 *       x = x * k          loop: x = x * k
 * </pre>
 */
final class Hoister {
    private static final int MAX_LEVELS = 4;

    /** The share of a loop's rounds in which an instruction must run to deserve a register for all of them. */
    private static final float LEAST_SHARE = 0.2f;

    /** From this cost on, a result is better kept across a call than computed again. */
    private static final int COSTLY = 3;

    private final DefUse defUse;
    private final MachineCode code;
    private final Loops loops;
    private final Dominators dominators;
    private final BlockFrequencies frequencies;

    /** The last instruction seen with each hash. */
    private final LongIntMap available = new LongIntMap();

    private final IntList replacements = new IntList();

    /** By loop and bank, how many values were lifted out of it. */
    private final IntList lifted = new IntList();

    Hoister(DefUse defUse) {
        this.defUse = defUse;
        code = defUse.code;
        loops = defUse.loops;
        dominators = defUse.dominators;
        frequencies = defUse.frequencies;
    }

    void run() {
        available.clear();
        replacements.reset(code.registerLimit(), Register.NONE);
        lifted.reset(defUse.blocks.count() * Register.MAX_BANKS, 0);
        for (int index = 0; index < loops.order().size(); index++) {
            for (int at = code.first(dominators.blockAt(index)); at != MachineCode.NONE; ) {
                int next = code.next(at);
                renameInputs(at);
                if (defUse.isMovable(at)) {
                    place(at);
                }
                at = next;
            }
        }
        for (int place = 0; place < loops.order().size(); place++) {
            for (int at = code.first(loops.order().get(place)); code.opcode(at) == Pseudo.PHI; at = code.next(at)) {
                renameInputs(at);
            }
        }
    }

    private void renameInputs(int instruction) {
        for (int index = code.operandCount(instruction) - 1; index >= 0; index--) {
            if (code.isVirtual(instruction, index) && replacements.get(code.id(instruction, index)) != Register.NONE) {
                code.set(instruction, index, MachineCode.Kind.REGISTER, replacements.get(code.id(instruction, index)));
            }
        }
    }

    private void place(int instruction) {
        int block = code.block(instruction);
        int target = coolestBlock(instruction);
        long hash = hash(instruction);
        int earlier = available.get(hash, MachineCode.NONE);
        if (earlier != MachineCode.NONE
                && dominators.dominates(code.block(earlier), block)
                && code.isAlike(earlier, instruction, 1)
                && isWorthKeeping(earlier, instruction, target)) {
            replace(instruction, earlier);
            return;
        }
        if (target != block) {
            tryToLift(instruction, target);
        }
        available.put(hash, instruction);
    }

    private boolean isWorthKeeping(int earlier, int instruction, int target) {
        boolean wouldBeLifted = target != code.block(instruction);
        return defUse.epoch(earlier) == defUse.epoch(instruction)
                || (wouldBeLifted && defUse.epoch(earlier) == defUse.endEpoch(target))
                || defUse.opcode(instruction).cost()
                        >= (defUse.hasInputs(instruction)
                                ? COSTLY
                                : defUse.machine.isa().keptConstantCost());
    }

    private void replace(int instruction, int earlier) {
        int value = code.id(instruction, 0);
        int kept = code.id(earlier, 0);
        if (code.type(value).bytes() > code.type(kept).bytes()) {
            code.setType(kept, code.type(value));
        }
        replacements.set(value, kept);
        code.remove(instruction);
    }

    /** The block before the outermost loop that an instruction can and should leave; otherwise its own. */
    private int coolestBlock(int instruction) {
        int best = code.block(instruction);
        int loop = loops.loopOf(best);
        if (!defUse.hasInputs(instruction) && !defUse.isReadPlainly(code.id(instruction, 0))) {
            // The allocator computes it straight into the register that wants it.
            return best;
        }
        for (int level = 0; level < MAX_LEVELS && loop != Blocks.NONE; level++) {
            int before = dominators.immediate(loop);
            if (frequencies.of(best) < LEAST_SHARE * frequencies.of(loop)
                    || frequencies.of(best) < 2 * frequencies.of(before)
                    || defUse.hasLandingPad(before)
                    || !inputsReach(instruction, before)) {
                break;
            }
            best = before;
            loop = loops.loopOf(before);
        }
        return best;
    }

    private boolean inputsReach(int instruction, int block) {
        for (int index = 1; index < code.operandCount(instruction); index++) {
            if (code.isVirtual(instruction, index)
                    && !dominators.dominates(code.block(defUse.definition(code.id(instruction, index))), block)) {
                return false;
            }
        }
        return true;
    }

    private void tryToLift(int instruction, int target) {
        Bank bank = Objects.requireNonNull(defUse.machine.bank(code.type(code.id(instruction, 0))));
        int counter = loops.loopOf(code.block(instruction)) * Register.MAX_BANKS + bank.index();
        // A constant that finds no register is computed again, but anything else would be reloaded.
        boolean cheapToLose =
                !defUse.hasInputs(instruction) || defUse.opcode(instruction).cost() > 1;
        int anchor = tail(target);
        if (lifted.get(counter) >= (cheapToLose ? bank.size() : bank.size() / 2) || definesInput(anchor, instruction)) {
            return;
        }
        lifted.set(counter, lifted.get(counter) + 1);
        defUse.move(instruction, anchor, defUse.endEpoch(target));
    }

    /** The first of the branches that end a block, or of what produces their flags. */
    private int tail(int block) {
        int first = code.last(block);
        while (code.previous(first) != MachineCode.NONE
                && (defUse.isAmidFlags(first) || defUse.isTransfer(code.previous(first)))) {
            first = code.previous(first);
        }
        return first;
    }

    private boolean definesInput(int from, int instruction) {
        for (int at = from; at != MachineCode.NONE; at = code.next(at)) {
            for (int index = 0; index < code.operandCount(at); index++) {
                if (Constraint.isDef(code.constraint(at, index)) && defUse.mentions(instruction, code.id(at, index))) {
                    return true;
                }
            }
        }
        return false;
    }

    private long hash(int instruction) {
        long hash = code.opcode(instruction);
        for (int index = 1; index < code.operandCount(instruction); index++) {
            hash = hash * 0x9E3779B97F4A7C15L + code.value(instruction, index);
        }
        return hash;
    }
}
