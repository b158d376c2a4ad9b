package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import org.jspecify.annotations.Nullable;

/** Reads a value out of what was stored: out of another value, a fill, or the initializer of a variable. */
final class StoredValues {
    private final Body body;
    private final Editor editor;
    private final DataLayout layout;

    StoredValues(Body body) {
        this.body = body;
        this.editor = new Editor(body);
        this.layout = body.layout();
    }

    /** Whether a load of {@code type} from within a stored value can be computed from that value. */
    boolean canExtract(Type stored, Type type) {
        return stored == type
                || (isPlainBits(stored)
                        && isPlainBits(type)
                        && (!type.isPointer() || layout.bits(type) == layout.bits(stored)));
    }

    /** Builds, before an instruction, what a load at a distance into a stored value gives. */
    int extract(int stored, long distance, Type type, int before) {
        Type from = body.type(stored);
        if (from == type) {
            return stored;
        }
        editor.before(before);
        Type wide = editor.integerFor(from);
        int bits = editor.cast(from.isPointer() ? Opcode.PTRTOINT : Opcode.BITCAST, stored, wide);
        long bytes = layout.isBigEndian() ? layout.storeSize(from) - layout.storeSize(type) - distance : distance;
        if (bytes != 0) {
            bits = editor.binary(Opcode.LSHR, bits, body.integer(wide, bytes * Byte.SIZE));
        }
        bits = editor.cast(Opcode.TRUNC, bits, editor.integerFor(type));
        return editor.cast(type.isPointer() ? Opcode.INTTOPTR : Opcode.BITCAST, bits, type);
    }

    /** The constant at an offset within an initializer, or {@link Body#NONE} if it is not plain what that is. */
    int read(Constant initializer, long offset, Type type) {
        long size = layout.storeSize(type);
        if (offset < 0 || size == 0 || offset > layout.storeSize(initializer.type()) - size || type.isAggregate()) {
            return NONE;
        }
        Constant part = partAt(initializer, offset, size);
        if (part != null && part.type() == type && !part.hasExpression()) {
            return body.valueOf(part);
        }
        if (!isPlainBits(type) && !type.isPointer()) {
            return NONE;
        }
        long bits = 0;
        for (int index = 0; index < size; index++) {
            int octet = octet(initializer, offset + (layout.isBigEndian() ? index : size - 1 - index));
            if (octet < 0) {
                return NONE;
            }
            bits = bits << Byte.SIZE | octet;
        }
        if (type.isPointer()) {
            return bits == 0 && size <= Long.BYTES ? body.valueOf(Constant.zero(type)) : NONE;
        }
        return type.isFloat() ? body.valueOf(new Constant.Fp(type, bits, 0)) : body.integer(type, bits);
    }

    /** A number or an ordinary pointer that fills up to eight bytes. A collector's reference is no mere bits. */
    private static boolean isPlainBits(Type type) {
        return type == Type.PTR
                || type == Type.FLOAT
                || type == Type.DOUBLE
                || (type.isInteger() && type.bits() <= Long.SIZE && type.bits() % Byte.SIZE == 0);
    }

    /** The innermost member that starts at the offset and has the size. */
    private @Nullable Constant partAt(Constant whole, long offset, long size) {
        Constant part = whole;
        long rest = offset;
        while (part.type().isAggregate()) {
            int index = memberAt(part.type(), rest);
            if (index < 0 || part instanceof Constant.Expr) {
                return null;
            }
            rest -= layout.offsetOf(part.type(), index);
            part = part.element(index);
        }
        return rest == 0 && layout.storeSize(part.type()) == size ? part : null;
    }

    /** One byte of a constant; -1 if it is padding, or part of an address or of an unusual type. */
    private int octet(Constant whole, long offset) {
        Constant part = whole;
        long rest = offset;
        while (part.type().isAggregate() && !(part instanceof Constant.Zero)) {
            int index = memberAt(part.type(), rest);
            if (index < 0 || part instanceof Constant.Expr) {
                return -1;
            }
            rest -= layout.offsetOf(part.type(), index);
            part = part.element(index);
        }
        long size = layout.storeSize(part.type());
        if (part instanceof Constant.Zero || part instanceof Constant.Null) {
            return rest < size ? 0 : -1;
        }
        if (rest >= size || !isPlainBits(part.type())) {
            return -1;
        }
        long shift = Byte.SIZE * (layout.isBigEndian() ? size - 1 - rest : rest);
        if (part instanceof Constant.Fp number) {
            return (int) (number.low() >> shift & 0xFF);
        }
        return part instanceof Constant.Int number ? (int) (number.value() >> shift & 0xFF) : -1;
    }

    /** The last member that starts at or before an offset; -1 if there is none. */
    private int memberAt(Type aggregate, long offset) {
        if (aggregate.isArray()) {
            long stride = layout.allocSize(aggregate.element());
            return stride == 0 || offset / stride >= Math.min(aggregate.length(), Integer.MAX_VALUE)
                    ? -1
                    : (int) (offset / stride);
        }
        int low = -1;
        for (int high = aggregate.fieldCount() - 1; low < high; ) {
            int middle = (low + high + 1) >> 1;
            if (layout.offsetOf(aggregate, middle) <= offset) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
