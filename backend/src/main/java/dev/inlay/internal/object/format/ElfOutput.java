package dev.inlay.internal.object.format;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.support.ByteSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects bytes, symbols and fixups for an ELF file. */
final class ElfOutput implements Output {
    /** From this many on, zeros are counted and not stored. */
    private static final int LONG_ZEROS = 1 << 12;

    private final Machine machine;
    private final boolean bigEndian;
    private final ByteSink bytes = new ByteSink();
    private final Nops nops;
    private List<SectionChunk> pieces = new ArrayList<>();
    private @Nullable SectionChunk piece;
    private int position;
    private long features;

    private boolean inCode;
    private @Nullable InstructionEncoder encoder;
    private CallFrames.@Nullable Entry frame;
    private LineTable.@Nullable Sequence lines;

    ElfOutput(Machine machine) {
        bigEndian = machine.bigEndian();
        this.machine = machine;
        nops = new Nops(machine);
    }

    @Override
    public ElfFragment take() {
        seal();
        encoder = null;
        ElfFragment fragment = new ElfFragment(pieces, frame, lines);
        pieces = new ArrayList<>();
        inCode = false;
        frame = null;
        lines = null;
        return fragment;
    }

    @Override
    public void at(int position) {
        this.position = position;
    }

    @Override
    public void enter(Section section) {
        seal();
        piece = new SectionChunk(section);
        pieces.add(piece);
    }

    /** Outside a function's instructions, padding is left to the joining of pieces. */
    @Override
    public void align(long alignment) {
        if (inCode) {
            nops(encoder().padding(alignment));
        } else if (bytes.size() > 0) {
            enter(piece().section);
        }
        piece().alignment = Math.max(piece().alignment, alignment);
    }

    @Override
    public void define(Symbol symbol) {
        symbol.define(piece(), bytes.size());
    }

    @Override
    public void setSize(Symbol symbol, long size) {
        symbol.size = size;
    }

    @Override
    public void alias(Symbol symbol, Symbol target, long offset) {
        symbol.defined = true;
        symbol.aliasee = target;
        symbol.offset = offset;
    }

    @Override
    public void common(Symbol symbol, long size, long alignment) {
        symbol.defined = true;
        symbol.size = size;
        symbol.offset = alignment;
    }

    @Override
    public void bytes(String text) {
        bytes.put(text);
    }

    void bytes(ByteSink source) {
        bytes.put(source);
    }

    @Override
    public void zeros(long count) {
        if (inCode || (count < LONG_ZEROS && piece().section.kind() != Section.Kind.ZEROS)) {
            bytes.fill(0, Math.toIntExact(count));
        } else {
            piece().trailingZeros = count;
            enter(piece().section);
        }
    }

    @Override
    public void word(long value, int width) {
        bytes.putWord(value, width, bigEndian);
    }

    @Override
    public void address(Symbol symbol, long addend, int width) {
        fixLater(symbol, null, addend, width);
    }

    @Override
    public void distance(Symbol to, @Nullable Symbol from, long addend, int width) {
        Symbol origin = from;
        if (origin == null) {
            origin = Symbol.label(Symbol.NONE, "here");
            define(origin);
        }
        fixLater(to, origin, addend, width);
    }

    @Override
    public void beginFunction(Symbol start) {
        define(start);
        inCode = true;
        frame = new CallFrames.Entry(start, bigEndian);
    }

    @Override
    public void beginCode(MachineCode code, Referents referents) {
        features = code.function.options.features;
        encoder = new InstructionEncoder(machine, bytes, code, piece(), referents);
    }

    @Override
    public void handlers(Symbol personalityCell, Symbol table) {
        frame().setHandlers(personalityCell, table);
    }

    @Override
    public void block(int block) {
        if (!encoder().isAt(block)) {
            throw new IllegalStateException("block " + block + " does not start where layout expects it");
        }
    }

    @Override
    public Symbol labelOf(int block) {
        return encoder().labelOf(block);
    }

    @Override
    public void instruction(int instruction) {
        encoder().append(instruction);
    }

    @Override
    public void nops(int count) {
        nops.fill(bytes, count, features);
    }

    @Override
    public void spell(Symbol symbol, ByteSink text) {
        throw new NeedsAssembler();
    }

    @Override
    public void assembly(ByteSink text) {
        throw new NeedsAssembler();
    }

    @Override
    public void unwind(Pseudo.Unwind rule, int register, long offset) {
        frame().add(codeSize(), rule, register, offset);
    }

    @Override
    public void line(DebugInfo.Location location, boolean endsPrologue) {
        if (lines == null) {
            lines = new LineTable.Sequence(frame().start);
        }
        lines.add(codeSize(), location, endsPrologue);
    }

    @Override
    public void endFunction(Symbol function) {
        inCode = false;
        function.size = codeSize();
        frame().start.size = codeSize();
    }

    private void fixLater(Symbol symbol, @Nullable Symbol from, long addend, int width) {
        piece().fixups.add(new Fixup.OfData(bytes.size(), width, symbol, from, addend, position));
        bytes.fill(0, width);
    }

    private void seal() {
        if (piece != null && bytes.size() > 0) {
            piece.bytes = bytes.toArray();
        }
        piece = null;
        bytes.clear();
    }

    private int codeSize() {
        return bytes.size() - (int) frame().start.offset;
    }

    private InstructionEncoder encoder() {
        return requireNonNull(encoder);
    }

    private SectionChunk piece() {
        return requireNonNull(piece);
    }

    private CallFrames.Entry frame() {
        return requireNonNull(frame);
    }
}
