package dev.inlay.processor.match;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Component;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.opcode.Opcodes;
import dev.inlay.processor.pattern.Clause;
import dev.inlay.processor.pattern.Typing;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Statement;
import dev.inlay.processor.syntax.Suggestions;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Sort;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Terms;
import dev.inlay.processor.term.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the {@code emit} of one typed rule into steps. */
final class RuleCover {
    /** An argument, and the type of the value in it; null for a constant, which takes any. */
    private record Typed(Argument argument, @Nullable ValueType type) {}

    /** What an application gives for one component. */
    private record Filled(Binding.Leaf leaf, Typed value) {}

    private final Opcodes opcodes;
    private final Description target;
    private final Scope scope;
    private final Variant rule;
    private final Clause clause;
    private final Map<String, Typed> named = new HashMap<>();
    private final List<Pattern.Step> steps = new ArrayList<>();
    private final List<Term> limits = new ArrayList<>();
    private int registers;
    private int cost;
    private long features;
    private boolean flagsWritten;
    /** Whether each step is the wide form of its instruction, and whether one of them has none. */
    private boolean widened;

    private boolean lacksWideStep;

    RuleCover(Opcodes opcodes, Scope scope, Variant rule, Clause clause) {
        this.opcodes = opcodes;
        this.target = scope.target();
        this.scope = scope;
        this.rule = rule;
        this.clause = clause;
        features = rule.features();
    }

    static List<Variant> withForms(List<Variant> variants, String name, List<Variant> forms) {
        return variants.stream()
                .flatMap(variant -> forms.stream().map(form -> variant.with(name, new Binding.Shaped(form))))
                .toList();
    }

    /** The output of a pattern that produces flags; none for any other. */
    static List<Argument> flagsOutput(Clause clause) {
        return clause.flags() == null
                ? List.of()
                : List.of(Argument.numbered(Supply.Kind.IMMEDIATE, ValueType.VOID, clause.condition()));
    }

    Pattern.Cover build(List<Statement> emit) {
        ValueType type = clause.flags() == null ? clause.tree().type() : ValueType.VOID;
        List<Typed> results = List.of();
        for (Statement statement : emit) {
            boolean last = statement.equals(emit.get(emit.size() - 1));
            results = statement.value() instanceof Expr.Call call && isInstruction(call)
                    ? apply(call, last && type != ValueType.VOID ? type : null)
                    : List.of(register(statement.value()));
            if (statement.targets().size() > results.size()) {
                throw statement
                        .value()
                        .span()
                        .problem(Tag.OPERAND, "this step has too few results for these names: " + results.size());
            }
            for (int index = 0; index < statement.targets().size(); index++) {
                named.put(statement.targets().get(index).toString(), results.get(index));
            }
        }
        List<Argument> outputs = flagsOutput(clause);
        boolean written = false;
        if (type != ValueType.VOID) {
            Expr last = emit.get(emit.size() - 1).value();
            if (results.isEmpty()) {
                throw last.span().problem(Tag.TYPE, "the last step must give the " + type + " that the rule matches");
            }
            Typed result = results.get(0);
            checkBank(result, target.registers.holding(type).orElseThrow(), last);
            Argument argument = result.argument;
            outputs = List.of(new Argument(argument.kind(), type, argument.path(), argument.term(), false, false));
            written = argument.kind() == Supply.Kind.EARLIER && result.type == type;
        }
        if (registers > Match.MAX_VALUES) {
            throw rule.declaration().problem(Tag.OPERAND, "a rule writes at most " + Match.MAX_VALUES + " registers");
        }
        return new Pattern.Cover(cost, features, steps, outputs, limits, written);
    }

    /** The cover by the wide form of each step, if each has one. */
    Optional<Pattern.Cover> buildWide(List<Statement> emit) {
        widened = true;
        Pattern.Cover cover = build(emit);
        return lacksWideStep ? Optional.empty() : Optional.of(cover);
    }

    private boolean isInstruction(Expr.Call call) {
        return Character.isUpperCase(call.callee().last().charAt(0));
    }

    private void checkBank(Typed value, Kind.Bank bank, Expr where) {
        if (value.type != null && !bank.types().contains(value.type)) {
            throw where.span().problem(Tag.TYPE, "expected a " + bank.name() + ", but this value is " + value.type);
        }
    }

    private List<Typed> apply(Expr.Call call, @Nullable ValueType wanted) {
        String name = call.callee().last();
        Problem earlier = target.faulty.get(name);
        if (earlier != null) {
            throw earlier;
        }
        Declaration.Instruction instruction = target.instructions.get(name);
        if (instruction == null) {
            throw call.span().problem(Tag.NAME, Suggestions.unknown("instruction", name, target.instructions.keySet()));
        }
        List<Filled> filled = new ArrayList<>();
        List<Variant> shaped = fill(instruction, call, "", filled);
        Typing typing = choose(instruction, shaped.get(0), filled, wanted, call);
        Scope inner = typing.scope(target);
        List<Argument> arguments = new ArrayList<>();
        List<Typed> results = new ArrayList<>();
        for (Filled each : filled) {
            Binding.Leaf leaf = each.leaf;
            ValueType type = typing.typeOf(leaf, target.pointer());
            if (leaf.component().def()) {
                // A later step may read more of the register than this one claims to write.
                ValueType held = wanted != null && results.isEmpty()
                        ? wanted
                        : type.isWide() ? type : ((Kind.Bank) leaf.kind()).widest();
                arguments.add(Argument.numbered(Supply.Kind.FRESH, held, registers));
                results.add(new Typed(Argument.numbered(Supply.Kind.EARLIER, held, registers++), type));
            } else {
                arguments.add(place(each, type, typing.variant(), inner, call));
            }
        }
        addStep(typing, shaped, arguments);
        return results;
    }

