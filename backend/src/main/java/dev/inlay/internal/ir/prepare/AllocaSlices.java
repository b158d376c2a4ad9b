package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Cuts slots at both ends of every access, so that each access covers whole <em>pieces</em> and no store has to keep
 * part of an old value. A piece is the index of the cut at its start; the pieces of one slot are consecutive.
 */
final class AllocaSlices {
    /** The widest access that may be put together from several pieces, with integer arithmetic. */
    private static final int MAX_COMPOSED_BYTES = 8;

    private final Body body;
    private final AllocaUses uses;

    /** Sorted pairs of slot and offset. */
    private final LongList cuts = new LongList();

    private final LongIntMap cutIndices = new LongIntMap();
    private @Nullable Type[] types = new Type[0];

    AllocaSlices(Body body, AllocaUses uses) {
        this.body = body;
        this.uses = uses;
    }

    /** Finds the pieces and their types. A slot whose accesses cannot be reconciled escapes. */
    void compute() {
        cut();
        types = new Type[cuts.size()];
        IntList accesses = uses.accesses;
        for (int index = 0; index < accesses.size(); index++) {
            int access = accesses.get(index);
            if (uses.slotOf(uses.addressOf(access)) != AllocaUses.NONE && end(access) == first(access) + 1) {
                reconcile(first(access), uses.typeOf(access));
            }
        }
        for (int index = 0; index < accesses.size(); index++) {
            int access = accesses.get(index);
            if (uses.slotOf(uses.addressOf(access)) != AllocaUses.NONE && end(access) > first(access) + 1) {
                reconcileComposed(access);
            }
        }
    }

    int count() {
        return cuts.size();
    }

    int slot(int piece) {
        return (int) (cuts.get(piece) >> 32);
    }

    int offset(int piece) {
        return (int) cuts.get(piece);
    }

    int size(int piece) {
        return offset(piece + 1) - offset(piece);
    }

    /** Whether any access covers the piece. */
    boolean isUsed(int piece) {
        return types[piece] != null;
    }

    Type type(int piece) {
        return Objects.requireNonNull(types[piece]);
    }

    /** The piece that starts at an offset, or {@link AllocaUses#NONE}. */
    int startingAt(int slot, int offset) {
        return cutIndices.get(LongIntMap.pair(slot, offset), AllocaUses.NONE);
    }

    /** The first piece of an access whose slot does not escape. */
    int first(int access) {
        return cutIndices.get(start(access), AllocaUses.NONE);
    }

    /** One more than the last piece of an access. */
    int end(int access) {
        return cutIndices.get(start(access) + body.layout().storeSize(uses.typeOf(access)), AllocaUses.NONE);
    }

    /** Whether a value of the type keeps every bit of the bytes that it is stored in. */
    boolean fillsItsBytes(Type type) {
        return body.layout().bits(type) % Byte.SIZE == 0;
    }

    private long start(int access) {
        int address = uses.addressOf(access);
        return LongIntMap.pair(uses.slotOf(address), uses.offsetOf(address));
    }

    private void cut() {
        cuts.clear();
        cutIndices.clear();
        for (int index = 0; index < uses.accesses.size(); index++) {
            int access = uses.accesses.get(index);
            if (uses.slotOf(uses.addressOf(access)) != AllocaUses.NONE) {
                addCut(start(access));
                addCut(start(access) + body.layout().storeSize(uses.typeOf(access)));
            }
        }
        cuts.sort();
        for (int piece = 0; piece < cuts.size(); piece++) {
            cutIndices.put(cuts.get(piece), piece);
        }
    }

    private void addCut(long cut) {
        if (cutIndices.get(cut, AllocaUses.NONE) == AllocaUses.NONE) {
            cutIndices.put(cut, 0);
            cuts.add(cut);
        }
    }

    private void reconcile(int piece, Type accessed) {
        Type known = types[piece];
        if (known == null || known == accessed) {
            types[piece] = accessed;
        } else if (!isConvertible(known) || !isConvertible(accessed)) {
            uses.escape(slot(piece));
        } else if (!fillsItsBytes(known)) {
            types[piece] = bytesOf(piece);
        }
    }

    private void reconcileComposed(int access) {
        Type type = uses.typeOf(access);
        int first = first(access);
        int end = end(access);
        if (!isConvertible(type) || body.layout().storeSize(type) > (type.isInteger() ? 2L : 1L) * MAX_COMPOSED_BYTES) {
            uses.escape(slot(first));
            return;
        }
        for (int piece = first; piece < end; piece++) {
            reconcile(piece, bytesOf(piece));
        }
    }

    private Type bytesOf(int piece) {
        return body.module().types().integer(size(piece) * Byte.SIZE);
    }

    /** Whether a value can pass through an integer. A collector's reference must never do so. */
    private boolean isConvertible(Type type) {
        if (type.isVector()) {
            return !type.element().isPointer() && fillsItsBytes(type.element());
        }
        return type.isPointer() ? type == Type.PTR : type != Type.FP80;
    }
}
