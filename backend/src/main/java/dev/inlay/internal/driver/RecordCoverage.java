package dev.inlay.internal.driver;

import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.SelectionListener;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.Tables;
import dev.inlay.internal.machine.code.LoweringListener;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts the uses of a target's records: instructions in the final code, rules and operand forms as they are chosen. It
 * also counts what is done for want of a record.
 */
final class RecordCoverage implements SelectionListener, LoweringListener {
    private final Map<String, Long> fallbacks = new TreeMap<>();
    private final LongIntMap matches = new LongIntMap();
    private final LongIntMap opcodes = new LongIntMap();
    private @Nullable TableMachine machine;

    @Override
    public synchronized void fellBack(String way) {
        fallbacks.merge(way, 1L, Long::sum);
    }

    synchronized Map<String, Long> fallbacks() {
        return new TreeMap<>(fallbacks);
    }

    @Override
    public synchronized void chose(int root, int node, int goal, int match) {
        matches.put(match, matches.get(match, 0) + 1);
    }

    synchronized void addInstructions(TableMachine target, MachineCode code) {
        machine = target;
        IntList layout = code.function.layout.order;
        for (int place = 0; place < layout.size(); place++) {
            for (int at = code.first(layout.get(place)); at != MachineCode.NONE; at = code.next(at)) {
                opcodes.put(code.opcode(at), opcodes.get(code.opcode(at), 0) + 1);
            }
        }
    }

    /** Every record by name; none if no function was compiled. */
    synchronized Map<String, Long> counts() {
        Map<String, Long> counts = new TreeMap<>();
        if (machine == null) {
            return counts;
        }
        for (int opcode = 0; opcode < machine.opcodeCount(); opcode++) {
            counts.merge(recordIn(machine.opcode(opcode).name()), (long) opcodes.get(opcode, 0), Long::sum);
        }
        Set<String> instructions = Set.copyOf(counts.keySet());
        Tables tables = machine.tables();
        for (int match = 0; match < tables.size(Table.MATCHES); match++) {
            String record = tables.origin(match).record();
            if (!instructions.contains(record)) {
                counts.merge(record, (long) matches.get(match, 0), Long::sum);
            }
        }
        return counts;
    }

    /** An opcode's name without its cases and forms. */
    private static String recordIn(String name) {
        int end = 0;
        while (end < name.length() && Character.isJavaIdentifierPart(name.charAt(end))) {
            end++;
        }
        return name.substring(0, end);
    }
}
