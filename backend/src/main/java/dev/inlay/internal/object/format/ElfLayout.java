package dev.inlay.internal.object.format;

import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.machine.Machine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Joins pieces into sections, and adds the sections that describe them: groups, relocations and symbols. */
final class ElfLayout {
    private static final int COMDAT = 1;

    private final Machine machine;
    private final SymbolTable table;
    private final Map<String, ElfSection> contents = new LinkedHashMap<>();

    /** Each comdat's section, and the sections in it. */
    private final Map<String, List<ElfSection>> groups = new LinkedHashMap<>();

    private final List<ElfSection> sections = new ArrayList<>();
    private boolean usesGnuExtensions;

    ElfLayout(Machine machine) {
        this.machine = machine;
        table = new SymbolTable(machine);
    }

    void add(List<SectionChunk> pieces) {
        for (SectionChunk piece : pieces) {
            Section wanted = piece.section;
            String key = wanted.key();
            ElfSection section = contents.get(key);
            if (section == null) {
                section = new ElfSection(wanted.name(), wanted.kind().number);
                section.entrySize = wanted.entrySize();
                contents.put(key, section);
                join(section, wanted);
            }
            usesGnuExtensions |= wanted.has(Section.RETAIN);
            section.add(piece);
        }
    }

    /** Gives every section but the null one and the table of their names, in the order of their indexes. */
    List<ElfSection> finish(List<Symbol> symbols, String sourceName) {
        int addressBytes = machine.pointer().bytes();
        enterSymbols(symbols);
        ElfSection symbolSection =
                number(ElfSection.table(".symtab", ElfSection.SYMBOLS, table.entrySize(), addressBytes));
        ElfSection names = number(new ElfSection(".strtab", ElfSection.STRINGS));
        List<Symbol> signatures = numberGroups(symbols);
        Map<ElfSection, Relocations> relocations = numberContents(symbolSection);

        table.write(sourceName);
        symbolSection.add(table.entries.bytes);
        symbolSection.link = names.index;
        symbolSection.info = table.firstGlobal();
        names.add(table.names);
        for (Map.Entry<ElfSection, Relocations> entry : relocations.entrySet()) {
            entry.getKey().add(entry.getValue().entries());
        }
        fillGroups(signatures, symbolSection);
        if (sections.size() >= SymbolTable.RESERVED_INDEXES) {
            ElfSection indexes = number(ElfSection.table(".symtab_shndx", ElfSection.LONG_INDEXES, 4, 4));
            indexes.link = symbolSection.index;
            indexes.add(table.longIndexes.bytes);
        }
        return sections;
    }

    /** Whether the file has to say that it follows the GNU ABI, without which linkers ignore these extensions. */
    boolean usesGnuExtensions() {
        return usesGnuExtensions;
    }

    private void enterSymbols(List<Symbol> symbols) {
        for (Symbol symbol : symbols) {
            if (symbol.aliasee != null) {
                symbol.piece = symbol.aliasee.piece;
                symbol.offset += symbol.aliasee.offset;
            }
            if (symbol.defined && symbol.binding != Symbol.Binding.PRIVATE) {
                table.include(symbol);
            }
            usesGnuExtensions |= symbol.type == Symbol.Type.INDIRECT_FUNCTION;
        }
    }

    private void join(ElfSection section, Section like) {
        if (like.group() == null) {
            return;
        }
        List<ElfSection> group = groups.get(like.group());
        if (group == null) {
            group = new ArrayList<>();
            group.add(ElfSection.table(".group", ElfSection.GROUP, 4, 4));
            groups.put(like.group(), group);
        }
        section.flags |= ElfSection.IN_GROUP;
        group.add(section);
    }

    /** Gives the symbols that name the groups. A group without a namesake gets a local symbol of its own. */
    private List<Symbol> numberGroups(List<Symbol> symbols) {
        Map<String, Symbol> byName = new HashMap<>();
        for (Symbol symbol : groups.isEmpty() ? List.<Symbol>of() : symbols) {
            if (symbol.defined) {
                byName.put(symbol.name, symbol);
            }
        }
        List<Symbol> signatures = new ArrayList<>();
        for (Map.Entry<String, List<ElfSection>> group : groups.entrySet()) {
            ElfSection header = number(group.getValue().get(0));
            Symbol signature = byName.get(group.getKey());
            if (signature == null) {
                signature = Symbol.implicit(group.getKey(), Symbol.Binding.LOCAL, Symbol.Type.NONE, Visibility.DEFAULT);
                signature.piece = new SectionChunk(Section.of(header.name, 0));
                signature.piece.place(header, 0);
            }
            table.include(signature);
            signatures.add(signature);
        }
        return signatures;
    }

    private Map<ElfSection, Relocations> numberContents(ElfSection symbolSection) {
        int addressBytes = machine.pointer().bytes();
        Map<ElfSection, Relocations> all = new LinkedHashMap<>();
        for (ElfSection section : contents.values()) {
            number(section);
            Relocations relocations = new Relocations(machine, table, section);
            if (!relocations.isEmpty()) {
                String name = ".rela".concat(section.name);
                ElfSection header =
                        number(ElfSection.table(name, ElfSection.RELOCATIONS, 3 * addressBytes, addressBytes));
                header.flags = ElfSection.INFO_IS_SECTION;
                header.link = symbolSection.index;
                header.info = section.index;
                join(header, section.pieces.get(0).section);
                all.put(header, relocations);
            }
        }
        return all;
    }

    private void fillGroups(List<Symbol> signatures, ElfSection symbolSection) {
        int index = 0;
        for (List<ElfSection> group : groups.values()) {
            ElfWords members = new ElfWords(machine);
            members.word(COMDAT);
            for (int member = 1; member < group.size(); member++) {
                members.word(group.get(member).index);
            }
            ElfSection header = group.get(0);
            header.add(members.bytes);
            header.link = symbolSection.index;
            header.info = signatures.get(index++).tableIndex;
        }
    }

    private ElfSection number(ElfSection section) {
        sections.add(section);
        section.index = sections.size();
        return section;
    }
}
