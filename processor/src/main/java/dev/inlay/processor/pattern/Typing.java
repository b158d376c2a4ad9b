package dev.inlay.processor.pattern;

import dev.inlay.dsl.ValueType;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Statement;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One choice of types for the components of a variant, and what the variant does with them. */
public record Typing(Variant variant, Map<String, ValueType> types, List<Clause> clauses) {
    /** Every consistent choice, the narrowest first. A statement that has no typing at all is left out. */
    public static List<Typing> all(Description target, Variant variant, List<Statement> statements) {
        Typer typer = new Typer(Scope.of(target, variant, 0, 0), statements);
        List<Map<String, ValueType>> choices = List.of(Map.of());
        List<Clause> clauses = new ArrayList<>();
        for (Statement statement : statements) {
            List<Clause> typed = typer.clauses(statement);
            clauses.addAll(typed);
            choices = choices.stream()
                    .flatMap(choice -> extend(choice, typed))
                    .distinct()
                    .toList();
        }
        if (clauses.isEmpty()) {
            return List.of();
        }
        return choices.stream()
                .map(types -> new Typing(
                        variant,
                        types,
                        clauses.stream()
                                .filter(each -> agree(types, each.types()))
                                .toList()))
                .toList();
    }

    /** The typing of a variant without a meaning: only the types that its intrinsic states, as in {@code b.i64}. */
    public static Typing stated(Variant variant, @Nullable Statement intrinsic) {
        Map<String, ValueType> types = new HashMap<>();
        if (intrinsic != null && intrinsic.value() instanceof Expr.Call call) {
            for (Expr operand : Stream.concat(intrinsic.targets().stream(), call.arguments().stream())
                    .toList()) {
                if (operand instanceof Expr.Name name && name.parts().size() == 2) {
                    types.put(name.first(), Typer.typeNamed(name.last(), name.span()));
                }
            }
        }
        return new Typing(variant, types, List.of());
    }

    private static Stream<Map<String, ValueType>> extend(Map<String, ValueType> choice, List<Clause> typed) {
        List<Map<String, ValueType>> extended = new ArrayList<>();
        for (Clause clause : typed) {
            Map<String, ValueType> types = clause.types();
            if (agree(choice, types)) {
                types.putAll(choice);
                extended.add(types);
            }
        }
        return extended.isEmpty() ? Stream.of(choice) : extended.stream();
    }

    private static boolean agree(Map<String, ValueType> some, Map<String, ValueType> others) {
        return others.entrySet().stream()
                .allMatch(each -> some.getOrDefault(each.getKey(), each.getValue()) == each.getValue());
    }

    /** The type of a leaf. One that no pattern names has that of a case if it can, and otherwise the widest. */
    public ValueType typeOf(Binding.Leaf leaf, ValueType pointer) {
        ValueType stated = types.get(leaf.path());
        if (stated != null) {
            return stated;
        }
        if (!(leaf.kind() instanceof Kind.Bank bank)) {
            return pointer;
        }
        return caseTypes().filter(bank.types()::contains).findFirst().orElse(bank.widest());
    }

    private Stream<ValueType> caseTypes() {
        return variant.cases().stream().flatMap(each -> each.types().stream());
    }

    /** Whether any operand is a wide vector. */
    public boolean isWide() {
        return Stream.concat(types.values().stream(), clauses.isEmpty() ? caseTypes() : Stream.empty())
                .anyMatch(ValueType::isWide);
    }

    /**
     * The same on wide vectors, for a variant with the same operands; empty if it has no such form. Without a meaning,
     * each register whose type is not stated becomes wide.
     */
    public Optional<Typing> widened(Variant wide, ValueType pointer) {
        Map<String, ValueType> wideTypes = new HashMap<>(types);
        if (clauses.isEmpty()) {
            variant.leaves()
                    .forEach(leaf -> wideTypes.putIfAbsent(
                            leaf.path(), typeOf(leaf, pointer).wide()));
        } else {
            wideTypes.replaceAll((path, type) -> type.wide());
        }
        List<Clause> wideClauses =
                clauses.stream().map(each -> each.with(each.tree().widened())).toList();
        return Optional.of(new Typing(wide, wideTypes, wideClauses))
                .filter(Typing::isWide)
                .filter(typing ->
                        wideClauses.stream().allMatch(each -> each.tree().isWellTyped()));
    }

    public Stream<Tree.Node> nodes() {
        return clauses.stream()
                .flatMap(clause -> clause.tree().preorder().stream())
                .flatMap(tree -> tree instanceof Tree.Node node ? Stream.of(node) : Stream.empty());
    }

    /** The names that its conditions, text and encoding see. */
    public Scope scope(Description target) {
        int size = nodes().mapToInt(Typing::accessBytes)
                .filter(bytes -> bytes > 0)
                .findFirst()
                .orElseGet(() -> caseTypes().findFirst().map(ValueType::bytes).orElse(1));
        int width = clauses.stream()
                .flatMap(clause -> clause.tree().preorder().stream())
                .map(tree -> tree instanceof Tree.Node node
                                && (node.op().isCompare() || node.op().isStore())
                        ? node.source()
                        : tree.type())
                .filter(type -> type != ValueType.VOID)
                .findFirst()
                .or(() -> caseTypes().findFirst())
                .orElse(target.pointer())
                .laneBits();
        return Scope.of(target, variant, size, width);
    }

    private static int accessBytes(Tree.Node node) {
        return switch (node.op()) {
            case SLOAD8, ULOAD8, STORE8 -> 1;
            case SLOAD16, ULOAD16, STORE16 -> 2;
            default -> node.op().shape().accessesMemory() ? node.source().bytes() : 0;
        };
    }
}
