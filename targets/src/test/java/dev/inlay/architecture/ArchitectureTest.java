package dev.inlay.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final Path PROJECT = Stream.of(Path.of(""), Path.of(".."))
            .filter(path -> Files.exists(path.resolve("docs")))
            .findFirst()
            .orElseThrow();
    private static final String INTERNAL = "dev.inlay.internal.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-test/"))
            .importPackages("dev.inlay");

    /** The manual's table is the one list of the layers. */
    @Test
    void eachPackageUsesOnlyThoseThatTheManualAllows() throws IOException {
        String manual = Files.readString(PROJECT.resolve("docs/architecture.md"));
        String table = manual.substring(manual.indexOf("## Packages of the back end"), manual.indexOf("## What holds"));
        Set<String> present = new TreeSet<>();
        for (JavaClass type : CLASSES) {
            if (type.getPackageName().startsWith(INTERNAL)) {
                present.add(type.getPackageName().substring(INTERNAL.length()).split("\\.")[0]);
            }
        }
        List<String> above = new ArrayList<>();
        for (String row : table.lines().filter(line -> line.startsWith("| `")).toList()) {
            String[] cells = row.split("\\|", -1);
            String layer = namesIn(cells[1]).get(0);
            List<String> allowed = namesIn(cells[3]);
            assertThat(above).as("the layers above %s", layer).containsAll(allowed);
            above.add(layer);
            noClasses()
                    .that()
                    .resideInAPackage(INTERNAL + layer + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(present.stream()
                            .filter(other -> !other.equals(layer) && !allowed.contains(other))
                            .map(other -> INTERNAL + other + "..")
                            .toArray(String[]::new))
                    .check(CLASSES);
        }
        assertThat(above).containsExactlyInAnyOrderElementsOf(present);
    }

    @Test
    void theCommandLineUsesOnlyThePublicInterface() {
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + "cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.inlay.dsl..", "dev.inlay.target..")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching(INTERNAL + "(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tablegen-dsl", "processor", "backend"})
    void noTwoClassesOfAModuleShareAName(String module) throws IOException {
        try (Stream<Path> files = Files.walk(PROJECT.resolve(module + "/src/main/java"))) {
            assertThat(files.map(file -> file.getFileName().toString())
                            .filter(name -> name.endsWith(".java") && !name.equals("package-info.java")))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void targetsUseOnlyThePublicInterface() {
        noClasses()
                .that()
                .resideInAPackage("dev.inlay.targets..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.inlay..internal..")
                .check(CLASSES);
    }

    @Test
    void targetsDoNotKnowEachOther() {
        slices().matching("dev.inlay.targets.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }

    @Test
    void noStaticFieldChanges() {
        noFields()
                .that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .notBeFinal()
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tablegen-dsl", "processor", "backend"})
    void genericCodeNamesNoInstructionSet(String module) throws IOException {
        // LLVM's own spellings of a type and of calling conventions are part of the input language.
        Pattern isa = Pattern.compile(
                "(?i)\\b(x86(?!_fp80|_amx|_mmx|_\\w*cc)|amd64|aarch64(?!_\\w*pcs|_sme_preservemost)|arm64|risc-?v(?!_\\w*_cc)|or1k|openrisc|x87|sse\\d|neon\\b|[re][abcd]x\\b|xmm\\d)");
        assertThat(linesMatching(isa, PROJECT.resolve(module + "/src/main"))).isEmpty();
    }

    @Test
    void examplesUseOnlyThePublicInterface() throws IOException {
        assertThat(linesMatching(Pattern.compile("dev\\.inlay\\.(\\w+\\.)?internal"), PROJECT.resolve("examples")))
                .isEmpty();
    }

    private static List<String> namesIn(String cell) {
        return Pattern.compile("`(\\w+)`")
                .matcher(cell)
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    private static List<String> linesMatching(Pattern pattern, Path folder) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            List<Path> sources = files.filter(file -> file.toString().endsWith(".java")
                            && !file.toString().contains("/generated-sources/"))
                    .toList();
            assertThat(sources).isNotEmpty();
            for (Path source : sources) {
                Files.readAllLines(source).stream()
                        .filter(pattern.asPredicate())
                        .forEach(line -> found.add(source + ": " + line.strip()));
            }
        }
        return found;
    }
}
