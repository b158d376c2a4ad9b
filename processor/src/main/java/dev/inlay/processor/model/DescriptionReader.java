package dev.inlay.processor.model;

import static dev.inlay.processor.model.Lineage.nameOf;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.internal.table.Schema;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.syntax.Bits;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.ExprParser;
import dev.inlay.processor.syntax.Place;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.syntax.Template;
import dev.inlay.processor.syntax.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads the types of a target into a {@link Description}. */
public final class DescriptionReader {
    private static final List<String> SETTINGS =
            Schema.SETTINGS.stream().map(Class::getSimpleName).toList();

    private final Description target;
    private final Problems problems;
    private final Lineage lineage;
    private final List<TypeElement> types;
    private final Set<String> reading = new HashSet<>();

    private DescriptionReader(Description target, Lineage lineage, Problems problems) {
        this.target = target;
        this.lineage = lineage;
        this.problems = problems;
        target.types.putAll(lineage.types);
        target.omitted.addAll(lineage.omitted);
        types = lineage.types.values().stream().filter(this::hasItsOperands).toList();
    }

    public static Description read(TypeElement root, Problems problems) {
        Lineage lineage = new Lineage(root, problems);
        for (String element : List.of("pointerBits", "dataLayout", "stackPointer", "framePointer", "elfMachine")) {
            if (!lineage.isa.states(element)) {
                throw new Problem(Tag.DECLARATION, lineage.isa.place(), "a target must state its '" + element + "'");
            }
        }
        Description target = new Description(root, lineage.isa);
        new DescriptionReader(target, lineage, problems).readAll();
        return target;
    }

    /** Whether a record is not one of the base's with a component of an omitted type. If it is, it is omitted too. */
    private boolean hasItsOperands(TypeElement type) {
        boolean lacking = target.inherits(type)
                && type.getRecordComponents().stream()
                        .anyMatch(each -> each.asType() instanceof DeclaredType declared
                                && lineage.omitted.contains(nameOf(declared.asElement())));
        if (lacking) {
            target.omitted.add(nameOf(type));
        }
        return !lacking;
    }

    private static Problem problem(Element element, String message) {
        return new Problem(Tag.DECLARATION, Place.of(element), message);
    }

    private void readAll() {
        // Generic code takes the first bank for that of pointers.
        types.stream()
                .filter(type -> lineage.find(type, "Registers").isPresent())
                .sorted(Comparator.comparing(type -> !holdsPointers(type)))
                .forEach(type -> attempt(type, () -> readBank(type)));
        for (TypeElement type : types) {
            for (Annotation annotation : lineage.on(type)) {
                attempt(type, () -> read(type, annotation));
            }
            if (type.getKind() == ElementKind.ENUM) {
                attempt(type, () -> kindOf(type));
                attempt(type, () -> readRelocations(type));
            }
        }
    }

    private boolean holdsPointers(TypeElement bank) {
        return lineage.find(bank, "Registers").orElseThrow().types("types").contains(target.pointer());
    }

    private void attempt(TypeElement type, Runnable work) {
        target.attempt(nameOf(type), problems, work);
    }

    private void readBank(TypeElement type) {
        Annotation annotation = lineage.find(type, "Registers").orElseThrow();
        target.kinds.put(
                nameOf(type), target.registers.add(nameOf(type), annotation, target.features(annotation.text("wide"))));
        target.settings.add(annotation);
    }

    private void read(TypeElement type, Annotation annotation) {
        switch (annotation.name()) {
            case "Instruction" -> target.instructions.put(nameOf(type), instruction(type, annotation));
            case "Rule" -> target.rules.add(rule(type, annotation));
            case "Format" -> target.formats.computeIfAbsent(nameOf(type), unused -> format(type));
            case "Immediate", "Label", "Symbol", "Operand" -> kindOf(type);
            case "Registers" -> {}
            case "Isa" -> {
                if (type.equals(target.root)) {
                    target.settings.add(target.isa);
                } else if (!target.inherits(type)) {
                    throw problem(type, "a package holds one @Isa, and this one has " + nameOf(target.root));
                }
            }
            default -> {
                if (SETTINGS.contains(annotation.name())) {
                    target.settings.add(annotation);
                }
            }
        }
    }

    private void readRelocations(TypeElement type) {
        List<Element> constants = constantsOf(type);
        boolean hadSome = !target.relocations.isEmpty();
        for (Element constant : constants) {
            Annotation.find(constant, "Relocation").ifPresent(found -> {
                if (hadSome) {
                    throw problem(type, "all relocations belong in one enum");
                }
                String name = nameOf(constant);
                int ordinal = constants.indexOf(constant);
                target.relocations.put(
                        name,
                        new Description.Relocation(
                                name,
                                ordinal,
                                found.number("value"),
                                found.string("data"),
                                RelocationReader.read(name, found)));
            });
        }
    }

