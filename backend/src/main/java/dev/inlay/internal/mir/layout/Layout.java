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

/**
 * The stage that orders the blocks and makes their branches reach. An instance serves one {@link MachineFunction}.
 *
 * <pre>
 * a: branch.eq b; jump c        a: branch.ne c
 * b: ...; jump c           ->   b: ...
 * c: ...                        c: ...
 * </pre>
 */
public final class Layout {
    private final Machine machine;
    private final int loopAlignment;
    private final UnwindStates unwindStates = new UnwindStates();
    private final BranchRelaxation relaxation;
    private final ErratumPadding padding;

    /** The blocks whose address is taken, which stay whether or not anything leads to them. */
    private final IntList named = new IntList();

    private final BitSet marks = new BitSet();
    private @Nullable BranchFolding folding;
    private @Nullable BlockPlacement order;

    public Layout(Machine machine) {
        this.machine = machine;
        loopAlignment = machine.isa().loopAlignment();
        relaxation = new BranchRelaxation(machine);
        padding = new ErratumPadding(machine);
    }

    public void run(MachineCode code) {
        MachineFunction function = code.function;
        Terminators terminators = new Terminators(machine, code);
        removeMarkers(code);
        named.clear();
        function.layout.order.clear();
        function.layout.alignments.reset(function.blocks.count(), 1);
        if (function.blocks.count() == 1) {
            function.layout.order.add(Blocks.ENTRY);
        } else {
            arrange(code, terminators);
        }
        unwindStates.run(code);
        if (function.options.marksLandings) {
            LandingMarks.insert(machine, code, named);
        }
        padding.run(code);
        relaxation.run(code, terminators);
    }

    private void arrange(MachineCode code, Terminators terminators) {
        MachineFunction function = code.function;
        if (folding == null) {
            folding = new BranchFolding(machine, code);
        }
        findNamedBlocks(function);
        folding.run(code, terminators, named);
        function.layout.alignments.growTo(function.blocks.count(), 1);
        function.loops.compute();
        if (function.options.optimize) {
            place(code, terminators);
        } else {
            for (int index = 0; index < function.loops.order().size(); index++) {
                function.layout.order.add(function.loops.order().get(index));
            }
        }
        for (int index = 0; index < named.size(); index++) {
            if (function.loops.place(named.get(index)) == Blocks.NONE) {
                function.layout.order.add(named.get(index));
            }
        }
        for (int index = 0; index < function.layout.order.size(); index++) {
            fallThrough(code, terminators, function.layout.order.get(index), after(function, index));
        }
    }

    private void place(MachineCode code, Terminators terminators) {
        MachineFunction function = code.function;
        if (order == null) {
            order = new BlockPlacement(code);
        }
        order.run(terminators, function.layout.order);
        if (function.options.optimizeForSize) {
            return;
        }
        alignLoops(function, order);
        for (int index = 0; index < function.layout.order.size(); index++) {
            int block = function.layout.order.get(index);
            branchToLikelier(terminators, order, block, after(function, index));
            if (order.isWarm(block)) {
                TailDuplication.consider(code, terminators, block, after(function, index));
            }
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
    private static void fallThrough(MachineCode code, Terminators terminators, int block, int next) {
        int jump = terminators.jump(block);
        if (jump == MachineCode.NONE) {
            return;
        }
        int branch = terminators.branchBefore(jump);
        if (branch != MachineCode.NONE && terminators.target(branch) == next) {
            terminators.exchange(branch, jump);
        }
        if (terminators.target(jump) == next) {
            code.remove(jump);
        }
    }

    /** Where neither successor will fall through, the likelier one should not need a branch and then a jump. */
    private static void branchToLikelier(Terminators terminators, BlockPlacement order, int block, int next) {
        int jump = terminators.jump(block);
        int branch = jump == MachineCode.NONE ? MachineCode.NONE : terminators.branchBefore(jump);
        if (branch != MachineCode.NONE
                && terminators.target(jump) != next
                && terminators.target(branch) != next
                && order.prefers(block, terminators.target(jump))) {
            terminators.exchange(branch, jump);
        }
    }
}
