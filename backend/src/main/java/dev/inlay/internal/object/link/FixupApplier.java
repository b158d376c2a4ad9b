package dev.inlay.internal.object.link;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.internal.table.RelocationFormula;
import dev.inlay.dsl.internal.table.RelocationFormula.Kind;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.FixupField;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteWords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes each fixup's formula, checks that its field holds the value, and stores it there. */
final class FixupApplier implements RelocationFormula.Terms {
    final Set<String> problems = new LinkedHashSet<>();

    private final Machine machine;
    private final ProgramLayout layout;
    private final Definitions definitions;
    private final LinkerTables tables;
    /** The addresses of the symbols that no input defines. */
    private final Map<String, Long> outside;
    /** The values of the current section's fixups by their places, if any of them asks for another's. */
    private final Map<Long, Long> partners = new HashMap<>();

    private @Nullable Fixup fixup;
    private long symbolAddress;
    private long place;
    private long stored;
    private boolean lacksPartner;

    FixupApplier(
            Machine machine,
            ProgramLayout layout,
            Definitions definitions,
            LinkerTables tables,
            Map<String, Long> outside) {
        this.machine = machine;
        this.layout = layout;
        this.definitions = definitions;
        this.tables = tables;
        this.outside = outside;
    }

    void apply(Definitions.Kept kept) {
        List<Fixup> later = new ArrayList<>();
        for (Fixup each : kept.section().fixups()) {
            if (each.relocation().formula().mentions(Kind.PARTNER)) {
                later.add(each);
            }
        }
        partners.clear();
        for (Fixup each : kept.section().fixups()) {
            if (later.isEmpty()) {
                apply(kept.input(), each);
            } else if (!each.relocation().formula().mentions(Kind.PARTNER)) {
                long value = apply(kept.input(), each);
                partners.put(place, value);
            }
        }
        for (Fixup each : later) {
            apply(kept.input(), each);
        }
    }

    private long apply(LinkInput input, Fixup next) {
        fixup = next;
        RelocationRow relocation = next.relocation();
        LinkedProgram.Placed section = layout.placed(next.chunk().home());
        place = layout.addressOf(next.chunk()) + next.chunkOffset();
        Symbol symbol = definitions.resolve(next.symbol());
        if (symbol.chunk != null && !layout.has(symbol.chunk.home())) {
            // Tables may describe a comdat of which another copy was kept. Their readers skip a zero.
            boolean describes = !section.section().has(Section.ALLOCATE)
                    || section.section().name().equals(ImageLinker.UNWIND_RULES);
            return describes ? 0 : refuse(input, "lies in a section that was dropped");
        }
        if (!relocation.hasMeaning()) {
            return refuse(
                    input,
                    "needs the relocation " + relocation.name() + ", for which " + machine.name()
                            + " states no formula");
        }
        FixupField field = new FixupField(relocation.field(), machine.bigEndian());
        int offset = (int) (place - section.address());
        symbolAddress = symbol.chunk == null
                ? requireNonNull(outside.get(symbol.name))
                : layout.addressOf(symbol.chunk) + symbol.offset;
        stored = relocation.formula().mentions(Kind.STORED) ? field.load(section.bytes(), offset) : 0;
        lacksPartner = false;
        long value = relocation.formula().evaluate(this);
        int pointerBits = machine.pointer().bits();
        SectionChunk stub = field.holds(value, relocation.range(), pointerBits) ? null : tables.stub(next);
        if (stub != null) {
            symbolAddress = fill(stub, symbolAddress);
            value = relocation.formula().evaluate(this);
        }
        if (lacksPartner) {
            return refuse(input, "has no relocation for " + relocation.name() + " to take its value from");
        } else if (!field.holds(value, relocation.range(), pointerBits)) {
            return refuse(
                    input,
                    "is out of range: " + relocation.name() + " holds " + field.bits() + " bits, and needs "
                            + hex(value));
        } else if ((value & relocation.alignment() - 1) != 0) {
            return refuse(
                    input,
                    "is misaligned: " + relocation.name() + " holds multiples of " + relocation.alignment()
                            + ", and needs " + hex(value));
        }
        field.store(value, section.bytes(), offset);
        return value;
    }

    @Override
    public long valueOf(Kind kind, long argument) {
        return switch (kind) {
            case SYMBOL -> symbolAddress;
            case ADDEND -> requireNonNull(fixup).addend();
            case PLACE -> place;
            case STORED -> stored;
            case THREAD_POINTER -> layout.threadPointer();
            case THREAD_DATA -> layout.threadData();
            case TABLE -> layout.addressOf(tables.cells);
            case CELL -> fill(tables.cell(requireNonNull(fixup)), argument);
            case PARTNER -> {
                lacksPartner = !partners.containsKey(argument);
                yield partners.getOrDefault(argument, 0L);
            }
            default -> throw new IllegalStateException("a formula has no term " + kind);
        };
    }

    /** Sets the last word of a cell or a stub, and gives its address. */
    private long fill(SectionChunk chunk, long value) {
        LinkedProgram.Placed section = layout.placed(chunk.home());
        long address = layout.addressOf(chunk);
        int width = machine.pointer().bytes();
        int end = (int) (address - section.address()) + chunk.bytes.length;
        ByteWords.set(section.bytes(), end - width, value, width, machine.bigEndian());
        return address;
    }

    private long refuse(LinkInput input, String reason) {
        Fixup refused = requireNonNull(fixup);
        Symbol symbol = refused.symbol();
        String name = symbol.binding == Symbol.Binding.LABEL && symbol.chunk != null
                ? "a label in " + Spelling.forMessage(symbol.chunk.section.name())
                : Spelling.forMessage(symbol.name);
        // Finding the function around a place takes a search, so only the first few are named.
        problems.add((problems.size() < LinkFailure.MOST_PROBLEMS ? input.describe(refused) : input.name()) + ": "
                + name + " " + reason);
        return 0;
    }

    private static String hex(long value) {
        return (value < 0 ? "-0x" : "0x") + Long.toHexString(Math.abs(value));
    }
}
