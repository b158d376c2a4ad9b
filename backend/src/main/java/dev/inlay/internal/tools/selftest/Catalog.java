package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Origin;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.MachineCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A target's patterns, as the checks see them. */
final class Catalog {
    final TableMachine machine;
    final long features;
    /** The enabled patterns that compute a value, have an effect or set the flags. */
    final List<Entry> roots = new ArrayList<>();
    /** The shortest branch that reads the flags, if there is one. */
    final Optional<MachineOpcode> flagsBranch;

    final Optional<MachineOpcode> returning;

    private final Map<MachineOpcode, OpcodeRow> rows = new HashMap<>();
    private final Map<MachineOpcode, List<Meaning>> meanings = new HashMap<>();
    private final List<List<Entry>> optionsByGoal = new ArrayList<>();

    /** One pattern. */
    final class Entry {
        final Match match;
        final Origin origin;
        final Meaning.Tree shape;
        final boolean setsFlags;
        /** The type of each constant that a component takes, by its slot. */
        final Map<Integer, ValueType> constants = new LinkedHashMap<>();
        /** The type of each leaf and constant as the shape has it, by its slot. */
        final Map<Integer, ValueType> types = new HashMap<>();
        /** The constants that pass the guards, by the conditions of the flags leaves. */
        final Map<List<Long>, List<long[]>> choices = new HashMap<>();

        private Entry(int number, boolean setsFlags) {
            this.match = machine.tables().match(number);
            this.origin = machine.tables().origin(number);
            this.shape = machine.tables().shape(number);
            this.setsFlags = setsFlags;
            survey(shape, shape.type());
        }

        private void survey(Meaning.Tree tree, ValueType range) {
            int slot = (int) tree.number();
            if (tree.op() == null) {
                types.put(slot, tree.type());
                if (Arrays.stream(match.leaves()).noneMatch(leaf -> leaf.slot() == slot)) {
                    constants.put(slot, range);
                }
            }
            for (Meaning.Tree operand : tree.operands()) {
                survey(operand, tree.op() == Op.SPLAT ? tree.type().lane() : operand.type());
            }
        }

        /** How many trials it takes to use every option of every leaf. */
        int optionCount() {
            return Arrays.stream(match.leaves())
                    .mapToInt(leaf -> options(leaf.goal()).size())
                    .reduce(1, Math::max);
        }
    }

    Catalog(TableMachine machine, long features) {
        this.machine = machine;
        this.features = features;
        Header.Goal[] goals = machine.tables().header().goals();
        for (int goal = 0; goal < goals.length; goal++) {
            boolean flags = goals[goal].flags();
            List<Entry> entries = matchesFrom(goals[goal].state(), new TreeSet<>()).stream()
                    .map(number -> new Entry(number, flags))
                    .filter(entry -> isEnabled(entry.match.features()))
                    .toList();
            if (flags || goal == Header.REGISTER_GOAL) {
                roots.addAll(entries);
            }
            optionsByGoal.add(goal == Header.REGISTER_GOAL ? List.of() : flags ? plainProducers(entries) : entries);
        }
        returning = opcodes()
                .filter(opcode -> opcode.flow() == MachineOpcode.Flow.RETURN)
                .findFirst();
        flagsBranch = opcodes()
                .filter(opcode -> opcode.flow() == MachineOpcode.Flow.BRANCH && opcode.readsFlags())
                .filter(opcode -> opcode.operandCount() == 2)
                .findFirst();
    }

    Stream<MachineOpcode> opcodes() {
        return IntStream.range(0, machine.opcodeCount())
                .mapToObj(machine::opcode)
                .filter(opcode -> isEnabled(opcode.requiredFeatures()));
    }

    OpcodeRow row(MachineOpcode opcode) {
        return rows.computeIfAbsent(opcode, unused -> machine.tables().opcode(opcode.number()));
    }

    List<Meaning> meanings(MachineOpcode opcode) {
        return meanings.computeIfAbsent(opcode, unused -> machine.tables().meanings(opcode.number()));
    }

    /** What may stand for a leaf: each shape of a compound operand, or a producer of each condition. */
    List<Entry> options(int goal) {
        return optionsByGoal.get(goal);
    }

    /** For each condition, a pattern that sets it from registers alone. */
    List<Entry> producers() {
        return optionsByGoal.stream()
                .flatMap(List::stream)
                .filter(entry -> entry.setsFlags)
                .toList();
    }

    /** A branch that is taken if a condition holds. */
    Trial.Step branchOn(long condition) {
        MachineOpcode branch = flagsBranch.orElseThrow();
        return new Trial.Step(
                branch, branch.kind(0) == MachineCode.Kind.BLOCK ? List.of(0L, condition) : List.of(condition, 0L));
    }

    private boolean isEnabled(long required) {
        return (required & ~features) == 0;
    }

    private Set<Integer> matchesFrom(int number, Set<Integer> found) {
        if (number != Table.NONE) {
            State state = machine.tables().state(number);
            Arrays.stream(state.matches()).forEach(found::add);
            Arrays.stream(state.targets()).forEach(target -> matchesFrom(target, found));
            matchesFrom(state.otherwise(), found);
        }
        return found;
    }

    private static List<Entry> plainProducers(List<Entry> entries) {
        Map<Long, Entry> byCondition = new TreeMap<>();
        entries.stream()
                .filter(entry -> entry.match.guards().length == 0 && entry.constants.isEmpty())
                .filter(entry ->
                        Arrays.stream(entry.match.leaves()).allMatch(leaf -> leaf.goal() == Header.REGISTER_GOAL))
                .sorted(Comparator.comparingInt(entry -> entry.match.leaves().length + entry.match.cost()))
                .forEach(entry ->
                        byCondition.putIfAbsent(entry.match.outputs()[0].value().number(), entry));
        return List.copyOf(byCondition.values());
    }
}
