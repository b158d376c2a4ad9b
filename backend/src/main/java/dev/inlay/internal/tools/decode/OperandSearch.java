package dev.inlay.internal.tools.decode;

import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.OpcodeRow.Role;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Evaluator;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds operands that give a path's fields their bits. Most operands are read straight from their fields. One that the
 * encoding holds only through an expression, or only implies, is searched for among the values that such operands take:
 * whatever an offset leads to, then the {@link ConstantGuesses}. Each condition is tested as soon as its operands are set.
 */
final class OperandSearch extends Evaluator {
    private static final int BUDGET = 20 * ConstantGuesses.ALL.length;

    /** What must hold: a field has certain bits, or without one, a condition is true. */
    private record Test(Value value, EncodingPath.@Nullable Reading reading, long operands) {}

    private record Line(long atZero, long slope) {}

    /** The bits of one value that some fields hold. */
    private record Slices(long bits, long mask) {
        static Slices of(EncodingPath.Reading reading) {
            Layout.Field field = reading.field();
            return new Slices(reading.bits() << field.low(), -1L >>> -field.width() << field.low());
        }

        Slices join(Slices other) {
            return new Slices(bits | other.bits, mask | other.mask);
        }

        long signed() {
            int spare = Long.numberOfLeadingZeros(mask);
            return bits << spare >> spare;
        }
    }

    private final TableMachine machine;
    private final EncodingPath path;
    private final OpcodeRow.Operand[] declared;
    private final List<Test> tests = new ArrayList<>();
    /** The operands as encodings see them: a register is its number. */
    private final long[] encoded;
    /** The operands as machine code has them. */
    private final long[] chosen;

    /** The operands that a guard or a computed field mentions. */
    private final long hiddenOperands;

    private final Predicate<long[]> accepted;
    private boolean probing;
    private long probe;
    private int budget = BUDGET;

    /** Constants that no field holds. At first each is tried only as the complement of another, as masks often are. */
    private long withheld;

    private OperandSearch(TableMachine machine, EncodingPath path, Value[] guards, Predicate<long[]> accepted) {
        super(machine.tables().target());
        this.machine = machine;
        this.path = path;
        this.accepted = accepted;
        declared = path.row().operands();
        encoded = new long[declared.length];
        chosen = new long[declared.length];
        path.readings()
                .forEach(each -> tests.add(new Test(
                        each.field().value(), each, operandsOf(each.field().value()))));
        path.conditions().forEach(each -> tests.add(new Test(each, null, operandsOf(each))));
        Arrays.stream(guards).forEach(each -> tests.add(new Test(each, null, operandsOf(each))));
        hiddenOperands = Stream.concat(
                        Arrays.stream(guards),
                        path.readings().stream()
                                .map(EncodingPath.Reading::field)
                                .filter(field -> field.operand() == Table.NONE)
                                .map(Layout.Field::value))
                .mapToLong(OperandSearch::operandsOf)
                .reduce(0, (some, more) -> some | more);
    }

    /** Offers operands that suit the path and the guards until some are accepted. A label is its distance. */
    static void run(TableMachine machine, EncodingPath path, Value[] guards, Predicate<long[]> accepted) {
        OperandSearch search = new OperandSearch(machine, path, guards, accepted);
        long symbols = search.select(operand -> operand.role() == Role.SYMBOL);
        search.withheld = search.impliedConstants();
        if (!search.search(symbols) && search.withheld != 0) {
            search.withheld = 0;
            search.budget = BUDGET;
            search.search(symbols);
        }
    }

    private long impliedConstants() {
        long implied = hiddenOperands & select(operand -> operand.role() == Role.IMMEDIATE);
        for (Test test : tests) {
            implied &= test.reading == null ? -1 : ~test.operands;
        }
        return implied;
    }

    private boolean search(long known) {
        int next = nextOperand(known);
        if (next == Table.NONE) {
            return machine.opcode(path.entry().opcode()).admits(chosen) && accepted.test(chosen);
        }
        long group = tiedWith(next);
        for (long candidate : candidates(next, group, known)) {
            if (--budget < 0) {
                return false;
            }
            if (assign(group, candidate) && passes(known | group, group) && search(known | group)) {
                return true;
            }
        }
        return false;
    }

