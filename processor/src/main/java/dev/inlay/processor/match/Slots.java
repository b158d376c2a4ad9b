package dev.inlay.processor.match;

import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.term.Expressions;
import dev.inlay.processor.term.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Numbers the nodes of a pattern as the selector will hold them, and writes the pattern's row in those terms. */
public final class Slots {
    /** A node, its slot, and that of its first operand. */
    record Placed(Tree tree, int slot, int firstOperand) {}

    private final Pattern pattern;
    private final List<Placed> placed = new ArrayList<>();
    private final Map<String, Placed> byPath = new LinkedHashMap<>();
    private final List<String> leaves = new ArrayList<>();
    private int free = 1;

    public Slots(Pattern pattern) {
        this.pattern = pattern;
        place(pattern.tree(), 0);
    }

    static void checkSize(Pattern pattern) {
        Slots slots = new Slots(pattern);
        if (slots.free > State.MAX_SLOTS) {
            throw slots.problem("a pattern has at most " + State.MAX_SLOTS + " nodes");
        }
    }

    private Problem problem(String message) {
        return pattern.variant().declaration().problem(Problem.Tag.OPERAND, message);
    }

    private void place(Tree tree, int slot) {
        Placed node = new Placed(tree, slot, free);
        placed.add(node);
        if (!tree.path().isEmpty() && byPath.putIfAbsent(tree.path(), node) == null && tree instanceof Tree.Hole) {
            leaves.add(tree.path());
        }
        free += tree.operands().size();
        for (int index = 0; index < tree.operands().size(); index++) {
            place(tree.operands().get(index), node.firstOperand + index);
        }
    }

    List<Placed> inPreorder() {
        return placed;
    }

    private Placed find(String path) {
        Placed node = byPath.get(path);
        if (node == null) {
            throw problem("the pattern gives '" + path + "' no value");
        }
        return node;
    }

    /** The slot of each named node, in the order of the pattern's text. */
    public Map<String, Integer> named() {
        Map<String, Integer> slots = new LinkedHashMap<>();
        byPath.forEach((path, node) -> slots.put(path, node.slot));
        return slots;
    }

    /** The shape, with each named leaf as the first slot that holds it. */
    public Meaning.Tree shape() {
        return pattern.tree().row(path -> find(path).slot);
    }

    public Match row(Expressions expressions, List<String> features) {
        Pattern.Cover cover = pattern.cover();
        Function<Term, Value> values = term -> expressions.value(
                term, pattern.variant().declaration().name(), variable -> variable(variable, features));
        Match.Step[] steps = cover.steps().stream()
                .map(step -> new Match.Step(
                        step.opcodes().stream()
                                .mapToInt(each -> each == null ? Table.NONE : each.number)
                                .toArray(),
                        supplies(step.arguments(), values)))
                .toArray(Match.Step[]::new);
        boolean pure = (Opcode.traitsOf(pattern.tree()) & (OpcodeRow.READS_MEMORY | OpcodeRow.READS_FLAGS)) == 0;
        boolean atomic = pattern.tree() instanceof Tree.Node node
                && !node.op().isPure()
                && !node.op().isLoad();
        boolean siblings = steps.length == 1
                && pattern.variant().declaration() instanceof Declaration.Instruction instruction
                && instruction.means().size() > 1
                && pattern.results() > 1
                && pattern.clause().flags() == null;
        return new Match(
                cover.cost(),
                cover.features(),
                pattern.form(),
                cover.written() && !atomic,
                siblings && pure,
                leaves.stream().map(this::leaf).toArray(Match.Leaf[]::new),
                guards(values),
                steps,
                supplies(cover.outputs(), values));
    }

    private Match.Leaf leaf(String path) {
        List<Argument> uses = Stream.concat(
                        pattern.cover().steps().stream().flatMap(step -> step.arguments().stream()),
                        pattern.cover().outputs().stream())
                .filter(argument -> argument.path().equals(path))
                .toList();
        Goal goal = pattern.goals().get(path);
        return new Match.Leaf(
                find(path).slot,
                goal == null ? Header.REGISTER_GOAL : goal.number,
                uses.size() == 1 && uses.get(0).mayBeSlot(),
                uses.stream().allMatch(Argument::mayBeZero));
    }

    private Value[] guards(Function<Term, Value> values) {
        List<Value> guards = new ArrayList<>();
        for (Placed node : placed) {
            Tree tree = node.tree;
            if (tree instanceof Tree.Constant constant && tree.path().isEmpty()) {
                guards.add(Value.of(Value.Kind.EQUAL, constant.literal(), Value.of(Value.Kind.PAYLOAD, node.slot)));
            } else if (!tree.path().isEmpty() && find(tree.path()).slot != node.slot) {
                guards.add(Value.of(Value.Kind.SAME, node.slot, Value.literal(find(tree.path()).slot)));
            } else if (tree instanceof Tree.Hole hole && hole.condition() != Table.NONE) {
                guards.add(Value.of(
                        Value.Kind.EQUAL,
                        hole.condition(),
                        Value.of(Value.Kind.CONDITION, leaves.indexOf(hole.path()))));
            }
        }
        Stream.concat(pattern.guards().stream(), pattern.cover().limits().stream())
                .distinct()
                .map(values)
                .forEach(guards::add);
        return guards.toArray(Value[]::new);
    }

    private Value variable(Term.Variable variable, List<String> features) {
        String path = variable.path();
        return switch (variable.kind()) {
            case PIC -> Value.of(Value.Kind.PIC, 0);
            case ENABLED -> Value.of(Value.Kind.ENABLED, features.indexOf(path));
            case WRITTEN -> Value.of(Value.Kind.WRITTEN, find(path).slot);
            case ZEROS -> Value.of(Value.Kind.ZEROS, find(path).slot);
            case ALIGNMENT, ORDERING -> Value.of(variable.kind(), accessThrough(path));
            default -> {
                Tree tree = find(path).tree;
                if (tree instanceof Tree.Hole hole && hole.kind().isFlags()) {
                    yield Value.of(Value.Kind.CONDITION, leaves.indexOf(path));
                }
                if (!(tree instanceof Tree.Constant)) {
                    throw problem("'" + path + "' is not a constant, so a condition of matching cannot read it");
                }
                yield Value.of(Value.Kind.PAYLOAD, find(path).slot);
            }
        };
    }

    private int accessThrough(String path) {
        return placed.stream()
                .filter(each -> each.tree instanceof Tree.Node node
                        && node.op().shape().accessesMemory()
                        && node.operands().get(0).named().stream()
                                .anyMatch(leaf -> (leaf.path() + ".").contains(path + ".")))
                .findFirst()
                .orElseThrow(() -> problem(
                        "an alignment or an ordering needs the address of an access, which '" + path + "' is not"))
                .slot;
    }

    private Supply[] supplies(List<Argument> arguments, Function<Term, Value> values) {
        return arguments.stream()
                .map(argument -> new Supply(
                        argument.kind(),
                        argument.type(),
                        switch (argument.kind()) {
                            case LEAF, PARTS -> Value.literal(leaves.indexOf(argument.path()));
                            case SYMBOL -> symbol(argument.path());
                            default -> values.apply(argument.term());
                        }))
                .toArray(Supply[]::new);
    }

    private Value symbol(String path) {
        Placed offset = byPath.get(path + Tree.Address.OFFSET);
        Value displacement = offset == null ? Value.literal(0) : Value.of(Value.Kind.PAYLOAD, offset.slot);
        return Value.of(Value.Kind.DISPLACED, find(path).slot, displacement);
    }
}
