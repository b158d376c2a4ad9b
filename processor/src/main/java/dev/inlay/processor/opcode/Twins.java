package dev.inlay.processor.opcode;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.OpcodeRow.Link;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.pattern.Clause;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Suggestions;
import dev.inlay.processor.syntax.Text;
import dev.inlay.processor.term.Binding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Links each opcode to the others that mean the same, or nearly the same, as it does. */
final class Twins {
    private static final String BASE = "<base>";
    private static final String OFFSET = "<offset>";
    private static final String STEPPED = "<stepped>";

    /** An opcode, and its operands in the order in which a skeleton numbers them. */
    private record Reading(Opcode opcode, List<String> paths) {}

    private final List<Opcode> opcodes;
    private final ValueType pointer;
    private final Map<String, List<Reading>> bySkeleton = new HashMap<>();

    Twins(List<Opcode> opcodes, ValueType pointer) {
        this.opcodes = opcodes;
        this.pointer = pointer;
    }

    void link() {
        List<Opcode> cheapestFirst = new ArrayList<>(opcodes);
        cheapestFirst.sort(Comparator.comparingInt(Opcode::reach).thenComparing(opcode -> opcode.cost));
        for (Opcode opcode : cheapestFirst) {
            for (Opcode.Sense sense : opcode.senses) {
                List<String> paths = new ArrayList<>();
                String skeleton = skeleton(sense.clauses(), paths);
                boolean whole = opcode.operands.stream()
                        .allMatch(leaf -> paths.contains(leaf.path()) || leaf.kind() instanceof Kind.Label);
                if (whole && opcode.isPlain(sense)) {
                    bySkeleton
                            .computeIfAbsent(skeleton, unused -> new ArrayList<>())
                            .add(new Reading(opcode, paths));
                }
            }
        }
        for (Opcode opcode : opcodes) {
            // Typings come narrowest first, and a twin must serve the widest.
            opcode.senses.stream()
                    .filter(sense -> sense.clauses().get(0).tree().type()
                            == opcode.senses
                                    .get(opcode.senses.size() - 1)
                                    .clauses()
                                    .get(0)
                                    .tree()
                                    .type())
                    .max(Comparator.comparingInt(sense -> sense.clauses().get(0).tree().named().stream()
                            .mapToInt(leaf -> leaf.type().bits())
                            .sum()))
                    .ifPresent(sense -> link(opcode, sense.clauses()));
        }
    }

    private static String skeleton(List<Clause> clauses, List<String> paths) {
        StringJoiner text = new StringJoiner(";");
        for (Clause clause : clauses) {
            if (!clause.result().isEmpty()) {
                paths.add(clause.result());
            }
            text.add((clause.flags() == null ? "" : clause.condition() + "=")
                    + clause.tree().skeleton(paths));
        }
        return text.toString();
    }

    private void link(Opcode opcode, List<Clause> clauses) {
        if (opcode.reach() > 0) {
            link(opcode, Link.LONGER, clauses, twin -> twin.reach() > opcode.reach());
            linkInverse(opcode, clauses.get(0));
            return;
        }
        // These two twins serve where the flags are not wanted.
        List<Clause> values = clauses.stream()
                .filter(clause -> clause.flags() == null)
                .map(Twins::withAnyConstant)
                .toList();
        if (opcode.writesFlags()) {
            link(
                    opcode,
                    Link.KEEPING_FLAGS,
                    values,
                    twin -> !twin.writesFlags() && (opcode.isTied() || !twin.isTied()));
        }
        if (clauses.size() == 1 && Opcode.isAccess(clauses.get(0).tree())) {
            linkWriteBacks(opcode, clauses.get(0));
        }
        if (opcode.isTied()) {
            link(opcode, Link.UNTIED, values, twin -> !twin.isTied() && sparesFlags(twin, opcode));
        }
        for (int index = 0; index < opcode.operands.size(); index++) {
            Binding.Leaf leaf = opcode.operands.get(index);
            if (leaf.component().role() == OpcodeRow.Role.USE) {
                List<Clause> loading = clauses.stream()
                        .map(clause -> clause.with(clause.tree()
                                .rewrite(tree -> tree.path().equals(leaf.path()) ? load(tree.type()) : tree)))
                        .toList();
                link(opcode, index, loading, twin -> sparesFlags(twin, opcode) && twin.isTied() == opcode.isTied());
            }
        }
    }

    private void linkWriteBacks(Opcode opcode, Clause access) {
        Tree address = access.tree().operands().get(0);
        if (Opcode.isOffsetSum(address)) {
            Clause step = new Clause(STEPPED, null, 0, address);
            Clause atBase = access.with(access.tree()
                    .rewrite(tree -> tree.equals(address) ? address.operands().get(0) : tree));
            link(opcode, Link.POST_INDEXED, List.of(atBase, step), twin -> sparesFlags(twin, opcode));
            link(opcode, Link.PRE_INDEXED, List.of(access, step), twin -> sparesFlags(twin, opcode));
        }
    }

    /** An idiom for zero has the twins of any constant, since an operand without a source is zero. */
    private static Clause withAnyConstant(Clause clause) {
        boolean zero = clause.tree() instanceof Tree.Constant constant
                && constant.path().isEmpty()
                && constant.literal() == 0;
        return zero ? clause.with(new Tree.Constant(OFFSET, clause.tree().type(), 0)) : clause;
    }

    private static boolean sparesFlags(Opcode twin, Opcode original) {
        return original.writesFlags() || !twin.writesFlags();
    }

