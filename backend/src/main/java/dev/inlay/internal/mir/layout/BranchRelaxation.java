package dev.inlay.internal.mir.layout;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;

/**
 * Fixes every block's offset. Branches start in their shortest form and grow until all of them reach. Only a block's
 * last instructions have labels, so the rest of it is measured once.
 *
 * <pre>
 * branch.eq far        branch.eq detour
 * next: ...       ->   next: ...
 *                      detour: jump far
 * </pre>
 */
final class BranchRelaxation {
    /** After this many rounds, branches near the end of their range grow too, which cuts a cascade short. */
    private static final int EXACT_ROUNDS = 8;

    private static final int MAX_SLACK_BITS = 16;

    private final Machine machine;
    private final InstructionSizes sizes;
    private final IntList bodySizes = new IntList();
    private final IntList firstTransfers = new IntList();
    private final IntList transferSizes = new IntList();
    private final IntList detours = new IntList();
    private final IntList scratch = new IntList();

    BranchRelaxation(Machine machine) {
        this.machine = machine;
        this.sizes = new InstructionSizes(machine);
    }

    void run(MachineCode code, Terminators terminators) {
        MachineFunction function = code.function;
        int count = function.blocks.count();
        bodySizes.reset(count, 0);
        firstTransfers.reset(count, MachineCode.NONE);
        detours.reset(count, Blocks.NONE);
        transferSizes.reset(code.count(), 0);
        for (int index = 0; index < function.layout.order.size(); index++) {
            measure(code, terminators, function.layout.order.get(index));
        }
        boolean changed = true;
        for (int round = 0; changed; round++) {
            assignOffsets(code);
            int slack = round < EXACT_ROUNDS ? 0 : 1 << Math.min(round - EXACT_ROUNDS + 2, MAX_SLACK_BITS);
            changed = false;
            for (int index = 0; index < function.layout.order.size(); index++) {
                changed |= relaxBlock(code, terminators, index, slack);
            }
            if (function.blocks.count() > count) {
                count = function.blocks.count();
                placeDetours(function);
            }
        }
    }

    private void measure(MachineCode code, Terminators terminators, int block) {
        int size = 0;
        for (int instruction = code.first(block);
                instruction != MachineCode.NONE;
                instruction = code.next(instruction)) {
            if (!terminators.hasTarget(instruction)) {
                size += sizes.of(code, instruction);
                continue;
            }
            transferSizes.set(instruction, sizes.ofTransfer(code, instruction, 0));
            if (firstTransfers.get(block) == MachineCode.NONE) {
                firstTransfers.set(block, instruction);
            }
        }
        bodySizes.set(block, size);
    }

    private void assignOffsets(MachineCode code) {
        MachineFunction function = code.function;
        function.layout.offsets.reset(function.blocks.count(), 0);
        int offset = 0;
        for (int index = 0; index < function.layout.order.size(); index++) {
            int block = function.layout.order.get(index);
            int alignment = function.layout.alignments.get(block);
            offset = offset + alignment - 1 & -alignment;
            function.layout.offsets.set(block, offset);
            offset += bodySizes.get(block);
            for (int last = firstTransfers.get(block); last != MachineCode.NONE; last = code.next(last)) {
                offset += transferSizes.get(last);
            }
        }
        function.layout.bytes = offset;
    }

    /** Grows the transfers of the block at this place in the layout, and tells whether any changed. */
    private boolean relaxBlock(MachineCode code, Terminators terminators, int place, int slack) {
        MachineFunction function = code.function;
        int block = function.layout.order.get(place);
        int offset = function.layout.offsets.get(block) + bodySizes.get(block);
        boolean changed = false;
        for (int transfer = firstTransfers.get(block);
                terminators.hasTarget(transfer);
                transfer = code.next(transfer)) {
            int size = transferSizes.get(transfer);
            int distance = function.layout.offsets.get(terminators.target(transfer)) - offset;
            if (!lengthen(code, terminators, transfer, distance, slack)) {
                goAround(code, terminators, transfer, place);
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
    private boolean lengthen(MachineCode code, Terminators terminators, int transfer, int distance, int slack) {
        int label = terminators.labelOperand(transfer);
        MachineOpcode opcode = machine.opcode(code.opcode(transfer));
        while (true) {
            long reach = opcode.labelFromEnd() ? distance - transferSizes.get(transfer) : distance;
            MachineOpcode longer = opcode.longer();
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
    private void goAround(MachineCode code, Terminators terminators, int branch, int place) {
        if (terminators.flow(branch) != MachineOpcode.Flow.BRANCH) {
            throw new CompileError(
                    CompileError.NO_POSITION, "the function is too large for the jumps of " + machine.name());
        }
        MachineFunction function = code.function;
        int block = code.block(branch);
        int far = terminators.target(branch);
        if (!terminators.hasTarget(code.next(branch))) {
            int next = function.layout.order.get(place + 1);
            if (machine.invert(code, branch)) {
                terminators.setTarget(branch, next);
                addJump(code, terminators, block, branch, far);
                return;
            }
            addJump(code, terminators, block, branch, next);
        }
        int detour = function.blocks.add();
        function.layout.alignments.add(1);
        bodySizes.add(0);
        detours.add(detours.get(block));
        detours.set(block, detour);
        firstTransfers.add(addJump(code, terminators, detour, MachineCode.NONE, far));
        terminators.setTarget(branch, detour);
        function.blocks.addEdge(block, detour, Blocks.DEFAULT_WEIGHT);
        moveUnwindRules(code, terminators, block, detour);
    }

    private int addJump(MachineCode code, Terminators terminators, int block, int after, int target) {
        int jump = terminators.newJump(target, after);
        if (after == MachineCode.NONE) {
            code.append(block, jump);
        } else {
            code.insertAfter(after, jump);
        }
        transferSizes.growTo(code.count(), 0);
        transferSizes.set(jump, sizes.ofTransfer(code, jump, 0));
        code.function.blocks.addEdge(block, target, Blocks.DEFAULT_WEIGHT);
        return jump;
    }

    /** The rules after a block's transfers prepare for the next block, so they must follow its detour. */
    private static void moveUnwindRules(MachineCode code, Terminators terminators, int block, int detour) {
        int jump = code.first(detour);
        while (!terminators.hasTarget(code.last(block))) {
            int rule = code.last(block);
            code.remove(rule);
            code.insertAfter(jump, rule);
        }
    }

    private void placeDetours(MachineFunction function) {
        scratch.clear();
        for (int index = 0; index < function.layout.order.size(); index++) {
            for (int block = function.layout.order.get(index); block != Blocks.NONE; block = detours.get(block)) {
                scratch.add(block);
            }
        }
        function.layout.order.clear();
        for (int index = 0; index < scratch.size(); index++) {
            function.layout.order.add(scratch.get(index));
        }
        detours.reset(function.blocks.count(), Blocks.NONE);
    }
}
