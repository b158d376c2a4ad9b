package dev.inlay.internal.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sizes and alignments, as a {@code target datalayout} string gives them. Both are in bytes unless named bits. */
public final class DataLayout {
    /** The layout of one aggregate type. */
    static final class Shape {
        final long size;
        final int alignment;
        final long[] offsets;

        Shape(long size, int alignment, long[] offsets) {
            this.size = size;
            this.alignment = alignment;
            this.offsets = offsets;
        }
    }

    /** One {@code i}, {@code f}, {@code v}, {@code a} or {@code p} entry; the key is a width or an address space. */
    private record Entry(char letter, int key, int bits, int alignment, int preferred) {}

    /** Sizes saturate here, so that arithmetic on them cannot overflow. The reader refuses types that reach it. */
    public static final long TOO_LARGE = 1L << 60;

    private static final String DEFAULTS =
            "i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-p:64:64-a:0:64";

    private final String text;
    private final List<Entry> entries = new ArrayList<>();
    private boolean bigEndian;
    private int stackAlignment;
    private final int pointerBits;
    private final int[] smallIntegerAlignments = new int[17];

    /**
     * Reads a layout string.
     *
     * @throws IllegalArgumentException if it is malformed
     */
    public DataLayout(String text) {
        this.text = text;
        for (String specification :
                (text.isEmpty() ? DEFAULTS : DEFAULTS.concat("-").concat(text)).split("-", -1)) {
            read(specification);
        }
        pointerBits = pointer(0).bits;
        for (int bytes = 1; bytes < smallIntegerAlignments.length; bytes++) {
            smallIntegerAlignments[bytes] = integer(bytes * 8).alignment;
        }
    }

    public boolean isBigEndian() {
        return bigEndian;
    }

    /** The width of a pointer of address space 0. */
    public int pointerBits() {
        return pointerBits;
    }

    public int pointerBits(int addressSpace) {
        return addressSpace == 0 ? pointerBits : pointer(addressSpace).bits;
    }

    /** The natural alignment of the stack, or 0 if the layout does not say. */
    public int stackAlignment() {
        return stackAlignment;
    }

    /** The bits that a value of {@code type} holds. The lanes of a vector have no padding between them. */
    public long bits(Type type) {
        return switch (type.kind()) {
            case POINTER -> pointerBits(type.addressSpace());
            case VECTOR -> type.length() * bits(type.element());
            case ARRAY, STRUCT -> Math.min(shape(type).size, TOO_LARGE - 1) * 8;
            case VOID, LABEL, TOKEN, METADATA, FUNCTION -> 0;
            default -> type.bits();
        };
    }

    /** The bytes that a store of {@code type} writes. */
    public long storeSize(Type type) {
        return type.isAggregate() ? shape(type).size : (bits(type) + 7) >> 3;
    }

    /** The distance between elements of an array of {@code type}: its store size and padding. */
    public long allocSize(Type type) {
        return alignUp(storeSize(type), alignment(type));
    }

    /** The alignment that the ABI demands. */
    public int alignment(Type type) {
        if (type.isAggregate()) {
            return shape(type).alignment;
        }
        if (type.isInteger() && type.bits() <= 128) {
            return smallIntegerAlignments[(type.bits() + 7) >> 3];
        }
        Entry entry = entry(type);
        return entry == null ? naturalAlignment(type) : entry.alignment;
    }

    /** The alignment for a variable or stack slot that names none. */
    public int preferredAlignment(Type type) {
        if (type.isArray()) {
            return preferredAlignment(type.element());
        }
        Entry entry = entry(type);
        return entry == null ? alignment(type) : Math.max(entry.preferred, alignment(type));
    }

    /** The offset of a struct's field or of an array's element. */
    public long offsetOf(Type aggregate, int index) {
        return aggregate.isStruct() ? shape(aggregate).offsets[index] : index * allocSize(aggregate.element());
    }

    public static long alignUp(long size, long alignment) {
        return (size + alignment - 1) & -alignment;
    }

    @Override
    public String toString() {
        return text;
    }

