package dev.inlay.processor.pattern;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Description;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Derives the other shapes that a pattern serves, so that an author states only the exact one. */
public final class Refinements {
    /** For an operation, the one that leaves more undefined. */
    private static final Map<Op, Op> LOOSER = Map.of(
            Op.CTLZ, Op.CTLZ_NONZERO, Op.CTTZ, Op.CTTZ_NONZERO, Op.FPTOSI_SAT, Op.FPTOSI, Op.FPTOUI_SAT, Op.FPTOUI);

    private static final Set<Op> COUNTED = EnumSet.of(Op.SHL, Op.LSHR, Op.ASHR, Op.ROTL, Op.ROTR);

    /** The extension that a register does by holding an {@code i32}. */
    private final Op freeExtension;

    public Refinements(Description target) {
        boolean signed = target.settings("Registers").stream()
                .anyMatch(bank -> bank.string("upperBits").equals("SIGN"));
        freeExtension = signed ? Op.SEXT : Op.ZEXT;
    }

    /** The tree itself, then each different shape that it serves. */
    public List<Tree> of(Tree tree, boolean instruction) {
        Set<Tree> plain = new LinkedHashSet<>(List.of(tree));
        if (instruction) {
            plain.add(withoutTruncations(tree));
            List.copyOf(plain).forEach(each -> plain.add(withoutExtension(each)));
        }
        Map<String, Tree> distinct = new LinkedHashMap<>();
        for (Tree each : plain) {
            shapes(each)
                    .forEach(shape ->
                            distinct.putIfAbsent(shape.skeleton(new ArrayList<>()) + constantsOf(shape), shape));
        }
        return List.copyOf(distinct.values());
    }

    /** Two registers may trade places unnoticed, but two constants or compound operands have their own conditions. */
    private static List<String> constantsOf(Tree tree) {
        return tree.named().stream()
                .filter(leaf -> !(leaf instanceof Tree.Hole hole && hole.isRegister()))
                .map(Tree::path)
                .toList();
    }

    private Tree withoutExtension(Tree tree) {
        return tree.is(freeExtension) && tree.operands().get(0) instanceof Tree.Node word ? word : tree;
    }

    private static Tree withoutTruncations(Tree tree) {
        Tree plain = tree.rewrite(
                each -> each.is(Op.TRUNC) && each.operands().get(0) instanceof Tree.Hole hole && hole.isRegister()
                        ? new Tree.Hole(hole.path(), hole.kind(), ValueType.I32, Table.NONE)
                        : each);
        boolean uniform = plain.named().stream().distinct().count()
                == plain.named().stream().map(Tree::path).distinct().count();
        return plain instanceof Tree.Node && uniform ? plain : tree;
    }

    private static List<Tree> shapes(Tree tree) {
        if (tree instanceof Tree.Address address && address.op() == Op.SYMBOL && address.offsetBits() > 0) {
            Tree offset = new Tree.Constant(address.path() + Tree.Address.OFFSET, tree.type(), 0);
            return List.of(tree, new Tree.Node(Op.ADD, tree.type(), tree.type(), List.of(tree, offset)));
        }
        if (!(tree instanceof Tree.Node node)) {
            return List.of(tree);
        }
        List<Tree> shapes = new ArrayList<>();
        for (List<Tree> operands : Tree.combinations(
                node.operands().stream().map(Refinements::shapes).toList())) {
            addShapes(node.with(operands), shapes);
        }
        return shapes;
    }

    private static void addShapes(Tree.Node node, List<Tree> shapes) {
        shapes.add(node);
        Op op = node.op();
        List<Tree> operands = node.operands();
        // Constants always stand on the right.
        if (op.canSwap() && operands.get(1).asConstant().isEmpty()) {
            List<Tree> swapped = new ArrayList<>(operands);
            Collections.swap(swapped, 0, 1);
            shapes.add(new Tree.Node(op.swapped(), node.type(), node.source(), swapped));
        }
        Op looser = LOOSER.get(op);
        if (looser != null && looser.accepts(node.type(), node.source())) {
            shapes.add(new Tree.Node(looser, node.type(), node.source(), operands));
        }
        if (COUNTED.contains(op) && masksCount(operands.get(1), node.type())) {
            shapes.add(node.with(
                    List.of(operands.get(0), operands.get(1).operands().get(0))));
        }
        if (op == Op.SELECT
                && operands.get(0) instanceof Tree.Node test
                && test.op().hasNegation()) {
            Tree negated = new Tree.Node(test.op().negated(), test.type(), test.source(), test.operands());
            shapes.add(node.with(List.of(negated, operands.get(2), operands.get(1))));
        }
    }

    /** Whether a count is masked in a way that keeps every count for which a shift is defined. */
    private static boolean masksCount(Tree count, ValueType type) {
        int needed = type.laneBits() - 1;
        return count.is(Op.AND)
                && count.operands()
                        .get(1)
                        .asConstant()
                        .filter(mask -> (mask.literal() & needed) == needed)
                        .isPresent();
    }
}
