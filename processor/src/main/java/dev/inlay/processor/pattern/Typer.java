package dev.inlay.processor.pattern;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Span;
import dev.inlay.processor.syntax.Statement;
import dev.inlay.processor.syntax.Suggestions;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds every way to type the patterns of one variant, by trying each type that the target holds. */
public final class Typer {
    /** The suffix for the integer type of pointers. */
    public static final String POINTER = "iptr";

    private static final Map<String, Op> OPS = Stream.of(Op.values())
            .filter(op -> op == Op.UNDEF || (op.shape() != Shape.INTERNAL && op != Op.CONST))
            .collect(Collectors.toMap(Op::toString, op -> op));

    private static final Map<String, ValueType> TYPES =
            Stream.of(ValueType.values()).collect(Collectors.toMap(ValueType::toString, type -> type));

    private final Scope scope;
    private final ValueType pointer;
    private final List<ValueType> held = new ArrayList<>();
    private final Set<String> suffixes = new HashSet<>();

    Typer(Scope scope, List<Statement> statements) {
        this.scope = scope;
        pointer = scope.target().pointer();
        held.addAll(scope.target().registers.types());
        held.add(ValueType.VOID);
        statements.forEach(statement -> noteSuffixes(statement.value()));
        if (namesWideType()) {
            addWideTypes();
        }
    }

    /** A pattern ranges over wide types only if it, or one of its cases, names one. */
    private boolean namesWideType() {
        List<Kind.Case> cases = scope.bindings().values().stream()
                .flatMap(binding -> binding instanceof Binding.Picked each ? Stream.of(each.picked()) : Stream.empty())
                .toList();
        Stream<String> names = Stream.concat(
                suffixes.stream(),
                cases.stream().flatMap(each -> Stream.of(each.node().value().split("\\."))));
        return Stream.concat(names.map(TYPES::get), cases.stream().flatMap(each -> each.types().stream()))
                .anyMatch(type -> type != null && type.isWide());
    }

    private void addWideTypes() {
        scope.target().registers.banks().stream()
                .flatMap(bank -> bank.types().stream())
                .filter(type -> !held.contains(type))
                .forEach(held::add);
    }

    /** The shapes of a form, where it stands for a value of the given type. */
    public static List<Tree> shapes(Scope outer, Variant form, ValueType type) {
        List<Expr> shapes = ((Declaration.Form) form.declaration()).shapes();
        Typer typer = new Typer(
                outer.inside(form),
                shapes.stream().map(each -> new Statement(List.of(), each)).toList());
        if (type.isWide()) {
            typer.addWideTypes();
        }
        return shapes.stream()
                .flatMap(shape -> typer.type(shape, type).stream())
                .filter(Typer::isConsistent)
                .toList();
    }

    static @Nullable Op op(String name) {
        return OPS.get(name);
    }

    private void noteSuffixes(Expr expr) {
        if (expr instanceof Expr.Call call) {
            suffixes.addAll(call.callee().rest());
            call.arguments().forEach(this::noteSuffixes);
        }
    }

    List<Clause> clauses(Statement statement) {
        Expr value = statement.value();
        if (statement.targets().isEmpty()) {
            boolean rule = !scope.target()
                    .instructions
                    .containsKey(scope.owner().getSimpleName().toString());
            return clauses("", null, 0, value, rule ? held : List.of(ValueType.VOID));
        }
        Expr.Name target = statement.targets().get(0);
        if (statement.targets().size() > 1) {
            throw target.span().problem(Tag.SYNTAX, "give each result a statement of its own");
        }
        if (scope.find(target) instanceof Binding.Leaf leaf && leaf.kind() instanceof Kind.Bank bank) {
            if (!leaf.component().def()) {
                throw target.span().problem(Tag.OPERAND, "'" + target + "' is assigned, so mark it @Def");
            }
            return clauses(
                    leaf.path(),
                    null,
                    0,
                    value,
                    bank.types().stream().filter(held::contains).sorted().toList());
        }
        if (!(scope.target().kinds.get(target.first()) instanceof Kind.Family flags && flags.flags())) {
            throw target.span()
                    .problem(
                            Tag.NAME,
                            Suggestions.unknown(
                                    "result",
                                    target.toString(),
                                    scope.bindings().keySet()));
        }
        if (target.parts().size() > 1) {
            return clauses("", flags, conditionOf(flags, target), value, List.of(ValueType.I32));
        }
        if (!(value instanceof Expr.Call call && call.callee().first().equals(flags.name()))) {
            throw value.span().problem(Tag.TYPE, "expected " + flags.name() + "(a, b), or one case on the left");
        }
        List<Clause> all = new ArrayList<>();
        for (Kind.Case each : flags.cases()) {
            for (String node : each.nodes()) {
                checkOperation(node, each.node().at(0));
                List<String> name = Stream.concat(Stream.of(node), call.callee().rest().stream())
                        .toList();
                Expr compare = new Expr.Call(call.span(), new Expr.Name(call.span(), name), call.arguments());
                all.addAll(clauses("", flags, each.ordinal(), compare, List.of(ValueType.I32)));
            }
        }
        return all;
    }

