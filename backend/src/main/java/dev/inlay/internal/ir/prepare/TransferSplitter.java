package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import java.math.BigInteger;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns the copies, fills and aggregate accesses of slots that do not escape into loads and stores of scalars.
 *
 * <pre>
 * memcpy %slot, %p, 8   ->   %a = load i32 %p; store %a, %slot
 *                            %b = load i32 %p+4; store %b, %slot+4
 * </pre>
 */
final class TransferSplitter {
    private static final int NONE = Body.NONE;

    /** A larger slot that is only ever copied is better left in memory. */
    private static final int MAX_UNTYPED_BYTES = 16;

    private final Body body;
    private final Editor editor;
    private final AllocaUses uses;
    private final AllocaSlices pieces;
    private final BitSet typedSlots = new BitSet();
    private final IntList path = new IntList();
    private final IntList values = new IntList();

    TransferSplitter(Body body, AllocaUses uses, AllocaSlices pieces) {
        this.body = body;
        this.editor = new Editor(body);
        this.uses = uses;
        this.pieces = pieces;
    }

    void run() {
        findTypedSlots();
        for (int index = 0; index < uses.transfers.size(); index++) {
            int transfer = uses.transfers.get(index);
            editor.before(transfer);
            if (body.opcode(transfer) == Opcode.CALL) {
                splitCall(transfer);
            } else if (uses.slotOf(uses.addressOf(transfer)) != NONE) {
                splitAggregate(transfer);
            }
        }
        body.applyReplacements();
    }

    private void findTypedSlots() {
        typedSlots.clear();
        for (int piece = 0; piece < pieces.count(); piece++) {
            typedSlots.set(pieces.slot(piece));
        }
    }

    private boolean isWorthSplitting(int address) {
        int slot = uses.slotOf(address);
        return slot != NONE
                && (typedSlots.get(slot)
                        || uses.size(slot) <= MAX_UNTYPED_BYTES
                        || body.function().gc() != null);
    }

    private void splitAggregate(int access) {
        Type type = uses.typeOf(access);
        boolean loads = body.opcode(access) == Opcode.LOAD;
        int whole = splitMembers(access, type, 0, loads ? body.undef(type) : body.operand(access, 0));
        if (loads) {
            body.replace(access, whole);
        }
        body.remove(access);
    }

    /** Moves the part of an aggregate that {@link #path} leads to, and returns the aggregate so far. */
    private int splitMembers(int access, Type type, long offset, int aggregate) {
        int whole = aggregate;
        if (type.isAggregate()) {
            for (int index = 0; index < type.length(); index++) {
                path.add(index);
                whole = splitMembers(
                        access, type.member(index), offset + body.layout().offsetOf(type, index), whole);
                path.removeLast();
            }
            return whole;
        }
        int address = editor.offset(uses.addressOf(access), offset);
        long alignment = Long.lowestOneBit(body.alignment(access) | offset);
        if (body.opcode(access) == Opcode.LOAD) {
            return editor.insertValue(whole, editor.load(type, address, alignment), path.toArray());
        }
        editor.store(editor.extractValue(whole, path.toArray()), address, alignment);
        return whole;
    }

    /** All loads come before all stores, as the two sides may overlap. */
    private void splitCall(int call) {
        int to = body.argument(call, 0);
        int from = body.argument(call, 1);
        if (!isWorthSplitting(to) && !isWorthSplitting(from)) {
            return;
        }
        boolean fills = body.intrinsic(call) == Intrinsic.MEMSET;
        int length = (int) body.intValue(body.argument(call, 2));
        values.clear();
        for (int done = 0; done < length; done += sizeOf(body.type(values.last()))) {
            Type type = nextType(to, from, done, length - done);
            values.add(
                    fills
                            ? filled(type, from)
                            : editor.load(type, editor.offset(from, done), alignment(call, 1, done)));
        }
        for (int index = 0, done = 0; index < values.size(); done += sizeOf(body.type(values.get(index++)))) {
            editor.store(values.get(index), editor.offset(to, done), alignment(call, 0, done));
        }
        body.remove(call);
    }

    private int sizeOf(Type type) {
        return (int) body.layout().storeSize(type);
    }

    private long alignment(int call, int argument, int offset) {
        return Long.lowestOneBit(
                Math.max(body.signature(call).parameter(argument).alignment(), 1) | offset);
    }

    /** The type to move next: that of a piece of either side if one starts here, or else an integer up to the next cut. */
    private Type nextType(int to, int from, int done, int remaining) {
        int room = 1;
        while (room < remaining && pieceAt(to, done + room) == NONE && pieceAt(from, done + room) == NONE) {
            room++;
        }
        Type type = knownType(to, done, room);
        type = type != null ? type : knownType(from, done, room);
        if (type != null) {
            return type;
        }
        int widest = Math.min(room, body.layout().pointerBits() / Byte.SIZE);
        return body.module().types().integer(Integer.highestOneBit(widest) * Byte.SIZE);
    }

    private int pieceAt(int address, int distance) {
        int slot = uses.slotOf(address);
        return slot == NONE ? NONE : pieces.startingAt(slot, uses.offsetOf(address) + distance);
    }

    private @Nullable Type knownType(int address, int distance, int room) {
        int piece = pieceAt(address, distance);
        if (piece != NONE && pieces.isUsed(piece)) {
            return pieces.size(piece) == room && pieces.fillsItsBytes(pieces.type(piece)) ? pieces.type(piece) : null;
        }
        int slot = uses.slotOf(address);
        Type reference = slot == NONE
                ? null
                : declaredReference(body.elementType(uses.alloca(slot)), uses.offsetOf(address) + distance);
        return reference != null && sizeOf(reference) <= room ? reference : null;
    }

    /** The pointer of another address space that a slot's type has at an offset. It must be copied as what it is. */
    private @Nullable Type declaredReference(Type declared, int offset) {
        Type type = declared;
        long rest = offset;
        while (type.isAggregate() && body.layout().storeSize(type) > rest) {
            int index = type.isArray() ? (int) (rest / body.layout().allocSize(type.element())) : type.fieldCount() - 1;
            while (body.layout().offsetOf(type, index) > rest) {
                index--;
            }
            rest -= body.layout().offsetOf(type, index);
            type = type.member(index);
        }
        return rest == 0 && type.isPointer() && type != Type.PTR ? type : null;
    }

    private int filled(Type type, int octet) {
        if (body.isInt(octet) && body.intValue(octet) == 0) {
            return body.valueOf(Constant.zero(type));
        }
        Type integer = editor.integerFor(type);
        BigInteger ones = BigInteger.ONE.shiftLeft(integer.bits()).divide(BigInteger.valueOf(0xFF));
        return editor.binary(
                Opcode.MUL, editor.cast(Opcode.ZEXT, octet, integer), body.valueOf(Constant.Int.of(integer, ones)));
    }
}
