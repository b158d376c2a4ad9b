package dev.inlay.processor.opcode;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.dsl.internal.table.RowWriter;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Component;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.pattern.Clause;
import dev.inlay.processor.pattern.Inheritance;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.pattern.TypeErrors;
import dev.inlay.processor.pattern.Typer;
import dev.inlay.processor.pattern.Typing;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Expressions;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Sort;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Terms;
import dev.inlay.processor.term.Variant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The opcodes of a target, and the typed variants of each instruction that they come from. */
public final class Opcodes {
    private final Description target;
    private final Expressions expressions;
    private final List<Opcode> all = new ArrayList<>();
    private final Map<String, List<Typing>> typings = new LinkedHashMap<>();
    private final Map<String, List<Typing>> wideTypings = new HashMap<>();
    /** For each typing, its opcodes by the name of their variant. */
    private final IdentityHashMap<Typing, Map<String, Opcode>> byTyping = new IdentityHashMap<>();

    private final Map<String, Opcode> byContent = new HashMap<>();
    private final Choices choices = new Choices();

    public Opcodes(Description target, Expressions expressions, Problems problems) {
        this.target = target;
        this.expressions = expressions;
        forEachInstruction(problems, instruction -> typings.put(instruction.name(), expand(instruction)));
        // These come last, so that a compile without their features reads no rows near them.
        forEachInstruction(problems, this::addEditions);
        new Twins(all, target.pointer()).link();
    }

    private void forEachInstruction(Problems problems, Consumer<Declaration.Instruction> work) {
        for (Declaration.Instruction instruction : target.instructions.values()) {
            int first = all.size();
            try {
                work.accept(instruction);
            } catch (Problem problem) {
                target.faulty.put(instruction.name(), problem);
                problems.add(problem);
                all.subList(first, all.size()).clear();
                typings.remove(instruction.name());
                wideTypings.remove(instruction.name());
            }
        }
    }

    public List<Opcode> all() {
        return all;
    }

    public Choices choices() {
        return choices;
    }

    /** The typed variants of an instruction; none if it is faulty. */
    public List<Typing> typings(Declaration.Instruction instruction) {
        return typings.getOrDefault(instruction.name(), List.of());
    }

    /** The typed variants that an instruction has by being {@code wide}. */
    public List<Typing> wideTypings(Declaration.Instruction instruction) {
        return wideTypings.getOrDefault(instruction.name(), List.of());
    }

    public Collection<Opcode> of(Typing typing) {
        return Objects.requireNonNull(byTyping.get(typing)).values();
    }

    /** The opcode for a typing with a form for each compound operand, or null if a form lacks the type. */
    public @Nullable Opcode find(Typing typing, Variant shaped) {
        return Objects.requireNonNull(byTyping.get(typing)).get(shaped.name());
    }

    private List<Typing> expand(Declaration.Instruction instruction) {
        List<Variant> variants = Inheritance.variants(target, instruction);
        List<Typing> expanded = new ArrayList<>();
        for (Variant variant : variants) {
            List<Typing> typed = Typing.all(target, variant, instruction.means());
            for (Typing typing : typed.isEmpty() ? List.of(Typing.stated(variant, instruction.intrinsic())) : typed) {
                if (typing.scope(target).guards(variant).stream().noneMatch(guard -> guard.is(0))) {
                    expanded.add(typing);
                }
            }
        }
        TypeErrors.check(target, variants, instruction.means());
        expanded.forEach(typing -> add(typing, ""));
        return expanded;
    }

    private void addEditions(Declaration.Instruction instruction) {
        for (Typing typing : typings(instruction)) {
            Editions.replacement(typing.variant()).ifPresent(variant -> {
                Typing replacing = new Typing(variant, typing.types(), typing.clauses());
                long features =
                        Objects.requireNonNull(instruction.replacement()).features();
                add(replacing, " with " + String.join(" ", target.featureNames(features)));
                of(typing).forEach(opcode -> replace(opcode, Objects.requireNonNull(find(replacing, opcode.variant))));
            });
            Editions.wide(typing.variant())
                    .flatMap(variant -> typing.widened(variant, target.pointer()))
                    .ifPresent(wide -> {
                        add(wide, " wide");
                        wideTypings
                                .computeIfAbsent(instruction.name(), unused -> new ArrayList<>())
                                .add(wide);
                    });
        }
    }

