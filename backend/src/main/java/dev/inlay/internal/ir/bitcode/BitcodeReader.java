package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Place;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file of bitcode. */
public final class BitcodeReader implements ModuleSource {
    /** About how many bytes of text one bit of a body stands for. */
    private static final int BITS_PER_TEXT_BYTE = 2;

    private final String name;
    private final byte[] file;
    private final Map<Function, Bitstream.Block> bodies = new LinkedHashMap<>();
    private @Nullable ModuleOutline skimmed;
    private @Nullable ModuleTables tables;
    private boolean keepsOptimizerFacts;

    /** @param file bytes for which {@link #recognises} holds, and which must not change afterwards */
    public BitcodeReader(String name, byte[] file) {
        this.name = name;
        this.file = file;
    }

    /** Whether a file starts with the magic number of bitcode or of its wrapper. */
    public static boolean recognises(byte[] file) {
        return file.length >= Integer.BYTES && (file[0] == 'B' || file[0] < 0) && ModuleOutline.startsLikeBitcode(file);
    }

    private ModuleOutline outline() {
        if (skimmed == null) {
            skimmed = new ModuleOutline(file);
        }
        return skimmed;
    }

    /** The text of the module's record with a code, or the empty string. */
    private String textOf(int code) {
        for (BitRecord record : outline().records) {
            if (record.code == code) {
                return record.text();
            }
        }
        return "";
    }

    @Override
    public Header header() {
        return new Header(textOf(GlobalRecords.TRIPLE), CompileError.NO_POSITION, CompileError.NO_POSITION);
    }

    @Override
    public void keepOptimizerFacts() {
        keepsOptimizerFacts = true;
    }

    @Override
    public IrModule read(String defaultLayout) {
        ModuleOutline outline = outline();
        IrModule module = new IrModule(textOf(GlobalRecords.TRIPLE), layout(defaultLayout));
        ModuleTables filled = new ModuleTables(outline, module, keepsOptimizerFacts);
        tables = filled;
        GlobalRecords globals = new GlobalRecords(outline, filled);
        for (Bitstream.Block block : outline.blocks(ModuleOutline.CONSTANTS)) {
            filled.constants.read(outline.stream.open(block));
            filled.findAddressedBlocks(outline.stream.open(block));
        }
        findBodies(globals.defined, filled);
        globals.complete();
        filled.metadata.applyTo(filled);
        return module;
    }

    private DataLayout layout(String defaultLayout) {
        String own = textOf(GlobalRecords.DATA_LAYOUT);
        try {
            return new DataLayout(own.isEmpty() ? defaultLayout : own);
        } catch (IllegalArgumentException malformed) {
            throw new CompileError(CompileError.NO_POSITION, String.valueOf(malformed.getMessage()));
        }
    }

    /** A body starts with the number of its blocks and then its constants, which may take the addresses of any blocks. */
    private void findBodies(List<Function> defined, ModuleTables filled) {
        List<Bitstream.Block> blocks = outline().blocks(ModuleOutline.FUNCTION);
        if (blocks.size() != defined.size()) {
            throw new CompileError(
                    CompileError.NO_POSITION,
                    "the bitcode is damaged: its functions and their bodies differ in number");
        }
        Bitstream body = outline().stream.fork();
        for (int index = 0; index < blocks.size(); index++) {
            bodies.put(defined.get(index), blocks.get(index));
            body.open(blocks.get(index));
            if (body.next() == Bitstream.Entry.RECORD
                    && body.next() == Bitstream.Entry.BLOCK
                    && body.inner().id() == ModuleOutline.CONSTANTS) {
                filled.findAddressedBlocks(outline().stream.open(body.inner()));
            }
        }
    }

    @Override
    public BodyReader newBodyReader() {
        return newDecoder();
    }

    private FunctionDecoder newDecoder() {
        return new FunctionDecoder(Objects.requireNonNull(tables), outline().stream, bodies);
    }

    @Override
    public int bodySize(Function function) {
        Bitstream.Block block = bodies.get(function);
        return block == null
                ? 0
                : (int) Math.min((block.end() - block.start()) / BITS_PER_TEXT_BYTE, Integer.MAX_VALUE);
    }

    /** Bitcode has no lines, so the place is told in words: the global, and in a body the instruction and its source. */
    @Override
    public Place describe(int position) {
        for (Map.Entry<Function, Bitstream.Block> body : bodies.entrySet()) {
            if (position >= Bitstream.positionOf(body.getValue().start())
                    && position < Bitstream.positionOf(body.getValue().end())) {
                return new Place(name, 0, 0, "  in " + body.getKey() + instructionAt(body.getKey(), position));
            }
        }
        for (GlobalValue global : tables == null ? List.<GlobalValue>of() : tables.module.globals()) {
            if (global.position() == position) {
                return new Place(name, 0, 0, "  in " + global);
            }
        }
        return Place.wholeFile(name);
    }

    private String instructionAt(Function function, int position) {
        FunctionDecoder decoder = newDecoder();
        try {
            decoder.read(function);
        } catch (CompileError fault) {
            return ", instruction " + (decoder.instructions.size() + 1);
        }
        Body body = decoder.body;
        for (int index = 0; index < decoder.instructions.size(); index++) {
            int instruction = decoder.instructions.get(index);
            if (instruction != Body.NONE && body.position(instruction) == position) {
                DebugInfo info = body.module().debugInfo();
                DebugInfo.Location source = info == null ? null : info.location(body.debugLocation(instruction));
                String from = source == null || source.line() == 0
                        ? ""
                        : ", from " + Spelling.forMessage(source.file().name()) + ":" + source.line() + ":"
                                + source.column();
                return ", instruction " + (index + 1) + " ("
                        + body.opcode(instruction).keyword() + ")" + from;
            }
        }
        return "";
    }

    @Override
    public byte[] reproducer() {
        return file;
    }

    @Override
    public byte[] reproducer(Function kept) {
        return file;
    }
}