    private void addStep(Typing typing, List<Variant> shaped, List<Argument> arguments) {
        int traits = Opcode.traitsOf(clause.tree()) | (flagsWritten ? OpcodeRow.READS_FLAGS : 0);
        List<@Nullable Opcode> chosen = new ArrayList<>();
        for (Variant variant : shaped) {
            Opcode opcode = opcodes.find(typing, variant);
            chosen.add(opcode);
            if (opcode != null) {
                opcode.emittedBy(traits);
                flagsWritten |= opcode.writesFlags();
            }
        }
        cost += typing.variant().cost();
        features |= typing.variant().features();
        steps.add(new Pattern.Step(chosen, arguments));
    }

    /** Resolves the arguments of an instruction or a form, and gives its variant for each form that they may take. */
    private List<Variant> fill(Declaration declaration, Expr.Call call, String prefix, List<Filled> filled) {
        List<Component> inputs =
                declaration.components().stream().filter(each -> !each.def()).toList();
        if (inputs.size() != call.arguments().size()) {
            List<String> names = inputs.stream().map(Component::name).toList();
            throw call.span()
                    .problem(
                            Tag.OPERAND,
                            declaration.name() + " takes " + names + ", but has "
                                    + call.arguments().size() + " arguments");
        }
        List<Variant> variants = List.of(new Variant(declaration, Map.of()));
        for (Component component : declaration.components()) {
            Binding.Leaf leaf = new Binding.Leaf(prefix + component.name(), component);
            Expr expr = component.def() ? call : call.arguments().get(inputs.indexOf(component));
            if (component.kind() instanceof Kind.Compound compound) {
                variants = withForms(variants, component.name(), forms(compound, leaf, expr, filled));
                continue;
            }
            Binding binding =
                    component.kind() instanceof Kind.Family family && !family.flags() ? pick(family, expr) : leaf;
            if (binding instanceof Binding.Leaf) {
                filled.add(new Filled(leaf, component.def() ? constant(Terms.TRUE) : value(component.kind(), expr)));
            }
            variants = variants.stream()
                    .map(each -> each.with(component.name(), binding))
                    .toList();
        }
        return variants;
    }

    private List<Variant> forms(Kind.Compound compound, Binding.Leaf place, Expr expr, List<Filled> filled) {
        if (scope.find(expr) instanceof Binding.Leaf leaf
                && leaf.kind() instanceof Kind.Compound own
                && compound.forms().containsAll(own.forms())) {
            filled.add(new Filled(
                    place,
                    new Typed(
                            Argument.leaf(Supply.Kind.PARTS, ValueType.VOID, bound(leaf, expr)),
                            clause.types().get(leaf.path()))));
            return Variant.formsOf(own, place.path());
        }
        for (Declaration.Form form : compound.forms()) {
            if (expr instanceof Expr.Call call
                    && form.name().equals(call.callee().last())) {
                cost += form.cost();
                return fill(form, call, place.path() + ".", filled);
            }
        }
        throw expr.span()
                .problem(
                        Tag.TYPE,
                        "expected a " + compound.name() + ": a component, or one of its forms applied to its parts");
    }

    private String bound(Binding.Leaf leaf, Expr where) {
        if (!clause.types().containsKey(leaf.path())) {
            throw where.span().problem(Tag.OPERAND, "the rule's pattern gives '" + leaf.path() + "' no value");
        }
        return leaf.path();
    }

    private Binding pick(Kind.Family family, Expr expr) {
        if (scope.resolve(expr, family) instanceof Term.Known known
                && known.sort().equals(Sort.of(family))) {
            return new Binding.Picked(family, family.cases().get((int) known.value()));
        }
        throw expr.span().problem(Tag.TYPE, "expected a case of " + family.name() + ": one of " + family.names());
    }

    private static Typed constant(Term term) {
        return new Typed(Argument.of(Supply.Kind.IMMEDIATE, ValueType.VOID, term), null);
    }

