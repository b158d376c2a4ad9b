package dev.inlay.internal.layout;

import dev.inlay.internal.code.Blocks;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Routine;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Opcode;
import dev.inlay.internal.source.CompileError;
import dev.inlay.internal.util.IntList;

/**
 * Fixes every block's offset. Branches start in their shortest form and grow until all of them reach. Only a block's
 * last instructions have labels, so the rest of it is measured once.
 */
final class Relaxation {
    /** After this many rounds, branches near the end of their range grow too, which cuts a cascade short. */
    private static final int EXACT_ROUNDS = 8;

    private static final int MAX_SLACK_BITS = 16;

    private final Machine machine;
    private final Sizes sizes;
    private final IntList bodySizes = new IntList();
    private final IntList firstTransfers = new IntList();
    private final IntList transferSizes = new IntList();
    private final IntList detours = new IntList();
    private final IntList scratch = new IntList();

    Relaxation(Machine machine) {
        this.machine = machine;
        this.sizes = new Sizes(machine);
    }

    void run(Code code, Transfers transfers) {
        Routine routine = code.routine;
        int count = routine.blocks.count();
        bodySizes.reset(count, 0);
        firstTransfers.reset(count, Code.NONE);
        detours.reset(count, Blocks.NONE);
        transferSizes.reset(code.count(), 0);
        for (int index = 0; index < routine.layout.size(); index++) {
            measure(code, transfers, routine.layout.get(index));
        }
        boolean changed = true;
        for (int round = 0; changed; round++) {
            assignOffsets(code);
            int slack = round < EXACT_ROUNDS ? 0 : 1 << Math.min(round - EXACT_ROUNDS + 2, MAX_SLACK_BITS);
            changed = false;
            for (int index = 0; index < routine.layout.size(); index++) {
                changed |= relaxBlock(code, transfers, index, slack);
            }
            if (routine.blocks.count() > count) {
                count = routine.blocks.count();
                placeDetours(routine);
            }
        }
    }

    private void measure(Code code, Transfers transfers, int block) {
        int size = 0;
        for (int instruction = code.first(block); instruction != Code.NONE; instruction = code.next(instruction)) {
            if (!transfers.hasTarget(instruction)) {
                size += sizes.of(code, instruction);
                continue;
            }
            transferSizes.set(instruction, sizes.ofTransfer(code, instruction, 0));
            if (firstTransfers.get(block) == Code.NONE) {
                firstTransfers.set(block, instruction);
            }
        }
        bodySizes.set(block, size);
    }

    private void assignOffsets(Code code) {
        Routine routine = code.routine;
        routine.blockOffsets.reset(routine.blocks.count(), 0);
        int offset = 0;
        for (int index = 0; index < routine.layout.size(); index++) {
            int block = routine.layout.get(index);
            int alignment = routine.alignments.get(block);
            offset = offset + alignment - 1 & -alignment;
            routine.blockOffsets.set(block, offset);
            offset += bodySizes.get(block);
            for (int last = firstTransfers.get(block); last != Code.NONE; last = code.next(last)) {
                offset += transferSizes.get(last);
            }
        }
        routine.codeBytes = offset;
    }

    /** Grows the transfers of the block at this place in the layout, and tells whether any changed. */
    private boolean relaxBlock(Code code, Transfers transfers, int place, int slack) {
        Routine routine = code.routine;
        int block = routine.layout.get(place);
        int offset = routine.blockOffsets.get(block) + bodySizes.get(block);
        boolean changed = false;
        for (int transfer = firstTransfers.get(block); transfers.hasTarget(transfer); transfer = code.next(transfer)) {
            int size = transferSizes.get(transfer);
            int distance = routine.blockOffsets.get(transfers.target(transfer)) - offset;
            if (!lengthen(code, transfers, transfer, distance, slack)) {
                goAround(code, transfers, transfer, place);
                transferSizes.set(transfer, sizes.ofTransfer(code, transfer, 0));
                return true;
            }
            transferSizes.set(transfer, Math.max(size, sizes.ofTransfer(code, transfer, distance)));
            changed |= transferSizes.get(transfer) != size;
            offset += size;
        }
        return changed;
    }

    /** Gives a transfer the first of its forms that reaches, and tells whether there is one. */
    private boolean lengthen(Code code, Transfers transfers, int transfer, int distance, int slack) {
        int label = transfers.labelOperand(transfer);
        Opcode opcode = machine.opcode(code.opcode(transfer));
        while (true) {
            long reach = opcode.labelFromEnd() ? distance - transferSizes.get(transfer) : distance;
            Opcode longer = opcode.longer();
            if (opcode.fits(label, reach + (longer == null ? 0 : Long.signum(reach) * slack))) {
                return true;
            }
            if (longer == null) {
                return false;
            }
            opcode = longer;
            code.setOpcode(transfer, opcode.number());
        }
    }

    /** Makes a branch that cannot reach go by way of a jump. */
    private void goAround(Code code, Transfers transfers, int branch, int place) {
        if (transfers.flow(branch) != Opcode.Flow.BRANCH) {
            throw new CompileError(
                    CompileError.NO_POSITION, "the function is too large for the jumps of " + machine.name());
        }
        Routine routine = code.routine;
        int block = code.block(branch);
        int far = transfers.target(branch);
        if (!transfers.hasTarget(code.next(branch))) {
            int next = routine.layout.get(place + 1);
            if (machine.invert(code, branch)) {
                transfers.setTarget(branch, next);
                addJump(code, transfers, block, branch, far);
                return;
            }
            addJump(code, transfers, block, branch, next);
        }
        int detour = routine.blocks.add();
        routine.alignments.add(1);
        bodySizes.add(0);
        detours.add(detours.get(block));
        detours.set(block, detour);
        firstTransfers.add(addJump(code, transfers, detour, Code.NONE, far));
        transfers.setTarget(branch, detour);
        routine.blocks.addEdge(block, detour, Blocks.DEFAULT_WEIGHT);
        moveUnwindRules(code, transfers, block, detour);
    }

    private int addJump(Code code, Transfers transfers, int block, int after, int target) {
        int jump = transfers.newJump(target, after == Code.NONE ? Code.NONE : code.origin(after));
        if (after == Code.NONE) {
            code.append(block, jump);
        } else {
            code.insertAfter(after, jump);
        }
        transferSizes.growTo(code.count(), 0);
        transferSizes.set(jump, sizes.ofTransfer(code, jump, 0));
        code.routine.blocks.addEdge(block, target, Blocks.DEFAULT_WEIGHT);
        return jump;
    }

    /** The rules after a block's transfers prepare for the next block, so they must follow its detour. */
    private static void moveUnwindRules(Code code, Transfers transfers, int block, int detour) {
        int jump = code.first(detour);
        while (!transfers.hasTarget(code.last(block))) {
            int rule = code.last(block);
            code.remove(rule);
            code.insertAfter(jump, rule);
        }
    }

    private void placeDetours(Routine routine) {
        scratch.clear();
        for (int index = 0; index < routine.layout.size(); index++) {
            for (int block = routine.layout.get(index); block != Blocks.NONE; block = detours.get(block)) {
                scratch.add(block);
            }
        }
        routine.layout.clear();
        for (int index = 0; index < scratch.size(); index++) {
            routine.layout.add(scratch.get(index));
        }
        detours.reset(routine.blocks.count(), Blocks.NONE);
    }
}