    private Tree load(ValueType type) {
        Tree base = new Tree.Hole(BASE, pointerBank(), pointer, Table.NONE);
        Tree address = new Tree.Node(Op.ADD, pointer, pointer, List.of(base, new Tree.Constant(OFFSET, pointer, 0)));
        return new Tree.Node(Op.LOAD, type, type, List.of(address));
    }

    private Kind pointerBank() {
        return opcodes.stream()
                .flatMap(opcode -> opcode.operands.stream())
                .map(Binding.Leaf::kind)
                .filter(kind -> kind instanceof Kind.Bank bank && bank.types().contains(pointer))
                .findFirst()
                .orElse(new Kind.AnyConstant(BASE));
    }

    private void linkInverse(Opcode opcode, Clause branch) {
        if (!branch.tree().is(Op.BRANCH)
                || !(branch.tree().operands().get(0) instanceof Tree.Node test)
                || !test.op().hasNegation()) {
            return;
        }
        Op negated = test.op().negated();
        List<Tree> mirrored = List.of(test.operands().get(1), test.operands().get(0));
        for (Tree inverse : List.of(
                new Tree.Node(negated, test.type(), test.source(), test.operands()),
                new Tree.Node(negated.swapped(), test.type(), test.source(), mirrored))) {
            link(
                    opcode,
                    Link.INVERSE,
                    List.of(branch.with(((Tree.Node) branch.tree()).with(List.of(inverse)))),
                    twin -> twin.reach() == opcode.reach()
                            && kindsOf(twin).equals(kindsOf(opcode))
                            && sparesFlags(twin, opcode));
        }
    }

    private static List<String> kindsOf(Opcode opcode) {
        return opcode.operands.stream().map(leaf -> leaf.kind().name()).toList();
    }

    private void link(Opcode opcode, int relation, List<Clause> clauses, Predicate<Opcode> suits) {
        if (opcode.links.stream().anyMatch(link -> link.relation() == relation)) {
            return;
        }
        List<String> paths = new ArrayList<>();
        for (Reading twin : bySkeleton.getOrDefault(skeleton(clauses, paths), List.of())) {
            Opcode replacement = twin.opcode.replacement;
            if (isEnabledWith(twin.opcode, opcode)
                    && (replacement == null || !isEnabledWith(replacement, opcode))
                    && suits.test(twin.opcode)
                    && takesZeros(twin, paths)) {
                int[] sources = twin.opcode.operands.stream()
                        .mapToInt(leaf -> leaf.kind() instanceof Kind.Label
                                ? twin.opcode.indexOf(leaf.path())
                                : opcode.indexOf(paths.get(twin.paths.indexOf(leaf.path()))))
                        .toArray();
                opcode.links.add(new Link(relation, twin.opcode.number, sources));
                return;
            }
        }
    }

    private static boolean isEnabledWith(Opcode twin, Opcode opcode) {
        return (twin.variant.features() & ~opcode.variant.features()) == 0;
    }

    private static boolean takesZeros(Reading twin, List<String> paths) {
        if (!paths.contains(OFFSET)) {
            return true;
        }
        String path = twin.paths.get(paths.indexOf(OFFSET));
        return !twin.opcode.limits.get(twin.opcode.indexOf(path)).given(path, 0).is(0);
    }

    /** The register operand that may be exchanged with this one, or {@code Table.NONE}. */
    static int commutes(Opcode opcode, int operand) {
        if (opcode.senses.isEmpty() || opcode.operands.get(operand).component().role() != OpcodeRow.Role.USE) {
            return Table.NONE;
        }
        String own = opcode.operands.get(operand).path();
        for (int other = 0; other < opcode.operands.size(); other++) {
            Binding.Leaf leaf = opcode.operands.get(other);
            UnaryOperator<String> exchange =
                    path -> path.equals(own) ? leaf.path() : path.equals(leaf.path()) ? own : path;
            if (other != operand
                    && leaf.component().role() == OpcodeRow.Role.USE
                    && opcode.clauses()
                            .allMatch(clause -> canonical(clause.tree(), path -> path)
                                    .equals(canonical(clause.tree(), exchange)))) {
                return other;
            }
        }
        return Table.NONE;
    }

    private static String canonical(Tree tree, UnaryOperator<String> rename) {
        if (!(tree instanceof Tree.Node node)) {
            return tree.spell(leaf -> rename.apply(leaf.path()));
        }
        List<String> operands = new ArrayList<>();
        node.operands().forEach(operand -> operands.add(canonical(operand, rename)));
        if (node.op().isCommutative()) {
            Collections.sort(operands.subList(0, 2));
        }
        return node.op() + operands.toString();
    }

    /** The ordinal of the condition that holds when this one does not, or {@code Table.NONE}. */
    static int opposite(Kind.Family flags, Kind.Case condition) {
        Text stated = condition.opposite();
        if (!stated.isBlank() && flags.find(stated.value()).isEmpty()) {
            throw stated.problem(Problem.Tag.NAME, Suggestions.unknown("case", stated.value(), flags.names()));
        }
        Set<String> negations = Stream.of(Op.values())
                .filter(op -> op.hasNegation() && condition.nodes().contains(op.toString()))
                .map(op -> op.negated().toString())
                .collect(Collectors.toSet());
        return flags.cases().stream()
                .filter(other -> other.name().equals(stated.value())
                        || other.opposite().value().equals(condition.name()))
                .findFirst()
                .or(() -> flags.cases().stream()
                        .filter(other -> !Collections.disjoint(other.nodes(), negations))
                        .findFirst())
                .map(Kind.Case::ordinal)
                .orElse(Table.NONE);
    }
}
