package dev.inlay.internal.tools.decode;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.settings.FeatureSettings;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.elf.ElfImageReader;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Prints code as text that an assembler turns back into the same bytes. Addresses and bytes stand in comments. */
public final class Disassembly {
    private static final int COMMENT_COLUMN = 40;
    private static final int DATA_PER_LINE = 8;

    private final TableMachine machine;
    private final Decoder decoder;
    private final AssemblerRelaxation relaxation;
    private final AddressNames addresses = new AddressNames();
    /** For an object, in which each section counts from 0. */
    private final Map<ImageSection, AddressNames> withinSections = new HashMap<>();

    private final StringBuilder text = new StringBuilder();
    private long features;
    private int sections;

    private Disassembly(TableMachine machine) {
        this.machine = machine;
        decoder = new Decoder(machine);
        relaxation = new AssemblerRelaxation(machine, decoder);
    }

    /**
     * The executable sections of an object or a program.
     *
     * @throws IllegalArgumentException if the file is damaged
     */
    public static String ofElf(TableMachine machine, ElfFile file) {
        Disassembly listing = new Disassembly(machine);
        Image image = ElfImageReader.read(machine, file);
        List<ElfFile.Header> headers =
                file.sections().stream().filter(ElfImageReader::isContents).toList();
        Map<ImageSection, Long> starts = new HashMap<>();
        for (int index = 0; index < headers.size(); index++) {
            starts.put(image.sections().get(index), headers.get(index).address());
        }
        Map<ImageSection, List<Symbol>> symbols = new HashMap<>();
        for (Symbol symbol : image.symbols()) {
            if (symbol.chunk != null) {
                symbol.define(symbol.chunk, symbol.offset - AddressNames.functionBit(machine, symbol));
                symbols.computeIfAbsent(symbol.chunk.home(), unused -> new ArrayList<>())
                        .add(symbol);
                if (file.isObject()) {
                    listing.withinSections
                            .computeIfAbsent(symbol.chunk.home(), unused -> new AddressNames())
                            .add(symbol.offset, symbol);
                } else {
                    listing.addresses.add(requireNonNull(starts.get(symbol.chunk.home())) + symbol.offset, symbol);
                }
            }
        }
        for (ImageSection section : image.sections()) {
            byte[] bytes = section.chunks().get(0).bytes;
            if (section.section().has(Section.EXECUTE) && bytes.length > 0) {
                NavigableMap<Integer, Fixup> fixups = new TreeMap<>();
                section.fixups().forEach(fixup -> fixups.putIfAbsent(fixup.chunkOffset(), fixup));
                CodeBytes code =
                        new CodeBytes(bytes, requireNonNull(starts.get(section)), file.isObject() ? fixups : null);
                listing.new Part(section.section().name(), code, symbols.getOrDefault(section, List.of())).print();
            }
        }
        return listing.finish();
    }

    /** Bare bytes, as they would lie at an address. */
    public static String ofBytes(TableMachine machine, byte[] bytes, long address) {
        Disassembly listing = new Disassembly(machine);
        listing.new Part(".text", new CodeBytes(bytes, address, null), List.of()).print();
        return listing.finish();
    }

