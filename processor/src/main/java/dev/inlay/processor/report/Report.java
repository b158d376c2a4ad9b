package dev.inlay.processor.report;

import dev.inlay.processor.generate.TableSet;
import dev.inlay.processor.match.ExpandedTarget;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import javax.lang.model.element.Element;

/** Writes a target's {@code index.html} and {@code matcher.txt}. */
public final class Report {
    private Report() {}

    /** Writes both files into a folder with the target's name. {@code sources} says where a type is declared. */
    public static void write(ExpandedTarget built, TableSet tables, Path directory, Function<Element, String> sources)
            throws IOException {
        Path folder = Files.createDirectories(directory.resolve(built.target().name()));
        Wording wording = new Wording(built);
        Files.write(
                folder.resolve("index.html"),
                ReportPage.of(built, tables, wording, sources).getBytes(StandardCharsets.UTF_8));
        Files.write(
                folder.resolve("matcher.txt"), MatcherListing.of(built, wording).getBytes(StandardCharsets.UTF_8));
    }
}
