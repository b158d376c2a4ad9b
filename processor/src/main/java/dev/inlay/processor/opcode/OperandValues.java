package dev.inlay.processor.opcode;

import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Declaration;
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
    private final List<String> paths;

    OperandValues(Expressions expressions, Variant variant) {
        this.expressions = expressions;
        owner = variant.declaration();
        paths = variant.leaves().stream().map(Binding.Leaf::path).toList();
    }

    Value of(Term term) {
        return expressions.value(term, owner.name(), this::variable);
    }

    Value hook(Term term) {
        return expressions.hook(term, owner.name(), this::variable);
    }

    private Value variable(Term.Variable variable) {
        if (variable.kind() != Value.Kind.OPERAND && variable.kind() != Value.Kind.PIC) {
            throw owner.problem(
                    Problem.Tag.TYPE, "written and aligned are known only while matching; use them in 'when'");
        }
        return Value.of(variable.kind(), paths.indexOf(variable.path()));
    }
}
