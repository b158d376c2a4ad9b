package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;

/** Walks the dominator tree with the current value of each piece, and replaces the loads and stores of promoted slots. */
final class Renamer {
    private static final int NONE = Body.NONE;

    private final Body body;
    private final Editor editor;
    private final Cfg cfg;
    private final AllocaUses uses;
    private final AllocaSlices pieces;
    private final PromotedVariables variables;

    /** By piece; {@link #NONE} before the first store. */
    private final IntList current = new IntList();

    /** Pairs of a piece and its earlier value, and where those of each block on the path from the entry start. */
    private final IntList undo = new IntList();

    private final IntList undoMarks = new IntList();

    /** The piece of each new phi, from the id {@link #firstPhi} on. */
    private final IntList phiPieces = new IntList();

    private final IntList edgesFilled = new IntList();
    private int firstPhi;

    Renamer(Body body, Cfg cfg, AllocaUses uses, AllocaSlices pieces) {
        this.body = body;
        this.editor = new Editor(body);
        this.cfg = cfg;
        this.uses = uses;
        this.pieces = pieces;
        this.variables = new PromotedVariables(body, uses, pieces);
    }

    /** Runs with a phi for each piece in {@code plannedPieces}, in the block at the same index of {@code plannedBlocks}. */
    void run(IntList plannedBlocks, IntList plannedPieces) {
        createPhis(plannedBlocks, plannedPieces);
        variables.collect();
        current.reset(pieces.count(), NONE);
        edgesFilled.reset(body.blockCount(), 0);
        undo.clear();
        undoMarks.clear();
        for (int index = 0; index < cfg.reachableCount(); index++) {
            int block = cfg.dominatorPreorder(index);
            enter(block);
            rewrite(block);
            fillSuccessors(block);
        }
    }

    private void createPhis(IntList plannedBlocks, IntList plannedPieces) {
        firstPhi = body.valueCount();
        phiPieces.clear();
        for (int index = 0; index < plannedBlocks.size(); index++) {
            int piece = plannedPieces.get(index);
            int block = plannedBlocks.get(index);
            if (!uses.escapes(pieces.slot(piece))) {
                int edges = cfg.predecessorCount(block);
                int phi = body.create(Opcode.PHI, pieces.type(piece), edges, edges);
                body.setOrigin(phi, body.position(body.first(block)), DebugInfo.NONE);
                body.prepend(block, phi);
                phiPieces.add(piece);
            }
        }
    }

    private boolean isNewPhi(int instruction) {
        return instruction >= firstPhi && instruction < firstPhi + phiPieces.size();
    }

    private void enter(int block) {
        while (undoMarks.size() > cfg.dominatorDepth(block)) {
            for (int mark = undoMarks.removeLast(); undo.size() > mark; ) {
                int value = undo.removeLast();
                current.set(undo.removeLast(), value);
            }
        }
        undoMarks.add(undo.size());
    }

    private void write(int piece, int value) {
        undo.add(piece);
        undo.add(current.get(piece));
        current.set(piece, value);
    }

    private int read(int piece) {
        return current.get(piece) != NONE ? current.get(piece) : body.undef(pieces.type(piece));
    }

    private void rewrite(int block) {
        int start = body.firstNonPhi(block);
        for (int at = body.first(block); at != NONE; at = body.next(at)) {
            Opcode opcode = body.opcode(at);
            if (isNewPhi(at)) {
                write(phiPieces.get(at - firstPhi), at);
                variables.assign(phiPieces.get(at - firstPhi), at, start, true);
            } else if ((opcode == Opcode.LOAD || opcode == Opcode.STORE) && uses.slotOf(uses.addressOf(at)) != NONE) {
                editor.before(at);
                if (opcode == Opcode.LOAD) {
                    body.replace(at, gather(pieces.first(at), pieces.end(at), body.type(at)));
                } else {
                    scatter(pieces.first(at), pieces.end(at), body.operand(at, 0));
                    for (int piece = pieces.first(at); !body.records.isEmpty() && piece < pieces.end(at); piece++) {
                        variables.assign(piece, current.get(piece), at, false);
                    }
                }
                body.remove(at);
            }
        }
    }

    private void fillSuccessors(int block) {
        for (int index = 0; index < body.successorCount(block); index++) {
            int successor = body.successor(block, index);
            int edge = edgesFilled.get(successor);
            edgesFilled.set(successor, edge + 1);
            for (int phi = body.first(successor); isNewPhi(phi); phi = body.next(phi)) {
                body.setOperand(phi, edge, read(phiPieces.get(phi - firstPhi)));
                body.setTarget(phi, edge, block);
            }
        }
    }

    private int gather(int first, int end, Type type) {
        if (end == first + 1) {
            return convert(read(first), type);
        }
        Type integer = storage(type);
        int whole = body.integer(integer, 0);
        for (int piece = first; piece < end; piece++) {
            if (current.get(piece) != NONE) {
                int part = editor.cast(Opcode.ZEXT, toInteger(read(piece)), integer);
                whole = editor.binary(
                        Opcode.OR,
                        whole,
                        editor.binary(Opcode.SHL, part, body.integer(integer, shift(piece, first, end))));
            }
        }
        return convert(whole, type);
    }

    private void scatter(int first, int end, int value) {
        if (end == first + 1) {
            write(first, convert(value, pieces.type(first)));
            return;
        }
        int whole = toInteger(value);
        for (int piece = first; piece < end; piece++) {
            int part = editor.binary(Opcode.LSHR, whole, body.integer(body.type(whole), shift(piece, first, end)));
            write(piece, convert(editor.cast(Opcode.TRUNC, part, storage(pieces.type(piece))), pieces.type(piece)));
        }
    }

    /** The bit at which a piece starts in the integer that the pieces from {@code first} to {@code end} make. */
    private long shift(int piece, int first, int end) {
        long bytes = body.layout().isBigEndian()
                ? pieces.offset(end) - pieces.offset(piece + 1)
                : pieces.offset(piece) - pieces.offset(first);
        return bytes * Byte.SIZE;
    }

    /** What loading {@code to} gives after a store of a value of the same size. */
    private int convert(int value, Type to) {
        if (body.type(value) == to) {
            return value;
        }
        return editor.cast(
                to.isPointer() ? Opcode.INTTOPTR : to.isInteger() ? Opcode.TRUNC : Opcode.BITCAST,
                toInteger(value),
                to);
    }

    private int toInteger(int value) {
        Type from = body.type(value);
        return editor.cast(
                from.isPointer() ? Opcode.PTRTOINT : from.isInteger() ? Opcode.ZEXT : Opcode.BITCAST,
                value,
                storage(from));
    }

    private Type storage(Type type) {
        return body.module().types().integer((int) body.layout().storeSize(type) * Byte.SIZE);
    }
}
