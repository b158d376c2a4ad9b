package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.Evaluator;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Applies a pattern as the selector would, making up its operands. Each round makes other choices. */
final class TrialBuilder {
    private static final long ALIGNMENT = 16;

    private final Catalog catalog;
    private final TableMachine machine;
    private final int round;
    private final Map<Integer, Term> inputs = new LinkedHashMap<>();
    private final List<Trial.Step> steps = new ArrayList<>();
    private int registers = Register.FIRST_VIRTUAL;
    private int variables;

    /** A leaf or a whole pattern: its value, and the operands that stand for it. */
    private record Cover(Term term, List<Long> outputs, int form, int forms) {}

    private TrialBuilder(Catalog catalog, int round) {
        this.catalog = catalog;
        this.machine = catalog.machine;
        this.round = round;
    }

    /** Gives nothing if this round's choices do not suit the pattern. Flags are observed by a branch on them. */
    static Optional<Trial> build(Catalog catalog, Catalog.Entry entry, int round) {
        TrialBuilder builder = new TrialBuilder(catalog, round);
        return builder.new Application(entry).apply(round).flatMap(cover -> builder.finish(entry, cover));
    }

    private Optional<Trial> finish(Catalog.Entry entry, Cover cover) {
        Term term = cover.term;
        if (entry.setsFlags) {
            return catalog.flagsBranch.map(unused -> {
                steps.add(catalog.branchOn(cover.outputs.get(0)));
                return new Trial(Term.of(Op.BRANCH, ValueType.VOID, term), inputs, steps, Register.NONE);
            });
        }
        boolean promisesUpperBits = entry.match.written() || machine.signExtendsWords();
        int result =
                cover.outputs.isEmpty() ? Register.NONE : cover.outputs.get(0).intValue();
        return Optional.of(
                new Trial(promisesUpperBits ? Trial.inRegister(machine, term) : term, inputs, steps, result));
    }

    private long input(Term content) {
        inputs.put(registers, content);
        return registers++;
    }

    /** One pattern within the trial. */
    private final class Application extends Evaluator {
        private final Catalog.Entry entry;
        private final List<Integer> constantSlots;
        private final int lastOrdering;
        private final List<Cover> leaves = new ArrayList<>();
        private final Map<Integer, Long> temporaries = new HashMap<>();
        private final Map<Integer, Long> zeros = new HashMap<>();
        private long[] constants = {};
        private int ordering;

        Application(Catalog.Entry entry) {
            super(machine.tables().target());
            this.entry = entry;
            this.constantSlots = List.copyOf(entry.constants.keySet());
            // An atomic access is the root of its pattern.
            this.lastOrdering = asks(Value.Kind.ORDERING, 0) ? Value.ALL_ORDERS : 0;
        }

        Optional<Cover> apply(int choice) {
            List<Long> conditions = new ArrayList<>();
            for (Match.Leaf leaf : entry.match.leaves()) {
                Optional<Cover> cover = leaf.goal() == Header.REGISTER_GOAL ? register(leaf) : inner(leaf);
                if (cover.isEmpty()) {
                    return Optional.empty();
                }
                leaves.add(cover.get());
                if (machine.tables().header().goals()[leaf.goal()].flags()) {
                    conditions.addAll(cover.get().outputs);
                }
            }
            List<long[]> choices = entry.choices.computeIfAbsent(
                    conditions, unused -> ConstantSearch.find(List.copyOf(entry.constants.values()), this::accepts));
            if (choices.isEmpty()) {
                return Optional.empty();
            }
            constants = choices.get(choice % choices.size());
            assumeZeros();
            return Arrays.stream(entry.match.steps()).allMatch(this::emit)
                    ? Optional.of(new Cover(term(entry.shape), supply(entry.match.outputs()), entry.match.form(), 1))
                    : Optional.empty();
        }

        /** The upper half of a word holds anything at all, unless the target or a guard says otherwise. */
        private Optional<Cover> register(Match.Leaf leaf) {
            ValueType type = Objects.requireNonNull(entry.types.get(leaf.slot()));
            boolean clean = machine.signExtendsWords() || asks(Value.Kind.WRITTEN, leaf.slot());
            Term content = Trial.inRegister(machine, Term.variable(type, variables));
            content = clean ? content : Term.variable(content.type, variables);
            variables++;
            return Optional.of(new Cover(content.readAs(type), List.of(input(content)), 0, 1));
        }

