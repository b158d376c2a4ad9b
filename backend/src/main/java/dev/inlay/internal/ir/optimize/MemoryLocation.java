package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.AccessTag;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import org.jspecify.annotations.Nullable;

/** The {@code size} bytes at {@code base + index * scale + offset}. An instance is filled again and again. */
final class MemoryLocation {
    /** The size of a location whose end is not known. */
    static final long OPEN = DataLayout.TOO_LARGE;

    private static final int MOST_STEPS = 8;

    private final Body body;

    int base;

    /** {@link Body#NONE} if the offset is all. */
    int index;

    long scale;
    long offset;
    long size;

    @Nullable
    AccessTag tag;

    /** Whether the memory holds the same value wherever it can be read. */
    boolean isInvariant;

    MemoryLocation(Body body) {
        this.body = body;
    }

    /** Becomes what a load or a store touches. */
    MemoryLocation ofAccess(int access) {
        boolean loads = body.opcode(access) == Opcode.LOAD;
        at(
                body.operand(access, loads ? 0 : 1),
                body.layout().storeSize(loads ? body.type(access) : body.operandType(access, 0)));
        tag = body.accessTag(access);
        isInvariant = loads && body.has(access, Flags.INVARIANT);
        return this;
    }

    /** Becomes the destination (0) or the source (1) of a copy or fill. */
    MemoryLocation ofTransfer(int call, int argument) {
        int length = body.resolve(body.argument(call, 2));
        boolean known = body.isInt(length) && body.intValue(length) >= 0 && body.intValue(length) < OPEN;
        return at(body.argument(call, argument), known ? body.intValue(length) : OPEN);
    }

    /** Becomes what a store, a copy or a fill writes. */
    MemoryLocation ofWrite(int write) {
        return body.opcode(write) == Opcode.STORE ? ofAccess(write) : ofTransfer(write, 0);
    }

    /** Becomes another location, with other values for its base and index. */
    MemoryLocation moved(MemoryLocation other, int newBase, int newIndex) {
        index = newIndex;
        scale = other.scale;
        offset = other.offset;
        size = other.size;
        tag = other.tag;
        isInvariant = other.isInvariant;
        strip(newBase);
        return this;
    }

    /** Whether the two addresses differ by their offsets alone. */
    boolean isComparable(MemoryLocation other) {
        return base == other.base && index == other.index && (index == NONE || scale == other.scale);
    }

    /** How far a comparable location starts after this one. */
    long distanceTo(MemoryLocation other) {
        int spare = Math.max(Long.SIZE - body.layout().pointerBits(), 0);
        return other.offset - offset << spare >> spare;
    }

    boolean covers(MemoryLocation other) {
        long distance = distanceTo(other);
        return isComparable(other)
                && size != OPEN
                && other.size != OPEN
                && distance >= 0
                && distance <= size - other.size;
    }

    /** Builds the address. */
    int address(Editor editor) {
        int address = base;
        if (index != NONE) {
            address = editor.displace(base, index);
            body.setPayload(address, body.module().types().array(Type.I8, scale));
        }
        return editor.offset(address, offset);
    }

    private MemoryLocation at(int address, long bytes) {
        index = NONE;
        offset = 0;
        size = bytes;
        tag = null;
        isInvariant = false;
        strip(address);
        return this;
    }

    private void strip(int address) {
        base = body.resolve(address);
        stripIndex();
        for (int steps = 0; steps < MOST_STEPS && isStep(base); steps++) {
            int step = body.resolve(body.operand(base, 1));
            long stride = body.layout().allocSize(body.elementType(base));
            if (body.isInt(step)) {
                offset += body.intValue(step) * stride;
            } else if (index == NONE && stride > 0) {
                index = step;
                scale = stride;
                stripIndex();
            } else {
                break;
            }
            base = body.resolve(body.operand(base, 0));
        }
        if (body.isConstant(base) && body.constant(base) instanceof Constant.GlobalRef global && global.offset() != 0) {
            offset += global.offset();
            base = body.valueOf(Constant.GlobalRef.of(global.global()));
        }
    }

    private void stripIndex() {
        if (index != NONE && body.opcode(index) == Opcode.ADD && body.isInt(body.operand(index, 1))) {
            offset += body.intValue(body.operand(index, 1)) * scale;
            index = body.resolve(body.operand(index, 0));
        }
        if (index != NONE && body.isInt(index)) {
            offset += body.intValue(index) * scale;
            index = NONE;
        }
    }

    private boolean isStep(int address) {
        int bits = body.layout().pointerBits();
        return body.opcode(address) == Opcode.GETELEMENTPTR
                && body.operandCount(address) == 2
                && body.type(address).isPointer()
                && body.operandType(address, 1).bits() == bits
                && body.layout().pointerBits(body.type(address).addressSpace()) == bits;
    }
}
