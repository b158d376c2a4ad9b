package dev.inlay.internal.object.binary;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.object.dwarf.CallFrames;
import dev.inlay.internal.object.dwarf.LineTable;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.NeedsAssembler;
import dev.inlay.internal.object.output.Nops;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects bytes, symbols and fixups for an image. */
final class ImageOutput implements Output {
    /** From this many on, zeros are counted and not stored. */
    private static final int LONG_ZEROS = 1 << 12;

    private final Machine machine;
    private final boolean bigEndian;
    private final ByteSink bytes = new ByteSink();

    private ImageFragment fragment = new ImageFragment();
    private @Nullable SectionChunk chunk;
    private int position;
    private long features;

    private boolean inCode;
    private @Nullable InstructionEncoder encoder;

    ImageOutput(Machine machine) {
        bigEndian = machine.bigEndian();
        this.machine = machine;
    }

    @Override
    public ImageFragment take() {
        seal();
        encoder = null;
        inCode = false;
        ImageFragment taken = fragment;
        fragment = new ImageFragment();
        return taken;
    }

    @Override
    public void at(int position) {
        this.position = position;
    }

    @Override
    public void enter(Section section) {
        seal();
        chunk = new SectionChunk(section);
        fragment.chunks.add(chunk);
    }

    /** Outside a function's instructions, padding is left to the joining of chunks. */
    @Override
    public void align(long alignment) {
        if (inCode) {
            nops(encoder().padding(alignment));
        } else if (bytes.size() > 0) {
            enter(chunk().section);
        }
        chunk().alignment = Math.max(chunk().alignment, alignment);
    }

    @Override
    public void define(Symbol symbol) {
        boolean isCode = symbol.type == Symbol.Type.FUNCTION && chunk().section.has(Section.EXECUTE);
        symbol.define(chunk(), bytes.size() + (isCode ? machine.objectFiles().functionBit() : 0));
    }

    @Override
    public void setSize(Symbol symbol, long size) {
        symbol.size = size;
    }

    @Override
    public void alias(Symbol symbol, Symbol target, long offset) {
        symbol.defined = true;
        fragment.aliases.add(new ImageFragment.Alias(symbol, target, offset));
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

    @Override
    public void bytes(ByteSink source) {
        bytes.put(source);
    }

    @Override
    public void zeros(long count) {
        if (inCode || (count < LONG_ZEROS && chunk().section.kind() != Section.Kind.ZEROS)) {
            bytes.fill(0, Math.toIntExact(count));
        } else {
            chunk().trailingZeros = count;
            enter(chunk().section);
        }
    }

    @Override
    public void word(long value, int width) {
        bytes.putWord(value, width, bigEndian);
    }

    @Override
    public void address(Symbol symbol, long addend, int width) {
        RelocationRow relocation = DataWords.relocation(machine, width, false, position);
        fragment.references.add(new Fixup(chunk(), bytes.size(), relocation, symbol, addend, false));
        bytes.fill(0, width);
    }

    @Override
    public void threadOffset(Symbol symbol) {
        RelocationRow relocation = Objects.requireNonNull(machine.threadOffsetRelocation());
        fragment.references.add(new Fixup(chunk(), bytes.size(), relocation, symbol, 0, false));
        bytes.fill(0, machine.pointer().bytes());
    }

    @Override
    public void distance(Symbol to, @Nullable Symbol from, long addend, int width) {
        Symbol origin = from;
        if (origin == null) {
            origin = Symbol.label(Symbol.NONE, "here");
            define(origin);
        }
        fragment.references.add(
                new ImageFragment.Difference(chunk(), bytes.size(), width, to, origin, addend, position));
        bytes.fill(0, width);
    }

    @Override
    public void relocated(Relocation.Data data, Symbol symbol) {
        fragment.references.add(new Fixup(
                chunk(), bytes.size(), machine.relocationNumbered(machine.relocation(data)), symbol, 0, false));
        bytes.fill(0, Integer.BYTES);
    }

    @Override
    public void beginFunction(Symbol start, boolean withRules) {
        define(start);
        fragment.hasRules = withRules;
        inCode = true;
        fragment.frame = new CallFrames.Entry(start, bigEndian);
    }

    @Override
    public void beginCode(MachineCode code, Referents referents) {
        features = code.function.options.features;
        if (bytes.size() > 0) {
            fragment.map(machine.objectFiles().dataMapping(), chunk(), 0);
        }
        fragment.map(machine.objectFiles().codeMapping(), chunk(), bytes.size());
        encoder = new InstructionEncoder(machine, bytes, code, chunk(), fragment, referents);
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
        Nops.fill(machine, bytes, count, features);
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
        switch (rule) {
            case SECOND_KEY -> frame().augment(machine.protections().secondKeyAugmentation());
            case TOGGLE_SIGNED ->
                frame().add(codeSize(), rule, register, machine.protections().signedRule());
            default -> frame().add(codeSize(), rule, register, offset);
        }
    }

    @Override
    public void line(DebugInfo.Location location, boolean endsPrologue) {
        if (fragment.lines == null) {
            fragment.lines = new LineTable.Sequence(frame().start);
        }
        fragment.lines.add(codeSize(), location, endsPrologue);
    }

    @Override
    public void endFunction(Symbol function) {
        inCode = false;
        function.size = codeSize();
        frame().start.size = codeSize();
    }

    private void seal() {
        if (chunk != null && bytes.size() > 0) {
            chunk.bytes = bytes.toArray();
        }
        chunk = null;
        bytes.clear();
    }

    private int codeSize() {
        return bytes.size() - (int) frame().start.offset;
    }

    private InstructionEncoder encoder() {
        return requireNonNull(encoder);
    }

    private SectionChunk chunk() {
        return requireNonNull(chunk);
    }

    private CallFrames.Entry frame() {
        return requireNonNull(fragment.frame);
    }
}