    private static List<Element> constantsOf(TypeElement type) {
        return type.getEnclosedElements().stream()
                .filter(each -> each.getKind() == ElementKind.ENUM_CONSTANT)
                .<Element>map(each -> each)
                .toList();
    }

    private @Nullable Kind kindOf(TypeElement type) {
        String name = nameOf(type);
        Problem earlier = target.faulty.get(name);
        if (earlier != null) {
            throw earlier;
        }
        Kind kind = target.kinds.get(name);
        if (kind != null) {
            return kind;
        }
        if (!reading.add(name)) {
            throw problem(type, name + " contains itself");
        }
        try {
            kind = readKind(type);
        } finally {
            reading.remove(name);
        }
        if (kind != null) {
            target.kinds.put(name, kind);
        }
        return kind;
    }

    private @Nullable Kind readKind(TypeElement type) {
        String name = nameOf(type);
        if (type.getKind() == ElementKind.ENUM) {
            List<Element> constants = constantsOf(type);
            List<Kind.Case> cases = constants.stream()
                    .map(constant -> readCase(constant, constants.indexOf(constant)))
                    .toList();
            return new Kind.Family(name, type, Annotation.find(type, "Flags").isPresent(), cases);
        }
        if (type.getKind() == ElementKind.INTERFACE) {
            List<Declaration.Form> forms = types.stream()
                    .filter(each -> each.getInterfaces().stream()
                            .anyMatch(parent ->
                                    ((DeclaredType) parent).asElement().equals(type)))
                    .flatMap(each ->
                            kindOf(each) instanceof Kind.Compound found ? found.forms().stream() : Stream.empty())
                    .distinct()
                    .toList();
            return forms.isEmpty() ? null : new Kind.Compound(name, forms);
        }
        for (Annotation annotation : Annotation.on(type)) {
            Kind kind = switch (annotation.name()) {
                case "Immediate" -> immediate(type, annotation);
                case "Label" -> new Kind.Label(name, width(annotation), annotation.flag("fromEnd"));
                case "Symbol" -> new Kind.Symbol(name, annotation.number("offsetBits"));
                case "Operand" -> new Kind.Compound(name, List.of(form(type, annotation)));
                default -> null;
            };
            if (kind != null) {
                return kind;
            }
        }
        return null;
    }

    private static int width(Annotation annotation) {
        int bits = annotation.number("bits");
        if (bits < 1 || bits > Long.SIZE) {
            throw new Problem(Tag.DECLARATION, annotation.place("bits"), "a field has 1 to 64 bits");
        }
        return bits;
    }

    private Kind.Case readCase(Element constant, int ordinal) {
        String name = nameOf(constant);
        String plain = name.toLowerCase(Locale.ROOT);
        Text none = new Text("", Place.of(constant));
        return Annotation.find(constant, "Case")
                .map(found -> new Kind.Case(
                        name,
                        ordinal,
                        found.text("node"),
                        found.types("type"),
                        found.string("asm").replace("<name>", plain),
                        Bits.parseDigits(found.text("bits")),
                        found.number("cost"),
                        target.features(found.text("requires")),
                        target.features(found.text("wide")),
                        found.text("opposite")))
                .orElseGet(() ->
                        new Kind.Case(name, ordinal, none, List.of(), plain, new Bits.Digits(0, 0), 0, 0, 0, none));
    }

    private static Kind immediate(TypeElement type, Annotation annotation) {
        Text test = annotation.text("test");
        Text encode = annotation.text("encode");
        Text decode = annotation.text("decode");
        return new Kind.Immediate(
                nameOf(type),
                type,
                width(annotation),
                annotation.flag("signed"),
                ExprParser.expression(annotation.text("scale"), 1),
                test.isBlank() ? null : ExprParser.expression(test, 1),
                encode.isBlank() ? null : ExprParser.expression(encode, 0),
                decode.isBlank() ? null : ExprParser.expression(decode, 0));
    }

    private static Expr when(Annotation annotation) {
        return ExprParser.expression(annotation.text("when"), 1);
    }

    private Declaration.Form form(TypeElement type, Annotation annotation) {
        Map<String, Bits> pieces = new LinkedHashMap<>();
        annotation.texts("bits").stream()
                .map(Bits::parsePiece)
                .forEach(each -> pieces.put(each.getKey(), each.getValue()));
        return new Declaration.Form(
                type,
                components(type),
                when(annotation),
                annotation.texts("match").stream()
                        .map(text -> ExprParser.expression(text, 0))
                        .toList(),
                Template.parse(annotation.text("asm")),
                pieces,
                annotation.number("cost"));
    }

    private Declaration.Format format(TypeElement type) {
        List<Declaration.Encoding> encodings = new ArrayList<>();
        for (Annotation each : Annotation.all(type, "Format")) {
            Text bits = each.text("bits");
            encodings.add(new Declaration.Encoding(bits, when(each), Bits.parseWords(bits), 0));
        }
        return new Declaration.Format(type, components(type), encodings);
    }

