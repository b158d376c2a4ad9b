package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A function to run on rows of inputs, and the term that it must compute. It gets the address of a row, which holds
 * the memory that the term may access, then a cell for the result, then cells for inputs and anything else.
 */
final class Experiment {
    /** Where each row is when the function runs. Since it is fixed, addresses can be worked out beforehand. */
    static final long ADDRESS = 0x3000_0000;

    static final int MEMORY_BYTES = 64;
    /** The result's cell, which starts as zero. A branch that is not taken writes something else there. */
    static final int RESULT = MEMORY_BYTES;

    private static final int ROW_ALIGNMENT = 16;
    private static final int ATTEMPTS_PER_ROW = 12;

    /** Two cells that must end up equal, and what it means if they do not. */
    private record Watch(int before, int after, int bytes, String complaint) {}

    /** The function's symbol. */
    final String function;
    /** The record or operation that a failure counts against. */
    final String subject;

    final Term term;
    /** What opens a message: where the code comes from, and the code. */
    String label;

    private final boolean bigEndian;
    private final Map<Term, Integer> inputs = new LinkedHashMap<>();
    private final List<Watch> watches = new ArrayList<>();
    private final List<Interpreter> rows = new ArrayList<>();
    private int size = RESULT + ValueType.V4I64.bytes();

    Experiment(int number, String subject, Term term, boolean bigEndian) {
        this.function = "experiment" + number;
        this.subject = subject;
        this.label = subject;
        this.term = term;
        this.bigEndian = bigEndian;
    }

    /** Reserves a cell, and gives its offset. */
    int cell(ValueType type) {
        int offset = (size + type.bytes() - 1) & -type.bytes();
        size = offset + type.bytes();
        return offset;
    }

    /** The cell that holds a term's value when the function starts. */
    int cellOf(Term input) {
        return inputs.computeIfAbsent(input, unused -> cell(input.type));
    }

    void watch(int before, int after, ValueType type, String complaint) {
        watches.add(new Watch(before, after, type.bytes(), complaint));
    }

    int rowBytes() {
        return (size + ROW_ALIGNMENT - 1) & -ROW_ALIGNMENT;
    }

    int rowCount() {
        return rows.size();
    }

    /** Draws inputs for which the term is defined and stays within the row; false if it finds none. */
    boolean drawRows(int count, Random random) {
        Samples samples = new Samples(term, random);
        List<Term> accesses = term.parts().stream()
                .filter(part -> part.op.shape().accessesMemory())
                .toList();
        for (int attempt = 0; attempt < ATTEMPTS_PER_ROW * count && rows.size() < count; attempt++) {
            Interpreter row = new Interpreter(samples, bigEndian);
            accesses.forEach(access -> aim(row, access.operand(0)));
            row.valueOf(term);
            if (row.isDefined() && accesses.stream().allMatch(access -> isWithinRow(row, access))) {
                rows.add(row);
            }
        }
        return !rows.isEmpty();
    }

    /** Changes one register of an address so that it points into the row, if the address is linear in one. */
    private static void aim(Interpreter row, Term address) {
        List<Term> parts = address.parts();
        if (parts.stream().anyMatch(part -> part.op.isLoad())) {
            return;
        }
        for (Term variable : parts) {
            long distance = Interpreter.SYMBOL_ADDRESS - row.valueOf(address)[0];
            if (distance != 0 && variable.isVariable() && variable.type.isInteger()) {
                row.assign(variable, 1);
                long atOne = row.valueOf(address)[0];
                row.assign(variable, 0);
                long atZero = row.valueOf(address)[0];
                row.assign(variable, atOne == atZero ? 0 : (Interpreter.SYMBOL_ADDRESS - atZero) / (atOne - atZero));
            }
        }
    }

    private static boolean isWithinRow(Interpreter row, Term access) {
        long offset = row.valueOf(access.operand(0))[0] - ADDRESS;
        return offset >= 0 && offset < MEMORY_BYTES && offset % access.accessBytes() == 0;
    }

    void writeRows(ByteArrayOutputStream out) {
        for (Interpreter row : rows) {
            byte[] bytes = new byte[rowBytes()];
            for (int offset = 0; offset < MEMORY_BYTES; offset++) {
                bytes[offset] = row.byteBefore(ADDRESS + offset);
            }
            inputs.forEach((input, offset) -> {
                byte[] value = LaneValues.toBytes(input.type, row.valueOf(input), bigEndian);
                System.arraycopy(value, 0, bytes, offset, value.length);
            });
            out.writeBytes(bytes);
        }
    }

    /** Reads the rows as the function left them, and describes the first that is wrong. */
    Optional<String> judge(byte[] output, int start) {
        for (int index = 0; index < rows.size(); index++) {
            int from = start + index * rowBytes();
            Interpreter row = rows.get(index);
            byte[] bytes = Arrays.copyOfRange(output, from, from + rowBytes());
            Optional<String> fault =
                    wrongResult(row, bytes).or(() -> wrongMemory(row, bytes)).or(() -> wrongWatch(bytes));
            if (fault.isPresent()) {
                return Optional.of(label + ": " + row.describe(term) + " " + fault.get());
            }
        }
        return Optional.empty();
    }

    private Optional<String> wrongResult(Interpreter row, byte[] bytes) {
        long[] expected = row.valueOf(term);
        if (expected.length == 0) {
            return Optional.empty();
        }
        if (term.type == ValueType.VOID) {
            boolean taken = LaneValues.fromBytes(ValueType.I64, bytes, RESULT, bigEndian)[0] == 0;
            return taken == (expected[0] != 0)
                    ? Optional.empty()
                    : Optional.of(taken ? "is taken, but should not be" : "should be taken, but is not");
        }
        long[] actual = LaneValues.fromBytes(term.type, bytes, RESULT, bigEndian);
        return row.allows(term, actual)
                ? Optional.empty()
                : Optional.of("should give " + LaneValues.text(term.type, expected) + ", but gives "
                        + LaneValues.text(term.type, actual));
    }

    private Optional<String> wrongMemory(Interpreter row, byte[] bytes) {
        return IntStream.range(0, MEMORY_BYTES)
                .filter(offset -> bytes[offset] != row.byteAfter(ADDRESS + offset))
                .mapToObj(offset -> "should leave %#04x at %#x, but leaves %#04x"
                        .formatted(row.byteAfter(ADDRESS + offset), ADDRESS + offset, bytes[offset]))
                .findFirst();
    }

    private Optional<String> wrongWatch(byte[] bytes) {
        return watches.stream()
                .filter(each -> !Arrays.equals(
                        bytes, each.before, each.before + each.bytes, bytes, each.after, each.after + each.bytes))
                .map(Watch::complaint)
                .findFirst();
    }
}
