package dev.inlay.extension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import dev.inlay.tools.ExampleTargets;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the example extension against the classes of its base, with records for what no built-in target says. */
@Tag("long")
class ExtendedTargetTest {
    private static final String MORE = """
            @Rule(match = "or.i64(a, b)", when = "(zeros(a) | zeros(b)) == -1", emit = "Sum(a, b)")
            record Disjoint(Gpr a, Gpr b) {}

            @Instruction(means = "d = add.i64(a, b)", asm = ".insn r OP, 0, 0, {d}, {a}, {b}", bits = "0000000 {b} {a} 000 {d} 0110011", cost = 0)
            record Sum(@Def Gpr d, Gpr a, Gpr b) {}

            @Instruction(asm = "auipc {d}, 0", bits = "0x00000 {d} 0010111", role = Instruction.Role.PIC_BASE)
            record TableBase(@Def Gpr d) {}

            @Instruction(asm = "la {d}, {s} # from {base}", bits = "@GOT_HI20(s) {base} 000 0x00 {d} 000 0x00")
            record FromTable(@Def Gpr d, Gpr base, Name s) {}

            @Rule(match = "got(s)", emit = "FromTable(TableBase(), s)")
            record ThroughTable(Name s) {}

            @Convention(name = "cold", preserved = "s0..s11 fs0..fs11", traits = Convention.Trait.CALLEE_POPS)
            record Popping() {}

            @Operand(match = "add(base, index)", asm = "{base}, {index}")
            record Indexed(Gpr base, Gpr index) {}

            @Instruction(means = "d = load.i32(m)", asm = "lwx {d}, {m}", bits = "0000000 {m.index} {m.base} 010 {d} 0001011", cost = 3)
            record LoadIndexed(@Def Gpr d, Indexed m) {}
            """;

    @TempDir
    static Path folder;

    private static URLClassLoader loader;

    @BeforeAll
    static void build() throws IOException {
        loader = ExampleTargets.build(
                "extension",
                source -> source.replace(
                                "import dev.inlay.dsl.Def;",
                                "import dev.inlay.dsl.*; import dev.inlay.targets.riscv.Operands.Name;")
                        .replace("record Ventana() {", "record Ventana() {" + MORE),
                folder);
    }

    @AfterAll
    static void close() throws IOException {
        loader.close();
    }

    private static String compile(String ir) {
        Inlay compiler = Platform.RISCV64.compiler().targetLoader(loader).build();
        return new String(compiler.compile("test.ll", ir).bytes(), StandardCharsets.UTF_8);
    }

    @Test
    void thePatternAndTheIntrinsicAreSelected() throws IOException {
        String text = compile(Files.readString(Tools.example("extension").resolve("masks.ll")));
        assertThat(text.split("CUSTOM_3", -1)).hasSize(3);
    }

    @Test
    void aConditionReadsKnownBits() {
        String ir = """
                define i64 @f(i64 %%a, i64 %%b) {
                  %%high = shl i64 %%a, 8
                  %%low = and i64 %%b, %d
                  %%r = or i64 %%high, %%low
                  ret i64 %%r
                }
                """;
        assertThat(compile(ir.formatted(255))).contains(".insn r OP");
        assertThat(compile(ir.formatted(511))).doesNotContain(".insn r OP");
    }

    @Test
    void addressesShareOneBase() {
        String text = compile("""
                @a = external global i64
                @b = external global i64
                declare void @g(ptr, ptr)
                define void @f() {
                  call void @g(ptr @a, ptr @b)
                  ret void
                }
                """);
        assertThat(text).containsOnlyOnce("auipc").containsPattern("(?s)auipc (\\w+), 0.*a # from \\1.*b # from \\1");
    }

    @Test
    void aCalleePopsJustItsArguments() {
        String text = compile("""
                define coldcc i64 @f([8 x i64] %registers, i64 %last) {
                  ret i64 %last
                }
                """);
        assertThat(text).contains("addi sp, sp, 8");
    }

    @Test
    void anAddressWithTwoUsersPaysForItsOperands() {
        String text = compile("""
                define i32 @f(ptr %p) {
                  %at = getelementptr i8, ptr %p, i64 8
                  %a = load volatile i32, ptr %at
                  %b = load volatile i32, ptr %at
                  %r = add i32 %a, %b
                  ret i32 %r
                }
                """);
        assertThat(text).contains("8(a0)").doesNotContain("lwx");
    }
}
