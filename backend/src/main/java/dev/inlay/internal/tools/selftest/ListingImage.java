package dev.inlay.internal.tools.selftest;

import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.machine.CodeSink;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The bytes of a {@link Listing}. A branch waits, with all that follows it, until its label is placed. */
final class ListingImage implements CodeSink {
    private record Line(int opcode, long[] operands) {}

    private final Machine machine;
    private final MachineCode code = new MachineCode(new MachineFunction());
    private final SectionChunk chunk = new SectionChunk(Section.of(".text", Section.ALLOCATE | Section.EXECUTE));
    private final ImageSection section = new ImageSection(chunk.section);
    private final ByteSink bytes = new ByteSink();
    private final Symbol named = global(Testbed.SYMBOL);
    private final List<Symbol> symbols = new ArrayList<>();
    private final List<Line> waiting = new ArrayList<>();
    private int start;
    private int label;

    ListingImage(Machine machine, long features) {
        this.machine = machine;
        code.function.options.features = features;
        chunk.alignment = machine.isa().functionAlignment();
    }

    void startFunction(String name) {
        bytes.fill(0, (int) (-bytes.size() & chunk.alignment - 1));
        symbols.add(global(name));
        symbols.get(symbols.size() - 1).define(chunk, bytes.size());
    }

    void add(MachineOpcode opcode, long[] operands) {
        Line line = new Line(opcode.number(), operands);
        boolean hasLabel =
                IntStream.range(0, operands.length).anyMatch(index -> opcode.kind(index) == MachineCode.Kind.BLOCK);
        if (hasLabel || !waiting.isEmpty()) {
            waiting.add(line);
        } else {
            encode(line);
        }
    }

    /** A branch's size may depend on its distance, so the lines are encoded until they end at the label. */
    void placeLabel() {
        int first = bytes.size();
        int fixups = section.fixups().size();
        label = first;
        do {
            label = Math.max(label, bytes.size());
            bytes.truncate(first);
            section.fixups().subList(fixups, section.fixups().size()).clear();
            waiting.forEach(this::encode);
        } while (bytes.size() > label);
        waiting.clear();
    }

    Image finish() {
        chunk.bytes = bytes.toArray();
        section.add(chunk);
        return new Image("", List.of(section), symbols);
    }

    private void encode(Line line) {
        start = bytes.size();
        machine.encode(code, Listing.create(code, machine.opcode(line.opcode), line.operands), this);
    }

    private static Symbol global(String name) {
        return Symbol.implicit(name, Symbol.Binding.GLOBAL, Symbol.Type.NONE, Visibility.DEFAULT);
    }

    @Override
    public ByteSink bytes() {
        return bytes;
    }

    @Override
    public int offsetOf(int block) {
        return label;
    }

    @Override
    public void relocate(int offset, int type, int symbol, long addend) {
        Symbol referent = named;
        if (symbol == INSTRUCTION_START) {
            referent = Symbol.label(Symbol.NONE, "code");
            referent.define(chunk, start);
        }
        section.fixups().add(new Fixup(chunk, offset, machine.relocationNumbered(type), referent, addend, false));
    }
}