    private List<Clause> clauses(
            String result, Kind.@Nullable Family flags, int condition, Expr value, List<ValueType> types) {
        return types.stream()
                .flatMap(type -> type(value, type).stream())
                .filter(Typer::isConsistent)
                .map(tree -> new Clause(result, flags, condition, tree))
                .toList();
    }

    private static boolean isConsistent(Tree tree) {
        Map<String, Tree> seen = new HashMap<>();
        return tree.named().stream()
                .allMatch(
                        leaf -> seen.computeIfAbsent(leaf.path(), path -> leaf).type() == leaf.type());
    }

    private static int conditionOf(Kind.Family flags, Expr.Name name) {
        return flags.find(name.last())
                .orElseThrow(
                        () -> name.span().problem(Tag.NAME, Suggestions.unknown("case", name.last(), flags.names())))
                .ordinal();
    }

    private List<Tree> type(Expr expr, ValueType type) {
        if (expr instanceof Expr.Call call) {
            return call(call, type);
        }
        if (expr instanceof Expr.Operator) {
            if (expr.names().allMatch("pointerBits"::equals) && scope.resolve(expr) instanceof Term.Known known) {
                return constant(new Expr.Literal(expr.span(), known.value()), type);
            }
            throw expr.span().problem(Tag.SYNTAX, "a pattern has no operators; write add(a, b), or use 'when'");
        }
        if (expr instanceof Expr.Literal) {
            return constant(expr, type);
        }
        Expr.Name name = (Expr.Name) expr;
        Binding binding = scope.find(name);
        if (binding instanceof Binding.Shaped shaped) {
            return shapes(scope, shaped.variant(), type);
        }
        if (binding == null && scope.target().kinds.get(name.first()) instanceof Kind.Family flags && flags.flags()) {
            return only(type == ValueType.I32, new Tree.Hole(name.toString(), flags, type, conditionOf(flags, name)));
        }
        Binding.Leaf leaf = leaf(name);
        Kind kind = leaf.kind();
        if (kind.isConstant()) {
            return type.isFloat() ? List.of() : constant(name, type);
        }
        if (kind instanceof Kind.Symbol
                || kind instanceof Kind.Label
                || leaf.component().def()) {
            String advice = kind instanceof Kind.Symbol ? "; write symbol(" + name + ")" : "";
            throw name.span().problem(Tag.OPERAND, "'" + name + "' is not an input value" + advice);
        }
        boolean fits = kind instanceof Kind.Bank bank
                ? bank.types().contains(type)
                : kind.isFlags() ? type == ValueType.I32 : hasForm(leaf, type);
        return only(fits, new Tree.Hole(leaf.path(), kind, type, Table.NONE));
    }

    private boolean hasForm(Binding.Leaf leaf, ValueType type) {
        return Variant.formsOf((Kind.Compound) leaf.kind(), leaf.path()).stream()
                .anyMatch(form -> !shapes(scope, form, type).isEmpty());
    }

    private static List<Tree> only(boolean condition, Tree tree) {
        return condition ? List.of(tree) : List.of();
    }

    private Binding.Leaf leaf(Expr expr) {
        Binding binding = scope.find(expr);
        if (binding instanceof Binding.Leaf leaf) {
            return leaf;
        }
        if (binding != null || !(expr instanceof Expr.Name)) {
            throw expr.span().problem(Tag.OPERAND, "expected the name of an operand");
        }
        throw expr.span()
                .problem(
                        Tag.NAME,
                        Suggestions.unknown(
                                "component", expr.toString(), scope.bindings().keySet()));
    }

    private List<Tree> constant(Expr expr, ValueType type) {
        ValueType scalar = type.scalar();
        Tree constant;
        if (expr instanceof Expr.Literal literal) {
            int unused = Long.SIZE - type.laneBits();
            long cut = type.isFloat() ? literal.value() << unused >>> unused : literal.value() << unused >> unused;
            long lost = unused == 0 ? 0 : literal.value() >> type.laneBits();
            if (lost != 0 && lost != -1) {
                return List.of();
            }
            constant = new Tree.Constant("", scalar, cut);
        } else if (leaf(expr).kind().isConstant()) {
            constant = new Tree.Constant(leaf(expr).path(), scalar, 0);
        } else {
            throw expr.span().problem(Tag.TYPE, "'" + expr + "' must be a constant");
        }
        return only(
                type != ValueType.VOID,
                type.isVector() ? new Tree.Node(Op.SPLAT, type, type, List.of(constant)) : constant);
    }

    private static void checkOperation(String name, Span where) {
        if (!OPS.containsKey(name)) {
            throw where.problem(Tag.NAME, Suggestions.unknown("operation", name, OPS.keySet()));
        }
    }

