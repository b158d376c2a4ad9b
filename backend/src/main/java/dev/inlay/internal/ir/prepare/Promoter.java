package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;

/**
 * Splits the allocas that do not escape into scalars, and promotes those to SSA values.
 *
 * <pre>
 * %s = alloca i32             use %x
 * store %x, %s           ->
 * %y = load %s; use %y
 * </pre>
 */
public final class Promoter {
    private static final int NONE = Body.NONE;
    private static final int BASE_BUDGET = 1 << 20;
    private static final int BUDGET_PER_VALUE = 100;

    private final Body body;
    private final Cfg cfg;
    private final AllocaUses uses;
    private final AllocaSlices pieces;
    private final TransferSplitter splitter;
    private final PhiPlacer placer;
    private final Renamer renamer;
    private final IntList phiBlocks = new IntList();
    private final IntList phiPieces = new IntList();

    /** A promoter for whatever {@code body} holds when it runs. */
    public Promoter(Body body, Cfg cfg) {
        this.body = body;
        this.cfg = cfg;
        uses = new AllocaUses(body);
        pieces = new AllocaSlices(body, uses);
        splitter = new TransferSplitter(body, uses, pieces);
        placer = new PhiPlacer(cfg);
        renamer = new Renamer(body, cfg, uses, pieces);
    }

    /**
     * Runs on a pruned body whose graph is current, and says whether any alloca went.
     *
     * @param budgeted whether to leave allocas in memory once the work is out of proportion to the function
     */
    public boolean run(boolean budgeted) {
        if (!uses.analyse(cfg)) {
            return false;
        }
        if (!uses.transfers.isEmpty()) {
            pieces.compute();
            splitter.run();
            uses.analyse(cfg);
            keepTransfersInMemory();
        }
        pieces.compute();
        placePhis(budgeted ? BASE_BUDGET + (long) BUDGET_PER_VALUE * body.valueCount() : Long.MAX_VALUE);
        renamer.run(phiBlocks, phiPieces);
        body.applyReplacements();
        return removeCompanions();
    }

    private void keepTransfersInMemory() {
        for (int index = 0; index < uses.transfers.size(); index++) {
            int transfer = uses.transfers.get(index);
            for (int operand = 0; operand < body.operandCount(transfer); operand++) {
                int slot = uses.slotOf(body.operand(transfer, operand));
                if (slot != NONE) {
                    uses.escape(slot);
                }
            }
        }
    }

    private void placePhis(long budget) {
        placer.start(pieces.count(), budget);
        for (int index = 0; index < uses.accesses.size(); index++) {
            int access = uses.accesses.get(index);
            if (uses.slotOf(uses.addressOf(access)) != NONE) {
                for (int piece = pieces.first(access), end = pieces.end(access); piece < end; piece++) {
                    placer.note(piece, body.block(access), body.opcode(access) == Opcode.STORE);
                }
            }
        }
        phiBlocks.clear();
        phiPieces.clear();
        for (int piece = 0; piece < pieces.count(); piece++) {
            if (!uses.escapes(pieces.slot(piece)) && !placer.place(piece, phiBlocks)) {
                uses.escape(pieces.slot(piece));
            }
            phiPieces.growTo(phiBlocks.size(), piece);
        }
    }

    private boolean removeCompanions() {
        boolean removed = false;
        for (int index = 0; index < uses.companions.size(); index++) {
            int companion = uses.companions.get(index);
            if (uses.slotOf(body.opcode(companion) == Opcode.CALL ? body.argument(companion, 0) : companion) != NONE) {
                body.remove(companion);
                removed = true;
            }
        }
        return removed;
    }
}