    /** One with a field of its own if there is one, and else one that completes a test. */
    private int nextOperand(long known) {
        int best = Table.NONE;
        int bestRank = -1;
        for (int operand = 0; operand < declared.length; operand++) {
            long group = tiedWith(operand);
            int rank = 0;
            for (int index = 0; (known & group) == 0 && index < tests.size(); index++) {
                Test test = tests.get(index);
                boolean completes = (test.operands & group) != 0 && (test.operands & ~(known | group)) == 0;
                rank = Math.max(
                        rank, !completes ? 0 : isFieldOf(test.reading, group) ? 3 : test.reading != null ? 2 : 1);
            }
            if ((known & group) == 0 && rank > bestRank) {
                best = operand;
                bestRank = rank;
            }
        }
        return best;
    }

    private long[] candidates(int operand, long group, long known) {
        Slices own = new Slices(0, 0);
        for (EncodingPath.Reading reading : path.readings()) {
            if (isFieldOf(reading, group)) {
                own = own.join(Slices.of(reading));
            }
        }
        long field = own.bits;
        long mask = own.mask;
        OpcodeRow.Operand wanted = declared[operand];
        if (wanted.role() == Role.CONDITION) {
            return LongStream.range(0, wanted.fits().arguments().length - 1).toArray();
        } else if (isRegister(wanted)) {
            return registers(operand, group, known, field, mask);
        }
        if ((withheld & group) != 0) {
            return IntStream.range(0, declared.length)
                    .filter(other -> (known >> other & 1) != 0 && declared[other].role() == Role.IMMEDIATE)
                    .mapToLong(other -> ~chosen[other])
                    .toArray();
        }
        long plain = mask == 0 ? 0 : safely(wanted.decode(), field);
        long signed = mask == 0 ? 0 : safely(wanted.decode(), own.signed());
        boolean hidden = (hiddenOperands & group) != 0;
        LongStream solved = hidden
                ? LongStream.concat(
                        LongStream.of(offsetFrom(plain, operand, known | group)), inverses(operand, known | group))
                : LongStream.empty();
        LongStream likely =
                LongStream.concat(LongStream.of(plain, signed), solved).distinct();
        if (wanted.role() == Role.LABEL || (mask != 0 && wanted.decode().kind() != Value.Kind.LITERAL)) {
            return likely.toArray();
        }
        return LongStream.concat(likely, LongStream.of(hidden || mask != 0 ? ConstantGuesses.ALL : ConstantGuesses.FEW))
                .toArray();
    }

    /** Where a number names both the zero register and another, an input is the zero register unless it cannot be. */
    private long[] registers(int operand, long group, long known, long field, long mask) {
        for (int index = 0; index < declared.length; index++) {
            if ((group >> index & 1) != 0 && declared[index].fixed() != Table.NONE) {
                // An epilogue may move a tail call's callee to the scratch register.
                boolean moves = mask != 0
                        && machine.scratch() != Register.NONE
                        && machine.opcode(path.entry().opcode()).flow() == MachineOpcode.Flow.TAIL_CALL;
                return moves
                        ? new long[] {declared[index].fixed(), machine.scratch()}
                        : new long[] {declared[index].fixed()};
            }
            int before = declared[index].follows();
            if ((group >> index & 1) != 0 && before != Table.NONE && (known >> before & 1) != 0) {
                int register = (int) chosen[before];
                return Register.number(register) + 1
                                < machine.banks().get(Register.bank(register)).size()
                        ? new long[] {register + 1}
                        : new long[0];
            }
        }
        Bank bank = machine.bank(declared[operand].type());
        bank = bank != null ? bank : machine.banks().get(0);
        int zero = bank.zero();
        boolean avoidsZero =
                (path.entry().notZero() & group) != 0 || (group & select(each -> each.role() != Role.USE)) != 0;
        Map<Integer, Integer> byNumber = new LinkedHashMap<>();
        for (int place = 0; place < bank.size(); place++) {
            int register = Register.physical(bank.index(), place);
            int number = bank.encoding(register);
            if ((number & mask) == field) {
                byNumber.merge(number, register, (old, next) -> (avoidsZero ? old == zero : next == zero) ? next : old);
            }
        }
        return byNumber.values().stream().mapToLong(Integer::longValue).toArray();
    }