    private List<Tree> call(Expr.Call call, ValueType type) {
        String name = call.callee().first();
        Span where = call.span();
        List<List<ValueType>> given = new ArrayList<>();
        call.callee().rest().forEach(suffix -> given.add(suffix(suffix, call.span())));
        if (scope.bindings().get(name) instanceof Binding.Picked family) {
            Kind.Case picked = family.picked();
            if (picked.node().isBlank() || picked.node().value().startsWith("llvm.")) {
                return List.of();
            }
            List<String> parts = List.of(picked.node().value().strip().split("\\.", -1));
            where = picked.node().at(0);
            parts.stream()
                    .skip(1)
                    .forEach(suffix -> given.add(suffix(suffix, picked.node().at(0))));
            if (given.isEmpty() && !picked.types().isEmpty() && !suffixes.contains(name)) {
                given.add(picked.types());
            }
            name = parts.get(0);
        }
        List<Expr> arguments = new ArrayList<>(call.arguments());
        if ((name.equals("neg") || name.equals("not")) && arguments.size() == 1) {
            boolean negates = name.equals("neg");
            arguments.add(negates ? 0 : 1, new Expr.Literal(where, negates ? 0 : -1));
            name = negates ? "sub" : "xor";
        }
        checkOperation(name, where);
        Op op = Objects.requireNonNull(OPS.get(name));
        checkArguments(op, arguments, call);
        List<Tree> trees = new ArrayList<>();
        for (ValueType source : held) {
            boolean accepted = op == Op.FCONST ? type.isFloat() && source == type : op.accepts(type, source);
            if (accepted && suits(op, given, type, source)) {
                trees.addAll(node(op, type, source, arguments));
            }
        }
        return trees;
    }

    private void checkArguments(Op op, List<Expr> arguments, Expr.Call call) {
        Shape shape = op.shape();
        boolean labelled = shape == Shape.JUMP || shape == Shape.BRANCH;
        int arity = shape.arity() + (labelled || shape == Shape.ADDRESS || shape == Shape.LEAF ? 1 : 0);
        if (arguments.size() != arity) {
            throw call.span()
                    .problem(
                            Tag.TYPE,
                            op + " takes " + arity + (arity == 1 ? " operand" : " operands") + ", not "
                                    + arguments.size());
        }
        if (labelled && !(leaf(arguments.get(arity - 1)).kind() instanceof Kind.Label)) {
            throw arguments.get(arity - 1).span().problem(Tag.TYPE, op + " needs a @Label component here");
        }
    }

    private List<ValueType> suffix(String suffix, Span where) {
        if (scope.bindings().get(suffix) instanceof Binding.Picked family) {
            return family.picked().types();
        }
        return List.of(suffix.equals(POINTER) ? pointer : typeNamed(suffix, where));
    }

    static ValueType typeNamed(String name, Span where) {
        ValueType type = TYPES.get(name);
        if (type == null) {
            throw where.problem(Tag.NAME, Suggestions.unknown("type", name, TYPES.keySet()));
        }
        return type;
    }

    private static boolean suits(Op op, List<List<ValueType>> given, ValueType type, ValueType source) {
        if (given.size() != 1) {
            return given.isEmpty()
                    || (given.get(0).contains(type) && given.get(1).contains(source));
        }
        List<ValueType> named = given.get(0);
        boolean namesSource = op.isCompare()
                || op.isStore()
                || (source.isVector() && !type.isVector() && named.stream().anyMatch(ValueType::isVector));
        return named.contains(namesSource ? source : type);
    }

    private List<Tree> node(Op op, ValueType type, ValueType source, List<Expr> arguments) {
        if (op == Op.FCONST) {
            return constant(arguments.get(0), type);
        }
        if (op.shape() == Shape.ADDRESS) {
            return only(type == pointer, address(op, arguments.get(0)));
        }
        List<List<Tree>> operands = new ArrayList<>();
        for (int index = 0; index < op.shape().arity(); index++) {
            Expr argument = arguments.get(index);
            boolean callee = (op == Op.CALL || op == Op.TAIL_CALL)
                    && scope.find(argument) instanceof Binding.Leaf leaf
                    && leaf.kind() instanceof Kind.Symbol;
            List<Tree> typed = callee
                    ? List.of(address(Op.SYMBOL, argument), address(Op.GOT, argument))
                    : type(argument, op.shape().operandType(index, type, source, pointer));
            if (index == 0 && op.shape().takesCondition()) {
                typed = typed.stream().filter(Typer::isCondition).toList();
            }
            operands.add(typed);
        }
        return Tree.combinations(operands).stream()
                .<Tree>map(each -> new Tree.Node(op, type, source, each))
                .toList();
    }

    private static boolean isCondition(Tree tree) {
        return tree instanceof Tree.Node node
                ? node.op().isCompare()
                : tree instanceof Tree.Hole hole && !hole.isRegister();
    }

    private Tree address(Op op, Expr argument) {
        Binding.Leaf leaf = leaf(argument);
        if (!(leaf.kind() instanceof Kind.Symbol symbol)) {
            throw argument.span()
                    .problem(Tag.TYPE, op + " needs a @Symbol component, but '" + argument + "' is not one");
        }
        return new Tree.Address(op, leaf.path(), pointer, symbol.offsetBits());
    }
}
