package dev.inlay.internal.ir.bitcode;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A cursor in one block, which decodes its records by their abbreviations and passes over the blocks inside it. */
final class Bitstream {
    enum Entry {
        RECORD,
        BLOCK,
        END
    }

    /** A block's contents, in bits of the file, and the width of the numbers that name its abbreviations. */
    record Block(int id, int width, long start, long end) {}

    /** A shape for records: for each field, its encoding and its width, or the literal that it always is. */
    record Abbreviation(int[] encodings, long[] values) {}

    static final int BLOCK_INFO = 0;

    private static final int END_BLOCK = 0;
    private static final int ENTER_BLOCK = 1;
    private static final int DEFINE_ABBREVIATION = 2;
    private static final int UNABBREVIATED = 3;
    private static final int FIRST_ABBREVIATION = 4;

    private static final int LITERAL = 0;
    private static final int FIXED = 1;
    private static final int VARIABLE = 2;
    private static final int ARRAY = 3;
    private static final int CHAR6 = 4;
    private static final int BLOB = 5;
    private static final String CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

    private static final int WORD = 32;

    /** A literal takes no bits, so without a limit a small file could stand for huge records. */
    private static final int MOST_FIELDS = 64;

    final BitRecord record = new BitRecord();

    private final byte[] bytes;

    /** The abbreviations that the file's block of information gives to every block of an id. */
    private final Map<Integer, List<Abbreviation>> shared;

    private final List<Abbreviation> abbreviations = new ArrayList<>();
    private Block block = new Block(0, 0, 0, 0);
    private Block inner = block;
    private long bit;
    private long end;

    Bitstream(byte[] bytes, Map<Integer, List<Abbreviation>> shared) {
        this.bytes = bytes;
        this.shared = shared;
    }

    /** Another cursor in the same file. */
    Bitstream fork() {
        return new Bitstream(bytes, shared);
    }

    static int positionOf(long bit) {
        return (int) (bit >>> 2);
    }

    Bitstream open(Block opened) {
        block = opened;
        bit = opened.start;
        end = opened.end;
        abbreviations.clear();
        abbreviations.addAll(shared.getOrDefault(opened.id, List.of()));
        return this;
    }

    /** Moves to the next record, passing over any blocks; false at the end. */
    boolean nextRecord() {
        Entry entry = next();
        while (entry == Entry.BLOCK) {
            entry = next();
        }
        return entry == Entry.RECORD;
    }

    Entry next() {
        while (true) {
            record.start(positionOf(bit));
            long id = fixed(block.width);
            if (id >= UNABBREVIATED) {
                read(id);
                return Entry.RECORD;
            } else if (id == DEFINE_ABBREVIATION) {
                abbreviations.add(abbreviation());
            } else if (id == ENTER_BLOCK) {
                passBlock();
                return Entry.BLOCK;
            } else {
                assert id == END_BLOCK;
                return Entry.END;
            }
        }
    }

    /** The block that {@link #next} has just passed over. */
    Block inner() {
        return inner;
    }

    long remainingBits() {
        return end - bit;
    }

    /** Reads the open block of information. Each of its abbreviations is for the id that was named last. */
    void learnSharedAbbreviations() {
        List<Abbreviation> owner = new ArrayList<>();
        for (boolean more = true; more; ) {
            more = nextRecord();
            owner.addAll(abbreviations);
            abbreviations.clear();
            if (owner.size() > MOST_FIELDS) {
                throw record.damaged("a block has too many abbreviations");
            }
            if (more && record.code == 1) {
                owner = new ArrayList<>();
                shared.put((int) record.get(0), owner);
            }
        }
    }

    private void passBlock() {
        int id = (int) variable(8);
        long width = variable(4);
        align();
        long length = fixed(WORD) * WORD;
        if (width < 2 || width > WORD) {
            throw record.damaged("a block is malformed");
        }
        require(length);
        inner = new Block(id, (int) width, bit, bit + length);
        bit += length;
    }