    private static void replace(Opcode opcode, Opcode replacement) {
        if (opcode.replacement == null) {
            long more = replacement.variant.features() & ~opcode.variant.features();
            int[] features = BitSet.valueOf(new long[] {more}).stream().toArray();
            opcode.replacement = replacement;
            opcode.links.add(new OpcodeRow.Link(OpcodeRow.Link.REPLACEMENT, replacement.number, features));
            replacement.replaces = true;
        }
    }

    /** Adds the opcodes of a typing. Their names end in {@code edition}. */
    private void add(Typing typing, String edition) {
        byTyping.put(typing, new LinkedHashMap<>());
        addForms(typing, edition, typing.scope(target), typing.variant(), List.of(typing.clauses()), 0);
    }

    /** Chooses a form for each compound operand from {@code index} on, putting its shapes into the clauses. */
    private void addForms(
            Typing typing, String edition, Scope scope, Variant shaped, List<List<Clause>> senses, int index) {
        List<Binding.Leaf> leaves = typing.variant().leaves();
        if (index == leaves.size()) {
            add(typing, shaped.name() + edition, scope.inside(shaped), shaped, senses);
            return;
        }
        Binding.Leaf leaf = leaves.get(index);
        if (!(leaf.kind() instanceof Kind.Compound compound)) {
            addForms(typing, edition, scope, shaped, senses, index + 1);
            return;
        }
        for (Variant form : Variant.formsOf(compound, leaf.path())) {
            List<List<Clause>> filled = new ArrayList<>();
            for (Tree shape : Typer.shapes(scope, form, typing.typeOf(leaf, target.pointer()))) {
                UnaryOperator<Tree> fill = tree -> tree.path().equals(leaf.path()) ? shape : tree;
                senses.forEach(sense -> filled.add(sense.stream()
                        .map(each -> each.with(each.tree().rewrite(fill)))
                        .toList()));
            }
            if (!filled.isEmpty()) {
                addForms(typing, edition, scope, shaped.with(leaf.path(), new Binding.Shaped(form)), filled, index + 1);
            }
        }
    }

    private void add(Typing typing, String name, Scope scope, Variant shaped, List<List<Clause>> senses) {
        List<Binding.Leaf> operands = shaped.leaves();
        Map<String, ValueType> types = new HashMap<>();
        senses.forEach(sense -> sense.forEach(clause -> types.putAll(clause.types())));
        for (Binding.Leaf leaf : operands) {
            boolean part = leaf.path().contains(".");
            ValueType type = part && leaf.kind() instanceof Kind.Bank bank
                    ? bank.widest()
                    : typing.typeOf(leaf, target.pointer());
            types.putIfAbsent(leaf.path(), type);
        }
        OperandValues values = new OperandValues(expressions, shaped);
        Scope spelling = scope.inside(shaped.withDefault("wide", Terms.truth(Terms.literal(typing.isWide() ? 1 : 0))));
        Piece[] text =
                new TextBuilder(values, types).build(spelling, ((Declaration.Instruction) shaped.declaration()).asm());
        Layout[] layouts = new LayoutBuilder(values, choices)
                .build(spelling, ((Declaration.Instruction) shaped.declaration()).encodings());
        List<String> features = target.featureNames(shaped.features());
        List<Term> guards = scope.guards(shaped).stream()
                .map(guard -> guard.enabling(features))
                .filter(guard -> !guard.is(1))
                .toList();
        List<Term> limits =
                operands.stream().map(leaf -> limitOf(leaf, guards, scope)).toList();
        String content = name + new RowWriter().rows(text).rows(layouts) + limits;
        Opcode opcode = byContent.get(content);
        if (opcode == null) {
            List<Term> inverses = operands.stream()
                    .map(leaf -> Inverses.of(scope, leaf.kind(), Terms.operand(leaf.path())))
                    .toList();
            opcode = new Opcode(all.size(), name, shaped, text, layouts, limits, inverses);
            byContent.put(content, opcode);
            all.add(opcode);
        }
        opcode.types.putAll(types);
        if (!typing.clauses().isEmpty()) {
            for (List<Clause> sense : senses) {
                opcode.senses.add(new Opcode.Sense(sense, guards));
            }
        }
        Objects.requireNonNull(byTyping.get(typing)).put(shaped.name(), opcode);
    }

