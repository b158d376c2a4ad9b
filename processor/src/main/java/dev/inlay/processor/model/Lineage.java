package dev.inlay.processor.model;

import dev.inlay.processor.syntax.Place;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.syntax.Suggestions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * The types of a target: those of its package, after what it keeps of the target that it extends. It lists each package
 * itself, so a partial recompile sees every record.
 */
final class Lineage {
    /** The annotations that a replacement need state only in part. */
    private static final List<String> MERGED = List.of("Registers", "Convention", "InlineAssembly");

    /** In order of declaration, the base's first. */
    final Map<String, TypeElement> types = new LinkedHashMap<>();

    /** The names of the types that an extension left out. */
    final Set<String> omitted = new HashSet<>();

    /** The types that have the name of another in their own package. */
    final Map<Element, Problem> shadowed = new HashMap<>();

    final Annotation isa;

    private final Map<Element, List<Annotation>> annotations = new HashMap<>();
    private final Problems problems;

    Lineage(TypeElement root, Problems problems) {
        this.problems = problems;
        isa = add(root, new HashSet<>());
    }

    /** Whether a type is, or was, one of the target's or of its bases'. */
    boolean has(TypeElement type) {
        return annotations.containsKey(type);
    }

    /** The annotations on one of the types, with what they inherit. */
    List<Annotation> on(TypeElement type) {
        return annotations.getOrDefault(type, List.of());
    }

    Optional<Annotation> find(TypeElement type, String name) {
        return on(type).stream().filter(each -> each.name().equals(name)).findFirst();
    }

    static String nameOf(Element element) {
        return element.getSimpleName().toString();
    }

    /** Adds the package of a root after those that it extends, and gives its whole {@code @Isa}. */
    private Annotation add(TypeElement root, Set<Element> heirs) {
        Annotation own = Annotation.find(root, "Isa").orElseThrow();
        Optional<Annotation> extension = Annotation.find(root, "Extends");
        List<TypeElement> declared = declaredBeside(root);
        heirs.add(packageOf(root));
        if (extension.isPresent()) {
            Annotation base = add(baseOf(extension.get(), heirs), heirs);
            types.values().forEach(type -> requireAccess(type, extension.get()));
            own = own.over(base, "aliases", "features");
            own.joinNested("features", base);
            omit(extension.get());
        }
        Map<String, TypeElement> inherited = Map.copyOf(types);
        declared.stream().map(type -> inherited.get(nameOf(type))).forEach(replaced -> {
            if (replaced != null) {
                remove(replaced);
            }
        });
        declared.forEach(type -> declare(type, Optional.ofNullable(inherited.get(nameOf(type)))));
        return own;
    }

    private static TypeElement baseOf(Annotation extension, Set<Element> heirs) {
        TypeElement base = extension.type("value");
        if (Annotation.find(base, "Isa").isEmpty()) {
            throw new Problem(Tag.DECLARATION, extension.place("value"), nameOf(base) + " has no @Isa to extend");
        }
        if (heirs.contains(packageOf(base))) {
            throw new Problem(Tag.DECLARATION, extension.place("value"), "a target cannot extend itself");
        }
        return base;
    }

    /** The generated code is in the extension's package, and calls the base's from there. */
    private static void requireAccess(TypeElement type, Annotation extension) {
        Stream.concat(
                        Stream.<Element>of(type),
                        ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                                .filter(method -> method.getModifiers().contains(Modifier.STATIC)))
                .filter(each -> !each.getModifiers().contains(Modifier.PUBLIC)
                        && !each.getModifiers().contains(Modifier.PRIVATE))
                .findFirst()
                .ifPresent(hidden -> {
                    throw new Problem(
                            Tag.DECLARATION,
                            extension.place("value"),
                            "this target cannot be extended, since " + Description.javaName(hidden) + " is not public");
                });
    }

    private void omit(Annotation extension) {
        Map<String, TypeElement> inherited = Map.copyOf(types);
        for (String name : extension.names("omits")) {
            TypeElement type = inherited.get(name);
            if (type == null) {
                throw extension
                        .text("omits")
                        .problem(Tag.NAME, Suggestions.unknown("type", name, new TreeSet<>(inherited.keySet())));
            }
            remove(type);
        }
    }

    private void remove(TypeElement outer) {
        withNested(outer).forEach(type -> {
            if (types.remove(nameOf(type), type)) {
                omitted.add(nameOf(type));
            }
        });
    }

    private void declare(TypeElement type, Optional<TypeElement> replaced) {
        TypeElement earlier = types.putIfAbsent(nameOf(type), type);
        if (earlier != null) {
            Problem clash = new Problem(
                    Tag.DECLARATION,
                    Place.of(type),
                    "names are shared by the whole package, and " + Description.javaName(earlier)
                            + " has this one; rename either");
            shadowed.put(type, clash);
            problems.add(clash);
            return;
        }
        omitted.remove(nameOf(type));
        annotations.put(
                type,
                Annotation.on(type).stream()
                        .map(own -> replaced.filter(unused -> MERGED.contains(own.name()))
                                .flatMap(base -> find(base, own.name()))
                                .map(own::over)
                                .orElse(own))
                        .toList());
    }

    /** The types that the author wrote in the package of a root. A jar also holds those generated from them. */
    private static List<TypeElement> declaredBeside(TypeElement root) {
        Pattern generated =
                Pattern.compile(Pattern.quote(nameOf(root)) + "(Target|Builder|Expressions|Vocabulary|\\w+Table\\d*)");
        return ElementFilter.typesIn(packageOf(root).getEnclosedElements()).stream()
                .filter(type -> !generated.matcher(nameOf(type)).matches())
                .sorted(Comparator.comparing(Lineage::nameOf))
                .flatMap(Lineage::withNested)
                .toList();
    }

    private static Stream<TypeElement> withNested(TypeElement type) {
        return Stream.concat(
                Stream.of(type),
                ElementFilter.typesIn(type.getEnclosedElements()).stream().flatMap(Lineage::withNested));
    }

    static Element packageOf(Element element) {
        return element instanceof PackageElement
                ? element
                : packageOf(Objects.requireNonNull(element.getEnclosingElement()));
    }
}
