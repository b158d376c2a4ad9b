package dev.inlay.processor;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.JavaFile;
import dev.inlay.processor.check.BankChecks;
import dev.inlay.processor.check.Checks;
import dev.inlay.processor.check.Gaps;
import dev.inlay.processor.check.SettingChecks;
import dev.inlay.processor.generate.JavaWriter;
import dev.inlay.processor.generate.TableSet;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Annotation;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.DescriptionReader;
import dev.inlay.processor.report.Report;
import dev.inlay.processor.syntax.Place;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problems;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Filer;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Checks each target that is being compiled and generates its tables.
 *
 * <p>If classes go to a folder named {@code classes}, as Maven's do, reports go to {@code inlay-report} beside it.
 * {@code -Ainlay.report=DIR} names another place, and {@code -Ainlay.incomplete=warn} lets a target build although it
 * lacks operations.
 */
@AutoService(Processor.class)
public final class InlayProcessor extends AbstractProcessor {
    private static final String REPORT = "inlay.report";
    private static final String INCOMPLETE = "inlay.incomplete";

    private final Set<String> seen = new HashSet<>();
    private final Set<String> providers = new TreeSet<>();

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("dev.inlay.dsl.*");
    }

    @Override
    public Set<String> getSupportedOptions() {
        return Set.of(REPORT, INCOMPLETE);
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // They are Inlay's own, and javac warns of any that nobody claims.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Map<String, Element> packages = new TreeMap<>();
        for (TypeElement annotation : annotations) {
            round.getElementsAnnotatedWith(annotation)
                    .forEach(element -> packages.putIfAbsent(
                            homeOf(element).getQualifiedName().toString(), element));
        }
        try {
            for (Map.Entry<String, Element> each : packages.entrySet()) {
                if (seen.add(each.getKey())) {
                    process(each.getValue());
                }
            }
            if (round.processingOver() && !providers.isEmpty()) {
                register();
            }
        } catch (IOException failure) {
            processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, "[inlay] cannot write: " + failure);
        }
        return true;
    }

    private PackageElement homeOf(Element element) {
        return processingEnv.getElementUtils().getPackageOf(element);
    }

    private static Stream<TypeElement> typesIn(Element outer) {
        return ElementFilter.typesIn(outer.getEnclosedElements()).stream()
                .flatMap(type -> Stream.concat(Stream.of(type), typesIn(type)));
    }

    private void process(Element member) throws IOException {
        PackageElement home = homeOf(member);
        Problems problems = new Problems();
        Optional<TypeElement> root = typesIn(home)
                .filter(type -> Annotation.find(type, "Isa").isPresent())
                .findFirst();
        try {
            build(
                    root.orElseThrow(() -> new Problem(
                            Problem.Tag.DECLARATION,
                            Place.of(member),
                            "this package has no @Isa; a target is one package, with one @Isa in it")),
                    home,
                    problems);
        } catch (Problem problem) {
            problems.add(problem);
        }
        problems.all().forEach(problem -> report(Diagnostic.Kind.ERROR, atHome(problem, root.orElse(null))));
    }

    /** A fault in an inherited record is the extension's doing, and that record may have no source. */
    private Problem atHome(Problem problem, @Nullable TypeElement root) {
        Element blamed = Objects.requireNonNull(problem.place()).element();
        return root == null || homeOf(blamed).equals(homeOf(root))
                ? problem
                : problem.movedTo(Place.of(root), "in the inherited " + Description.javaName(blamed));
    }

    private void build(TypeElement root, PackageElement home, Problems problems) throws IOException {
        Description target = DescriptionReader.read(root, problems);
        if (!BankChecks.run(target, problems)) {
            return;
        }
        SettingChecks.run(target, problems);
        ExpandedTarget built = ExpandedTarget.of(target, problems);
        Positions positions = new Positions(processingEnv);
        TableSet tables = new TableSet(built, positions::lineOf, problems);
        Checks.run(built, problems);
        // What a faulty record would have covered is not missing.
        if (target.faulty.isEmpty()) {
            boolean warns = "warn".equals(processingEnv.getOptions().get(INCOMPLETE));
            Gaps.find(built).ifPresent(warns ? gap -> report(Diagnostic.Kind.WARNING, gap) : problems::add);
        }
        if (!problems.isEmpty()) {
            return;
        }
        JavaWriter writer =
                new JavaWriter(built, tables, home.getQualifiedName().toString());
        for (JavaFile file : writer.files()) {
            file.writeTo(processingEnv.getFiler());
        }
        for (Map.Entry<String, String> resource : writer.resources().entrySet()) {
            try (var out = processingEnv
                    .getFiler()
                    .createResource(StandardLocation.CLASS_OUTPUT, home.getQualifiedName(), resource.getKey(), root)
                    .openOutputStream()) {
                out.write(resource.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        providers.add(writer.provider());
        Optional<Path> reports = reportDirectory();
        if (reports.isPresent()) {
            Report.write(built, tables, reports.get(), positions::describe);
        }
    }

    private Optional<Path> reportDirectory() throws IOException {
        String stated = processingEnv.getOptions().get(REPORT);
        if (stated != null) {
            return stated.isEmpty() ? Optional.empty() : Optional.of(Path.of(stated));
        }
        // The filer gives the place of a file, but not that of its folder.
        URI probe = processingEnv
                .getFiler()
                .getResource(StandardLocation.CLASS_OUTPUT, "", "inlay-report")
                .toUri();
        return Optional.of(probe)
                .filter(uri -> "file".equals(uri.getScheme()))
                .map(uri -> Path.of(uri).getParent())
                .filter(output -> output.endsWith("classes"))
                .map(output -> output.resolveSibling("inlay-report"));
    }

    private void report(Diagnostic.Kind kind, Problem problem) {
        new Positions(processingEnv).report(kind, problem);
    }

    /** Writes the service file, keeping the targets that an earlier, wider compile put there and that still exist. */
    private void register() throws IOException {
        Filer filer = processingEnv.getFiler();
        String path = "META-INF/services/" + JavaWriter.SERVICE;
        try (InputStream earlier =
                filer.getResource(StandardLocation.CLASS_OUTPUT, "", path).openInputStream()) {
            new String(earlier.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(name -> processingEnv.getElementUtils().getTypeElement(name) != null)
                    .forEach(providers::add);
        } catch (IOException absent) {
            // This is the first compile.
        }
        try (var out =
                filer.createResource(StandardLocation.CLASS_OUTPUT, "", path).openOutputStream()) {
            out.write((String.join("\n", providers) + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }
}
