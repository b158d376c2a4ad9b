package dev.inlay.requests;

import static dev.inlay.testing.Platform.AARCH64;
import static dev.inlay.testing.Platform.RISCV64;
import static dev.inlay.testing.Platform.X86_64;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Diagnostic;
import dev.inlay.api.Inlay;
import dev.inlay.api.Result;
import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Requests whose effect shows in the output or in a message, and not in what a program prints. */
class RequestsTest {
    private static final String COUNT = """
            define i64 @f(i64 %%x) %s {
              %%n = call i64 @llvm.ctpop.i64(i64 %%x)
              ret i64 %%n
            }
            """;
    private static final String GUARDED = "define void @f() sspreq { ret void }\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            X86_64  | "target-cpu"="raptorlake"       | popcnt
            X86_64  | "target-cpu"="amdfam10"         | popcnt
            RISCV64 | "target-cpu"="sifive-p550"      | cpop
            RISCV64 | "target-features"="+rva22u64"   | cpop
            """)
    void aProcessorOrProfileBringsItsFeatures(Platform platform, String attribute, String instruction) {
        assertThat(text(platform, COUNT.formatted(attribute))).contains(instruction);
        assertThat(text(platform, COUNT.formatted(""))).doesNotContain(instruction);
    }

    @Test
    void theNativeProcessorIsTheHosts() throws IOException {
        Platform host = Platform.host();
        String module = COUNT.formatted("") + "define void @g(ptr %p) { atomicrmw add ptr %p, i32 1 seq_cst ret void }";
        String text =
                host.compiler().cpu("native").build().compile("test.ll", module).text();
        String reported = Files.readString(Path.of("/proc/cpuinfo"));
        assertThat(List.of(text.contains("popcnt"), text.contains("ldadd"), text.contains("cpop")))
                .containsExactly(
                        reported.contains(" popcnt"), reported.contains(" atomics"), reported.contains("_zbb"));
        Platform other = host == AARCH64 ? X86_64 : AARCH64;
        assertThat(other.compiler().cpu("native").build().compile("test.ll", "").diagnostics())
                .singleElement()
                .hasToString(
                        "test.ll: error: the processor native is not supported: this machine is not " + other.target());
    }

    @Test
    void unknownNamesGetOneWarningEach() {
        Result result = X86_64.compiler().cpu("skylaek").build().compile("test.ll", """
                define void @f() "target-features"="+ss3,-avx3,+sse3" { ret void }
                define void @g() "target-features"="+ss3,-avx3,+sse3" { ret void }
                """);
        assertThat(result.text()).contains("ret");
        assertThat(result.diagnostics()).extracting(Diagnostic::severity).containsOnly(Diagnostic.Severity.WARNING);
        assertThat(headlines(result))
                .containsExactly(
                        "test.ll: warning: x86_64 has no processor 'skylaek'; it is ignored",
                        "test.ll:1:13: warning: x86_64 has no feature 'ss3' or 'avx3'; they are ignored");
    }

    @Test
    void theLastWordOnAFeatureCounts() {
        String function = "define void @f() \"target-features\"=\"%s\" { ret void }";
        assertThat(messages(AARCH64, function.formatted("+v8a,-neon")))
                .containsExactly("test.ll:1:13: error: the feature -neon is not supported: aarch64 needs it on");
        assertThat(messages(AARCH64, function.formatted("-neon,+neon,+tpidr-el1,-tpidr-el1")))
                .isEmpty();
        assertThat(messages(RISCV64, "define void @f() \"target-cpu\"=\"sifive-s21\" { ret void }"))
                .containsExactly("test.ll:1:13: error: the processor sifive-s21 is not supported: riscv64 needs +f");
    }

    @Test
    void whatAsksForNothingOrIsAFrontEndsOwnIsAccepted() {
        assertThat(messages(AARCH64, """
                declare void @elsewhere() "split-stack"
                define void @f() "patchable-function-entry"="0" "zero-call-used-regs"="skip" "own" !own !{} { ret void }
                !llvm.module.flags = !{!0, !1}
                !0 = !{i32 1, !"own", i32 1}
                !1 = !{i32 1, !"cf-protection-branch", i32 0}
                """)).isEmpty();
    }

    @Test
    void aForbiddenCallIsReportedUnlessItIsDead() {
        String module = """
                declare void @forbidden() "dontcall-%s"="too large"
                define void @f() {
                  br i1 %s, label %%yes, label %%no
                yes:
                  call void @forbidden()
                  ret void
                no:
                  ret void
                }
                """;
        assertThat(messages(X86_64, module.formatted("error", true)))
                .containsExactly(
                        "test.ll:5:3: error: call of @forbidden, which is marked \"dontcall-error\": too large");
        assertThat(messages(X86_64, module.formatted("warn", true)))
                .containsExactly(
                        "test.ll:5:3: warning: call of @forbidden, which is marked \"dontcall-warn\": too large");
        assertThat(messages(X86_64, module.formatted("error", false))).isEmpty();
    }

    @Test
    void aLargeFrameGetsTheWarningThatItAsksFor() {
        String module = """
                declare void @use(ptr)
                define void @f() "warn-stack-size"="%d" {
                  %%a = alloca [4000 x i8]
                  call void @use(ptr %%a)
                  ret void
                }
                """;
        assertThat(messages(AARCH64, module.formatted(100)))
                .containsExactly(
                        "test.ll:2:13: warning: the stack frame of @f takes 4016 bytes, more than the limit of 100");
        assertThat(messages(AARCH64, module.formatted(4016))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x86_64                      | 40(
            x86_64-pc-linux-musl        | 40(
            x86_64-unknown-freebsd13.2  | __stack_chk_guard
            x86_64-unknown-none-elf     | __stack_chk_guard
            x86_64-fuchsia              | 16(
            aarch64-linux-gnu           | __stack_chk_guard
            aarch64-linux-android29     | #40]
            riscv64-fuchsia             | -16(
            """)
    void theSystemDecidesWhereTheGuardIs(String triple, String place) {
        assertThat(Inlay.builder()
                        .target(triple)
                        .build()
                        .compile("test.ll", GUARDED)
                        .text())
                .contains(place);
    }

    @Test
    void moduleFlagsMoveTheGuard() {
        Inlay.Builder global = X86_64.compiler()
                .moduleFlag("stack-protector-guard", "global")
                .moduleFlag("stack-protector-guard-symbol", "canary");
        assertThat(global.build().compile("test.ll", GUARDED).text()).contains("canary");
        Inlay.Builder local = RISCV64.compiler()
                .moduleFlag("stack-protector-guard", "tls")
                .moduleFlag("stack-protector-guard-reg", "tp")
                .moduleFlag("stack-protector-guard-offset", "1234");
        assertThat(local.build().compile("test.ll", GUARDED).text()).contains("1234(");
    }

    @ParameterizedTest
    @CsvSource({"4, 4, true", "4, 5, false", "32, 32, true", "32, 33, false"})
    void theBufferSizeSaysWhatSspProtects(int bytes, int limit, boolean guarded) {
        String text = text(AARCH64, """
                declare void @use(ptr)
                define void @f() ssp "stack-protector-buffer-size"="%d" {
                  %%a = alloca [%d x i8]
                  call void @use(ptr %%a)
                  ret void
                }
                """.formatted(limit, bytes));
        assertThat(text.contains("__stack_chk_fail")).isEqualTo(guarded);
    }

    @Test
    void probesKeepTheirInterval() {
        String module = """
                declare void @use(ptr)
                define void @f() "probe-stack"="inline-asm" "stack-probe-size"="%d" {
                  %%a = alloca [10000 x i8]
                  call void @use(ptr %%a)
                  ret void
                }
                """;
        assertThat(text(X86_64, module.formatted(1024)).lines().filter(line -> line.contains("%rbp, ")))
                .hasSize(9);
        // Two pages, and the rest, which no pushed return address touches.
        assertThat(text(AARCH64, module.formatted(4096)).lines().filter(line -> line.contains("str x29")))
                .hasSize(3);
    }

    @Test
    void theSystemDecidesLongDoubleAndThreadLocals() {
        String sine = "define fp128 @f(fp128 %x) { %y = call fp128 @llvm.sin.f128(fp128 %x) ret fp128 %y }";
        Inlay android = Inlay.builder().target("x86_64-linux-android21").build();
        assertThat(text(X86_64, sine)).contains("sinf128");
        assertThat(android.compile("test.ll", sine).text()).contains("sinl");
        assertThat(headlines(android.compile("test.ll", "@v = thread_local global i8 0")))
                .containsExactly(
                        "test.ll:1:1: error: thread-locals are not supported on this system, which emulates them");
    }

    @Test
    void restrictionsChangeTheInstructions() {
        String load = "define i64 @f(ptr %%p) %s { %%v = load i64, ptr %%p, align 1 ret i64 %%v }";
        assertThat(text(AARCH64, load.formatted("\"target-features\"=\"+strict-align\"")))
                .contains("ldrb");
        assertThat(text(AARCH64, load.formatted(""))).doesNotContain("ldrb");
        assertThat(text(AARCH64, COUNT.formatted("noimplicitfloat"))).doesNotContain("cnt");
        assertThat(text(AARCH64, COUNT.formatted(""))).contains("cnt");
    }

    @Test
    void aMultiplyAddIsPartedFromALoadForTheErratum() {
        String module = """
                define i64 @f(ptr %%p, i64 %%a, i64 %%b) "target-features"="%sfix-cortex-a53-835769" {
                  %%c = load i64, ptr %%p
                  %%m = mul i64 %%a, %%b
                  %%s = add i64 %%m, %%c
                  ret i64 %%s
                }
                """;
        assertThat(text(AARCH64, module.formatted("+"))).containsPattern("ldr.*\\s+nop\\s+madd");
        assertThat(text(AARCH64, module.formatted("-"))).containsPattern("ldr.*\\s+madd");
    }

    @Test
    void aReservedRegisterThatTheConventionNeedsIsRefused() {
        assertThat(messages(
                        AARCH64, "define i64 @f(i64 %a, i64 %b) \"target-features\"=\"+reserve-x1\" { ret i64 %b }"))
                .containsExactly("test.ll:1:12: error: @f needs the register x1, which is reserved");
    }

    @Test
    void aNonLazyFunctionIsCalledThroughTheTable() {
        String module = "declare void @g() %s\ndefine void @f() { call void @g() tail call void @g() ret void }";
        assertThat(text(X86_64, module.formatted("nonlazybind")))
                .contains("GOTPCREL")
                .doesNotContain("PLT");
        assertThat(text(X86_64, module.formatted(""))).doesNotContain("GOTPCREL");
    }

    @Test
    void theSanitizersTrapCarriesItsKind() {
        String module = "define void @f() { call void @llvm.ubsantrap(i8 146) unreachable }";
        assertThat(text(AARCH64, module)).contains("brk #" + 0x5592);
        assertThat(text(X86_64, module)).contains("0xb9, 0x40, 146");
    }

    @ParameterizedTest
    @EnumSource
    void metadataAndComdatsShapeSections(Inlay.Output output) throws IOException {
        Platform host = Platform.host();
        Path file = folder.resolve(output == Inlay.Output.OBJECT ? "test.o" : "test.s");
        Files.write(
                file,
                host.compiler().output(output).build().compile("test.ll", """
                $pair = comdat nodeduplicate
                @pair = global i32 1, section "payload", comdat
                @other = private global i32 2, section "second", comdat($pair)
                @note = internal global i32 2, section "notes", !associated !0
                @side = private constant i32 3, section "side", !exclude !{}
                !0 = !{ptr @pair}
                """).bytes());
        if (output == Inlay.Output.ASSEMBLY) {
            Tools.run(folder, "gcc", "-c", "test.s");
        }
        assertThat(Tools.run(folder, "readelf", "-SgW", "test.o"))
                .containsPattern("\\[ *(\\d+)\\] payload(?s:.*)notes.* WAL +\\1 ")
                .containsPattern("side.* E ")
                .containsPattern("\ngroup section.*\\[pair\\] contains 2 sections");
    }

    @Test
    void buildToolsFlagsAreTakenOrRefusedByName() {
        String module = """
                declare void @g()
                define double @f(double %a) {
                  %b = call double @llvm.fmuladd.f64(double %a, double %a, double %a)
                  ret double %b
                }
                define void @h() { call void @llvm.trap() tail call void @g() ret void }
                """;
        assertThat(run(module, "-code-model=small -float-abi hard -addrsig -dwarf-version=5 -emulated-tls=0")
                        .out())
                .contains("fmadd", "brk", "b g");
        assertThat(run(module, "-fp-contract=off -disable-tail-calls -trap-func=stop")
                        .out())
                .contains("fmul", "bl stop", "bl g");
        assertThat(run(module, "-filetype=null")).isEqualTo(new Command(0, "", ""));
        assertThat(run(module, "-code-model=large").err())
                .startsWith("<stdin>: error: the module flag \"Code Model\" is not supported");
        assertThat(run(module, "-float-abi=soft").err())
                .startsWith("inlay: error: the flag -float-abi=soft is not supported: the target's convention");
    }

    private static Command run(String module, String flags) {
        return Command.runWithInput(module, ("-mtriple=aarch64 " + flags).split(" "));
    }

    private static String text(Platform platform, String module) {
        return platform.compiler().build().compile("test.ll", module).text();
    }

    private static List<String> messages(Platform platform, String module) {
        return headlines(platform.compiler().build().compile("test.ll", module));
    }

    private static List<String> headlines(Result result) {
        return result.diagnostics().stream()
                .map(each -> each.toString().lines().findFirst().orElseThrow())
                .toList();
    }
}