    private Shape shape(Type type) {
        Shape shape = type.shape;
        if (shape == null) {
            shape = type.isStruct() ? structShape(type) : arrayShape(type);
            type.shape = shape;
        }
        return shape;
    }

    private Shape arrayShape(Type array) {
        long stride = allocSize(array.element());
        boolean fits = stride == 0 || array.length() < TOO_LARGE / stride;
        return new Shape(fits ? stride * array.length() : TOO_LARGE, alignment(array.element()), new long[0]);
    }

    private Shape structShape(Type struct) {
        long[] offsets = new long[struct.fieldCount()];
        long size = 0;
        int alignment = 1;
        for (int index = 0; index < offsets.length; index++) {
            int fieldAlignment = struct.isPacked() ? 1 : alignment(struct.field(index));
            alignment = Math.max(alignment, fieldAlignment);
            offsets[index] = alignUp(size, fieldAlignment);
            size = Math.min(offsets[index] + allocSize(struct.field(index)), TOO_LARGE);
        }
        return new Shape(alignUp(size, alignment), alignment, offsets);
    }

    private int naturalAlignment(Type type) {
        long size = storeSize(type);
        return size <= 1 ? 1 : (int) Math.min(Long.highestOneBit(size - 1) << 1, 1 << 30);
    }

    private @Nullable Entry entry(Type type) {
        return switch (type.kind()) {
            case INTEGER -> integer(type.bits());
            case POINTER -> pointer(type.addressSpace());
            case VECTOR -> find('v', bits(type));
            case STRUCT -> find('a', 0);
            default -> find('f', bits(type));
        };
    }

    private Entry pointer(int addressSpace) {
        Entry entry = find('p', addressSpace);
        return entry != null ? entry : Objects.requireNonNull(find('p', 0));
    }

    /** The narrowest entry that is wide enough, or else the widest. */
    private Entry integer(int bits) {
        Entry best = entries.get(0);
        for (Entry entry : entries) {
            boolean better = best.key < bits ? entry.key >= best.key : entry.key >= bits && entry.key <= best.key;
            if (entry.letter == 'i' && better) {
                best = entry;
            }
        }
        return best;
    }

    private @Nullable Entry find(char letter, long key) {
        for (int index = entries.size() - 1; index >= 0; index--) {
            Entry entry = entries.get(index);
            if (entry.letter == letter && entry.key == key) {
                return entry;
            }
        }
        return null;
    }

    private void read(String specification) {
        char letter = specification.isEmpty() ? '-' : specification.charAt(0);
        switch (letter) {
            case 'e', 'E' -> bigEndian = letter == 'E';
            case 'S' -> stackAlignment = number(specification.substring(1), specification) / 8;
            case 'i', 'f', 'v', 'a', 'p' -> entries.add(readEntry(letter, specification));
            case 'm', 'n', 'F', 'P', 'A', 'G', 's' -> {}
            default -> throw malformed(specification);
        }
    }

    private static Entry readEntry(char letter, String specification) {
        String[] fields = specification.substring(1).split(":", -1);
        int first = letter == 'p' ? 2 : 1;
        if (fields.length <= first) {
            throw malformed(specification);
        }
        int key = fields[0].isEmpty() ? 0 : number(fields[0], specification);
        int bits = letter == 'p' ? number(fields[1], specification) : key;
        int alignment = Math.max(number(fields[first], specification), 8);
        int preferred = fields.length > first + 1 ? Math.max(number(fields[first + 1], specification), 8) : alignment;
        boolean badPointer = letter == 'p' && (bits < 8 || bits > 512 || bits % 8 != 0);
        if (Integer.bitCount(alignment) != 1 || Integer.bitCount(preferred) != 1 || badPointer) {
            throw malformed(specification);
        }
        return new Entry(letter, key, bits, alignment / 8, preferred / 8);
    }

    private static int number(String digits, String specification) {
        try {
            return Integer.parseInt(digits) & 0xFFFFFF;
        } catch (NumberFormatException notANumber) {
            throw malformed(specification);
        }
    }

    private static IllegalArgumentException malformed(String specification) {
        return new IllegalArgumentException(
                "malformed data layout entry " + Spelling.string(new StringBuilder(), specification));
    }
}
