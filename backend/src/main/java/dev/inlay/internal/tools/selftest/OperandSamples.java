package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.Evaluator;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Operands for one opcode that the selector could give it: every register, and the constants at its limits. */
final class OperandSamples {
    private static final int ROUNDS = 64;
    private static final int ATTEMPTS = 200;
    private static final int MOST_CONDITIONS = 32;

    private final TableMachine machine;
    private final MachineOpcode opcode;
    private final OpcodeRow row;
    private final List<Meaning> meanings;
    private final Random random;

    OperandSamples(TableMachine machine, MachineOpcode opcode) {
        this.machine = machine;
        this.opcode = opcode;
        this.row = machine.tables().opcode(opcode.number());
        this.meanings = machine.tables().meanings(opcode.number());
        this.random = new Random(opcode.name().hashCode());
    }

    /** Distinct lists of operands. A label is its distance, and a symbol its offset. */
    List<long[]> all() {
        long[][] choices = IntStream.range(0, opcode.operandCount())
                .mapToObj(this::choices)
                .toArray(long[][]::new);
        List<long[]> samples = new ArrayList<>();
        boolean possible = Arrays.stream(choices).allMatch(each -> each.length > 0);
        for (int round = 0; round < ROUNDS && possible; round++) {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                long[] sample = draw(choices, attempt == 0 ? round : ROUNDS);
                if (isValid(sample)) {
                    if (samples.stream().noneMatch(earlier -> Arrays.equals(earlier, sample))) {
                        samples.add(sample);
                    }
                    break;
                }
            }
        }
        return samples.isEmpty() && possible ? searchConstants(draw(choices, ROUNDS)) : samples;
    }

    /** For constants that depend on each other so closely that drawing them apart finds none. */
    private List<long[]> searchConstants(long[] others) {
        int[] constants = IntStream.range(0, others.length)
                .filter(operand -> row.operands()[operand].role() == OpcodeRow.Role.IMMEDIATE)
                .toArray();
        UnaryOperator<long[]> complete = values -> {
            long[] sample = others.clone();
            IntStream.range(0, constants.length).forEach(index -> sample[constants[index]] = values[index]);
            return sample;
        };
        Predicate<long[]> fits =
                sample -> Arrays.stream(constants).allMatch(each -> opcode.fits(each, sample[each])) && isValid(sample);
        List<ValueType> types = Arrays.stream(constants)
                .mapToObj(operand -> fitsType(operand, Long.MAX_VALUE) ? ValueType.I64 : ValueType.I32)
                .toList();
        return ConstantSearch.find(types, values -> fits.test(complete.apply(values))).stream()
                .limit(ROUNDS)
                .map(complete)
                .toList();
    }

    /** The first rounds take the least and the greatest of each constant. */
    private long[] draw(long[][] choices, int round) {
        long[] sample = new long[choices.length];
        for (int operand = 0; operand < sample.length; operand++) {
            int count = choices[operand].length;
            boolean extreme = round < 2 && opcode.kind(operand) != MachineCode.Kind.REGISTER;
            sample[operand] = choices[operand][extreme ? round * (count - 1) : random.nextInt(count)];
        }
        for (int operand = 0; operand < sample.length; operand++) {
            long next = opcode.follows(operand) < 0 ? -1 : sample[opcode.follows(operand)] + 1;
            if (next >= 0 && Arrays.stream(choices[operand]).anyMatch(choice -> choice == next)) {
                sample[operand] = next;
            }
        }
        for (int operand = 0; operand < sample.length; operand++) {
            if (hasPlace(operand, Constraint.TIED)) {
                sample[operand] = sample[Constraint.argument(opcode.constraint(operand))];
            }
        }
        return sample;
    }

    private long[] choices(int operand) {
        return switch (row.operands()[operand].role()) {
            case USE, DEF, EARLY_DEF -> registers(operand);
            case CONDITION -> LongStream.range(0, conditionCount(operand)).toArray();
            case SYMBOL -> takesOffset() ? new long[] {0, 16} : new long[1];
            case LABEL ->
                Arrays.stream(Samples.CONSTANTS)
                        .filter(distance -> needsThisRange(operand, distance))
                        .toArray();
            case IMMEDIATE ->
                Arrays.stream(Samples.CONSTANTS)
                        .filter(value -> fitsType(operand, value) && opcode.fits(operand, value))
                        .toArray();
        };
    }

    /** Callees, table entries and thread-locals have none. */
    private boolean takesOffset() {
        return (row.traits() & OpcodeRow.SYMBOL_WITHOUT_OFFSET) == 0
                && opcode.flow() == MachineOpcode.Flow.NEXT
                && meanings.stream().anyMatch(each -> namesSymbol(each.tree()));
    }

    private static boolean namesSymbol(Meaning.Tree tree) {
        return tree.op() == Op.SYMBOL || Arrays.stream(tree.operands()).anyMatch(OperandSamples::namesSymbol);
    }

    private long[] registers(int operand) {
        if (hasPlace(operand, Constraint.FIXED)) {
            return new long[] {Constraint.argument(opcode.constraint(operand))};
        }
        IntStream free = Arrays.stream(Objects.requireNonNull(machine.bank(row.operands()[operand].type()))
                .allocationOrder());
        IntStream stack = opcode.offsetOf(operand) < 0 ? IntStream.empty() : IntStream.of(machine.stackPointer());
        return IntStream.concat(free, stack)
                .filter(register -> (opcode.within(operand) >>> Register.number(register) & 1) != 0)
                .asLongStream()
                .toArray();
    }

    private int conditionCount(int operand) {
        return Math.min(
                MOST_CONDITIONS, Math.max(1, row.operands()[operand].fits().arguments().length - 1));
    }

    private boolean fitsType(int operand, long value) {
        return row.operands()[operand].type().laneBits() != Integer.SIZE || value == (int) value;
    }

    /** The assembler takes the shortest branch that reaches, so a longer one is only comparable beyond that. */
    private boolean needsThisRange(int operand, long distance) {
        long margin = 16;
        boolean shorterReaches = IntStream.range(0, machine.opcodeCount())
                .mapToObj(machine::opcode)
                .anyMatch(other ->
                        other.longer() == opcode && other.fits(operand, distance - Long.signum(distance) * margin));
        return distance % 4 == 0
                && distance > -EncodingCheck.LEAD
                && distance < 1 << 30
                && opcode.fits(operand, distance)
                && !shorterReaches;
    }

    private boolean isValid(long[] sample) {
        if (!opcode.admits(sample)) {
            return false;
        }
        for (int result = 0; result < sample.length; result++) {
            for (int other = 0; other < sample.length; other++) {
                if (other != result && sample[other] == sample[result] && mustDiffer(result, other)) {
                    return false;
                }
            }
        }
        Evaluator evaluator = new Evaluator(machine.tables().target()) {
            @Override
            protected long variable(Value value) {
                return value.kind() == Value.Kind.OPERAND ? sample[(int) value.number()] : 1;
            }
        };
        return meanings.isEmpty()
                || meanings.stream()
                        .anyMatch(each -> evaluator.allHold(each.guards()) && isDefined(each.tree(), sample));
    }

    private boolean mustDiffer(int result, int other) {
        if (opcode.kind(result) != MachineCode.Kind.REGISTER || opcode.kind(other) != MachineCode.Kind.REGISTER) {
            return false;
        }
        int constraint = opcode.constraint(result);
        boolean tied = hasPlace(result, Constraint.TIED) && Constraint.argument(constraint) == other;
        return Constraint.isDef(constraint)
                && (Constraint.isDef(opcode.constraint(other)) || (Constraint.isEarly(constraint) && !tied));
    }

    /** Some operations bound a constant themselves, so that their records need not. */
    private static boolean isDefined(Meaning.Tree tree, long[] sample) {
        Meaning.Tree[] operands = tree.operands();
        Op op = tree.op();
        if (op == Op.INSERT || op == Op.EXTRACT || op == Op.SLIDE || op == Op.PICK) {
            Meaning.Tree last = operands[operands.length - 1];
            long value = last.op() == null ? sample[(int) last.number()] : last.number();
            long limit = op == Op.PICK ? 256 : operands[0].type().lanes();
            if (value < (op == Op.SLIDE ? 1 : 0) || value >= limit) {
                return false;
            }
        }
        return Arrays.stream(operands).allMatch(operand -> isDefined(operand, sample));
    }

    private boolean hasPlace(int operand, int place) {
        return opcode.kind(operand) == MachineCode.Kind.REGISTER
                && Constraint.place(opcode.constraint(operand)) == place;
    }
}
