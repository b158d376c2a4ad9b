package dev.inlay.processor.match;

import dev.inlay.dsl.internal.table.Origin;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.pattern.Clause;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Variant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One shape that the selector can cover, and how.
 *
 * @param clause the shape, and where its value goes
 * @param derived whether the shape is a refinement or a side result, and not what the record is for
 * @param goals the goal of each leaf that is not a register
 * @param guards what must hold for it to match
 * @param form which form of its compound operand it is, if it is one
 */
public record Pattern(
        Variant variant,
        Clause clause,
        boolean derived,
        Map<String, Goal> goals,
        List<Term> guards,
        Cover cover,
        int form) {

    /** One instruction: an opcode, or null, for each combination of its compound arguments' forms. */
    public record Step(List<@Nullable Opcode> opcodes, List<Argument> arguments) {}

    /**
     * The code for a pattern.
     *
     * @param limits that each computed constant fits its operand
     */
    public record Cover(
            int cost, long features, List<Step> steps, List<Argument> outputs, List<Term> limits, boolean written) {}

    /** The more specific first, which decides between covers of one cost. */
    static final Comparator<Pattern> RANK = Comparator.comparingInt((Pattern each) -> -each.size())
            .thenComparingInt(Pattern::fieldBits)
            .thenComparingInt(each -> -each.guards.size())
            .thenComparingInt(each -> each.cover.steps.size())
            .thenComparingLong(Pattern::results)
            .thenComparing(Pattern::derived);

    public Tree tree() {
        return clause.tree();
    }

    /** How many facts the shape tests. */
    private int size() {
        List<Tree> named = tree().named();
        int repeats =
                named.size() - (int) named.stream().map(Tree::path).distinct().count();
        return repeats
                + tree().preorder().stream()
                        .mapToInt(each -> each instanceof Tree.Hole
                                ? 0
                                : each instanceof Tree.Constant && each.path().isEmpty() ? 2 : 1)
                        .sum();
    }

    private int fieldBits() {
        int bits = 0;
        for (Binding.Leaf leaf : variant.leaves()) {
            bits += leaf.kind() instanceof Kind.Immediate immediate ? immediate.bits() : 0;
            bits += leaf.kind() instanceof Kind.Label label ? label.bits() : 0;
            bits += leaf.kind() instanceof Kind.AnyConstant ? Long.SIZE : 0;
        }
        return bits;
    }

    long results() {
        return cover.steps.stream()
                .flatMap(step -> step.arguments.stream())
                .filter(argument -> argument.kind() == Supply.Kind.FRESH)
                .count();
    }

    public Origin origin(int line) {
        Declaration declaration = variant.declaration();
        return new Origin(
                declaration.name(),
                variant.name(),
                clause.toString(),
                Description.fileOf(declaration.element()),
                line,
                declaration instanceof Declaration.Rule,
                derived);
    }
}
