package dev.inlay.internal.object.link;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which sections are kept, and which definition each global name stands for. */
final class Definitions {
    /** A section that is kept. */
    record Kept(LinkInput input, ImageSection section) {}

    /** The first fixup that names a symbol which no input defines. */
    record Use(LinkInput input, Fixup fixup) {}

    private record Definition(LinkInput input, Symbol symbol) {
        /** Of two with one name, the stronger counts. */
        int strength() {
            return input.onDemand() ? 0 : symbol.binding == Symbol.Binding.WEAK ? 1 : symbol.chunk == null ? 2 : STRONG;
        }
    }

    private static final int STRONG = 3;

    /** In the order of the inputs, with the libraries' last. */
    final List<Kept> kept = new ArrayList<>();

    final Map<String, Use> undefined = new LinkedHashMap<>();

    private final Map<String, Definition> byName = new LinkedHashMap<>();
    private final Set<ImageSection> duplicates = new HashSet<>();
    /** The sections of libraries that nothing has referred to yet. */
    private final Map<ImageSection, LinkInput> unwanted = new HashMap<>();

    private final Set<String> problems = new LinkedHashSet<>();

    /** Sections with the ignored names are dropped, and that of the entry point is kept. */
    Definitions(List<LinkInput> inputs, Set<String> ignored, String entry) {
        Map<String, Image> groups = new HashMap<>();
        for (LinkInput input : inputs) {
            for (ImageSection section : input.image().sections()) {
                String group = section.section().group();
                if (group != null && !isFirstOf(group, input.image(), groups)) {
                    duplicates.add(section);
                } else if (input.onDemand()) {
                    unwanted.put(section, input);
                } else if (!ignored.contains(section.section().name())) {
                    kept.add(new Kept(input, section));
                }
            }
            for (Symbol symbol : input.image().symbols()) {
                if (symbol.defined
                        && !symbol.isLocal()
                        && (symbol.chunk == null || !duplicates.contains(symbol.chunk.home()))) {
                    define(new Definition(input, symbol));
                }
            }
        }
        allocateCommons(inputs);
        Symbol start = named(entry);
        if (start != null && start.chunk != null) {
            keep(start.chunk.home());
        }
        for (int index = 0; index < kept.size(); index++) {
            follow(kept.get(index));
        }
        LinkFailure.throwIfAny(problems);
    }

    /** The symbol that stands for another in the program; itself, if nothing defines it. */
    Symbol resolve(Symbol symbol) {
        Symbol defined = symbol.isLocal() ? null : named(symbol.name);
        return defined == null ? symbol : defined;
    }

    @Nullable
    Symbol named(String name) {
        Definition definition = byName.get(name);
        return definition == null ? null : definition.symbol;
    }

    @SuppressWarnings("ReferenceEquality") // An image may be given twice, and is then its own duplicate.
    private static boolean isFirstOf(String group, Image image, Map<String, Image> groups) {
        Image first = groups.putIfAbsent(group, image);
        return first == null || first == image;
    }

    private void define(Definition next) {
        Definition known = byName.get(next.symbol.name);
        if (known == null || next.strength() > known.strength()) {
            byName.put(next.symbol.name, next);
        } else if (next.strength() == STRONG) {
            problems.add(Spelling.forMessage(next.symbol.name) + " is defined twice: in " + known.input.name()
                    + " and in " + next.input.name());
        }
    }

    /** A common symbol that nothing else defines gets the greatest size and alignment that any input asks for. */
    private void allocateCommons(List<LinkInput> inputs) {
        Map<String, SectionChunk> rooms = new LinkedHashMap<>();
        for (LinkInput input : inputs) {
            for (Symbol symbol : input.image().symbols()) {
                if (symbol.defined && symbol.chunk == null && resolve(symbol).chunk == null) {
                    Section zeros = new Section(".bss", Section.Kind.ZEROS, Section.ALLOCATE | Section.WRITE, 0, null);
                    rooms.putIfAbsent(symbol.name, new SectionChunk(zeros));
                    SectionChunk room = requireNonNull(rooms.get(symbol.name));
                    room.alignment = Math.max(room.alignment, symbol.offset);
                    room.trailingZeros = Math.max(room.trailingZeros, symbol.size);
                }
            }
        }
        for (Map.Entry<String, SectionChunk> room : rooms.entrySet()) {
            Definition common = requireNonNull(byName.get(room.getKey()));
            ImageSection section = new ImageSection(room.getValue().section);
            section.add(room.getValue());
            Symbol symbol =
                    Symbol.implicit(room.getKey(), Symbol.Binding.GLOBAL, Symbol.Type.OBJECT, common.symbol.visibility);
            symbol.define(room.getValue(), 0);
            symbol.size = section.size();
            byName.put(symbol.name, new Definition(common.input, symbol));
            kept.add(new Kept(common.input, section));
        }
    }

    private void follow(Kept user) {
        for (Fixup fixup : user.section.fixups()) {
            Symbol symbol = resolve(fixup.symbol());
            if (symbol.type == Symbol.Type.INDIRECT_FUNCTION) {
                problems.add(user.input.describe(fixup) + ": the ifunc " + Spelling.forMessage(symbol.name)
                        + " needs a dynamic linker");
            } else if (symbol.chunk != null) {
                keep(symbol.chunk.home());
            } else {
                Use known = undefined.get(symbol.name);
                if (known == null || (isWeak(known) && symbol.binding != Symbol.Binding.WEAK)) {
                    undefined.put(symbol.name, new Use(user.input, fixup));
                }
            }
        }
    }

    private void keep(ImageSection section) {
        LinkInput library = unwanted.remove(section);
        if (library != null) {
            kept.add(new Kept(library, section));
        }
    }

    static boolean isWeak(Use use) {
        return use.fixup.symbol().binding == Symbol.Binding.WEAK;
    }

    /** The definitions of the global names. */
    List<Symbol> globals() {
        List<Symbol> globals = new ArrayList<>();
        for (Definition definition : byName.values()) {
            globals.add(definition.symbol);
        }
        return globals;
    }
}
