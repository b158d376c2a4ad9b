package dev.inlay.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import java.util.Locale;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class CompletenessTest {
    private static final String NO_STORE = Sources.TOY.replace("@Case(node = \"store\", bits = \"00\") SW,", "");

    @Test
    void aMissingStoreIsNamedWithASkeletonInTheTargetsOwnTerms() {
        Compilation compilation = Sources.compile(NO_STORE);
        assertThat(compilation).hadErrorCount(1);
        assertThat(compilation).hadErrorContaining("[inlay:incomplete] toy lacks store.i32;");
        assertThat(compilation)
                .hadErrorContaining("@Instruction(means = \"store.i32(m, b)\", asm = \"...\", bits = \"...\")");
        assertThat(compilation).hadErrorContaining("record StoreI32(Memory m, Gpr b) {}");
    }

    @Test
    void anOptionMakesItAWarningWithTheSameList() {
        Compilation compilation = Sources.compile(NO_STORE, "-Ainlay.incomplete=warn");
        assertThat(compilation).succeeded();
        assertThat(compilation).hadWarningContaining("[inlay:incomplete] toy lacks store.i32;");
        assertThat(compilation).generatedSourceFile("toy.ToyTarget");
    }

    @Test
    void aPrimitiveIsListedWithoutItsConsequences() {
        assertThat(Sources.compile(Sources.TOY.replace("@Case(node = \"and\", bits = \"010\") AND,", "")))
                .hadErrorContaining("toy lacks and.i32;");
    }

    @Test
    void aFeatureDoesNotCompleteTheBaseline() {
        assertThat(Sources.compile(Sources.TOY.replace("asm = \"ret\"", "asm = \"ret\", requires = \"count\"")))
                .hadErrorContaining("toy lacks return;");
    }

    @Test
    void constantsMustAllBeReachable() {
        String narrow =
                Sources.TOY.replace("record Constant(@Def Gpr d, Word c)", "record Constant(@Def Gpr d, Tiny c)");
        assertThat(Sources.compile(narrow)).hadErrorContaining("toy lacks const.i32;");
    }

    @Test
    void theSkeletonsOfAnEmptyTargetCompleteIt() {
        String empty = Sources.text("broken/Empty")
                .replace(
                        "record Gpr() {}",
                        "record Gpr() {} @Convention(arguments = \"\", results = \"\", preserved = \"r0\", stackAlignment = 4) record Abi() {}")
                .replaceAll("//.*", "");
        String message = Sources.compile(empty).errors().get(0).getMessage(Locale.ROOT);
        String skeletons =
                message.substring(message.indexOf("such as:") + "such as:".length(), message.indexOf("(-Ainlay"));
        String filled = skeletons
                .replace("bits = ...", "bits = 16")
                .replace("value = ...", "value = 1")
                .replace("\"...\"", "\"\"");
        Assertions.assertThat(skeletons.split("@Instruction", -1).length).isLessThan(30);
        Assertions.assertThat(Sources.compile(empty.replace("record Abi() {}", "record Abi() {}" + filled))
                        .errors())
                .extracting(error -> error.getMessage(Locale.ROOT))
                .isNotEmpty()
                .allMatch(
                        error -> error.contains("the text never prints") || error.contains("the encoding never holds"));
    }
}
