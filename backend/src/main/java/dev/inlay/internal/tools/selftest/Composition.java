package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.Evaluator;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out what a trial's instructions compute, from what each of their records means. */
final class Composition {
    private final Catalog catalog;
    private final TableMachine machine;
    private final Map<Integer, Term> registers;
    private final Map<Long, Term> flags = new HashMap<>();
    private final List<Term> effects = new ArrayList<>();
    private boolean understood = true;

    private Composition(Catalog catalog, Trial trial) {
        this.catalog = catalog;
        this.machine = catalog.machine;
        this.registers = new HashMap<>(trial.inputs());
    }

    /** Gives nothing if a step has no stated meaning, or if the order of effects would matter. */
    static Optional<Claim> claimOf(Catalog catalog, Trial trial) {
        Composition composition = new Composition(catalog, trial);
        trial.steps().forEach(composition::perform);
        List<Term> effects = composition.effects;
        Term term = trial.term();
        boolean hasValue = trial.result() != Register.NONE;
        Term actual =
                hasValue ? composition.read(trial.result(), term.type) : effects.isEmpty() ? term : effects.get(0);
        return composition.understood && effects.size() == (hasValue ? 0 : 1)
                ? Claim.of(term, actual)
                : Optional.empty();
    }

    private void perform(Trial.Step step) {
        Collection<Meaning> meanings = fullestMeanings(step);
        understood &= !meanings.isEmpty() && effects.isEmpty();
        List<Term> values =
                meanings.stream().map(meaning -> term(meaning.tree(), step)).toList();
        if (step.opcode().writesFlags()) {
            flags.clear();
        }
        Iterator<Term> each = values.iterator();
        for (Meaning meaning : meanings) {
            Term value = each.next();
            if (meaning.result() != Table.NONE) {
                registers.put(step.register(meaning.result()), Trial.inRegister(machine, value));
            } else if (meaning.condition() != Table.NONE) {
                flags.put((long) meaning.condition(), value);
            } else {
                effects.add(value);
            }
        }
    }

    /** An opcode serves several types and shapes. For each thing that it writes, the largest says the most. */
    private Collection<Meaning> fullestMeanings(Trial.Step step) {
        Evaluator evaluator = new Evaluator(machine.tables().target()) {
            @Override
            protected long variable(Value value) {
                return step.operands().get((int) value.number());
            }
        };
        return catalog.meanings(step.opcode()).stream()
                .filter(meaning -> evaluator.allHold(meaning.guards()))
                .collect(Collectors.toMap(
                        meaning -> List.of(meaning.result(), meaning.condition()),
                        meaning -> meaning,
                        BinaryOperator.maxBy(Comparator.comparingInt(meaning -> weight(meaning.tree()))),
                        LinkedHashMap::new))
                .values();
    }

    private static int weight(Meaning.Tree tree) {
        return 1024
                + tree.type().bits()
                + Arrays.stream(tree.operands()).mapToInt(Composition::weight).sum();
    }

    private Term term(Meaning.Tree tree, Trial.Step step) {
        Op op = tree.op();
        ValueType type = tree.type();
        if (op == null) {
            return operand(step, (int) tree.number(), type);
        }
        if (op == Op.CONST || op == Op.FCONST) {
            return Term.constant(type, tree.number());
        }
        if (op == Op.RESULT) {
            return known(flags.get(tree.number()), type);
        }
        understood &= Interpreter.knows(op) && op.shape() != Shape.UPDATE && op.shape() != Shape.EXCHANGE;
        Term plain = Term.of(
                op,
                type,
                Arrays.stream(tree.operands()).map(each -> term(each, step)).toList());
        return op.shape() == Shape.ADDRESS
                ? Term.of(
                        Op.ADD, type, plain, Term.constant(type, step.operands().get((int) tree.number())))
                : plain;
    }

    private Term operand(Trial.Step step, int index, ValueType type) {
        long value = step.operands().get(index);
        return switch (catalog.row(step.opcode()).operands()[index].role()) {
            case CONDITION -> known(flags.get(value), type);
            case USE -> read((int) value, type);
            default -> Term.constant(type, value);
        };
    }

    private Term read(int register, ValueType type) {
        if (!Register.isVirtual(register)
                && machine.banks().get(Register.bank(register)).zero() == register) {
            return Term.constant(type, 0);
        }
        return known(registers.get(register), type);
    }

    private Term known(@Nullable Term content, ValueType type) {
        understood &= content != null;
        return content == null ? Term.constant(type, 0) : content.readAs(type);
    }
}
