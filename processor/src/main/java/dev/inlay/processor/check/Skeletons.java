package dev.inlay.processor.check;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes records that lack only their text and bits, with the target's own kinds of operand where it has them. */
final class Skeletons {
    private final Description target;
    private final Set<String> operands = new LinkedHashSet<>();

    Skeletons(Description target) {
        this.target = target;
    }

    /** Declarations of the kinds that the skeletons so far use and the target lacks. */
    Set<String> operands() {
        return operands;
    }

    static String relocations(List<Relocation.Data> kinds) {
        return kinds.stream()
                .map(data -> "    @Relocation(value = ..., data = Relocation.Data.%s) %s".formatted(data, data))
                .collect(Collectors.joining(",\n", "enum Reloc {\n", "\n}"));
    }

    String copy(ValueType type) {
        return instruction("d = a", "Copy" + bank(type), List.of(result(type), bank(type) + " a"));
    }

    String addConstant() {
        ValueType pointer = target.pointer();
        return instruction(
                "d = add." + pointer + "(a, c)",
                "AddConstant",
                List.of(result(pointer), bank(pointer) + " a", offset() + " c"));
    }

    String of(Operation operation) {
        Op op = operation.op();
        ValueType type = operation.type();
        if (op == Op.CONST) {
            return instruction("d = c", "Constant", List.of(result(type), "long c"));
        }
        List<String> components = new ArrayList<>(type == ValueType.VOID ? List.of() : List.of(result(type)));
        List<String> arguments = new ArrayList<>();
        for (int index = 0; index < op.shape().arity(); index++) {
            arguments.add(argument(operation, index, components));
        }
        if (op.shape() == Shape.ADDRESS) {
            arguments.add("s");
            components.add(kind(Kind.Symbol.class::isInstance, "Global", () -> "@Symbol\nrecord Global() {}") + " s");
        } else if (op.shape() == Shape.JUMP || op.shape() == Shape.BRANCH) {
            arguments.add("to");
            components.add(kind(
                            Kind.Label.class::isInstance,
                            "Destination",
                            () -> "@Label(bits = ...)\nrecord Destination() {}")
                    + " to");
        }
        String means = (type == ValueType.VOID ? "" : "d = ") + operation + "(" + String.join(", ", arguments) + ")";
        String name = Stream.of(operation.toString().split("[._]"))
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(Collectors.joining());
        return instruction(means, name, components);
    }

    private String argument(Operation operation, int index, List<String> components) {
        Shape shape = operation.op().shape();
        String name = Character.toString('a' + index);
        ValueType type = shape.operandType(index, operation.type(), operation.source(), target.pointer());
        if (index == 0 && shape.takesCondition()) {
            components.addAll(List.of(bank(type) + " x", bank(type) + " y"));
            return "ne(x, y)";
        }
        if (index == 0 && shape.accessesMemory()) {
            components.add(address() + " m");
            return "m";
        }
        components.add((shape.endsInConstant() && index == shape.arity() - 1 ? "long" : bank(type)) + " " + name);
        return name;
    }

    private String address() {
        return kind(
                kind -> kind instanceof Kind.Compound compound
                        && compound.forms().stream()
                                .flatMap(form -> form.components().stream())
                                .anyMatch(part -> !part.offset().isEmpty()),
                "Address",
                () ->
                        "@Operand(match = {\"add(base, offset)\", \"base\"}, asm = \"...\")\nrecord Address(@Base(\"offset\") %s base, %s offset) {}"
                                .formatted(bank(target.pointer()), offset()));
    }

    private String offset() {
        return kind(
                kind -> kind instanceof Kind.Immediate immediate
                        && immediate.signed()
                        && immediate.test() == null
                        && immediate.scale() instanceof Expr.Literal scale
                        && scale.value() == 1,
                "Offset",
                () -> "@Immediate(bits = ..., signed = true)\nrecord Offset(long value) {}");
    }

    private String kind(Predicate<Kind> suits, String name, Supplier<String> declaration) {
        Optional<Kind> own = target.kinds.values().stream()
                .filter(suits)
                .max(Comparator.comparingInt(kind -> kind instanceof Kind.Compound compound
                        ? compound.forms().size()
                        : kind.bits()));
        if (own.isEmpty()) {
            operands.add(declaration.get());
        }
        return own.map(Kind::name).orElse(name);
    }

    private String bank(ValueType type) {
        return target.registers.holding(type).orElseThrow().name();
    }

    private String result(ValueType type) {
        return "@Def " + bank(type) + " d";
    }

    private static String instruction(String means, String name, List<String> components) {
        return "@Instruction(means = \"%s\", asm = \"...\", bits = \"...\")\nrecord %s(%s) {}"
                .formatted(means, name, String.join(", ", components));
    }
}