    /** Corrects a value by as much as each field is off, which solves such fields as {@code (to - 4)[27:2]}. */
    private long offsetFrom(long start, int operand, long known) {
        encoded[operand] = start;
        for (Test test : tests) {
            EncodingPath.Reading reading = test.reading;
            if (reading != null && (test.operands >> operand & 1) != 0 && (test.operands & ~known) == 0) {
                int spare = Long.SIZE - reading.field().width();
                long error =
                        reading.bits() - (safely(test.value) >> reading.field().low());
                encoded[operand] += error << spare >> spare << reading.field().low();
            }
        }
        return encoded[operand];
    }

    /** Joins the fields that hold slices of {@code x + k} or of {@code k - x}, and solves for x, with and without a sign. */
    private LongStream inverses(int operand, long known) {
        Map<Line, Slices> lines = new LinkedHashMap<>();
        for (Test test : tests) {
            if (test.reading != null && (test.operands >> operand & 1) != 0 && (test.operands & ~known) == 0) {
                encoded[operand] = 0;
                long atZero = safely(test.value);
                encoded[operand] = 1;
                long slope = safely(test.value) - atZero;
                if (Math.abs(slope) == 1) {
                    lines.merge(new Line(atZero, slope), Slices.of(test.reading), Slices::join);
                }
            }
        }
        return lines.entrySet().stream()
                .flatMapToLong(each -> LongStream.of(
                                each.getValue().bits, each.getValue().signed())
                        .map(value -> (value - each.getKey().atZero) * each.getKey().slope));
    }

    private boolean assign(long group, long candidate) {
        for (long rest = group; rest != 0; rest &= rest - 1) {
            int operand = Long.numberOfTrailingZeros(rest);
            OpcodeRow.Operand wanted = declared[operand];
            chosen[operand] = candidate;
            encoded[operand] = isRegister(wanted)
                    ? machine.banks().get(Register.bank((int) candidate)).encoding((int) candidate)
                    : candidate;
            if ((wanted.role() == Role.IMMEDIATE || wanted.role() == Role.LABEL)
                    && safely(wanted.fits(), candidate) == 0) {
                return false;
            }
        }
        return true;
    }

    private boolean passes(long known, long latest) {
        for (Test test : tests) {
            if ((test.operands & latest) != 0 && (test.operands & ~known) == 0) {
                long value = safely(test.value);
                EncodingPath.Reading reading = test.reading;
                if (reading == null
                        ? value == 0
                        : (value >> reading.field().low()
                                        & -1L >>> -reading.field().width())
                                != reading.bits()) {
                    return false;
                }
            }
        }
        return true;
    }

    private long safely(Value value, long onlyOperand) {
        probing = true;
        probe = onlyOperand;
        long result = safely(value);
        probing = false;
        return result;
    }

    /** A target's methods are written for the operands that the compiler makes, and may throw for others. */
    private long safely(Value value) {
        try {
            return evaluate(value);
        } catch (ArithmeticException | IndexOutOfBoundsException | IllegalArgumentException unsuitable) {
            return 0;
        }
    }

    @Override
    protected long variable(Value value) {
        return value.kind() != Value.Kind.OPERAND ? 1 : probing ? probe : encoded[(int) value.number()];
    }

    private long tiedWith(int operand) {
        int input = declared[operand].tied() == Table.NONE ? operand : declared[operand].tied();
        return 1L << input | select(each -> each.tied() == input);
    }

    private long select(Predicate<OpcodeRow.Operand> wanted) {
        long operands = 0;
        for (int index = 0; index < declared.length; index++) {
            operands |= wanted.test(declared[index]) ? 1L << index : 0;
        }
        return operands;
    }

    private static boolean isRegister(OpcodeRow.Operand operand) {
        return operand.role() == Role.USE || operand.role() == Role.DEF || operand.role() == Role.EARLY_DEF;
    }

    private static boolean isFieldOf(EncodingPath.@Nullable Reading reading, long group) {
        return reading != null
                && reading.field().operand() != Table.NONE
                && (group >> reading.field().operand() & 1) != 0;
    }

    private static long operandsOf(Value value) {
        long operands = value.kind() == Value.Kind.OPERAND ? 1L << value.number() : 0;
        for (Value argument : value.arguments()) {
            operands |= operandsOf(argument);
        }
        return operands;
    }
}
