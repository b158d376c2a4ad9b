package dev.inlay.processor.match;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.opcode.Opcodes;
import dev.inlay.processor.pattern.Clause;
import dev.inlay.processor.pattern.Refinements;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.pattern.TypeErrors;
import dev.inlay.processor.pattern.Typer;
import dev.inlay.processor.pattern.Typing;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.syntax.Statement;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Terms;
import dev.inlay.processor.term.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers the patterns of every instruction, rule and compound operand under their goals. */
public final class Patterns {
    /** What the parts of a compound operand are called in its own patterns. */
    private static final String PARTS = "operand";

    private final Description target;
    private final Opcodes opcodes;
    private final Refinements refinements;
    private final Map<String, Goal> goals = new LinkedHashMap<>();
    private final Map<String, Goal> compoundGoals = new HashMap<>();
    private final Map<String, Pattern> intrinsics = new TreeMap<>();
    private final Goal register;

    public Patterns(Description target, Opcodes opcodes, Problems problems) {
        this.target = target;
        this.opcodes = opcodes;
        refinements = new Refinements(target);
        register = goal("register", "register", false, 0);
        for (Declaration.Instruction instruction : target.instructions.values()) {
            target.attempt(instruction.name(), problems, () -> {
                opcodes.typings(instruction).forEach(this::addInstruction);
                opcodes.wideTypings(instruction).forEach(this::addInstruction);
            });
        }
        target.rules.forEach(rule -> target.attempt(rule.name(), problems, () -> addRule(rule)));
        goals.values().forEach(goal -> goal.patterns.sort(Pattern.RANK));
    }

    public List<Goal> goals() {
        return List.copyOf(goals.values());
    }

    /** Each intrinsic by name, as a pattern whose root stands for the call. */
    public Map<String, Pattern> intrinsics() {
        return intrinsics;
    }

    private Goal goal(String key, String name, boolean flags, int forms) {
        goals.putIfAbsent(key, new Goal(goals.size(), name, flags, forms));
        return Objects.requireNonNull(goals.get(key));
    }

    private Goal flagsGoal(Kind flags) {
        return goal(flags.name(), flags.name(), true, 0);
    }

    /** The goal of a compound operand. Sizes and widths that its forms do not tell apart share one. */
    private Goal compoundGoal(Kind.Compound compound, ValueType type, Scope scope) {
        String context = compound.name() + "." + type + "/" + scope.size() + "/" + scope.width();
        Goal known = compoundGoals.get(context);
        if (known != null) {
            return known;
        }
        List<Variant> forms = Variant.formsOf(compound, PARTS);
        List<Pattern> patterns = new ArrayList<>();
        for (Variant form : forms) {
            for (Tree shape : Typer.shapes(scope, form, type)) {
                requireInputs(form, List.of(shape), true);
                refine(
                        form,
                        new Clause("", null, 0, shape),
                        false,
                        scope,
                        forms.indexOf(form),
                        patterns,
                        tree -> parts(form, tree));
            }
        }
        String name = compound.name() + "." + type;
        String content = name
                + patterns.stream()
                        .map(each -> each.clause() + " " + each.guards())
                        .toList();
        boolean another = goals.values().stream().anyMatch(goal -> goal.name.equals(name));
        Goal goal = goal(content, another ? context : name, false, forms.size());
        if (goal.patterns.isEmpty()) {
            goal.patterns.addAll(patterns);
        }
        compoundGoals.put(context, goal);
        return goal;
    }

    private static Pattern.Cover parts(Variant form, Tree tree) {
        List<Argument> outputs = form.leaves().stream()
                .map(leaf -> Argument.passing(leaf, form, tree, ValueType.VOID))
                .toList();
        return new Pattern.Cover(form.cost(), form.features(), List.of(), outputs, List.of(), false);
    }

    /** Checks that a record's patterns give each of its inputs a value. */
    private static void requireInputs(Variant variant, List<Tree> trees, boolean constantsMayBeZero) {
        Set<String> named = trees.stream()
                .flatMap(tree -> tree.named().stream())
                .map(Tree::path)
                .collect(Collectors.toSet());
        for (Binding.Leaf leaf : inputs(variant)) {
            if (!named.contains(leaf.path())
                    && !(constantsMayBeZero && leaf.kind().isConstant())) {
                throw leaf.component()
                        .problem(
                                Tag.OPERAND,
                                "the pattern gives '" + leaf.component().name()
                                        + "' no value; name it there, or mark it @Def if it is a temporary");
            }
        }
    }