    private String finish() {
        List<FeatureSettings> known = machine.isa().features();
        Stream<String> directives = IntStream.range(0, known.size())
                .filter(bit -> (features >> bit & 1) != 0 || known.get(bit).baseline())
                .mapToObj(bit -> known.get(bit).directive());
        String preamble = Stream.concat(machine.preamble().stream(), directives)
                .filter(line -> !line.isEmpty())
                .map(line -> "\t" + line + "\n")
                .collect(Collectors.joining());
        return new String((preamble + text).getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    }

    /** One section. */
    private final class Part implements Decoder.Names {
        private final String name;
        private final CodeBytes code;
        private final int number = sections++;
        /** Bytes that are no instruction are skipped in steps of the shortest one. */
        private final int unit = shortestInstruction();

        private final Map<Integer, List<Symbol>> symbols = new HashMap<>();
        private final Set<Integer> labels = new HashSet<>();
        /** The offsets at which a line must start. */
        private final TreeSet<Integer> cuts = new TreeSet<>();

        private final NavigableMap<Integer, DecodedInstruction> instructions = new TreeMap<>();

        Part(String name, CodeBytes code, List<Symbol> all) {
            this.name = name;
            this.code = code;
            cuts.add(code.bytes().length);
            for (Symbol symbol : all) {
                if (symbol.offset >= 0 && symbol.offset <= code.bytes().length) {
                    symbols.computeIfAbsent((int) symbol.offset, unused -> new ArrayList<>())
                            .add(symbol);
                    cuts.add((int) symbol.offset);
                }
            }
        }

        void print() {
            decodeFrom(0);
            splitAtLabels();
            text.append("\n\t.section ").append(AddressNames.sum(name, 0)).append(", \"ax\"\n");
            Map<Long, String> inDoubt = relaxation.inDoubt(instructions.values(), address -> offsetOf(address) >= 0);
            int at = 0;
            while (at < code.bytes().length) {
                printLabels(at);
                DecodedInstruction instruction = instructions.get(at);
                if (instruction != null && inDoubt.containsKey(instruction.address())) {
                    line(
                            data(at, at + instruction.length()),
                            at,
                            "the " + inDoubt.get(instruction.address()) + " form of "
                                    + decoder.print(instruction, this).strip());
                    at += instruction.length();
                } else {
                    at = instruction == null ? printData(at) : printInstruction(at, instruction);
                }
            }
            printLabels(at);
        }

        /** Goes on until it is in step with what was decoded before. */
        private void decodeFrom(int start) {
            for (int at = start; at < code.bytes().length && !instructions.containsKey(at); ) {
                int limit = requireNonNull(cuts.higher(at));
                DecodedInstruction instruction = decoder.decode(code, at, limit);
                if (instruction != null) {
                    instructions.subMap(at, at + instruction.length()).clear();
                    instructions.put(at, instruction);
                    placesIn(instruction)
                            .map(this::offsetOf)
                            .filter(offset -> offset >= 0)
                            .forEach(offset -> labels.add((int) offset));
                }
                at = Math.min(limit, at + (instruction == null ? unit : instruction.length()));
            }
        }

        /** A label inside a sequence, or inside bytes that only look like one instruction, cuts it in two. */
        private void splitAtLabels() {
            for (List<Integer> fresh = List.copyOf(labels); !fresh.isEmpty(); ) {
                cuts.addAll(fresh);
                for (int label : fresh) {
                    Map.Entry<Integer, DecodedInstruction> before = instructions.lowerEntry(label);
                    if (before != null && before.getKey() + before.getValue().length() > label) {
                        instructions.remove(before.getKey());
                        decodeFrom(before.getKey());
                    }
                }
                fresh = labels.stream().filter(label -> !cuts.contains(label)).toList();
            }
        }

        /** The addresses that it needs labels for. In an object, those include what no fixup names. */
        private LongStream placesIn(DecodedInstruction instruction) {
            LongStream unnamed = instruction.referents().values().stream()
                    .filter(referent -> referent.symbol() == null && code.fixups() != null)
                    .mapToLong(DecodedInstruction.Referent::number);
            return LongStream.concat(instruction.label().stream(), unnamed);
        }

        /** Negative for an address outside the section. */
        private long offsetOf(long address) {
            return Long.compareUnsigned(address - code.address(), code.bytes().length) <= 0
                    ? address - code.address()
                    : -1;
        }

        private void printLabels(int at) {
            for (Symbol symbol : symbols.getOrDefault(at, List.of())) {
                String spelled = AddressNames.sum(symbol.name, 0);
                String binding = symbol.binding == Symbol.Binding.WEAK ? "\t.weak " : "\t.globl ";
                text.append('\n')
                        .append(symbol.isLocal() ? "" : binding + spelled + "\n")
                        .append(
                                AddressNames.functionBit(machine, symbol) == 0
                                        ? ""
                                        : "\t.type " + spelled + ", STT_FUNC\n")
                        .append(spelled)
                        .append(":\n");
            }
            if (labels.contains(at) && !isNamed(at)) {
                text.append(label(code.address() + at)).append(":\n");
            }
        }

        private int printInstruction(int at, DecodedInstruction instruction) {
            features |= instruction.row().features();
            String[] lines = decoder.print(instruction, this).split("\n", -1);
            line(lines[0], at, HexFormat.ofDelimiter(" ").formatHex(code.bytes(), at, at + instruction.length()));
            Arrays.stream(lines, 1, lines.length)
                    .forEach(line -> text.append(line).append('\n'));
            return at + instruction.length();
        }

        private int printData(int at) {
            Integer instruction = instructions.higherKey(at);
            int end = Math.min(at + DATA_PER_LINE, requireNonNull(cuts.higher(at)));
            end = instruction == null ? end : Math.min(end, instruction);
            NavigableMap<Integer, Fixup> fixups = code.fixups();
            String remark = (fixups == null ? Stream.<Fixup>empty() : fixups.subMap(at, end).values().stream())
                    .map(fixup -> "; " + fixup.relocation().name() + " of " + spell(fixup.symbol(), fixup.addend()))
                    .collect(Collectors.joining());
            line(data(at, end), at, "no record" + remark);
            return end;
        }

        private String data(int from, int to) {
            return "\t.byte " + HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(code.bytes(), from, to);
        }

        private void line(String statement, int at, String remark) {
            text.append(statement).append(" ".repeat(Math.max(1, COMMENT_COLUMN - statement.length())));
            text.append(machine.isa().comment()).append(' ').append(Long.toHexString(code.address() + at));
            text.append(": ").append(remark).append('\n');
        }

        /** In an object, naming a symbol would ask for a relocation that is not there. */
        private boolean isNamed(int offset) {
            return code.fixups() == null && symbols.containsKey(offset);
        }

        @Override
        public String label(long address) {
            long offset = offsetOf(address);
            if (offset >= 0 && !isNamed((int) offset)) {
                return ".L" + number + "_" + Long.toHexString(address);
            }
            return code.fixups() == null ? addresses.label(address) : AddressNames.sum(name, address);
        }

        @Override
        public String symbol(DecodedInstruction.Referent referent) {
            Symbol symbol = referent.symbol();
            if (symbol != null) {
                return spell(symbol, referent.number());
            }
            return code.fixups() == null ? addresses.symbol(referent) : label(referent.number());
        }
    }

    /** A label has no name, so it is spelled by the symbol that it lies in, or else by its section. */
    private String spell(Symbol symbol, long addend) {
        if (symbol.binding != Symbol.Binding.LABEL || symbol.chunk == null) {
            return AddressNames.sum(symbol.name, addend);
        }
        long offset = symbol.offset + addend;
        AddressNames names = withinSections.get(symbol.chunk.home());
        return names != null && names.around(offset) != null
                ? names.label(offset)
                : AddressNames.sum(symbol.chunk.section.name(), offset);
    }

    private int shortestInstruction() {
        return machine.nops(0).stream().mapToInt(nop -> nop.length).min().orElse(1);
    }
}
