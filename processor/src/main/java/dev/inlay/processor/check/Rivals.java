package dev.inlay.processor.check;

import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.processor.match.Goal;
import dev.inlay.processor.match.Pattern;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.term.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what always beats a pattern: one of the same shape that asks no more, or cheaper ones for its parts. */
final class Rivals {
    /** A pattern's shape and conditions, without its own names. */
    record Shape(String skeleton, List<Term> guards) {
        static Shape of(Pattern pattern) {
            List<String> paths = new ArrayList<>();
            String skeleton =
                    pattern.clause().condition() + " " + pattern.tree().skeleton(paths);
            Stream<Term> guards = Stream.concat(pattern.guards().stream(), pattern.cover().limits().stream());
            return new Shape(
                    skeleton,
                    guards.map(guard -> guard.renamed(path -> Integer.toString(paths.indexOf(path))))
                            .distinct()
                            .toList());
        }
    }

    /** Patterns that together cover a tree. */
    private record Tiling(int cost, List<Pattern> patterns) {}

    private final IdentityHashMap<Pattern, Shape> shapes = new IdentityHashMap<>();
    private final Map<String, List<Pattern>> bySkeleton = new HashMap<>();
    private final Map<Integer, List<Pattern>> unconditional = new HashMap<>();

    /** Takes the patterns of one goal, best rank first. */
    Rivals(Goal goal) {
        for (Pattern pattern : goal.patterns) {
            Shape shape = Shape.of(pattern);
            shapes.put(pattern, shape);
            bySkeleton
                    .computeIfAbsent(shape.skeleton, unused -> new ArrayList<>())
                    .add(pattern);
            if (goal.number == Header.REGISTER_GOAL && shape.guards.isEmpty() && isOneOperation(pattern.tree())) {
                unconditional
                        .computeIfAbsent(pattern.tree().key(), unused -> new ArrayList<>())
                        .add(pattern);
            }
        }
    }

    private static boolean isOneOperation(Tree tree) {
        return tree instanceof Tree.Node
                && tree.operands().stream().allMatch(Rivals::isRegister)
                && tree.operands().stream().distinct().count()
                        == tree.operands().size();
    }

    private static boolean isRegister(Tree tree) {
        return tree instanceof Tree.Hole hole && hole.isRegister();
    }

    Shape shapeOf(Pattern pattern) {
        return Objects.requireNonNull(shapes.get(pattern));
    }

    /** The patterns of the same shape that apply whenever this one does, and cost less or win the tie. */
    List<Pattern> beating(Pattern pattern) {
        Shape shape = shapeOf(pattern);
        List<Pattern> rivals = new ArrayList<>();
        int handicap = 1;
        for (Pattern other : bySkeleton.getOrDefault(shape.skeleton, List.of())) {
            if (other == pattern) {
                handicap = 0;
            } else if (other.cover().cost() < pattern.cover().cost() + handicap
                    && canReplace(other, pattern)
                    && shapeOf(other).guards.stream()
                            .allMatch(needed -> shape.guards.stream().anyMatch(known -> known.implies(needed)))) {
                rivals.add(other);
            }
        }
        return rivals;
    }

    /** The patterns that always do better, alone or together; none if this one may win. */
    List<Pattern> betterThan(Pattern pattern) {
        List<Pattern> alike = beating(pattern);
        if (!alike.isEmpty()) {
            return alike.subList(0, 1);
        }
        return tile(pattern.tree(), pattern)
                .filter(tiling -> tiling.cost < pattern.cover().cost())
                .map(Tiling::patterns)
                .orElse(List.of());
    }

    private static boolean canReplace(Pattern other, Pattern pattern) {
        // What a constant in a register adds to a rule's cost is known only when it is selected.
        return (other.cover().features() & ~pattern.cover().features()) == 0
                && (!selectsConstant(other) || selectsConstant(pattern));
    }

    private static boolean selectsConstant(Pattern pattern) {
        return pattern.cover().steps().stream()
                .flatMap(step -> step.arguments().stream())
                .anyMatch(argument -> argument.kind() == Supply.Kind.SELECTED);
    }

    private Optional<Tiling> tile(Tree tree, Pattern pattern) {
        if (isRegister(tree)) {
            return Optional.of(new Tiling(0, List.of()));
        }
        Optional<Tiling> whole = unconditional.getOrDefault(tree.key(), List.of()).stream()
                .filter(other -> canReplace(other, pattern))
                .min(Comparator.comparingInt(other -> other.cover().cost()))
                .map(root -> new Tiling(root.cover().cost(), List.of(root)));
        for (Tree operand : tree.operands()) {
            whole = whole.flatMap(some -> tile(operand, pattern)
                    .map(more -> new Tiling(
                            some.cost + more.cost,
                            Stream.concat(some.patterns.stream(), more.patterns.stream())
                                    .toList())));
        }
        return whole;
    }
}