    private static List<Binding.Leaf> inputs(Variant variant) {
        return variant.leaves().stream()
                .filter(leaf -> !leaf.component().def() && !(leaf.kind() instanceof Kind.Label))
                .toList();
    }

    private void addInstruction(Typing typing) {
        Variant variant = typing.variant();
        Statement intrinsic = ((Declaration.Instruction) variant.declaration()).intrinsic();
        if (intrinsic != null) {
            addIntrinsic(typing, intrinsic);
        }
        if (typing.clauses().isEmpty()) {
            return;
        }
        requireInputs(variant, typing.clauses().stream().map(Clause::tree).toList(), false);
        Clause first = typing.clauses().get(0);
        for (Clause clause : typing.clauses()) {
            boolean whole =
                    inputs(variant).stream().allMatch(leaf -> clause.types().containsKey(leaf.path()));
            boolean copy = clause.tree() instanceof Tree.Hole hole && hole.isRegister();
            if (whole && !copy && showsAllEffects(clause, typing.clauses())) {
                boolean aside =
                        typing.clauses().stream().map(Clause::result).distinct().count() > 1 && !clause.equals(first);
                List<String> results = clause.result().isEmpty() ? List.of() : List.of(clause.result());
                refine(
                        variant,
                        clause,
                        aside,
                        typing.scope(target),
                        0,
                        patternsOf(clause),
                        tree -> single(typing, clause.with(tree), results));
            }
        }
    }

    /** An instruction that loads or divides for one result must not be chosen for another that does neither. */
    private static boolean showsAllEffects(Clause clause, List<Clause> all) {
        List<Tree> own = clause.tree().preorder();
        return all.stream()
                .filter(other ->
                        !other.result().equals(clause.result()) || (other.flags() == null) != (clause.flags() == null))
                .flatMap(other -> other.tree().preorder().stream())
                .allMatch(tree -> !(tree instanceof Tree.Node node)
                        || !node.op().mayTrap()
                        || own.contains(tree)
                        || (node.op().isPure()
                                && own.stream()
                                        .anyMatch(each -> each instanceof Tree.Node alike
                                                && alike.op().mayTrap()
                                                && alike.operands().equals(node.operands()))));
    }

    private List<Pattern> patternsOf(Clause clause) {
        return (clause.flags() == null ? register : flagsGoal(clause.flags())).patterns;
    }

    /** The cover that is one instruction, each of whose inputs is the leaf of the same name. */
    private Pattern.Cover single(Typing typing, Clause clause, List<String> results) {
        Variant variant = typing.variant();
        Tree tree = clause.tree();
        List<Argument> arguments = new ArrayList<>();
        List<String> fresh = new ArrayList<>();
        List<Variant> shaped = List.of(variant);
        for (Binding.Leaf leaf : variant.leaves()) {
            ValueType type = leaf.path().equals(clause.result()) ? tree.type() : typing.typeOf(leaf, target.pointer());
            if (leaf.component().def()) {
                arguments.add(Argument.numbered(Supply.Kind.FRESH, type, fresh.size()));
                fresh.add(leaf.path());
            } else {
                Argument argument = Argument.passing(leaf, variant, tree, ValueType.VOID);
                int index = arguments.size();
                boolean base = opcodes.of(typing).stream()
                        .allMatch(opcode ->
                                opcode.operands.size() == variant.leaves().size()
                                        && !opcode.hasClasses()
                                        && opcode.offsetOf(index, target.pointer()) != Table.NONE);
                arguments.add(base && argument.kind() == Supply.Kind.LEAF ? argument.asBase() : argument);
            }
            if (leaf.kind() instanceof Kind.Compound compound) {
                shaped = RuleCover.withForms(shaped, leaf.path(), Variant.formsOf(compound, leaf.path()));
            }
        }
        List<@Nullable Opcode> chosen = new ArrayList<>();
        shaped.forEach(each -> chosen.add(opcodes.find(typing, each)));
        List<Argument> outputs = new ArrayList<>(RuleCover.flagsOutput(clause));
        for (String result : results) {
            ValueType type = arguments
                    .get(variant.leaves().stream()
                            .map(Binding.Leaf::path)
                            .toList()
                            .indexOf(result))
                    .type();
            outputs.add(Argument.numbered(Supply.Kind.EARLIER, type, fresh.indexOf(result)));
        }
        return new Pattern.Cover(
                variant.cost(),
                variant.features(),
                List.of(new Pattern.Step(chosen, arguments)),
                outputs,
                List.of(),
                true);
    }

