package dev.inlay.processor.term;

import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Resolves one call to a static method of the description, and converts its arguments. */
public final class Methods {
    /** The name by which generated code passes the encoder to a hook. */
    public static final String ENCODER = "out";

    private final Scope scope;
    private final Expr.Call call;
    private final List<ExecutableElement> candidates;

    public Methods(Scope scope, Expr.Call call) {
        this.scope = scope;
        this.call = call;
        candidates = visible()
                .filter(method ->
                        method.getSimpleName().contentEquals(call.callee().last()))
                .toList();
    }

    private Stream<ExecutableElement> visible() {
        return scope.holders(call.callee())
                .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                .filter(method -> method.getModifiers().contains(Modifier.STATIC));
    }

    private static boolean isHook(ExecutableElement method) {
        return !method.getParameters().isEmpty()
                && method.getParameters().get(0).asType().toString().equals("dev.inlay.target.Encoder");
    }

    public boolean namesHook() {
        return candidates.stream().anyMatch(Methods::isHook);
    }

    public Term hook() {
        return invoke(true);
    }

    Term function() {
        return invoke(false);
    }

    private Term invoke(boolean hook) {
        String name = call.callee().toString();
        if (candidates.isEmpty()) {
            List<String> known = visible()
                    .map(method -> method.getSimpleName().toString())
                    .distinct()
                    .toList();
            throw call.span()
                    .problem(
                            Tag.NAME,
                            Suggestions.unknown("static method", call.callee().last(), known));
        }
        for (ExecutableElement method : candidates) {
            List<? extends VariableElement> parameters = method.getParameters();
            List<Term> arguments =
                    isHook(method) == hook ? convert(parameters.subList(hook ? 1 : 0, parameters.size())) : null;
            if (arguments == null) {
                continue;
            }
            if (method.getModifiers().contains(Modifier.PRIVATE)) {
                throw call.span().problem(Tag.NAME, name + " is private, so the generated code cannot call it");
            }
            String callee = Description.javaName(method);
            if (hook) {
                arguments.add(0, new Term.Invocation(ENCODER, List.of(), Sort.NUMBER));
                return new Term.Invocation(callee, arguments, Sort.NUMBER);
            }
            Sort sort = sortOf(method.getReturnType());
            if (sort == null) {
                throw call.span().problem(Tag.TYPE, name + " must return a number, a boolean or a case");
            }
            Term result = new Term.Invocation(callee, arguments, sort);
            boolean narrow = sort.equals(Sort.NUMBER) && method.getReturnType().getKind() != TypeKind.LONG;
            return narrow ? cast(result, "long") : result;
        }
        String advice = !hook && namesHook() ? "; a hook is a word of an encoding by itself" : "";
        throw call.span().problem(Tag.TYPE, "these arguments do not fit " + candidates.get(0) + advice);
    }

    private @Nullable Sort sortOf(TypeMirror type) {
        if (kindOf(type) instanceof Kind.Family family) {
            return Sort.of(family);
        }
        return switch (type.getKind()) {
            case BOOLEAN -> Sort.TRUTH;
            case LONG, INT, SHORT, BYTE -> Sort.NUMBER;
            default -> null;
        };
    }

    private @Nullable Kind kindOf(TypeMirror type) {
        return type instanceof DeclaredType declared
                ? scope.target().kinds.get(declared.asElement().getSimpleName().toString())
                : null;
    }

    private @Nullable List<Term> convert(List<? extends VariableElement> parameters) {
        if (parameters.size() != call.arguments().size()) {
            return null;
        }
        List<Term> converted = new ArrayList<>();
        for (int index = 0; index < parameters.size(); index++) {
            Term term =
                    convert(call.arguments().get(index), parameters.get(index).asType());
            if (term == null) {
                return null;
            }
            converted.add(term);
        }
        return converted;
    }

    private @Nullable Term convert(Expr argument, TypeMirror parameter) {
        Binding binding = scope.find(argument);
        Sort sort = sortOf(parameter);
        if (sort == null) {
            return binding != null && parameter instanceof DeclaredType declared && isInstance(binding, declared)
                    ? instance(binding, argument)
                    : null;
        }
        if (binding instanceof Binding.Shaped) {
            return null;
        }
        Term term = scope.resolve(argument, sort.family());
        if (sort.family() != null) {
            return term.sort().equals(sort) ? term : null;
        }
        return primitive(term, parameter);
    }

    private static Term primitive(Term term, TypeMirror type) {
        return switch (type.getKind()) {
            case BOOLEAN -> Terms.truth(term);
            case LONG -> Terms.number(term);
            default -> cast(Terms.number(term), type.toString());
        };
    }

    private static Term cast(Term number, String type) {
        return new Term.Operation(Terms.CAST, List.of(number), new Sort(type, null));
    }

    private @Nullable TypeElement typeOf(Binding binding) {
        if (binding instanceof Binding.Shaped shaped) {
            return shaped.form().element();
        }
        return binding instanceof Binding.Leaf leaf
                ? scope.target().types.get(leaf.kind().name())
                : null;
    }

    private boolean isInstance(Binding binding, DeclaredType parameter) {
        TypeElement type = typeOf(binding);
        return type != null && extendsType(type, parameter.asElement());
    }

    private static boolean extendsType(TypeElement type, Element wanted) {
        return type.equals(wanted)
                || type.getInterfaces().stream()
                        .anyMatch(parent -> extendsType((TypeElement) ((DeclaredType) parent).asElement(), wanted));
    }

    /** A binding as an instance of its own record. */
    private Term instance(Binding binding, Expr where) {
        TypeElement type = typeOf(binding);
        if (type == null || type.getKind() != ElementKind.RECORD) {
            return scope.valueOf(binding, where);
        }
        List<Term> parts = new ArrayList<>();
        for (RecordComponentElement component : type.getRecordComponents()) {
            if (!(binding instanceof Binding.Shaped)
                    && !component.asType().getKind().isPrimitive()) {
                throw where.span().problem(Tag.TYPE, type.getSimpleName() + " may have one component, a number");
            }
            Binding part = binding instanceof Binding.Shaped shaped
                    ? Objects.requireNonNull(shaped.variant()
                            .bindings()
                            .get(component.getSimpleName().toString()))
                    : binding;
            parts.add(
                    component.asType().getKind().isPrimitive()
                            ? primitive(scope.valueOf(part, where), component.asType())
                            : instance(part, where));
        }
        String name = Description.javaName(type);
        return new Term.Invocation("new " + name, parts, new Sort(name, null));
    }
}
