package dev.inlay.processor.opcode;

import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Expressions;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Variant;
import java.util.List;

/** Turns terms into values that read the operands of one opcode. */
final class OperandValues {
    private final Expressions expressions;
    private final Declaration owner;
    private final List<Binding.Leaf> leaves;
    private final List<String> paths;

    OperandValues(Expressions expressions, Variant variant) {
        this.expressions = expressions;
        owner = variant.declaration();
        leaves = variant.leaves();
        paths = leaves.stream().map(Binding.Leaf::path).toList();
    }

    Value of(Term term) {
        return expressions.value(term, owner.name(), this::variable);
    }

    int indexOf(String path) {
        return paths.indexOf(path);
    }

    /** The operand that a term is, if it is its own field; else {@code Table.NONE}. */
    int unencoded(Term term) {
        if (!(term instanceof Term.Variable variable) || variable.kind() != Value.Kind.OPERAND) {
            return Table.NONE;
        }
        int operand = indexOf(variable.path());
        boolean encoded = leaves.get(operand).kind() instanceof Kind.Immediate immediate
                && (immediate.encode() != null || !(immediate.scale() instanceof Expr.Literal one && one.value() == 1));
        return encoded ? Table.NONE : operand;
    }

    Value hook(Term term) {
        return expressions.hook(term, owner.name(), this::variable);
    }

    private Value variable(Term.Variable variable) {
        if (variable.kind() != Value.Kind.OPERAND && variable.kind() != Value.Kind.PIC) {
            throw owner.problem(
                    Problem.Tag.TYPE,
                    "written, zeros, aligned, enabled and orderings are known only while matching; use them in 'when'");
        }
        return Value.of(variable.kind(), paths.indexOf(variable.path()));
    }
}