    private void addIntrinsic(Typing typing, Statement statement) {
        Variant variant = typing.variant();
        Scope scope = typing.scope(target);
        if (!(statement.value() instanceof Expr.Call call)) {
            throw statement.value().span().problem(Tag.SYNTAX, "expected a call, as in d = llvm.name(a, b)");
        }
        String name = call.callee().parts().stream()
                .map(part -> spelling(scope, part))
                .collect(Collectors.joining("."));
        if (!name.startsWith("llvm.")) {
            return;
        }
        List<Tree> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            Binding.Leaf leaf = operandNamed(scope, argument, false);
            ValueType type = typing.typeOf(leaf, target.pointer());
            arguments.add(
                    leaf.kind().isConstant()
                            ? new Tree.Constant(leaf.path(), ValueType.I64, 0)
                            : new Tree.Hole(leaf.path(), leaf.kind(), type, Table.NONE));
        }
        Clause clause = new Clause("", null, 0, new Tree.Node(Op.MACHINE, ValueType.VOID, ValueType.VOID, arguments));
        requireInputs(variant, List.of(clause.tree()), false);
        List<String> results = statement.targets().stream()
                .map(each -> operandNamed(scope, each, true).path())
                .toList();
        Pattern pattern = pattern(variant, clause, false, scope, 0, single(typing, clause, results));
        for (String each : namesServed(typing, List.of(name.split(" +")))) {
            Pattern earlier = intrinsics.put(each, pattern);
            if (earlier != null && !earlier.variant().name().equals(variant.name())) {
                throw call.span().problem(Tag.DUPLICATE, earlier.variant().name() + " is " + each + " already");
            }
        }
    }

    /** Where a variant has a wide form, that takes all the names after the first. */
    private List<String> namesServed(Typing typing, List<String> names) {
        Variant variant = typing.variant();
        List<Typing> wide = opcodes.wideTypings((Declaration.Instruction) variant.declaration());
        if (wide.stream().noneMatch(each -> each.variant().name().equals(variant.name()))) {
            return names;
        }
        return typing.isWide() ? names.subList(1, names.size()) : names.subList(0, 1);
    }

    /** In an intrinsic's name, a family stands for its case's node, or else for the case's own name. */
    private static String spelling(Scope scope, String part) {
        if (!(scope.bindings().get(part) instanceof Binding.Picked family)) {
            return part.equals(Typer.POINTER) ? scope.target().pointer().toString() : part;
        }
        Kind.Case picked = family.picked();
        return picked.node().isBlank()
                ? picked.name().toLowerCase(Locale.ROOT)
                : picked.node().value();
    }

    private static Binding.Leaf operandNamed(Scope scope, Expr name, boolean def) {
        if (name instanceof Expr.Name typed
                && scope.bindings().get(typed.first()) instanceof Binding.Leaf leaf
                && leaf.component().def() == def) {
            return leaf;
        }
        throw name.span().problem(Tag.OPERAND, def ? "expected a @Def component" : "expected an input component");
    }

    private void addRule(Declaration.Rule rule) {
        List<Variant> variants = Variant.open(rule);
        TypeErrors.check(target, variants, rule.match());
        for (Variant variant : variants) {
            for (Typing typing : Typing.all(target, variant, rule.match())) {
                Scope scope = typing.scope(target);
                for (Clause clause : typing.clauses()) {
                    if (clause.tree() instanceof Tree.Hole hole && hole.isRegister()) {
                        throw rule.match()
                                .get(0)
                                .value()
                                .span()
                                .problem(Tag.TYPE, "a rule cannot match a bare register");
                    }
                    if (scope.guards(variant).stream().noneMatch(guard -> guard.is(0))) {
                        Pattern.Cover cover = new RuleCover(opcodes, scope, variant, clause).build(rule.emit());
                        refine(variant, clause, false, scope, 0, patternsOf(clause), tree -> cover);
                        addWideRule(rule, variant, clause, scope);
                    }
                }
            }
        }
    }

    /** A rule that works on each half of a vector by itself serves wide vectors too, if all its steps do. */
    private void addWideRule(Declaration.Rule rule, Variant variant, Clause narrow, Scope scope) {
        Clause clause = narrow.with(narrow.tree().widened());
        Tree root = clause.tree();
        if (narrow.tree().type().isWide()
                || !root.type().isWide()
                || target.registers.holding(root.type()).isEmpty()
                || !root.isWellTyped()
                || !root.preorder().stream().allMatch(tree -> worksOnHalves(tree, root.type()))) {
            return;
        }
        new RuleCover(opcodes, scope, variant, clause)
                .buildWide(rule.emit())
                .ifPresent(cover -> refine(variant, clause, false, scope, 0, patternsOf(clause), tree -> cover));
    }

    private static boolean worksOnHalves(Tree tree, ValueType wide) {
        if (tree instanceof Tree.Hole hole) {
            // A scalar in a vector's register lies in the low half alone.
            return hole.type().isVector()
                    || (hole.kind() instanceof Kind.Bank bank && !bank.types().contains(wide));
        }
        return tree.asConstant().isPresent()
                || (tree instanceof Tree.Node node && node.op().worksOnHalves());
    }

    private void refine(
            Variant variant,
            Clause clause,
            boolean aside,
            Scope scope,
            int form,
            List<Pattern> into,
            Function<Tree, Pattern.Cover> covers) {
        for (Tree tree : refinements.of(clause.tree(), variant.declaration() instanceof Declaration.Instruction)) {
            Pattern pattern = pattern(
                    variant, clause.with(tree), aside || !tree.equals(clause.tree()), scope, form, covers.apply(tree));
            if (pattern.guards().stream().noneMatch(guard -> guard.is(0))) {
                Slots.checkSize(pattern);
                into.add(pattern);
            }
        }
    }

    private Pattern pattern(
            Variant variant, Clause clause, boolean derived, Scope scope, int form, Pattern.Cover cover) {
        Map<String, Goal> leafGoals = new HashMap<>();
        Map<String, ValueType> types = clause.types();
        List<Term> guards = new ArrayList<>(scope.guards(variant));
        for (Binding.Leaf leaf : variant.leaves()) {
            if (leaf.kind().isConstant() && !types.containsKey(leaf.path())) {
                guards.replaceAll(guard -> guard.given(leaf.path(), 0));
            } else if (types.get(leaf.path()) == ValueType.I32) {
                guards.remove(Terms.fitsSigned(Terms.operand(leaf.path()), Terms.literal(Integer.SIZE)));
            }
        }
        for (Tree leaf : clause.tree().named()) {
            if (leaf instanceof Tree.Hole hole && !hole.isRegister()) {
                leafGoals.put(
                        hole.path(),
                        hole.kind() instanceof Kind.Compound compound
                                ? compoundGoal(compound, hole.type(), scope)
                                : flagsGoal(hole.kind()));
            } else if (leaf instanceof Tree.Address address
                    && types.containsKey(address.path() + Tree.Address.OFFSET)) {
                guards.add(Terms.fitsSigned(
                        Terms.operand(address.path() + Tree.Address.OFFSET),
                        Terms.literal(Math.min(address.offsetBits(), Integer.SIZE))));
            }
        }
        if (leafGoals.values().stream().filter(goal -> goal.flags).count() > 1) {
            throw variant.declaration()
                    .problem(Tag.OPERAND, "the flags hold one comparison at a time, but this pattern reads two");
        }
        guards.removeIf(guard -> guard.is(1));
        return new Pattern(variant, clause, derived, leafGoals, guards, cover, form);
    }
}
