package dev.inlay.internal.object.image;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.internal.table.RelocationFormula;
import dev.inlay.dsl.internal.table.RelocationRow.Slice;
import dev.inlay.dsl.internal.table.RelocationRow.Word;
import dev.inlay.internal.support.ByteWords;
import dev.inlay.internal.support.LongList;
import java.util.Arrays;

/** The bits of an instruction or of data that a relocation fills. */
public final class FixupField {
    private record Given(long value) implements RelocationFormula.Terms {
        @Override
        public long valueOf(RelocationFormula.Kind kind, long argument) {
            return value;
        }
    }

    private final Word[] words;
    private final boolean bigEndian;

    public FixupField(Word[] words, boolean bigEndian) {
        this.words = words;
        this.bigEndian = bigEndian;
    }

    /** The bytes that it spans. */
    public int size() {
        int size = 0;
        for (Word word : words) {
            size += word.bytes();
        }
        return size;
    }

    /** One more than the highest bit of a value that it holds. */
    public int bits() {
        int bits = 0;
        for (Word word : words) {
            for (Slice slice : word.slices()) {
                bits = Math.max(bits, slice.low() + slice.width());
            }
        }
        return bits;
    }

    /** Whether it holds enough of a value. Addresses wrap around at {@code pointerBits}. */
    public boolean holds(long value, Relocation.Range range, int pointerBits) {
        int bits = bits();
        long whole = value;
        for (Word word : words) {
            for (Slice slice : word.slices()) {
                // An upper part that is rounded may overflow where the value itself would not.
                if (slice.low() + slice.width() == bits && slice.value().kind() == RelocationFormula.Kind.ADD) {
                    whole = slice.value().evaluate(new Given(value));
                }
            }
        }
        if (range == Relocation.Range.ANY || bits >= pointerBits) {
            return true;
        }
        whole = whole << -pointerBits >> -pointerBits;
        return (range != Relocation.Range.UNSIGNED && whole << -bits >> -bits == whole)
                || (range != Relocation.Range.SIGNED && whole >>> bits == 0);
    }

    /** Writes as much of a value as it holds, and leaves the other bits alone. */
    public void store(long value, byte[] bytes, int offset) {
        int at = offset;
        for (Word word : words) {
            long bits = ByteWords.get(bytes, at, word.bytes(), bigEndian) | word.bits();
            for (Slice slice : word.slices()) {
                long part = slice.value().evaluate(new Given(value)) >> slice.low() & mask(slice);
                bits = bits & ~(mask(slice) << slice.position()) | part << slice.position();
            }
            ByteWords.set(bytes, at, bits, word.bytes(), bigEndian);
            at += word.bytes();
        }
    }

    /** Sets all its bits to zero, as far as the bytes reach. */
    public void clear(byte[] bytes, int offset) {
        int at = offset;
        for (Word word : words) {
            if (at + word.bytes() <= bytes.length) {
                ByteWords.set(
                        bytes,
                        at,
                        ByteWords.get(bytes, at, word.bytes(), bigEndian) & ~word.mask(),
                        word.bytes(),
                        bigEndian);
            }
            at += word.bytes();
        }
    }

    /** Reads a value back, sign-extended and with zeros for the bits that it does not hold. */
    public long load(byte[] bytes, int offset) {
        long value = 0;
        LongList doubtful = new LongList();
        int at = offset;
        for (Word word : words) {
            long bits = ByteWords.get(bytes, at, word.bytes(), bigEndian);
            for (Slice slice : word.slices()) {
                value |= (bits >> slice.position() & mask(slice)) << slice.low();
                if (slice.value().kind() != RelocationFormula.Kind.VALUE) {
                    doubtful.add(1L << slice.low());
                }
            }
            at += word.bytes();
        }
        value = value << -bits() >> -bits();
        // A slice that is rounded, or mixed with other bits, may be one off either way.
        byte[] stored = Arrays.copyOfRange(bytes, offset, at);
        for (int choice = 0; choice < Math.pow(3, doubtful.size()); choice++) {
            long candidate = value;
            for (int index = 0, rest = choice; index < doubtful.size(); index++, rest /= 3) {
                candidate += (rest % 3 == 2 ? 1 : -(rest % 3)) * doubtful.get(index);
            }
            byte[] again = stored.clone();
            store(candidate, again, 0);
            if (Arrays.equals(again, stored)) {
                return candidate;
            }
        }
        return value;
    }

    /** Writes an addend, and tells whether it can be read back. Addresses wrap around at {@code pointerBits}. */
    public boolean storeAddend(long addend, byte[] bytes, int offset, int pointerBits) {
        store(addend, bytes, offset);
        return (load(bytes, offset) - addend) << -pointerBits == 0;
    }

    private static long mask(Slice slice) {
        return -1L >>> -slice.width();
    }
}
