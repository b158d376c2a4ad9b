package dev.inlay.processor;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.inlay.processor.model.Annotation;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.syntax.Place;
import dev.inlay.processor.syntax.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Places things in the source. It is less exact for a type from a class file, or if the compiler is not javac. */
final class Positions {
    private final ProcessingEnvironment compiler;
    private final @Nullable Trees trees;
    private final Map<Element, Integer> lines = new HashMap<>();

    Positions(ProcessingEnvironment compiler) {
        this.compiler = compiler;
        trees = treesOf(compiler);
    }

    private static @Nullable Trees treesOf(ProcessingEnvironment compiler) {
        try {
            return Trees.instance(compiler);
        } catch (IllegalArgumentException anotherCompiler) {
            return null;
        }
    }

    /** The file and the line that declare a type. */
    String describe(Element type) {
        return Description.fileOf(type) + (lineOf(type) == 0 ? "" : ":" + lineOf(type));
    }

    /** The line on which a type starts, or 0 if that is unknown. */
    int lineOf(Element type) {
        return lines.computeIfAbsent(type, this::findLine);
    }

    private int findLine(Element type) {
        TreePath path = trees == null ? null : trees.getPath(type);
        if (trees == null || path == null) {
            return 0;
        }
        CompilationUnitTree file = path.getCompilationUnit();
        return (int) file.getLineMap().getLineNumber(trees.getSourcePositions().getStartPosition(file, path.getLeaf()));
    }

    void report(Diagnostic.Kind kind, Problem problem) {
        Place place = Objects.requireNonNull(problem.place());
        TreePath path = trees == null ? null : trees.getPath(place.element());
        Optional<Tree> repeated =
                path != null && path.getLeaf() instanceof ClassTree type ? findRepeated(type, place) : Optional.empty();
        if (trees != null && path != null && repeated.isPresent()) {
            trees.printMessage(kind, problem.getMessage(), repeated.get(), path.getCompilationUnit());
        } else {
            compiler.getMessager()
                    .printMessage(kind, problem.getMessage(), place.element(), place.annotation(), place.value());
        }
    }

    /** The place within a repeated annotation, since javac's own search always stops at the first of them. */
    private static Optional<Tree> findRepeated(ClassTree type, Place place) {
        AnnotationMirror mirror = place.annotation();
        if (mirror == null) {
            return Optional.empty();
        }
        String name = mirror.getAnnotationType().asElement().getSimpleName().toString();
        List<AnnotationMirror> mirrors = Annotation.all(place.element(), name).stream()
                .map(each -> each.place().annotation())
                .toList();
        List<? extends AnnotationTree> written = type.getModifiers().getAnnotations().stream()
                .filter(each -> ("." + each.getAnnotationType()).endsWith("." + name))
                .toList();
        if (written.size() < 2 || written.size() != mirrors.size()) {
            return Optional.empty();
        }
        AnnotationTree annotation = written.get(mirrors.indexOf(mirror));
        return annotation.getArguments().stream()
                .flatMap(argument -> argument instanceof AssignmentTree assignment && names(assignment, mirror, place)
                        ? Stream.<Tree>of(assignment.getExpression())
                        : Stream.empty())
                .findFirst()
                .or(() -> Optional.of(annotation));
    }

    private static boolean names(AssignmentTree assignment, AnnotationMirror mirror, Place place) {
        return mirror.getElementValues().entrySet().stream()
                .anyMatch(each -> each.getValue().equals(place.value())
                        && each.getKey()
                                .getSimpleName()
                                .contentEquals(assignment.getVariable().toString()));
    }
}
