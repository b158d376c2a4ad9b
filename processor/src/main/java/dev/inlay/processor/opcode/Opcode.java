package dev.inlay.processor.opcode;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.OpcodeRow.Role;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.pattern.Clause;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One opcode while its table is being built. */
public final class Opcode {
    /**
     * What the opcode does for one choice of types, with one shape for each compound operand.
     *
     * @param guards what must hold of its operands
     */
    public record Sense(List<Clause> clauses, List<Term> guards) {}

    public final int number;
    /** That of its variant, and then what sets it apart if it is a replacement or wide. */
    public final String name;

    public final int cost;
    public final Variant variant;
    public final List<Binding.Leaf> operands;
    public final List<Sense> senses = new ArrayList<>();
    /** The text and the encodings. */
    public final Piece[] text;

    public final Layout[] layouts;
    final Map<String, ValueType> types = new HashMap<>();
    final List<OpcodeRow.Link> links = new ArrayList<>();
    /** The conditions on each operand by itself. */
    final List<Term> limits;
    /** The value of each operand, given its field. */
    final List<Term> inverses;

    /** The opcode that takes its place under more features. */
    @Nullable
    Opcode replacement;
    /** Whether it takes another's place, and is reached in no other way. */
    boolean replaces;

    private final List<String> paths;
    /** The traits that the rules which emit it show. */
    private int traitsFromRules;

    private boolean emittedByRule;

    Opcode(
            int number,
            String name,
            Variant variant,
            Piece[] text,
            Layout[] layouts,
            List<Term> limits,
            List<Term> inverses) {
        this.number = number;
        this.name = name;
        this.variant = variant;
        this.cost = variant.cost();
        this.operands = variant.leaves();
        this.paths = operands.stream().map(Binding.Leaf::path).toList();
        this.text = text;
        this.layouts = layouts;
        this.limits = limits;
        this.inverses = inverses;
    }

    public Declaration.Instruction declaration() {
        return (Declaration.Instruction) variant.declaration();
    }

    /** The index of the operand with a path, or {@code Table.NONE}. */
    public int indexOf(String path) {
        return paths.indexOf(path);
    }

    public long count(Role role) {
        return operands.stream().filter(leaf -> leaf.component().role() == role).count();
    }

    /** The width of its label, or 0 if it has none. */
    public int reach() {
        return operands.stream()
                .mapToInt(leaf -> leaf.kind() instanceof Kind.Label label ? label.bits() : 0)
                .sum();
    }

    public boolean isTied() {
        return operands.stream().anyMatch(leaf -> !leaf.component().tied().isEmpty());
    }

    /** Whether any operand is in a register class, a pair or a list. */
    public boolean hasClasses() {
        return operands.stream().anyMatch(leaf -> leaf.component().isNarrowed());
    }

    /** Whether a sense is a load or a store, and then the stepping of an address. */
    private static boolean writesBack(Sense sense) {
        return sense.clauses.size() == 2
                && isAccess(sense.clauses.get(0).tree())
                && isOffsetSum(sense.clauses.get(1).tree());
    }

    static boolean isAccess(Tree tree) {
        return tree instanceof Tree.Node node
                && (node.op().isLoad() || node.op().isStore());
    }

    /** Whether generic code may use it for a sense knowing only its operands' ranges. */
    public boolean isPlain(Sense sense) {
        long results = sense.clauses.stream()
                .filter(clause -> !clause.result().isEmpty())
                .count();
        return declaration().clobbers().isEmpty()
                && !declaration().calls()
                && (count(Role.EARLY_DEF) == 0 || writesBack(sense))
                && count(Role.DEF) + count(Role.EARLY_DEF) == results
                && !hasClasses()
                && operands.stream().allMatch(leaf -> leaf.component().fixed() == Table.NONE)
                && sense.guards.stream()
                        .allMatch(guard -> operands.stream().anyMatch(leaf -> guard.isAbout(leaf.path())));
    }

    /** Notes that a rule emits it. An instruction without a meaning takes its traits from such rules. */
    public void emittedBy(int traits) {
        emittedByRule = true;
        traitsFromRules |= traits;
        if (replacement != null) {
            replacement.emittedBy(traits);
        }
    }

