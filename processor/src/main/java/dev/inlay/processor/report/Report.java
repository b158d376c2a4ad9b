package dev.inlay.processor.report;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.inlay.processor.generate.TableSet;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Description;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;

/** Writes a target's {@code index.html} and {@code matcher.txt}. */
public final class Report {
    private Report() {}

    /** Writes both files into a folder with the target's name, under {@code directory}. */
    public static void write(ExpandedTarget built, TableSet tables, Path directory, ProcessingEnvironment compiler)
            throws IOException {
        Path folder = Files.createDirectories(directory.resolve(built.target().name()));
        Wording wording = new Wording(built);
        Map<Element, String> sources = new HashMap<>();
        String page = ReportPage.of(
                built,
                tables,
                wording,
                type -> sources.computeIfAbsent(type, unused -> Description.fileOf(type) + lineOf(type, compiler)));
        Files.write(folder.resolve("index.html"), page.getBytes(StandardCharsets.UTF_8));
        Files.write(
                folder.resolve("matcher.txt"), MatcherListing.of(built, wording).getBytes(StandardCharsets.UTF_8));
    }

    /** A colon and the line; empty if the type comes from a class file, or the compiler is not javac. */
    private static String lineOf(Element type, ProcessingEnvironment compiler) {
        Trees trees;
        try {
            trees = Trees.instance(compiler);
        } catch (IllegalArgumentException anotherCompiler) {
            return "";
        }
        TreePath path = trees.getPath(type);
        if (path == null) {
            return "";
        }
        CompilationUnitTree file = path.getCompilationUnit();
        return ":" + file.getLineMap().getLineNumber(trees.getSourcePositions().getStartPosition(file, path.getLeaf()));
    }
}
