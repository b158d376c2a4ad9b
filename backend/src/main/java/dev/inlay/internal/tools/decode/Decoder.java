package dev.inlay.internal.tools.decode;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.internal.table.DecoderRow;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.OperandNames;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.ByteWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes and prints a target's instructions. An instance serves one thread. */
public final class Decoder {
    /** Spells the operands that are places. */
    public interface Names {
        String label(long address);

        String symbol(DecodedInstruction.Referent referent);
    }

    /** No record is longer. */
    public static final int LONGEST = 64;

    /** A sequence wins over its first instruction, and a special case over the general form. */
    private static final Comparator<EncodingPath> BEST_FIRST = Comparator.comparingInt(
                    (EncodingPath path) -> -path.length())
            .thenComparing(EncodingPath::relocated)
            .thenComparingInt(path -> -path.fixedBits())
            .thenComparingInt(path -> path.row().operands().length)
            .thenComparingInt(path -> path.entry().opcode());

    private final TableMachine machine;
    private final DecoderRow[] table;
    private final Reencoding reencoding;
    private final MachineCode printed = new MachineCode(new MachineFunction());
    private final Map<Integer, OpcodeRow> rows = new HashMap<>();
    private final Map<Integer, List<Meaning>> meanings = new HashMap<>();

    public Decoder(TableMachine machine) {
        this.machine = machine;
        table = new DecoderRow[machine.tables().size(Table.DECODER)];
        Arrays.setAll(table, machine.tables()::decoder);
        reencoding = new Reencoding(machine);
    }

    /** The instruction that starts at an offset and ends by the limit; null if no record describes the bytes. */
    public @Nullable DecodedInstruction decode(CodeBytes code, int offset, int limit) {
        return readings(code, offset, limit).findFirst().orElse(null);
    }

    /** Every record that describes the bytes, the best first. They are found only as the stream is read. */
    public Stream<DecodedInstruction> readings(CodeBytes code, int offset, int limit) {
        byte[] bytes = Arrays.copyOfRange(code.bytes(), offset, Math.min(limit, offset + LONGEST));
        long window = ByteWords.get(bytes, 0, Math.min(bytes.length, DecoderRow.WINDOW), false);
        Set<Integer> tried = new HashSet<>();
        List<EncodingPath> paths = new ArrayList<>();
        for (DecoderRow row : table) {
            long bits = window & row.mask();
            DecoderRow.Entry[] entries = row.entries();
            for (int index = firstFrom(entries, bits);
                    index < entries.length && entries[index].bits() == bits;
                    index++) {
                if (tried.add(entries[index].opcode())) {
                    paths.addAll(new EncodingPath.Finder(machine, bytes, entries[index], row(entries[index].opcode()))
                            .found);
                }
            }
        }
        paths.sort(BEST_FIRST);
        return paths.stream()
                .mapMulti((path, found) -> OperandSearch.run(machine, path, guardsOf(path), operands -> {
                    DecodedInstruction instruction = reencoding.confirm(path, operands, code, offset);
                    if (instruction != null) {
                        found.accept(instruction);
                    }
                    return instruction != null;
                }));
    }

    /** Ends a message about bytes that are not decoded, naming the records that never are; or is empty. */
    public String whyUndecoded() {
        String hooked = IntStream.range(0, machine.opcodeCount())
                .mapToObj(this::row)
                .filter(row -> Arrays.stream(row.layouts())
                        .flatMap(layout -> Arrays.stream(layout.words()))
                        .anyMatch(Layout.Word::isHook))
                .map(row -> row.name().split("\\W", 2)[0])
                .distinct()
                .collect(Collectors.joining(", "));
        return hooked.isEmpty() ? "" : " (hooks encode " + hooked + ", and cannot be decoded)";
    }

    public OpcodeRow row(int opcode) {
        return rows.computeIfAbsent(opcode, machine.tables()::opcode);
    }

    public List<Meaning> meanings(int opcode) {
        return meanings.computeIfAbsent(opcode, machine.tables()::meanings);
    }

    /** An instruction's text in the target's syntax, a line for each machine instruction, each after a tab. */
    public String print(DecodedInstruction instruction, Names names) {
        ByteSink text = new ByteSink();
        int created = Reencoding.create(machine, printed, instruction.opcode(), instruction.operands());
        OperandNames spelling = new OperandNames() {
            @Override
            public void symbol(int symbol, ByteSink out) {
                out.put(names.symbol(requireNonNull(instruction.referents().get(symbol - Reencoding.FIRST_OPERAND))));
            }

            @Override
            public void block(int block, ByteSink out) {
                out.put(names.label(instruction.label().orElseThrow()));
            }
        };
        machine.print(printed, created, spelling, text);
        return text.toString();
    }

    private Value[] guardsOf(EncodingPath path) {
        List<Meaning> all = meanings(path.entry().opcode());
        return all.isEmpty() ? new Value[0] : all.get(0).guards();
    }

    private static int firstFrom(DecoderRow.Entry[] entries, long bits) {
        // No entry equals the key, so the search ends before the first that is not less.
        return -1
                - Arrays.binarySearch(
                        entries, new DecoderRow.Entry(bits, 0, 0), (entry, key) -> entry.bits() < key.bits() ? -1 : 1);
    }
}
