package dev.inlay.processor.model;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.syntax.Suggestions;
import dev.inlay.processor.syntax.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Everything that one package declares, or inherits. */
public final class Description {
    /** A constant marked {@code @Relocation}. */
    public record Relocation(String name, int ordinal, int number, String data, RelocationRow row) {}

    public final TypeElement root;
    public final Annotation isa;
    public final RegisterFile registers = new RegisterFile();
    public final List<String> features = new ArrayList<>();
    /** Every type of the package, nested ones too, by its simple name. */
    public final Map<String, TypeElement> types = new TreeMap<>();

    public final Map<String, Kind> kinds = new TreeMap<>();
    public final Map<String, Declaration.Instruction> instructions = new LinkedHashMap<>();
    public final Map<String, Declaration.Format> formats = new HashMap<>();
    public final List<Declaration.Rule> rules = new ArrayList<>();
    public final Map<String, Relocation> relocations = new LinkedHashMap<>();
    /** The annotations that reach the back end as they are. */
    public final List<Annotation> settings = new ArrayList<>();
    /** The names of the base's types that this target lacks. What needs one of them is left out too. */
    public final Set<String> omitted = new HashSet<>();

    /** The types that could not be read. What depends on one is skipped, since its fault is reported already. */
    public final Map<String, Problem> faulty = new HashMap<>();

    Description(TypeElement root, Annotation isa) {
        this.root = root;
        this.isa = isa;
        isa.nested("features").forEach(feature -> features.add(feature.string("name")));
    }

    /** Does some work on a record, and marks that as faulty if a problem ends it. */
    public void attempt(String record, Problems problems, Runnable work) {
        try {
            work.run();
        } catch (Problem problem) {
            faulty.put(record, problem);
            problems.add(problem);
        }
    }

    /** Whether a declaration is that of a target which this one extends. */
    public boolean inherits(Element element) {
        return !Lineage.packageOf(element).equals(Lineage.packageOf(root));
    }

    /** The type with the {@code @Isa}, then those of the targets that it extends. */
    public Stream<TypeElement> roots() {
        return Stream.iterate(
                        Optional.of(root),
                        Optional::isPresent,
                        heir -> heir.flatMap(type -> Annotation.find(type, "Extends"))
                                .map(found -> found.type("value")))
                .flatMap(Optional::stream);
    }

    public String name() {
        return isa.string("name");
    }

    public ValueType pointer() {
        return isa.number("pointerBits") == Long.SIZE ? ValueType.I64 : ValueType.I32;
    }

    /** The bits of the features that a string lists. */
    public long features(Text text) {
        long bits = 0;
        for (String name : NameList.expand(text.value())) {
            if (!features.contains(name)) {
                throw text.problem(Problem.Tag.NAME, Suggestions.unknown("feature", name, features));
            }
            bits |= 1L << features.indexOf(name);
        }
        return bits;
    }

    public List<String> featureNames(long bits) {
        return features.stream()
                .filter(name -> (bits >>> features.indexOf(name) & 1) != 0)
                .toList();
    }

    /** The features that are on unless switched off. */
    public long baseline() {
        return baselineWith(0);
    }

    /** Some features, those of the baseline, and all that they imply. */
    public long baselineWith(long more) {
        List<Annotation> declared = isa.nested("features");
        long bits = more;
        for (int round = 0; round < declared.size(); round++) {
            for (int index = 0; index < declared.size(); index++) {
                if (declared.get(index).flag("baseline") || (bits >>> index & 1) != 0) {
                    bits |= 1L << index | features(declared.get(index).text("implies"));
                }
            }
        }
        return bits;
    }

    public Stream<Kind.Family> families() {
        return kinds.values().stream().filter(Kind.Family.class::isInstance).map(Kind.Family.class::cast);
    }

    public List<Annotation> settings(String annotation) {
        return settings.stream().filter(each -> each.name().equals(annotation)).toList();
    }

    /** How code in the same package names a type or a static member. */
    public static String javaName(Element type) {
        Element outer = type.getEnclosingElement();
        return (outer instanceof TypeElement ? javaName(outer) + "." : "") + type.getSimpleName();
    }

    /** The name of the file that declares a type. */
    public static String fileOf(Element type) {
        return javaName(type).replaceAll("\\..*", "") + ".java";
    }
}
