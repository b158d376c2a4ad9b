package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.support.CompileError;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;

/** What one pass over a file finds: the module's own records, where its blocks lie, and the table of its names. */
final class ModuleOutline {
    static final int ATTRIBUTE_LISTS = 9;
    static final int ATTRIBUTE_GROUPS = 10;
    static final int CONSTANTS = 11;
    static final int FUNCTION = 12;
    static final int METADATA = 15;
    static final int ATTACHMENTS = 16;
    static final int TYPES = 17;
    static final int BUNDLE_TAGS = 21;
    static final int METADATA_KINDS = 22;

    private static final int MODULE = 8;
    private static final int IDENTIFICATION = 13;
    private static final int NAMES = 23;

    private static final int MAGIC = 0xDEC04342;
    private static final int WRAPPER_MAGIC = 0x0B17C0DE;
    private static final int WRAPPER_BYTES = 20;
    private static final int OLDEST = 14;
    private static final int NEWEST = 22;

    /** Keeps positions within an int. */
    private static final int MOST_BYTES = 1 << 29;

    final Bitstream stream;
    final List<BitRecord> records = new ArrayList<>();

    private final List<Bitstream.Block> blocks = new ArrayList<>();
    private String names = "";
    private boolean hasModule;

    ModuleOutline(byte[] file) {
        byte[] bytes = unwrapped(file);
        if (bytes.length > MOST_BYTES) {
            throw new CompileError(CompileError.NO_POSITION, "the limit for bitcode is 512 MB");
        }
        stream = new Bitstream(bytes, new HashMap<>());
        Bitstream top = stream.fork().open(new Bitstream.Block(-1, 2, Integer.SIZE, (long) bytes.length * Byte.SIZE));
        // Nothing after the names matters. Archivers and wrappers pad a file with zeros, which read as an end.
        while (names.isEmpty() && top.remainingBits() >= Long.SIZE && top.next() == Bitstream.Entry.BLOCK) {
            stream.open(top.inner());
            switch (top.inner().id()) {
                case IDENTIFICATION -> identify();
                case MODULE -> skimModule();
                case NAMES ->
                    names = stream.nextRecord() ? stream.text(stream.record.blobStart, stream.record.blobLength) : "";
                default -> {}
            }
        }
        if (!hasModule) {
            throw new CompileError(CompileError.NO_POSITION, "the bitcode is cut short or damaged: it has no module");
        }
    }

    static boolean startsLikeBitcode(byte[] file) {
        return file.length >= Integer.BYTES && (word(file, 0) == MAGIC || word(file, 0) == WRAPPER_MAGIC);
    }

    private static int word(byte[] file, int index) {
        return ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(index * Integer.BYTES);
    }

    /** A wrapper's third and fourth words say where the bitcode is. */
    private static byte[] unwrapped(byte[] file) {
        if (word(file, 0) == MAGIC) {
            return file;
        }
        int start = file.length < WRAPPER_BYTES ? -1 : word(file, 2);
        int length = file.length < WRAPPER_BYTES ? -1 : word(file, 3);
        if (start >= 0 && length >= Integer.BYTES && length <= file.length - start) {
            byte[] inside = Arrays.copyOfRange(file, start, start + length);
            if (word(inside, 0) == MAGIC) {
                return inside;
            }
        }
        throw new CompileError(CompileError.NO_POSITION, "the bitcode's wrapper is cut short or damaged");
    }

    /** The records are the producer, such as {@code LLVM19.1.7}, and an epoch that has always been 0. */
    private void identify() {
        BitRecord record = stream.record;
        while (stream.nextRecord()) {
            String producer = record.code == 1 ? record.text() : "";
            int dot = producer.startsWith("LLVM") ? producer.indexOf('.') : -1;
            int version = 0;
            for (int index = "LLVM".length(); index < dot; index++) {
                version = version * 10 + Character.digit(producer.charAt(index), 10);
            }
            if ((dot >= 0 && (version < OLDEST || version > NEWEST)) || (record.code == 2 && record.get(0) != 0)) {
                throw new CompileError(
                        CompileError.NO_POSITION,
                        "this bitcode is from " + (dot < 0 ? "a later LLVM" : Spelling.forMessage(producer))
                                + "; Inlay reads that of LLVM " + OLDEST + " to " + NEWEST);
            }
        }
    }

    private void skimModule() {
        if (hasModule) {
            throw new CompileError(CompileError.NO_POSITION, "bitcode with several modules is not supported");
        }
        hasModule = true;
        for (Bitstream.Entry entry = stream.next(); entry != Bitstream.Entry.END; entry = stream.next()) {
            if (entry == Bitstream.Entry.RECORD) {
                records.add(new BitRecord(stream.record));
            } else if (stream.inner().id() == Bitstream.BLOCK_INFO) {
                stream.fork().open(stream.inner()).learnSharedAbbreviations();
            } else {
                blocks.add(stream.inner());
            }
        }
    }

    /** The module's blocks of one id, in order. */
    List<Bitstream.Block> blocks(int id) {
        List<Bitstream.Block> found = new ArrayList<>();
        for (Bitstream.Block block : blocks) {
            if (block.id() == id) {
                found.add(block);
            }
        }
        return found;
    }

    /** Copies of the records in those blocks. */
    List<BitRecord> recordsIn(int id) {
        List<BitRecord> found = new ArrayList<>();
        for (Bitstream.Block block : blocks(id)) {
            for (stream.open(block); stream.nextRecord(); ) {
                found.add(new BitRecord(stream.record));
            }
        }
        return found;
    }

    /** The name whose offset and length a record starts with. */
    String nameOf(BitRecord record) {
        if (names.isEmpty() && record.get(1) != 0) {
            throw record.error("the bitcode is cut short: it has no table of names");
        }
        int start = record.below(record.get(0), names.length() + 1L, "name at");
        return names.substring(
                start, start + record.below(record.get(1), names.length() - start + 1L, "name of length"));
    }
}
