package dev.inlay.processor.pattern;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Statement;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Variant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains why a statement has no typing. */
public final class TypeErrors {
    private final Scope scope;

    private TypeErrors(Scope scope) {
        this.scope = scope;
    }

    /** Checks that each statement has a typing in at least one variant of its record. */
    public static void check(Description target, List<Variant> variants, List<Statement> statements) {
        for (Statement statement : statements) {
            boolean typed = variants.stream()
                    .anyMatch(variant -> !new Typer(Scope.of(target, variant, 0, 0), statements)
                            .clauses(statement)
                            .isEmpty());
            if (!typed && !variants.isEmpty()) {
                throw new TypeErrors(Scope.of(target, variants.get(0), 0, 0)).explain(statement);
            }
        }
    }

    private Problem explain(Statement statement) {
        Expr value = statement.value();
        Expr result = statement.targets().isEmpty() ? null : statement.targets().get(0);
        return blame(value, result)
                .orElseGet(() -> value.span()
                        .problem(
                                Problem.Tag.TYPE,
                                "no choice of the target's types fits this pattern; check its suffixes, the banks of its"
                                        + " operands, and that a value is assigned to a @Def"));
    }

    private Optional<Problem> blame(Expr expr, @Nullable Expr result) {
        if (!(expr instanceof Expr.Call call)) {
            return Optional.empty();
        }
        String name = call.callee().first();
        Op op = Typer.op(
                scope.bindings().get(name) instanceof Binding.Picked each
                        ? each.picked().node().value()
                        : name);
        List<Optional<Problem>> faults = new ArrayList<>();
        for (int index = 0; index < call.arguments().size(); index++) {
            Expr argument = call.arguments().get(index);
            faults.add(blame(argument, null));
            if (op != null && index < op.shape().arity()) {
                faults.add(blame(op, index, argument));
            }
        }
        if (op != null && result != null) {
            faults.add(blame(op, Table.NONE, result));
        }
        return faults.stream().flatMap(Optional::stream).findFirst();
    }

    /** The fault of a register that cannot be one operand of an operation, or its result. */
    private Optional<Problem> blame(Op op, int operand, Expr name) {
        if (!(scope.find(name) instanceof Binding.Leaf leaf && leaf.kind() instanceof Kind.Bank bank)) {
            return Optional.empty();
        }
        if (operand == 0 && op.shape().takesCondition()) {
            return Optional.of(
                    name.span().problem(Problem.Tag.TYPE, op + " needs a comparison; write ne(" + name + ", 0)"));
        }
        Set<ValueType> wanted = EnumSet.noneOf(ValueType.class);
        for (ValueType type : ValueType.values()) {
            for (ValueType source : ValueType.values()) {
                if (op.accepts(type, source) && !type.isWide() && !source.isWide()) {
                    wanted.add(
                            operand < 0
                                    ? type
                                    : op.shape()
                                            .operandType(
                                                    operand,
                                                    type,
                                                    source,
                                                    scope.target().pointer()));
                }
            }
        }
        if (wanted.isEmpty() || !Collections.disjoint(wanted, bank.types())) {
            return Optional.empty();
        }
        String needs = wanted.stream().allMatch(ValueType::isFloat) ? "a float" : join(wanted, " or ");
        String advice = wanted.stream()
                .flatMap(type -> scope.target().registers.holding(type).stream())
                .findFirst()
                .map(other -> "; did you mean " + other.name() + "?")
                .orElse("");
        String message = "%s %s %s, but '%s' is a %s, which holds %s%s"
                .formatted(
                        op,
                        operand < 0 ? "gives" : "needs",
                        needs,
                        name,
                        bank.name(),
                        join(bank.types(), " and "),
                        advice);
        return Optional.of(name.span().problem(Problem.Tag.TYPE, message));
    }

    private static String join(Collection<ValueType> types, String separator) {
        return types.stream().map(ValueType::toString).collect(Collectors.joining(separator));
    }
}