    private Declaration.Instruction instruction(TypeElement type, Annotation annotation) {
        List<Declaration.Encoding> encodings = new ArrayList<>();
        for (Annotation shorter : Annotation.all(type, "Encoding")) {
            Text bits = shorter.text("bits");
            long features = target.features(shorter.text("requires"));
            encodings.add(new Declaration.Encoding(bits, when(shorter), Bits.parseWords(bits), features));
        }
        encodings.add(ownEncoding(annotation));
        Text means = annotation.text("means");
        Text intrinsic = annotation.text("intrinsic");
        List<String> clobbers = annotation.names("clobbers");
        return new Declaration.Instruction(
                type,
                components(type),
                when(annotation),
                means.isBlank() ? List.of() : ExprParser.statements(means),
                intrinsic.isBlank() ? null : ExprParser.statements(intrinsic).get(0),
                Template.parse(annotation.text("asm")),
                encodings,
                annotation.number("cost"),
                clobbers.stream()
                        .filter(name -> !name.equals("flags"))
                        .map(name -> target.registers.resolve(name, annotation.text("clobbers")))
                        .toList(),
                clobbers.contains("flags"),
                annotation.flag("calls"),
                Role.valueOf(annotation.string("role")),
                target.features(annotation.text("requires")),
                target.features(annotation.text("wide")),
                Annotation.find(type, "Replacement").map(this::replacement).orElse(null));
    }

    private static Declaration.Encoding ownEncoding(Annotation annotation) {
        Text bits = annotation.text("bits");
        return new Declaration.Encoding(bits, new Expr.Literal(bits.at(0), 1), Bits.parseWords(bits), 0);
    }

    private Declaration.Replacement replacement(Annotation annotation) {
        Text requires = annotation.text("requires");
        if (requires.isBlank()) {
            throw requires.problem(Tag.DECLARATION, "a replacement requires at least one feature");
        }
        return new Declaration.Replacement(
                Template.parse(annotation.text("asm")), ownEncoding(annotation), target.features(requires));
    }

    private Declaration.Rule rule(TypeElement type, Annotation annotation) {
        return new Declaration.Rule(
                type,
                components(type),
                when(annotation),
                ExprParser.statements(annotation.text("match")),
                ExprParser.statements(annotation.text("emit")),
                target.features(annotation.text("requires")));
    }

    /** Reads the backing fields, since javac loses the position of an error on a component itself. */
    private List<Component> components(TypeElement type) {
        if (type.getKind() != ElementKind.RECORD) {
            throw problem(type, nameOf(type) + " must be a record");
        }
        List<Component> components = ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
                .map(this::component)
                .toList();
        components.forEach(each -> ComponentRules.check(each, components, target.registers));
        return components;
    }

    private Component component(VariableElement field) {
        if (field.asType().getKind() == TypeKind.ERROR) {
            throw new Problem(
                    Tag.NAME, Place.of(field), "the type " + field.asType() + " is not visible here; import it");
        }
        Kind kind = null;
        if (field.asType().getKind() == TypeKind.LONG || field.asType().getKind() == TypeKind.INT) {
            kind = new Kind.AnyConstant(field.asType().toString());
        } else if (field.asType() instanceof DeclaredType declared) {
            Problem clash = lineage.shadowed.get(declared.asElement());
            if (clash != null) {
                throw clash;
            }
            // By name, since an extension may have replaced the type.
            TypeElement type = target.types.get(nameOf(declared.asElement()));
            boolean known = declared.asElement() instanceof TypeElement named && lineage.has(named);
            kind = type != null && known ? kindOf(type) : null;
        }
        if (kind == null) {
            throw new Problem(
                    Tag.OPERAND,
                    Place.of(field),
                    "'" + field + "' must be a long, an enum of this package, or a record of it that is marked"
                            + " @Registers, @Immediate, @Label, @Symbol or @Operand");
        }
        Optional<Annotation> def = Annotation.find(field, "Def");
        return new Component(
                nameOf(field),
                field,
                kind,
                def.isPresent(),
                def.map(found -> found.flag("early")).orElse(false),
                Annotation.find(field, "Fixed")
                        .map(found -> target.registers.resolve(found.string("value"), new Text("", Place.of(field))))
                        .orElse(Table.NONE),
                Annotation.find(field, "Tied")
                        .map(found -> found.string("value"))
                        .orElse(""),
                Annotation.find(field, "Within")
                        .map(found -> target.registers.resolve(new Text(found.string("value"), Place.of(field))))
                        .orElse(List.of()),
                Annotation.find(field, "Follows")
                        .map(found -> found.string("value"))
                        .orElse(""),
                Annotation.find(field, "Base")
                        .map(found -> found.string("value"))
                        .orElse(""),
                Annotation.find(field, "NotZero").isPresent());
    }
}
