package dev.inlay.internal.tools.decode;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the branches that an assembler would make shorter than they are, where two records of different reach have the
 * same text. It does what assemblers do: starts with all of them short, and lengthens each that does not reach.
 */
final class LongBranches {
    private record Shorter(MachineOpcode opcode, int label, int size) {}

    /** By the number of the longer opcode. */
    private final Map<Integer, Shorter> shorter = new HashMap<>();

    LongBranches(TableMachine machine, Decoder decoder) {
        MachineCode code = new MachineCode(new MachineFunction());
        for (int number = 0; number < machine.opcodeCount(); number++) {
            MachineOpcode opcode = machine.opcode(number);
            MachineOpcode longer = opcode.longer();
            if (longer != null && textOf(decoder.row(number)).equals(textOf(decoder.row(longer.number())))) {
                int label = IntStream.range(0, opcode.operandCount())
                        .filter(index -> opcode.kind(index) == MachineCode.Kind.BLOCK)
                        .findFirst()
                        .orElseThrow();
                int size =
                        machine.size(code, Reencoding.create(machine, code, number, new long[opcode.operandCount()]));
                shorter.put(longer.number(), new Shorter(opcode, label, size));
            }
        }
    }

    /** The addresses of those among one section's instructions. */
    Set<Long> among(Collection<DecodedInstruction> instructions) {
        NavigableMap<Long, DecodedInstruction> shrunk = new TreeMap<>();
        for (DecodedInstruction each : instructions) {
            Shorter form = shorter.get(each.opcode());
            // At best, all that a branch crosses shrinks as it does itself.
            if (form != null
                    && form.opcode.fits(
                            form.label, (each.label().orElseThrow() - each.end()) * form.size / each.length() / 2)) {
                shrunk.put(each.address(), each);
            }
        }
        for (boolean changed = true; changed; ) {
            changed = shrunk.values().removeIf(each -> !reaches(each, shrunk));
        }
        return shrunk.keySet();
    }

    private boolean reaches(DecodedInstruction branch, NavigableMap<Long, DecodedInstruction> shrunk) {
        Shorter form = requireNonNull(shorter.get(branch.opcode()));
        long from = form.opcode.labelFromEnd() ? branch.end() : branch.address();
        long to = branch.label().orElseThrow();
        long saved = shrunk.subMap(Math.min(from, to), Math.max(from, to)).values().stream()
                .mapToLong(each -> each.length() - requireNonNull(shorter.get(each.opcode())).size)
                .sum();
        return form.opcode.fits(form.label, to - from + (to > from ? -saved : saved));
    }

    private static List<String> textOf(OpcodeRow row) {
        return Arrays.stream(row.text()).map(Piece::text).toList();
    }
}