    private Typed value(Kind kind, Expr expr) {
        if (kind instanceof Kind.Bank bank) {
            Typed value = register(expr);
            checkBank(value, bank, expr);
            return value;
        }
        if (kind instanceof Kind.Symbol || kind instanceof Kind.Label) {
            if (!(scope.find(expr) instanceof Binding.Leaf leaf && leaf.kind().getClass() == kind.getClass())) {
                throw expr.span().problem(Tag.TYPE, "expected a " + kind.name());
            }
            return new Typed(Argument.passing(leaf, rule, clause.tree(), ValueType.VOID), null);
        }
        Kind.Family flags = kind instanceof Kind.Family family ? family : null;
        Term term = computed(expr, flags);
        if (flags != null && !term.sort().equals(Sort.of(flags))) {
            throw expr.span().problem(Tag.TYPE, "expected a case of " + flags.name());
        }
        return constant(flags != null ? term : Terms.number(term));
    }

    private Term computed(Expr expr, Kind.@Nullable Family expected) {
        Term term = scope.resolve(expr, expected);
        for (Term.Variable variable : term.variables()) {
            if (variable.kind() == Value.Kind.OPERAND
                    && scope.bindings().get(variable.path()) instanceof Binding.Leaf leaf) {
                bound(leaf, expr);
                if (!leaf.kind().isConstant() && !leaf.kind().isFlags()) {
                    throw expr.span().problem(Tag.TYPE, "'" + leaf.path() + "' is not a constant");
                }
            }
        }
        return term;
    }

    private Typed register(Expr expr) {
        if (expr instanceof Expr.Call call && isInstruction(call)) {
            return apply(call, null).stream()
                    .findFirst()
                    .orElseThrow(() -> call.span().problem(Tag.TYPE, call.callee() + " has no result"));
        }
        Binding binding = scope.find(expr);
        if (binding instanceof Binding.Leaf leaf && leaf.kind() instanceof Kind.Bank) {
            return new Typed(
                    Argument.leaf(Supply.Kind.LEAF, ValueType.VOID, bound(leaf, expr)),
                    clause.types().get(leaf.path()));
        }
        if (binding == null && expr instanceof Expr.Name name) {
            Typed step = named.get(name.toString());
            if (step != null) {
                return step;
            }
            int physical = target.registers.find(name.toString());
            if (physical != Table.NONE) {
                if (!target.registers.isReserved(physical)) {
                    throw name.span()
                            .problem(Tag.REGISTER, name + " may be allocated, so a rule cannot name it; use @Fixed");
                }
                return new Typed(Argument.numbered(Supply.Kind.PHYSICAL, ValueType.VOID, physical), null);
            }
        }
        return new Typed(Argument.of(Supply.Kind.SELECTED, ValueType.VOID, Terms.number(computed(expr, null))), null);
    }

    /** The typing that agrees best with the arguments and the result; of equals, the widest. */
    private Typing choose(
            Declaration.Instruction instruction,
            Variant shaped,
            List<Filled> filled,
            @Nullable ValueType wanted,
            Expr where) {
        Typing best = null;
        long bestScore = -1;
        List<Typing> candidates = opcodes.typings(instruction);
        if (widened) {
            List<Typing> wide = opcodes.wideTypings(instruction);
            // An input that stays narrow would serve both halves with the low one.
            boolean present = wide.stream()
                    .filter(each -> each.types().values().stream().allMatch(type -> type == type.wide()))
                    .anyMatch(each -> each.variant().cases().equals(shaped.cases()));
            lacksWideStep |= !present;
            candidates = present ? wide : candidates;
        }
        for (Typing typing : candidates) {
            long score = 0;
            for (Filled each : filled) {
                ValueType type = typing.typeOf(each.leaf, target.pointer());
                score += each.leaf.component().def()
                        ? (type == wanted ? filled.size() : 0)
                        : type == each.value.type ? 1 : 0;
            }
            if (score >= bestScore && typing.variant().cases().equals(shaped.cases())) {
                best = typing;
                bestScore = score;
            }
        }
        if (best == null) {
            throw where.span()
                    .problem(Tag.TYPE, "the condition of " + instruction.name() + " rules out " + shaped.name());
        }
        return best;
    }

    /** Fits a value to the operand that takes it. */
    private Argument place(Filled filled, ValueType type, Variant instruction, Scope inner, Expr where) {
        Argument given = filled.value.argument;
        Kind kind = filled.leaf.kind();
        if (kind.isConstant()) {
            Term fits = inner.fits(kind, given.term());
            if (fits.is(0)) {
                throw where.span()
                        .problem(
                                Tag.OPERAND,
                                "the constant for '" + filled.leaf.path() + "' does not fit " + kind.name());
            }
            if (!fits.is(1)) {
                limits.add(fits);
            }
        }
        if (!(kind instanceof Kind.Bank bank)) {
            return given;
        }
        Argument placed = new Argument(given.kind(), type, given.path(), given.term(), false, false)
                .placedAt(filled.leaf, instruction);
        if (given.kind() != Supply.Kind.SELECTED) {
            return placed;
        }
        if (type.isVector()) {
            throw where.span()
                    .problem(Tag.TYPE, "a constant cannot stand for a vector; emit an instruction that makes it");
        }
        boolean zero = given.term().is(0) && bank.zero() != Table.NONE && placed.mayBeZero();
        return zero ? Argument.numbered(Supply.Kind.PHYSICAL, type, bank.zero()) : placed;
    }
}
