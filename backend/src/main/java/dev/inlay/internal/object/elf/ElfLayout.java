package dev.inlay.internal.object.elf;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers an image's sections, and adds those that describe them: groups, relocations and symbols. */
final class ElfLayout {
    private final Machine machine;
    private final Image image;
    private final SymbolTable table;
    private final Map<ImageSection, ElfSection> contents = new LinkedHashMap<>();
    /** Each comdat's section, and the sections in it. */
    private final Map<String, List<ElfSection>> groups = new LinkedHashMap<>();

    private final List<ElfSection> sections = new ArrayList<>();
    private boolean usesGnuExtensions;

    ElfLayout(Machine machine, Image image) {
        this.machine = machine;
        this.image = image;
        table = new SymbolTable(machine, contents);
    }

    /** Gives every section but the null one and the table of their names, in the order of their indexes. */
    List<ElfSection> sections() {
        enterContents();
        int addressBytes = machine.pointer().bytes();
        ElfSection symbolSection = number(new ElfSection(".symtab", Elf.SYMBOLS, table.entrySize(), addressBytes));
        ElfSection names = number(new ElfSection(".strtab", Elf.STRINGS, 0, 1));
        List<SymbolTable.Entry> signatures = numberGroups();
        List<RelocationTable> relocations = numberContents(symbolSection);

        linkContents();
        table.write(image.sourceName());
        symbolSection.add(table.entries.bytes);
        symbolSection.link = names.index;
        symbolSection.info = table.firstGlobal();
        names.add(table.names);
        for (RelocationTable each : relocations) {
            each.write();
        }
        fillGroups(signatures, symbolSection);
        if (sections.size() >= Elf.RESERVED_INDEXES) {
            ElfSection indexes = number(new ElfSection(".symtab_shndx", Elf.LONG_INDEXES, 4, 4));
            indexes.link = symbolSection.index;
            indexes.add(table.longIndexes.bytes);
        }
        return sections;
    }

    /** Whether the file has to say that it follows the GNU ABI, without which linkers ignore these extensions. */
    boolean usesGnuExtensions() {
        return usesGnuExtensions;
    }

    private void enterContents() {
        for (ImageSection each : image.sections()) {
            ElfSection section = new ElfSection(each);
            contents.put(each, section);
            join(section, each.section().group());
            usesGnuExtensions |= each.section().has(Section.RETAIN);
        }
        for (Symbol symbol : image.symbols()) {
            if (symbol.defined && symbol.binding != Symbol.Binding.PRIVATE) {
                table.include(symbol);
            }
            usesGnuExtensions |= symbol.type == Symbol.Type.INDIRECT_FUNCTION;
        }
    }

    private void join(ElfSection section, @Nullable String name) {
        if (name == null) {
            return;
        }
        List<ElfSection> group = groups.get(name);
        if (group == null) {
            group = new ArrayList<>();
            group.add(new ElfSection(".group", Elf.GROUP, 4, 4));
            groups.put(name, group);
        }
        section.flags |= Elf.IN_GROUP;
        group.add(section);
    }

    /** Gives the symbols that name the groups. A group without a namesake gets a local symbol of its own. */
    private List<SymbolTable.Entry> numberGroups() {
        Map<String, Symbol> byName = new HashMap<>();
        for (Symbol symbol : groups.isEmpty() ? List.<Symbol>of() : image.symbols()) {
            if (symbol.defined) {
                byName.put(symbol.name, symbol);
            }
        }
        List<SymbolTable.Entry> signatures = new ArrayList<>();
        for (Map.Entry<String, List<ElfSection>> group : groups.entrySet()) {
            ElfSection header = number(group.getValue().get(0));
            Symbol signature = byName.get(group.getKey());
            signatures.add(signature == null ? table.includeName(group.getKey(), header) : table.include(signature));
        }
        return signatures;
    }

    private List<RelocationTable> numberContents(ElfSection symbolSection) {
        List<RelocationTable> all = new ArrayList<>();
        for (ElfSection section : contents.values()) {
            number(section);
            if (!section.contents.fixups().isEmpty()) {
                RelocationTable relocations = new RelocationTable(machine, table, section);
                number(relocations.header).link = symbolSection.index;
                join(relocations.header, section.contents.section().group());
                all.add(relocations);
            }
        }
        return all;
    }

    private void linkContents() {
        for (ElfSection section : contents.values()) {
            Symbol linkedTo = section.contents.section().linkedTo();
            ElfSection home = linkedTo == null || linkedTo.chunk == null ? null : contents.get(linkedTo.chunk.home());
            if (home != null) {
                section.flags |= Elf.LINK_ORDER;
                section.link = home.index;
            }
        }
    }

    private void fillGroups(List<SymbolTable.Entry> signatures, ElfSection symbolSection) {
        int index = 0;
        for (List<ElfSection> group : groups.values()) {
            ElfWords members = new ElfWords(machine);
            members.word(group.get(1).contents.section().has(Section.UNSHARED_GROUP) ? 0 : Elf.COMDAT);
            for (int member = 1; member < group.size(); member++) {
                members.word(group.get(member).index);
            }
            ElfSection header = group.get(0);
            header.add(members.bytes);
            header.link = symbolSection.index;
            header.info = signatures.get(index++).index;
        }
    }

    private ElfSection number(ElfSection section) {
        sections.add(section);
        section.index = sections.size();
        return section;
    }
}
