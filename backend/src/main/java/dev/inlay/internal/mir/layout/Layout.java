package dev.inlay.internal.mir.layout;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The stage that orders the blocks and makes their branches reach. An instance serves one {@link MachineFunction}. */
public final class Layout {
    private final Machine machine;
    private final int loopAlignment;
    private final BranchFolding threading = new BranchFolding();
    private final UnwindStates unwindStates = new UnwindStates();
    private final BranchRelaxation relaxation;

    /** The blocks whose address is taken, which stay whether or not anything leads to them. */
    private final IntList named = new IntList();

    private final BitSet marks = new BitSet();
    private @Nullable BlockPlacement order;

    public Layout(Machine machine) {
        this.machine = machine;
        loopAlignment = machine.isa().loopAlignment();
        relaxation = new BranchRelaxation(machine);
    }

    public void run(MachineCode code) {
        MachineFunction function = code.function;
        Terminators transfers = new Terminators(machine, code);
        removeMarkers(code);
        function.layout.order.clear();
        function.layout.alignments.reset(function.blocks.count(), 1);
        if (function.blocks.count() == 1) {
            function.layout.order.add(Blocks.ENTRY);
        } else {
            arrange(code, transfers);
        }
        unwindStates.run(code);
        relaxation.run(code, transfers);
    }

    private void arrange(MachineCode code, Terminators transfers) {
        MachineFunction function = code.function;
        if (order == null) {
            order = new BlockPlacement(code);
        }
        findNamedBlocks(function);
        threading.run(code, transfers, named);
        function.loops.compute();
        order.run(transfers, function.layout.order);
        if (function.options.optimize && !function.options.optimizeForSize) {
            alignLoops(function, order);
            for (int index = 0; index < function.layout.order.size(); index++) {
                int block = function.layout.order.get(index);
                branchToLikelier(transfers, order, block, after(function, index));
                if (order.isWarm(block)) {
                    TailDuplication.consider(code, transfers, block, after(function, index));
                }
            }
        }
        for (int index = 0; index < named.size(); index++) {
            if (function.loops.place(named.get(index)) == Blocks.NONE) {
                function.layout.order.add(named.get(index));
            }
        }
        for (int index = 0; index < function.layout.order.size(); index++) {
            fallThrough(code, transfers, function.layout.order.get(index), after(function, index));
        }
    }

    private static int after(MachineFunction function, int place) {
        return place + 1 < function.layout.order.size() ? function.layout.order.get(place + 1) : Blocks.NONE;
    }

    private static void removeMarkers(MachineCode code) {
        for (int instruction = 0; instruction < code.count(); instruction++) {
            int opcode = code.opcode(instruction);
            boolean empty = opcode == Pseudo.UNDEF || opcode == Pseudo.ENTRY || opcode == Pseudo.LANDING;
            if (empty && code.block(instruction) != MachineCode.NONE) {
                code.remove(instruction);
            }
        }
    }

    private void findNamedBlocks(MachineFunction function) {
        named.clear();
        for (int block = 0; block < function.blocks.count(); block++) {
            if (function.blocks.addressLabel(block) != Blocks.NONE) {
                named.add(block);
            }
        }
        SymbolPool symbols = function.symbols;
        for (int symbol = 0; symbol < symbols.count(); symbol++) {
            if (symbols.kind(symbol) == SymbolPool.Kind.BLOCK
                    && function.blocks.addressLabel(symbols.index(symbol)) == Blocks.NONE) {
                named.add(symbols.index(symbol));
            }
        }
    }

    /** Aligns the first block of each warm loop that holds no other. */
    private void alignLoops(MachineFunction function, BlockPlacement order) {
        Loops loops = function.loops;
        marks.clear();
        for (int index = 0; index < function.layout.order.size(); index++) {
            int block = function.layout.order.get(index);
            if (loops.isHeader(block) && loops.parent(block) != Blocks.NONE) {
                marks.set(loops.parent(block));
            }
        }
        for (int index = 0; index < function.layout.order.size(); index++) {
            int block = function.layout.order.get(index);
            int loop = loops.loopOf(block);
            if (loop != Blocks.NONE && !marks.get(loop) && order.isWarm(block)) {
                marks.set(loop);
                function.layout.alignments.set(block, loopAlignment);
            }
        }
    }

    /** Drops the jump to the next block, inverting the branch before it if that is what goes there. */
    private static void fallThrough(MachineCode code, Terminators transfers, int block, int next) {
        int jump = transfers.jump(block);
        if (jump == MachineCode.NONE) {
            return;
        }
        int branch = transfers.branchBefore(jump);
        if (branch != MachineCode.NONE && transfers.target(branch) == next) {
            transfers.exchange(branch, jump);
        }
        if (transfers.target(jump) == next) {
            code.remove(jump);
        }
    }

    /** Where neither successor will fall through, the likelier one should not need a branch and then a jump. */
    private static void branchToLikelier(Terminators transfers, BlockPlacement order, int block, int next) {
        int jump = transfers.jump(block);
        int branch = jump == MachineCode.NONE ? MachineCode.NONE : transfers.branchBefore(jump);
        if (branch != MachineCode.NONE
                && transfers.target(jump) != next
                && transfers.target(branch) != next
                && order.prefers(block, transfers.target(jump))) {
            transfers.exchange(branch, jump);
        }
    }
}
