package dev.inlay.internal.tools.decode;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;
import java.util.function.ToIntFunction;

/**
 * Finds the branches to which an assembler may give another length than they have. Some assemblers start with all
 * branches short and lengthen those that do not reach; others start long and shorten those that do. It does both.
 */
final class AssemblerRelaxation {
    /** Stopping early only leaves more branches in doubt. */
    private static final int MOST_ROUNDS = 64;

    private record Shorter(MachineOpcode opcode, int size) {}

    /** For records of different reach that have the same text, by the number of the longer. */
    private final Map<Integer, Shorter> shorter = new HashMap<>();

    private final TableMachine machine;
    private final Reencoding reencoding;

    AssemblerRelaxation(TableMachine machine, Decoder decoder) {
        this.machine = machine;
        reencoding = new Reencoding(machine);
        MachineCode code = new MachineCode(new MachineFunction());
        for (int number = 0; number < machine.opcodeCount(); number++) {
            MachineOpcode opcode = machine.opcode(number);
            MachineOpcode longer = opcode.longer();
            if (longer != null && textOf(decoder.row(number)).equals(textOf(decoder.row(longer.number())))) {
                int size =
                        machine.size(code, Reencoding.create(machine, code, number, new long[opcode.operandCount()]));
                shorter.put(longer.number(), new Shorter(opcode, size));
            }
        }
    }

    /** Those among one section's instructions, by address, each with the form that it has: "long" or "short". */
    Map<Long, String> inDoubt(Collection<DecodedInstruction> instructions, LongPredicate inSection) {
        List<DecodedInstruction> branches =
                instructions.stream().filter(each -> each.label().isPresent()).toList();
        Map<Long, String> forms = new HashMap<>();
        // A branch that is out of reach becomes a longer one, or a skip over a jump: about twice its length.
        List<DecodedInstruction> local = branches.stream()
                .filter(each -> inSection.test(each.label().orElseThrow()))
                .toList();
        settle(local, DecodedInstruction::length, this::reachesAsItIs)
                .forEach(each -> forms.put(each.address(), "short"));
        List<DecodedInstruction> longOnes = branches.stream()
                .filter(each -> shorter.containsKey(each.opcode()))
                .toList();
        settle(longOnes, each -> shorterOf(each).size - each.length(), (each, shifts) -> !reachesShort(each, shifts))
                .forEach(each -> forms.put(each.address(), "long"));
        return forms;
    }

    /** Changes the length of all, and takes back the change where it is wrong. Gives those that stay changed. */
    private static List<DecodedInstruction> settle(
            List<DecodedInstruction> branches,
            ToIntFunction<DecodedInstruction> growth,
            BiPredicate<DecodedInstruction, Shifts> takenBack) {
        List<DecodedInstruction> changed = new ArrayList<>(branches);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Shifts shifts = new Shifts(changed, growth);
            if (!changed.removeIf(each -> takenBack.test(each, shifts))) {
                break;
            }
        }
        return changed;
    }

    private boolean reachesAsItIs(DecodedInstruction branch, Shifts shifts) {
        MachineOpcode opcode = machine.opcode(branch.opcode());
        long to = branch.label().orElseThrow();
        long from = opcode.labelFromEnd() ? branch.end() : branch.address();
        long added = shifts.at(to) - shifts.at(to > branch.address() ? from : branch.address());
        long offset = to - branch.address();
        return added == 0
                || (reaches(opcode, to - from + added)
                        && reencoding.length(branch, offset + added) == reencoding.length(branch, offset));
    }

    private boolean reachesShort(DecodedInstruction branch, Shifts shifts) {
        MachineOpcode opcode = shorterOf(branch).opcode;
        long to = branch.label().orElseThrow();
        long from = opcode.labelFromEnd() ? branch.end() : branch.address();
        return reaches(opcode, to + shifts.at(to) - from - shifts.at(from));
    }

    private Shorter shorterOf(DecodedInstruction branch) {
        return requireNonNull(shorter.get(branch.opcode()));
    }

    private static boolean reaches(MachineOpcode opcode, long distance) {
        int label = 0;
        while (opcode.kind(label) != MachineCode.Kind.BLOCK) {
            label++;
        }
        return opcode.fits(label, distance);
    }

    private static List<String> textOf(OpcodeRow row) {
        return Arrays.stream(row.text()).map(Piece::text).toList();
    }

    /** How far each address moves when some branches, given in order, change their lengths. */
    private static final class Shifts {
        private final NavigableMap<Long, Long> after = new TreeMap<>();

        Shifts(List<DecodedInstruction> changed, ToIntFunction<DecodedInstruction> growth) {
            long sum = 0;
            for (DecodedInstruction each : changed) {
                sum += growth.applyAsInt(each);
                after.put(each.address(), sum);
            }
        }

        long at(long address) {
            Map.Entry<Long, Long> before = after.lowerEntry(address);
            return before == null ? 0 : before.getValue();
        }
    }
}
