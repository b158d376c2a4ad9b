package dev.inlay.internal.object.emit;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.CompileError;

/** Lays a constant out as it lies in memory. The reader bounds how deeply constants nest. */
final class ConstantWriter {
    private final DataLayout layout;
    private final ModuleSymbols symbols;
    private final Output out;

    /** Zeros and padding wait here, so that a run of them is written as one. */
    private long pendingZeros;

    private int position;

    ConstantWriter(DataLayout layout, ModuleSymbols symbols, Output out) {
        this.layout = layout;
        this.symbols = symbols;
        this.out = out;
    }

    /** Whether zeros can stand for a constant. */
    static boolean isBlank(Constant constant) {
        if (constant instanceof Constant.Aggregate aggregate) {
            for (Constant element : aggregate.elements()) {
                if (!isBlank(element)) {
                    return false;
                }
            }
            return true;
        }
        if (constant instanceof Constant.Bytes bytes) {
            for (int index = 0; index < bytes.bytes().length(); index++) {
                if (bytes.bytes().charAt(index) != 0) {
                    return false;
                }
            }
            return true;
        }
        return constant instanceof Constant.Undef || constant.isZero();
    }

    static boolean holdsAddress(Constant constant) {
        if (constant instanceof Constant.Aggregate aggregate) {
            for (Constant element : aggregate.elements()) {
                if (holdsAddress(element)) {
                    return true;
                }
            }
            return false;
        }
        return constant instanceof Constant.Splat splat
                ? holdsAddress(splat.value())
                : constant instanceof Constant.GlobalRef
                        || constant instanceof Constant.Expr
                        || constant instanceof Constant.BlockAddress
                        || constant instanceof Constant.DsoLocalEquivalent;
    }

    /** Writes a constant and the padding that its type has. */
    void write(Constant constant, int sourcePosition) {
        position = sourcePosition;
        out.at(sourcePosition);
        padded(constant, layout.allocSize(constant.type()));
        flush();
    }

    private void padded(Constant constant, long room) {
        Type type = constant.type();
        boolean leaf = !(constant instanceof Constant.Aggregate);
        if (leaf && isBlank(constant)) {
            pendingZeros += room;
            return;
        }
        long written = layout.storeSize(type);
        if (constant instanceof Constant.Bytes bytes) {
            flush();
            out.bytes(bytes.bytes());
        } else if (constant instanceof Constant.Int || constant instanceof Constant.Fp) {
            number(constant, (int) written);
        } else if (constant instanceof Constant.Expr expression && (type.isAggregate() || type.isVector())) {
            throw RelocatableValue.unsupported(expression);
        } else if (type.isAggregate()) {
            members(constant, written);
        } else if (type.isVector()) {
            lanes(constant, (int) written);
        } else {
            address(RelocatableValue.of(constant, layout, symbols, position), (int) written);
        }
        pendingZeros += room - written;
    }

    private void members(Constant aggregate, long size) {
        Type type = aggregate.type();
        long offset = 0;
        for (int index = 0; index < type.length(); index++) {
            long next = index + 1 < type.length() ? layout.offsetOf(type, index + 1) : size;
            padded(aggregate.element(index), next - offset);
            offset = next;
        }
    }

    /** Lanes have no padding between them. Those that are not whole bytes form one long integer. */
    private void lanes(Constant vector, int size) {
        int count = vector.type().lanes();
        int bits = (int) layout.bits(vector.type().element());
        if (bits % Byte.SIZE == 0) {
            for (int lane = 0; lane < count; lane++) {
                padded(vector.element(lane), bits / Byte.SIZE);
            }
            return;
        }
        byte[] packed = new byte[size];
        for (int lane = 0; lane < count; lane++) {
            Constant element = vector.element(lane);
            if (element instanceof Constant.Int integer) {
                int lowest = (layout.isBigEndian() ? count - 1 - lane : lane) * bits;
                for (int bit = 0; bit < bits; bit++) {
                    packed[(lowest + bit) / Byte.SIZE] |= (byte) ((integer.bitsFrom(bit) & 1) << (lowest + bit) % 8);
                }
            } else if (!isBlank(element)) {
                throw new CompileError(position, "an address does not fit in a lane of " + bits + " bits");
            }
        }
        flush();
        for (int index = 0; index < size; index++) {
            out.word(packed[layout.isBigEndian() ? size - 1 - index : index], 1);
        }
    }

    private void number(Constant number, int size) {
        flush();
        for (int done = 0; done < size; ) {
            int width = Math.min(Integer.highestOneBit(size - done), Long.BYTES);
            int lowestByte = layout.isBigEndian() ? size - done - width : done;
            out.word(bitsFrom(number, lowestByte * Byte.SIZE), width);
            done += width;
        }
    }

    /** The 64 bits from bit {@code lowest} of a zero-extended number. */
    private long bitsFrom(Constant number, int lowest) {
        if (number instanceof Constant.Int integer) {
            int remaining = integer.type().bits() - lowest;
            return integer.bitsFrom(lowest) & (remaining < Long.SIZE ? (1L << remaining) - 1 : -1);
        }
        Constant.Fp fp = (Constant.Fp) number;
        if (lowest >= Long.SIZE) {
            return fp.high() >>> lowest - Long.SIZE;
        }
        return lowest == 0 ? fp.low() : fp.low() >>> lowest | fp.high() << Long.SIZE - lowest;
    }

    /** An address in a wider integer is zero-extended. */
    private void address(RelocatableValue address, int size) {
        int width = address.minus() == null ? Math.min(size, layout.pointerBits() / Byte.SIZE) : size;
        if (Integer.bitCount(width) != 1 || width > Long.BYTES) {
            throw new CompileError(position, "no relocation fills an integer of " + size + " bytes");
        }
        pendingZeros += layout.isBigEndian() ? size - width : 0;
        flush();
        if (address.plus() == null) {
            out.word(address.addend(), width);
        } else if (address.minus() == null) {
            out.address(address.plus(), address.addend(), width);
        } else {
            out.distance(address.plus(), address.minus(), address.addend(), width);
        }
        pendingZeros += layout.isBigEndian() ? 0 : size - width;
    }

    private void flush() {
        if (pendingZeros > 0) {
            out.zeros(pendingZeros);
            pendingZeros = 0;
        }
    }
}
