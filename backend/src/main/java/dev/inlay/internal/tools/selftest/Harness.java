package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.settings.ConventionSettings;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the function that runs one trial. It relies on as little of the target as it can: every value lives in a cell
 * of the row, is loaded just before the step that reads it, and is stored just after the one that writes it.
 */
final class Harness {
    /** Where a callee may overwrite fewer of a bank's registers, some preserved ones are saved and used too. */
    private static final int FEWEST_USABLE = 8;

    private record Cell(ValueType type, int offset) {}

    private final Catalog catalog;
    private final TableMachine machine;
    private final Listing listing;
    private final Experiment experiment;
    private final Random random;
    private final boolean sharing;
    private Trial.@Nullable Step watched;
    private final Map<Integer, Cell> cells = new HashMap<>();
    /** For each step, the register of each operand that cannot be just any, or {@link Table#NONE}. */
    private final Map<Trial.Step, int[]> pinned = new HashMap<>();

    private final ConventionSettings convention;
    /** The registers that the function may change. */
    private final Set<Integer> usable = new TreeSet<>();
    /** The register that points to the row. */
    private int base;

    /**
     * @param sharing whether results share registers with inputs wherever the record allows it
     * @param watched the step, if any, that is checked to change no register which its record does not name
     */
    Harness(
            Catalog catalog,
            Listing listing,
            Experiment experiment,
            Random random,
            boolean sharing,
            Trial.@Nullable Step watched) {
        this.sharing = sharing;
        this.watched = watched;
        this.catalog = catalog;
        this.machine = catalog.machine;
        this.listing = listing;
        this.experiment = experiment;
        this.random = random;
        this.convention = Objects.requireNonNull(machine.convention("c"));
    }

    /** @param witnesses trials that set the flags, which this one must then leave alone */
    void write(Trial trial, List<Trial> witnesses) {
        List<Trial.Step> steps = Stream.concat(Stream.of(trial), witnesses.stream())
                .flatMap(each -> each.steps().stream())
                .toList();
        Map<Integer, Cell> saved = enter(steps);
        for (Trial witness : witnesses) {
            watchFlags(witness, trial);
        }
        List<String> text = perform(trial, trial.steps(), Experiment.RESULT);
        experiment.label += text.isEmpty() ? "" : " '" + String.join("; ", text) + "'";
        if (trial.result() != Register.NONE) {
            int register = pick(bankOf(trial.term().type), Set.of());
            load(register, cellOf(trial.result()));
            store(register, new Cell(trial.term().type, Experiment.RESULT));
        }
        Cell own = saved.remove(base);
        saved.forEach(this::load);
        if (own != null) {
            load(base, own);
        }
        listing.add(catalog.returning.orElseThrow());
    }

    /** Saves the caller's registers among those that may change, and gives their cells. */
    private Map<Integer, Cell> enter(List<Trial.Step> steps) {
        Set<Integer> preserved = new HashSet<>(List.of(machine.framePointer(), machine.returnAddress()));
        Arrays.stream(convention.preserved()).forEach(preserved::add);
        Set<Integer> named =
                steps.stream().flatMap(step -> named(step).stream()).collect(Collectors.toSet());
        for (Bank bank : machine.banks()) {
            Arrays.stream(bank.allocationOrder())
                    .filter(each -> watched != null || named.contains(each) || !preserved.contains(each))
                    .forEach(usable::add);
            int[] borrowed = Arrays.stream(bank.allocationOrder())
                    .filter(each -> !usable.contains(each))
                    .limit(Math.max(
                            0,
                            FEWEST_USABLE
                                    - usable.stream()
                                            .filter(each -> Register.bank(each) == bank.index())
                                            .count()))
                    .toArray();
            Arrays.stream(borrowed).forEach(usable::add);
        }
        Bank pointers = bankOf(machine.pointer());
        int argument = Arrays.stream(convention.arguments())
                .filter(register -> Register.bank(register) == pointers.index())
                .findFirst()
                .orElseThrow();
        listing.startFunction(experiment.function);
        base = argument;
        Map<Integer, Cell> saved = new TreeMap<>();
        usable.stream().filter(preserved::contains).forEach(register -> saved.put(register, keep(register)));
        if (named.contains(argument)) {
            base = pick(pointers, named);
            listing.copy(machine.pointer(), base, argument);
        }
        usable.remove(base);
        return saved;
    }

    /** The registers that a step fixes or overwrites. */
    private Set<Integer> named(Trial.Step step) {
        MachineOpcode opcode = step.opcode();
        Set<Integer> named = new HashSet<>();
        IntStream.range(0, Register.FIRST_VIRTUAL)
                .filter(opcode.clobbers()::contains)
                .forEach(named::add);
        Arrays.stream(pinned(step)).filter(register -> register != Table.NONE).forEach(named::add);
        return named;
    }

    private int[] pinned(Trial.Step step) {
        return pinned.computeIfAbsent(step, unused -> pin(step.opcode()));
    }

    /** Gives each fixed operand its register, and each that is in a class, a pair or a list one that will do. */
    private int[] pin(MachineOpcode opcode) {
        OpcodeRow.Operand[] declared = catalog.row(opcode).operands();
        IntPredicate narrowed = operand -> declared[operand].within().length > 0
                || declared[operand].follows() != Table.NONE
                || Arrays.stream(declared).anyMatch(other -> other.follows() == operand);
        List<int[]> options = (opcode.hasClasses()
                        ? new OperandSamples(machine, opcode).all()
                        : List.of(new long[declared.length]))
                .stream()
                        .map(sample -> IntStream.range(0, declared.length)
                                .map(operand ->
                                        narrowed.test(operand) ? (int) sample[operand] : declared[operand].fixed())
                                .toArray())
                        .filter(option -> IntStream.range(0, option.length)
                                .filter(narrowed)
                                .map(operand -> option[operand])
                                .allMatch(register -> machine.allocatable().contains(register)
                                        && !opcode.clobbers().contains(register)
                                        && Arrays.stream(option)
                                                        .filter(each -> each == register)
                                                        .count()
                                                == 1))
                        .toList();
        if (options.isEmpty()) {
            throw new CompileError(
                    CompileError.NO_POSITION, "no registers suit the classes, pairs and lists of " + opcode.name());
        }
        return options.get(options.size() == 1 ? 0 : random.nextInt(options.size()));
    }

