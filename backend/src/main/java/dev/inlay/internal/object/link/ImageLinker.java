package dev.inlay.internal.object.link;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Links images into a program. It knows the program's size before any address is chosen, so a caller can find memory
 * for it first:
 *
 * <pre>{@code
 * ImageLinker linker = new ImageLinker(machine, List.of(new LinkInput("m", image, false)), Settings.paged(4096));
 * LinkedProgram program = linker.link(allocate(linker.size(), linker.alignment()), Map.of(), resolver);
 * }</pre>
 *
 * <p>Code comes first, then constants, then data. Every method that finds a problem throws {@link LinkFailure}.
 */
public final class ImageLinker {
    /** Finds the symbols that no input defines. */
    public interface Resolver {
        /** The name has a character for each of its bytes. Null if there is no such symbol. */
        @Nullable
        Long addressOf(String name);
    }

    /**
     * How to lay a program out.
     *
     * @param pageSize a power of two; a new page starts wherever the permission to write or execute changes
     * @param entry the symbol whose section comes first, if there is such a symbol
     * @param unwinds whether the unwind rules are kept
     */
    public record Settings(long pageSize, String entry, boolean unwinds) {
        public static Settings paged(long pageSize) {
            return new Settings(pageSize, "", true);
        }
    }

    /** A section of this name comes last, and is not among the zeros that start-up code clears. */
    public static final String STACK = ".stack";

    static final String UNWIND_RULES = ".eh_frame";

    private final Machine machine;
    private final List<LinkInput> inputs;
    private final Definitions definitions;
    private final LinkerTables tables;
    private final ProgramLayout layout;
    private final long size;

    public ImageLinker(Machine machine, List<LinkInput> inputs, Settings settings) {
        this.machine = machine;
        this.inputs = inputs;
        definitions = new Definitions(inputs, settings.unwinds ? Set.of() : Set.of(UNWIND_RULES), settings.entry);
        tables = new LinkerTables(machine, definitions);
        layout = new ProgramLayout(machine, members(settings), settings.pageSize);
        size = layout.place(0, Map.of());
    }

    /** The bytes from the base to the end of the last section, if no section is given an address of its own. */
    public long size() {
        return size;
    }

    /** What the base must be a multiple of for {@link #size} to hold. */
    public long alignment() {
        return layout.alignment();
    }

    /** The names that the program needs, and that neither an input nor the linker defines. Weak ones are left out. */
    public List<String> missing() {
        List<String> names = new ArrayList<>();
        for (Map.Entry<String, Definitions.Use> use : definitions.undefined.entrySet()) {
            if (!Definitions.isWeak(use.getValue()) && layout.boundary(use.getKey()) == null) {
                names.add(use.getKey());
            }
        }
        return names;
    }

    /** Whether an input defines a name. */
    public boolean defines(String name) {
        return definitions.named(name) != null;
    }

    /**
     * Places the sections from the base on, or at the starts given by their names, and applies the fixups. A call to an
     * outside symbol that is out of reach goes through a stub. The unwind rules end with a zero, as
     * {@code __register_frame} expects.
     */
    public LinkedProgram link(long base, Map<String, Long> starts, Resolver resolver) {
        layout.place(base, starts);
        List<LinkedProgram.Placed> sections = layout.fill(starts.keySet());
        Map<String, Long> outside = resolveOutside(resolver);
        FixupApplier applier = new FixupApplier(machine, layout, definitions, tables, outside);
        for (Definitions.Kept kept : definitions.kept) {
            applier.apply(kept);
        }
        LinkFailure.throwIfAny(applier.problems);
        return new LinkedProgram(sections, symbols(outside), layout.threadPointer());
    }

    private List<Definitions.Kept> members(Settings settings) {
        Symbol entry = definitions.named(settings.entry);
        List<Definitions.Kept> members = new ArrayList<>();
        boolean hasUnwindRules = false;
        for (Definitions.Kept kept : definitions.kept) {
            boolean first = entry != null && entry.chunk != null && entry.chunk.home() == kept.section();
            members.add(first ? 0 : members.size(), kept);
            hasUnwindRules |= kept.section().section().name().equals(UNWIND_RULES);
        }
        LinkInput own = new LinkInput("(linker)", new Image("", List.of(), List.of()), false);
        members.add(new Definitions.Kept(own, tables.stubs));
        members.add(new Definitions.Kept(own, tables.cells));
        if (hasUnwindRules) {
            SectionChunk zero = new SectionChunk(Section.of(UNWIND_RULES, Section.ALLOCATE));
            zero.trailingZeros = Integer.BYTES;
            ImageSection end = new ImageSection(zero.section);
            end.add(zero);
            members.add(new Definitions.Kept(own, end));
        }
        return members;
    }

    private Map<String, Long> resolveOutside(Resolver resolver) {
        Map<String, Long> outside = new LinkedHashMap<>();
        List<String> problems = new ArrayList<>();
        for (Map.Entry<String, Definitions.Use> entry : definitions.undefined.entrySet()) {
            Long address = layout.boundary(entry.getKey());
            address = address != null ? address : resolver.addressOf(entry.getKey());
            Definitions.Use use = entry.getValue();
            if (address == null && !Definitions.isWeak(use)) {
                String place = problems.size() < LinkFailure.MOST_PROBLEMS
                        ? use.input().describe(use.fixup())
                        : "";
                problems.add(place + ": " + Spelling.forMessage(entry.getKey()) + " is not defined");
            }
            outside.put(entry.getKey(), address == null ? 0 : address);
        }
        LinkFailure.throwIfAny(problems);
        return outside;
    }

    private List<LinkedProgram.Located> symbols(Map<String, Long> outside) {
        List<Symbol> defined = new ArrayList<>();
        for (LinkInput input : inputs) {
            for (Symbol symbol : input.image().symbols()) {
                if (symbol.binding == Symbol.Binding.LOCAL) {
                    defined.add(symbol);
                }
            }
        }
        defined.addAll(definitions.globals());
        List<LinkedProgram.Located> symbols = new ArrayList<>();
        for (Symbol symbol : defined) {
            SectionChunk chunk = symbol.chunk;
            if (chunk != null && layout.has(chunk.home())) {
                symbols.add(new LinkedProgram.Located(
                        symbol, layout.addressOf(chunk) + symbol.offset, layout.placed(chunk.home())));
            }
        }
        for (Map.Entry<String, Long> entry : outside.entrySet()) {
            Symbol symbol = requireNonNull(definitions.undefined.get(entry.getKey()))
                    .fixup()
                    .symbol();
            symbols.add(new LinkedProgram.Located(symbol, entry.getValue(), null));
        }
        return symbols;
    }
}