        /** Clears in each register as few bits as the guards need to know as zero. */
        private void assumeZeros() {
            Match.Leaf[] all = entry.match.leaves();
            List<Integer> asked = IntStream.range(0, all.length)
                    .filter(index ->
                            all[index].goal() == Header.REGISTER_GOAL && asks(Value.Kind.ZEROS, all[index].slot()))
                    .boxed()
                    .toList();
            Random random = new Random(round);
            for (int bit = 0; bit < Long.SIZE && !asked.isEmpty(); bit++) {
                int first = random.nextInt(asked.size());
                for (int turn = 0; turn < asked.size(); turn++) {
                    int slot = all[asked.get((first + turn) % asked.size())].slot();
                    long known = zeros.getOrDefault(slot, -1L);
                    zeros.put(slot, known & ~(1L << bit));
                    if (!accepts(constants)) {
                        zeros.put(slot, known);
                    }
                }
            }
            for (int index : asked) {
                Cover leaf = leaves.get(index);
                int register = leaf.outputs.get(0).intValue();
                Term value = Term.of(
                        Op.AND,
                        leaf.term.type,
                        leaf.term,
                        Term.constant(leaf.term.type, ~zeros.getOrDefault(all[index].slot(), -1L)));
                inputs.put(register, Trial.inRegister(machine, value));
                leaves.set(index, new Cover(value, leaf.outputs, 0, 1));
            }
        }

        private boolean asks(Value.Kind kind, int slot) {
            return Arrays.stream(entry.match.guards()).anyMatch(guard -> asks(guard, kind, slot));
        }

        private static boolean asks(Value value, Value.Kind kind, int slot) {
            return (value.kind() == kind && value.number() == slot)
                    || Arrays.stream(value.arguments()).anyMatch(argument -> asks(argument, kind, slot));
        }

        private Optional<Cover> inner(Match.Leaf leaf) {
            List<Catalog.Entry> options = catalog.options(leaf.goal());
            if (options.isEmpty()) {
                return Optional.empty();
            }
            int forms = machine.tables().header().goals()[leaf.goal()].forms();
            int choice = Math.floorMod(entry.origin.variant().hashCode(), 7) + round / options.size();
            return new Application(options.get(round % options.size()))
                    .apply(choice)
                    .map(cover -> new Cover(cover.term, cover.outputs, cover.form, forms));
        }

        private boolean accepts(long[] candidate) {
            constants = candidate;
            for (ordering = 0; ordering < lastOrdering; ordering++) {
                if (guardsHold()) {
                    return true;
                }
            }
            return guardsHold();
        }

        private boolean guardsHold() {
            for (Value guard : entry.match.guards()) {
                if (!holdsByShape(guard) && evaluate(guard) == 0) {
                    return false;
                }
            }
            return true;
        }

        /** The shape has its literals and its repeated names in place already. */
        private boolean holdsByShape(Value guard) {
            return guard.kind() == Value.Kind.SAME
                    || (guard.kind() == Value.Kind.EQUAL
                            && guard.arguments()[0].kind() == Value.Kind.PAYLOAD
                            && !constantSlots.contains((int) guard.arguments()[0].number()));
        }

        @Override
        protected long variable(Value value) {
            return switch (value.kind()) {
                case PAYLOAD -> constants[constantSlots.indexOf((int) value.number())];
                case CONDITION -> leaves.get((int) value.number()).outputs.get(0);
                case DISPLACED -> evaluate(value.arguments()[0]);
                case ENABLED -> catalog.features >>> value.number() & 1;
                case ZEROS -> zeros.getOrDefault((int) value.number(), -1L);
                case ALIGNMENT -> ALIGNMENT;
                case ORDERING -> ordering;
                // Trials are linked at a fixed address, where code for either model runs.
                case PIC -> entry.origin.pattern().contains("got(") ? 1 : 0;
                default -> 1;
            };
        }

        private Term term(Meaning.Tree tree) {
            Op op = tree.op();
            if (op == Op.CONST || op == Op.FCONST) {
                return Term.constant(tree.type(), tree.number());
            }
            if (op == Op.UNDEF) {
                return Term.variable(tree.type(), Term.OPEN);
            }
            if (op != null) {
                return Term.of(
                        op,
                        tree.type(),
                        Arrays.stream(tree.operands()).map(this::term).toList());
            }
            for (int index = 0; index < leaves.size(); index++) {
                if (entry.match.leaves()[index].slot() == tree.number()) {
                    return leaves.get(index).term;
                }
            }
            return Term.constant(tree.type(), constants[constantSlots.indexOf((int) tree.number())]);
        }

        private boolean emit(Match.Step step) {
            int combination = 0;
            for (Supply supply : step.operands()) {
                if (supply.kind() == Supply.Kind.PARTS) {
                    Cover leaf = leaves.get(supply.index());
                    combination = combination * leaf.forms + leaf.form;
                }
            }
            int opcode = step.opcodes()[combination];
            return opcode != Table.NONE
                    && steps.add(
                            new Trial.Step(machine.opcode(opcode).under(catalog.features), supply(step.operands())));
        }

        private List<Long> supply(Supply[] supplies) {
            return Arrays.stream(supplies)
                    .flatMap(each -> supply(each).stream())
                    .toList();
        }

        private List<Long> supply(Supply supply) {
            return switch (supply.kind()) {
                case LEAF, PARTS -> leaves.get(supply.index()).outputs;
                case FRESH, EARLIER ->
                    List.of(temporaries.computeIfAbsent(supply.index(), unused -> (long) registers++));
                case SELECTED ->
                    List.of(input(Trial.inRegister(machine, Term.constant(supply.type(), evaluate(supply.value())))));
                default -> List.of(evaluate(supply.value()));
            };
        }
    }
}
