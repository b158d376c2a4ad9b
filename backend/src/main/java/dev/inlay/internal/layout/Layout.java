package dev.inlay.internal.layout;

import dev.inlay.internal.code.Blocks;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Loops;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.code.Routine;
import dev.inlay.internal.code.Symbols;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.util.IntList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The stage that orders the blocks and makes their branches reach. An instance serves one {@link Routine}. */
public final class Layout {
    private final Machine machine;
    private final int loopAlignment;
    private final JumpThreading threading = new JumpThreading();
    private final UnwindStates unwindStates = new UnwindStates();
    private final Relaxation relaxation;

    /** The blocks whose address is taken, which stay whether or not anything leads to them. */
    private final IntList named = new IntList();

    private final BitSet marks = new BitSet();
    private @Nullable BlockOrder order;

    public Layout(Machine machine) {
        this.machine = machine;
        loopAlignment = machine.isa().number("loopAlignment");
        relaxation = new Relaxation(machine);
    }

    public void run(Code code) {
        Routine routine = code.routine;
        Transfers transfers = new Transfers(machine, code);
        removeMarkers(code);
        routine.layout.clear();
        routine.alignments.reset(routine.blocks.count(), 1);
        if (routine.blocks.count() == 1) {
            routine.layout.add(Blocks.ENTRY);
        } else {
            arrange(code, transfers);
        }
        unwindStates.run(code);
        relaxation.run(code, transfers);
    }

    private void arrange(Code code, Transfers transfers) {
        Routine routine = code.routine;
        if (order == null) {
            order = new BlockOrder(code);
        }
        findNamedBlocks(routine);
        threading.run(code, transfers, named);
        routine.loops.compute();
        order.run(transfers, routine.layout);
        if (routine.optimize && !routine.optimizeForSize) {
            alignLoops(routine, order);
            for (int index = 0; index < routine.layout.size(); index++) {
                int block = routine.layout.get(index);
                branchToLikelier(transfers, order, block, after(routine, index));
                if (order.isWarm(block)) {
                    TailDuplication.consider(code, transfers, block, after(routine, index));
                }
            }
        }
        for (int index = 0; index < named.size(); index++) {
            if (routine.loops.place(named.get(index)) == Blocks.NONE) {
                routine.layout.add(named.get(index));
            }
        }
        for (int index = 0; index < routine.layout.size(); index++) {
            fallThrough(code, transfers, routine.layout.get(index), after(routine, index));
        }
    }

    private static int after(Routine routine, int place) {
        return place + 1 < routine.layout.size() ? routine.layout.get(place + 1) : Blocks.NONE;
    }

    private static void removeMarkers(Code code) {
        for (int instruction = 0; instruction < code.count(); instruction++) {
            int opcode = code.opcode(instruction);
            boolean empty = opcode == Pseudo.UNDEF || opcode == Pseudo.ENTRY || opcode == Pseudo.LANDING;
            if (empty && code.block(instruction) != Code.NONE) {
                code.remove(instruction);
            }
        }
    }

    private void findNamedBlocks(Routine routine) {
        named.clear();
        for (int block = 0; block < routine.blocks.count(); block++) {
            if (routine.blocks.addressLabel(block) != Blocks.NONE) {
                named.add(block);
            }
        }
        Symbols symbols = routine.symbols;
        for (int symbol = 0; symbol < symbols.count(); symbol++) {
            if (symbols.kind(symbol) == Symbols.Kind.BLOCK
                    && routine.blocks.addressLabel(symbols.index(symbol)) == Blocks.NONE) {
                named.add(symbols.index(symbol));
            }
        }
    }

    /** Aligns the first block of each warm loop that holds no other. */
    private void alignLoops(Routine routine, BlockOrder order) {
        Loops loops = routine.loops;
        marks.clear();
        for (int index = 0; index < routine.layout.size(); index++) {
            int block = routine.layout.get(index);
            if (loops.isHeader(block) && loops.parent(block) != Blocks.NONE) {
                marks.set(loops.parent(block));
            }
        }
        for (int index = 0; index < routine.layout.size(); index++) {
            int block = routine.layout.get(index);
            int loop = loops.loopOf(block);
            if (loop != Blocks.NONE && !marks.get(loop) && order.isWarm(block)) {
                marks.set(loop);
                routine.alignments.set(block, loopAlignment);
            }
        }
    }

    /** Drops the jump to the next block, inverting the branch before it if that is what goes there. */
    private static void fallThrough(Code code, Transfers transfers, int block, int next) {
        int jump = transfers.jump(block);
        if (jump == Code.NONE) {
            return;
        }
        int branch = transfers.branchBefore(jump);
        if (branch != Code.NONE && transfers.target(branch) == next) {
            transfers.exchange(branch, jump);
        }
        if (transfers.target(jump) == next) {
            code.remove(jump);
        }
    }

    /** Where neither successor will fall through, the likelier one should not need a branch and then a jump. */
    private static void branchToLikelier(Transfers transfers, BlockOrder order, int block, int next) {
        int jump = transfers.jump(block);
        int branch = jump == Code.NONE ? Code.NONE : transfers.branchBefore(jump);
        if (branch != Code.NONE
                && transfers.target(jump) != next
                && transfers.target(branch) != next
                && order.prefers(block, transfers.target(jump))) {
            transfers.exchange(branch, jump);
        }
    }
}