    public boolean isReplacement() {
        return replaces;
    }

    public boolean isEmittedByRule() {
        return emittedByRule;
    }

    public List<OpcodeRow.Link> links() {
        return links;
    }

    public Stream<Clause> clauses() {
        return senses.stream().flatMap(sense -> sense.clauses.stream());
    }

    public Op flow() {
        if (declaration().role() == dev.inlay.dsl.Instruction.Role.POP_LIST_AND_RETURN) {
            return Op.RETURN;
        }
        return clauses()
                .flatMap(clause -> clause.tree() instanceof Tree.Node node ? Stream.of(node.op()) : Stream.empty())
                .filter(op -> op == Op.CALL || op.isTerminator())
                .findFirst()
                .orElse(reach() > 0 ? Op.BRANCH : Op.NOP);
    }

    /** What evaluating a tree does besides giving its value. */
    public static int traitsOf(Tree tree) {
        int traits = 0;
        for (Tree each : tree.preorder()) {
            if (each instanceof Tree.Node node && node.op().mayTrap()) {
                traits |= node.op().isLoad() ? 0 : OpcodeRow.HAS_EFFECTS;
                traits |= node.op().isPure() || node.op().isStore() || node.op().isTerminator()
                        ? 0
                        : OpcodeRow.READS_MEMORY;
            } else if (each instanceof Tree.Hole hole && hole.kind().isFlags()) {
                traits |= OpcodeRow.READS_FLAGS;
            }
        }
        return traits;
    }

    public boolean writesFlags() {
        return declaration().clobbersFlags()
                || declaration().calls()
                || clauses().anyMatch(clause -> clause.flags() != null);
    }

    public int traits() {
        int traits = clauses().mapToInt(clause -> traitsOf(clause.tree())).reduce(0, (some, more) -> some | more);
        if (senses.isEmpty()) {
            traits = emittedByRule ? traitsFromRules : OpcodeRow.HAS_EFFECTS | OpcodeRow.READS_MEMORY;
            boolean showsWork = count(Role.DEF) + count(Role.EARLY_DEF) > 0 || writesFlags();
            traits |= showsWork ? 0 : OpcodeRow.HAS_EFFECTS;
        }
        traits |= count(Role.CONDITION) > 0 ? OpcodeRow.READS_FLAGS : 0;
        traits |= writesFlags() || flow() == Op.CALL ? OpcodeRow.WRITES_FLAGS : 0;
        traits |= declaration().calls() ? OpcodeRow.CALLS : 0;
        traits |= operands.stream()
                        .anyMatch(leaf -> leaf.kind() instanceof Kind.Symbol symbol && symbol.offsetBits() == 0)
                ? OpcodeRow.SYMBOL_WITHOUT_OFFSET
                : 0;
        boolean fromEnd =
                operands.stream().anyMatch(leaf -> leaf.kind() instanceof Kind.Label label && label.fromEnd());
        return traits | (fromEnd ? OpcodeRow.LABEL_FROM_END : 0);
    }

    /** The constant operand that is added to a base, or {@code Table.NONE}. */
    public int offsetOf(int operand, ValueType pointer) {
        Binding.Leaf leaf = operands.get(operand);
        if (!leaf.component().offset().isEmpty()) {
            return indexOf(leaf.sibling(leaf.component().offset()));
        }
        if (operands.size() != 3 || isTied()) {
            return Table.NONE;
        }
        return clauses()
                .map(Clause::tree)
                .filter(tree -> tree.type() == pointer && isOffsetSum(tree))
                .filter(tree -> tree.operands().get(0).path().equals(leaf.path()))
                .map(tree -> indexOf(tree.operands().get(1).path()))
                .findFirst()
                .orElse(Table.NONE);
    }

    /** Whether a tree adds any constant of some range to a register. */
    public static boolean isOffsetSum(Tree tree) {
        return tree.is(Op.ADD)
                && tree.operands().get(0) instanceof Tree.Hole
                && tree.operands().get(1) instanceof Tree.Constant constant
                && !constant.path().isEmpty();
    }
}