    private Abbreviation abbreviation() {
        int count = record.below(variable(5) - 1, MOST_FIELDS, "abbreviation of length") + 1;
        int[] encodings = new int[count];
        long[] values = new long[count];
        for (int field = 0; field < count; field++) {
            boolean literal = fixed(1) == 1;
            int encoding = literal ? LITERAL : (int) fixed(3);
            boolean sized = encoding == FIXED || encoding == VARIABLE;
            values[field] = literal ? variable(8) : sized ? record.below(variable(5), WORD + 1, "field of width") : 0;
            encodings[field] = sized && values[field] == 0 ? LITERAL : encoding;
            boolean isElement = field > 0 && encodings[field - 1] == ARRAY;
            boolean fits = switch (encodings[field]) {
                case LITERAL -> !isElement && (literal || sized);
                case FIXED, CHAR6 -> true;
                case VARIABLE -> values[field] > 1;
                case ARRAY -> field > 0 && field == count - 2;
                case BLOB -> field > 0 && field == count - 1 && !isElement;
                default -> false;
            };
            if (!fits) {
                throw record.damaged("an abbreviation is malformed");
            }
        }
        return new Abbreviation(encodings, values);
    }

    private void read(long id) {
        if (id == UNABBREVIATED) {
            record.code = (int) variable(6);
            for (long count = count(); count > 0; count--) {
                record.add(variable(6));
            }
            return;
        }
        Abbreviation shape = record.choose(id - FIRST_ABBREVIATION, abbreviations, "abbreviation");
        record.code = (int) scalar(shape, 0);
        for (int field = 1; field < shape.encodings.length; field++) {
            if (shape.encodings[field] == ARRAY) {
                for (long count = count(); count > 0; count--) {
                    record.add(scalar(shape, field + 1));
                }
                return;
            } else if (shape.encodings[field] == BLOB) {
                blob();
            } else {
                record.add(scalar(shape, field));
            }
        }
    }

    /** A number of things that follow, each of at least one bit. */
    private long count() {
        long count = variable(6);
        require(count);
        return count;
    }

    private long scalar(Abbreviation shape, int field) {
        return switch (shape.encodings[field]) {
            case LITERAL -> shape.values[field];
            case FIXED -> fixed((int) shape.values[field]);
            case VARIABLE -> variable((int) shape.values[field]);
            default -> CHARACTERS.charAt((int) fixed(6));
        };
    }

    private void blob() {
        long length = count();
        align();
        require(length * Byte.SIZE);
        record.blobStart = (int) (bit / Byte.SIZE);
        record.blobLength = (int) length;
        bit += length * Byte.SIZE;
        align();
    }

    /** Bytes of the file, one character for each. */
    String text(int start, int length) {
        return new String(bytes, start, length, StandardCharsets.ISO_8859_1);
    }

    private void align() {
        bit = (bit + WORD - 1) & -WORD;
    }

    private void require(long bits) {
        if (bits < 0 || bits > end - bit) {
            throw record.error("the bitcode is cut short or damaged");
        }
    }

    private long fixed(int width) {
        require(width);
        int at = (int) (bit >>> 3);
        int skipped = (int) bit & 7;
        long value = bytes[at] & 0xFF;
        for (int have = Byte.SIZE; have < skipped + width; have += Byte.SIZE) {
            value |= (bytes[++at] & 0xFFL) << have;
        }
        bit += width;
        return value >>> skipped & (1L << width) - 1;
    }

    /** A number in chunks, of which all but the last have their highest bit set. */
    long variable(int width) {
        long more = 1L << width - 1;
        long chunk = fixed(width);
        long value = chunk & more - 1;
        for (int shift = width - 1; (chunk & more) != 0; shift += width - 1) {
            if (shift >= Long.SIZE) {
                throw record.damaged("a number is too large");
            }
            chunk = fixed(width);
            value |= (chunk & more - 1) << shift;
        }
        return value;
    }
}
