package dev.inlay.processor.pattern;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A pattern in which every node has one type. A leaf's path is that of the component that it binds. */
public sealed interface Tree {
    ValueType type();

    default List<Tree> operands() {
        return List.of();
    }

    /** The component that it binds, or empty. */
    default String path() {
        return "";
    }

    /** A generic operation. */
    record Node(Op op, ValueType type, ValueType source, List<Tree> operands) implements Tree {
        public Node with(List<Tree> newOperands) {
            return new Node(op, type, source, newOperands);
        }

        @Override
        public String toString() {
            return spell(Tree::path);
        }
    }

    /**
     * A subtree that is covered on its own: as a register, a compound operand or flags.
     *
     * @param condition the case that the flags must yield, or {@code Table.NONE}
     */
    record Hole(String path, Kind kind, ValueType type, int condition) implements Tree {
        public boolean isRegister() {
            return kind instanceof Kind.Bank;
        }

        /** A kind's name is unique, and far cheaper to compare than all that it holds. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Hole hole
                    && path.equals(hole.path)
                    && kind.name().equals(hole.kind.name())
                    && type == hole.type
                    && condition == hole.condition;
        }

        @Override
        public int hashCode() {
            return path.hashCode();
        }
    }

    /** An integer, or a float by its bits: any that a component takes, or the literal if the path is empty. */
    record Constant(String path, ValueType type, long literal) implements Tree {}

    /** The address of a symbol. Its offset, if it has one, is the constant whose path adds {@link #OFFSET}. */
    record Address(Op op, String path, ValueType type, int offsetBits) implements Tree {
        public static final String OFFSET = "+";
    }

    default boolean is(Op op) {
        return this instanceof Node node && node.op == op;
    }

    /** What the automaton tests at this node, or {@code Table.NONE} for a hole. */
    default int key() {
        if (this instanceof Node node) {
            return State.key(node.op, node.type, node.source);
        }
        if (this instanceof Address address) {
            return State.key(address.op, type(), type());
        }
        return this instanceof Hole ? Table.NONE : State.key(type().isFloat() ? Op.FCONST : Op.CONST, type(), type());
    }

    /** The nodes, each before its operands. */
    default List<Tree> preorder() {
        return addTo(new ArrayList<>());
    }

    private List<Tree> addTo(List<Tree> nodes) {
        nodes.add(this);
        for (Tree operand : operands()) {
            operand.addTo(nodes);
        }
        return nodes;
    }

    /** The leaves that bind components, repeats included. */
    default List<Tree> named() {
        List<Tree> leaves = preorder();
        leaves.removeIf(tree -> tree.path().isEmpty());
        return leaves;
    }

    /** The constant that this is or is a splat of. */
    default Optional<Constant> asConstant() {
        Tree inner = is(Op.SPLAT) ? operands().get(0) : this;
        return inner instanceof Constant constant ? Optional.of(constant) : Optional.empty();
    }

    /** The tree with each node rewritten, operands first. */
    default Tree rewrite(UnaryOperator<Tree> rule) {
        return rule.apply(
                this instanceof Node node
                        ? node.with(node.operands.stream()
                                .map(each -> each.rewrite(rule))
                                .toList())
                        : this);
    }

    /** The tree with each vector type made wide. */
    default Tree widened() {
        return rewrite(tree -> tree instanceof Node node
                ? new Node(node.op, node.type.wide(), node.source.wide(), node.operands)
                : tree instanceof Hole hole ? new Hole(hole.path, hole.kind, hole.type.wide(), hole.condition) : tree);
    }

    /** Whether each operation is defined on its types. */
    default boolean isWellTyped() {
        return preorder().stream()
                .allMatch(tree -> !(tree instanceof Node node) || node.op.accepts(node.type, node.source));
    }

    /** The tree as a pattern would write it, with each named leaf spelled as the caller asks. */
    default String spell(Function<Tree, String> leaves) {
        if (this instanceof Node node) {
            StringJoiner text = new StringJoiner(", ", new Operation(node.op, node.type, node.source) + "(", ")");
            node.operands.forEach(operand -> text.add(operand.spell(leaves)));
            return text.toString();
        }
        if (this instanceof Address address) {
            return address.op + "(" + leaves.apply(this) + ")";
        }
        return path().isEmpty() ? Long.toString(((Constant) this).literal) : leaves.apply(this);
    }

    /** The tree as a table holds it, given the number of each path. A flags condition may have none. */
    default Meaning.Tree row(ToIntFunction<String> numbers) {
        Meaning.Tree[] operands =
                operands().stream().map(each -> each.row(numbers)).toArray(Meaning.Tree[]::new);
        if (this instanceof Node node) {
            return new Meaning.Tree(node.op, type(), 0, operands);
        }
        if (this instanceof Constant constant && path().isEmpty()) {
            return new Meaning.Tree(type().isFloat() ? Op.FCONST : Op.CONST, type(), constant.literal, operands);
        }
        int number = numbers.applyAsInt(path());
        if (this instanceof Hole hole && number == Table.NONE) {
            return new Meaning.Tree(Op.RESULT, type(), hole.condition, operands);
        }
        return new Meaning.Tree(this instanceof Address address ? address.op : null, type(), number, operands);
    }

    /** The tree without its names: equal for two patterns that match the same nodes, given the same conditions. */
    default String skeleton(List<String> paths) {
        return type() + " "
                + spell(leaf -> {
                    if (!paths.contains(leaf.path())) {
                        paths.add(leaf.path());
                    }
                    String kind = leaf instanceof Hole hole ? hole.kind.name() + "=" + hole.condition : "#";
                    return kind + paths.indexOf(leaf.path()) + ":" + leaf.type();
                });
    }

    /** Every way to pick one tree from each list. */
    static List<List<Tree>> combinations(List<List<Tree>> choices) {
        List<List<Tree>> all = List.of(List.of());
        for (List<Tree> choice : choices) {
            List<List<Tree>> longer = new ArrayList<>();
            for (List<Tree> prefix : all) {
                for (Tree tree : choice) {
                    List<Tree> extended = new ArrayList<>(prefix);
                    extended.add(tree);
                    longer.add(extended);
                }
            }
            all = longer;
        }
        return all;
    }
}