    private static Term limitOf(Binding.Leaf leaf, List<Term> guards, Scope scope) {
        if (leaf.kind() instanceof Kind.Family flags) {
            List<Long> opposites = flags.cases().stream()
                    .map(each -> (long) Twins.opposite(flags, each))
                    .toList();
            return Terms.lookup(new Term.Variable(Value.Kind.OPERAND, leaf.path(), Sort.of(flags)), opposites);
        }
        if (!leaf.kind().isConstant()) {
            return scope.fits(leaf.kind(), Terms.operand(leaf.path()));
        }
        return Terms.all(
                guards.stream().filter(guard -> guard.isAbout(leaf.path())).toList());
    }

    /** The finished row. Rules must have been expanded, since they say what an instruction without a meaning does. */
    public OpcodeRow row(Opcode opcode) {
        OperandValues values = new OperandValues(expressions, opcode.variant);
        OpcodeRow.Operand[] operands = new OpcodeRow.Operand[opcode.operands.size()];
        for (int index = 0; index < operands.length; index++) {
            Binding.Leaf leaf = opcode.operands.get(index);
            Component component = leaf.component();
            operands[index] = new OpcodeRow.Operand(
                    component.role(),
                    opcode.types.getOrDefault(leaf.path(), ValueType.VOID),
                    component.fixed(),
                    component.tied().isEmpty() ? Table.NONE : opcode.indexOf(leaf.sibling(component.tied())),
                    component.within().stream().mapToInt(Integer::intValue).toArray(),
                    component.follows().isEmpty() ? Table.NONE : opcode.indexOf(leaf.sibling(component.follows())),
                    opcode.offsetOf(index, target.pointer()),
                    Twins.commutes(opcode, index),
                    values.of(opcode.limits.get(index)),
                    values.of(opcode.inverses.get(index)));
        }
        return new OpcodeRow(
                opcode.name,
                opcode.cost,
                opcode.variant.features(),
                opcode.flow(),
                opcode.traits(),
                clobbersOf(opcode.declaration()),
                operands,
                opcode.links.toArray(OpcodeRow.Link[]::new),
                opcode.layouts,
                opcode.text);
    }

    private int[] clobbersOf(Declaration.Instruction instruction) {
        Set<Integer> clobbers = new TreeSet<>(instruction.clobbers());
        if (instruction.calls()) {
            List<String> preserved = target.settings("Convention").stream()
                    .filter(convention -> convention.string("name").equals("c"))
                    .flatMap(convention -> convention.names("preserved").stream())
                    .toList();
            Set<Integer> kept = preserved.stream().map(target.registers::find).collect(Collectors.toSet());
            target.registers.banks().stream()
                    .flatMap(bank -> bank.registers().stream())
                    .map(target.registers::find)
                    .filter(register -> !kept.contains(register) && !target.registers.isReserved(register))
                    .forEach(clobbers::add);
        }
        return clobbers.stream().mapToInt(Integer::intValue).toArray();
    }

    /** What an opcode does, for tools that test it. */
    public Meaning[] meanings(Opcode opcode) {
        OperandValues values = new OperandValues(expressions, opcode.variant);
        List<Meaning> meanings = new ArrayList<>();
        for (Opcode.Sense sense : opcode.senses) {
            List<Term> guards = new ArrayList<>(sense.guards());
            guards.removeIf(guard -> !guard.variables().stream().allMatch(each -> each.kind() == Value.Kind.OPERAND));
            // An operand's own limit is in its row already.
            guards.removeIf(guard ->
                    opcode.operands.stream().anyMatch(leaf -> leaf.kind().isConstant() && guard.isAbout(leaf.path())));
            for (Clause clause : sense.clauses()) {
                meanings.add(new Meaning(
                        opcode.indexOf(clause.result()),
                        clause.flags() == null ? Table.NONE : clause.condition(),
                        guards.stream().map(values::of).toArray(Value[]::new),
                        clause.tree().row(opcode::indexOf)));
            }
        }
        return meanings.toArray(Meaning[]::new);
    }
}
