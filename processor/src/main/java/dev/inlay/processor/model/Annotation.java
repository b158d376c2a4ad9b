package dev.inlay.processor.model;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.dsl.internal.table.Setting;
import dev.inlay.processor.syntax.Place;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;

/** One use of an annotation, with its defaults filled in. Unlike an instance, it knows where each value stands. */
public final class Annotation {
    private static final String PACKAGE = "dev.inlay.dsl.";

    private final Element element;
    private final AnnotationMirror mirror;
    private final Map<String, AnnotationValue> values = new TreeMap<>();
    private final Set<String> stated = new HashSet<>();
    private final Set<String> inherited = new HashSet<>();
    private final Map<String, List<Annotation>> joined = new TreeMap<>();

    private Annotation(Element element, AnnotationMirror mirror) {
        this.element = element;
        this.mirror = mirror;
        for (ExecutableElement method : ElementFilter.methodsIn(type().getEnclosedElements())) {
            if (method.getDefaultValue() != null) {
                values.put(method.getSimpleName().toString(), method.getDefaultValue());
            }
        }
        mirror.getElementValues().forEach((method, value) -> {
            values.put(method.getSimpleName().toString(), value);
            stated.add(method.getSimpleName().toString());
        });
    }

    /** Inlay's annotations on an element, with repeated ones unpacked. */
    public static List<Annotation> on(Element element) {
        return on(element, name -> name.startsWith(PACKAGE));
    }

    public static List<Annotation> all(Element element, String name) {
        return on(element, found -> found.equals(PACKAGE + name) || found.equals(PACKAGE + name + ".List"));
    }

    private static List<Annotation> on(Element element, Predicate<String> wanted) {
        List<Annotation> found = new ArrayList<>();
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            if (wanted.test(((TypeElement) mirror.getAnnotationType().asElement())
                    .getQualifiedName()
                    .toString())) {
                Annotation annotation = new Annotation(element, mirror);
                found.addAll(annotation.name().equals("List") ? annotation.nested("value") : List.of(annotation));
            }
        }
        return found;
    }

    public static Optional<Annotation> find(Element element, String name) {
        return all(element, name).stream().findFirst();
    }

    /** Takes from another use the value of each element that is not stated here, other than some that stay its own. */
    Annotation over(Annotation base, String... own) {
        for (String name : base.stated) {
            if (!List.of(own).contains(name) && !stated.contains(name)) {
                values.put(name, base.value(name));
                stated.add(name);
                inherited.add(name);
            }
        }
        return this;
    }

    /** Puts the nested annotations of another use before these, but for those whose name is restated. */
    void joinNested(String name, Annotation base) {
        Set<String> dropped = new HashSet<>();
        nested(name).forEach(each -> dropped.add(each.string("name")));
        Stream<Annotation> kept = base.nested(name).stream().filter(each -> !dropped.contains(each.string("name")));
        joined.put(name, Stream.concat(kept, nested(name).stream()).toList());
    }

    /** Whether an element has a value other than by default. */
    public boolean states(String name) {
        return stated.contains(name);
    }

    /** The class that an element names. */
    TypeElement type(String name) {
        if (!(value(name).getValue() instanceof DeclaredType declared)) {
            throw new Problem(Problem.Tag.DECLARATION, place(name), "expected a class");
        }
        return (TypeElement) declared.asElement();
    }

    private Element type() {
        return mirror.getAnnotationType().asElement();
    }

    public String name() {
        return type().getSimpleName().toString();
    }

    /** Whether the annotated type names an interface among its own. */
    public boolean isOnImplementationOf(String qualifiedName) {
        return element instanceof TypeElement type
                && type.getInterfaces().stream()
                        .anyMatch(each -> each.toString().equals(qualifiedName));
    }

    public Place place() {
        return new Place(element, mirror, null);
    }

    public Place place(String name) {
        return new Place(element, mirror, stated.contains(name) && !inherited.contains(name) ? value(name) : null);
    }

    private AnnotationValue value(String name) {
        AnnotationValue value = values.get(name);
        if (value == null || "<error>".equals(value.getValue())) {
            throw new Problem(Problem.Tag.DECLARATION, place(), "@" + name() + " needs a constant for '" + name + "'");
        }
        return value;
    }

    private List<AnnotationValue> items(String name) {
        return value(name).getValue() instanceof List<?> list
                ? list.stream().map(AnnotationValue.class::cast).toList()
                : List.of(value(name));
    }

    public String string(String name) {
        return value(name).getValue().toString();
    }

    public Text text(String name) {
        return new Text(string(name), place(name));
    }

    public List<Text> texts(String name) {
        return items(name).stream()
                .map(item -> new Text(item.getValue().toString(), new Place(element, mirror, item)))
                .toList();
    }

    /** The names that a string lists, with ranges expanded. */
    public List<String> names(String name) {
        return NameList.expand(string(name));
    }

    public List<ValueType> types(String name) {
        return texts(name).stream().map(text -> ValueType.valueOf(text.value())).toList();
    }

    public int number(String name) {
        return Integer.parseInt(string(name));
    }

    public boolean flag(String name) {
        return Boolean.parseBoolean(string(name));
    }

    public List<Annotation> nested(String name) {
        if (joined.containsKey(name)) {
            return joined.get(name);
        }
        return items(name).stream()
                .flatMap(item -> item.getValue() instanceof AnnotationMirror inner
                        ? Stream.of(new Annotation(element, inner))
                        : Stream.empty())
                .toList();
    }

    /** The annotation as the back end will read it. */
    public Setting copy() {
        Setting[] parts = values.keySet().stream().map(this::copy).toArray(Setting[]::new);
        return new Setting(name(), new String[] {element.getSimpleName().toString()}, parts);
    }

    private Setting copy(String name) {
        Setting[] parts = nested(name).stream().map(Annotation::copy).toArray(Setting[]::new);
        Stream<String> texts =
                parts.length > 0 ? Stream.empty() : texts(name).stream().map(Text::value);
        return new Setting(name, texts.toArray(String[]::new), parts);
    }
}