    /** Branches on a condition before the trial's steps and after them. */
    private void watchFlags(Trial witness, Trial trial) {
        List<Trial.Step> branch = witness.steps()
                .subList(witness.steps().size() - 1, witness.steps().size());
        int before = experiment.cell(machine.pointer());
        int after = experiment.cell(machine.pointer());
        perform(witness, witness.steps(), before);
        perform(trial, trial.steps(), Experiment.RESULT);
        perform(witness, branch, after);
        experiment.watch(before, after, machine.pointer(), "changes the flags; say clobbers = \"flags\"");
    }

    /** Gives the steps' text. A branch among them that is not taken marks a cell. */
    private List<String> perform(Trial trial, List<Trial.Step> steps, int mark) {
        trial.inputs()
                .forEach(
                        (register, content) -> cells.put(register, new Cell(content.type, experiment.cellOf(content))));
        List<String> text = new ArrayList<>();
        for (Trial.Step step : steps) {
            text.add(perform(step));
            if (step.opcode().flow() != MachineOpcode.Flow.NEXT) {
                store(base, new Cell(machine.pointer(), mark));
                listing.placeLabel();
            }
        }
        return text;
    }

    private String perform(Trial.Step step) {
        long[] operands = place(step);
        Set<Integer> bystanders = new TreeSet<>(step.equals(watched) ? usable : Set.of());
        watched = bystanders.isEmpty() ? watched : null;
        bystanders.removeIf(step.opcode().clobbers()::contains);
        Arrays.stream(step.where(step::writes)).forEach(operand -> bystanders.remove((int) operands[operand]));
        // The row's memory holds noise, unlike anything that an instruction would leave behind.
        bystanders.forEach(register -> load(register, new Cell(widest(register), 0)));
        for (int operand : step.where(index -> step.reads(index) && Register.isVirtual(step.register(index)))) {
            load((int) operands[operand], cellOf(step.register(operand)));
        }
        Map<Integer, Cell> before = new TreeMap<>();
        bystanders.forEach(register -> before.put(register, keep(register)));
        String text = listing.add(step.opcode(), operands);
        before.forEach((register, cell) -> {
            String name = machine.banks().get(Register.bank(register)).text(register, cell.type);
            experiment.watch(
                    cell.offset, keep(register).offset, cell.type, "changes " + name + "; name it in clobbers");
        });
        for (int operand : step.where(step::writes)) {
            cells.put(step.register(operand), keep((int) operands[operand]));
        }
        return text;
    }

    /** The step's operands, with a physical register for each virtual one. */
    private long[] place(Trial.Step step) {
        long[] operands = step.operands().stream().mapToLong(Long::longValue).toArray();
        OpcodeRow.Operand[] declared = catalog.row(step.opcode()).operands();
        Set<Integer> taken = named(step);
        List<Integer> shareable = new ArrayList<>();
        for (int operand : step.where(index -> step.reads(index) && Register.isVirtual(step.register(index)))) {
            int fixed = pinned(step)[operand];
            operands[operand] = fixed != Table.NONE ? fixed : pick(bankOf(declared[operand].type()), taken);
            boolean overwritten = Arrays.stream(declared).anyMatch(other -> other.tied() == operand);
            if (taken.add((int) operands[operand]) && !overwritten && sharing) {
                shareable.add((int) operands[operand]);
            }
        }
        Collections.shuffle(shareable, random);
        for (int operand : step.where(step::writes)) {
            OpcodeRow.Operand result = declared[operand];
            Bank bank = bankOf(result.type());
            int register = shareable.stream()
                    .filter(input -> result.role() == OpcodeRow.Role.DEF && Register.bank(input) == bank.index())
                    .findFirst()
                    .orElseGet(() -> pick(bank, taken));
            shareable.remove(Integer.valueOf(register));
            taken.add(register);
            operands[operand] = pinned(step)[operand] != Table.NONE
                    ? pinned(step)[operand]
                    : result.tied() != Table.NONE ? operands[result.tied()] : register;
        }
        return operands;
    }

    private int pick(Bank bank, Set<Integer> taken) {
        List<Integer> free = usable.stream()
                .filter(register -> Register.bank(register) == bank.index() && !taken.contains(register))
                .toList();
        return free.get(random.nextInt(free.size()));
    }

    /** Stores a whole register in a new cell. */
    private Cell keep(int register) {
        Cell cell = new Cell(widest(register), experiment.cell(widest(register)));
        store(register, cell);
        return cell;
    }

    private Cell cellOf(int virtual) {
        return Objects.requireNonNull(cells.get(virtual));
    }

    private Bank bankOf(ValueType type) {
        return Objects.requireNonNull(machine.bank(type));
    }

    private ValueType widest(int register) {
        return machine.banks().get(Register.bank(register)).whole(catalog.features);
    }

    private void load(int register, Cell cell) {
        listing.load(cell.type, register, base, cell.offset);
    }

    private void store(int register, Cell cell) {
        listing.store(cell.type, register, base, cell.offset);
    }
}
