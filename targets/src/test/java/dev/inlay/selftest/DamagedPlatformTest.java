package dev.inlay.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.TargetVerifier;
import dev.inlay.testing.Tools;
import dev.inlay.tools.ExampleTargets;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plants mistakes that no record's own check can see, several at once. {@code verify-target} must name each. */
@Tag("long")
class DamagedPlatformTest {
    record Mistake(String right, String wrong, String complaint) {}

    @TempDir
    Path folder;

    static Stream<List<Mistake>> inOpenRisc() {
        return Stream.of(
                List.of(
                        new Mistake(
                                "arguments = \"r3..r8\"",
                                "arguments = \"r3..r7\"",
                                "arguments and results: .* loses argument 6"),
                        new Mistake("r2 r14 r16", "r2 r13 r14 r16", "preserved registers: C overwrites r13"),
                        new Mistake("i64:32-f64:32", "i64:64-f64:64", "data layout: placing a long long"),
                        new Mistake("VARIADICS_ON_STACK, ", "", "variadic calls: calling C's .* loses argument 2"),
                        new Mistake(
                                "0x4800 {a} 000",
                                "0x4800 {(a + 1)[4:0]} 000",
                                "indirect calls: calling a function through"),
                        new Mistake("value = 9, data", "value = 1, data", "data relocations: a distance")),
                List.of(
                        new Mistake(
                                "stackAlignment = 4,",
                                "stackAlignment = 4, saveArea = 8,",
                                "arguments and results: .* loses argument 7"),
                        new Mistake("elfMachine = 92", "elfMachine = 92, elfFlags = 2", "ELF header: elfFlags is 0x2")),
                List.of(
                        new Mistake(
                                "results = \"r11 r12\"",
                                "results = \"r12 r11\"",
                                "arguments and results: .* gives a wrong result"),
                        new Mistake(
                                "scratch = \"r31\",",
                                "scratch = \"r31\", implicitAddends = true,",
                                "ELF relocations: .* implicitAddends = false")),
                List.of(new Mistake(
                        "@CALL(s) 0x04000000", "@CALL(s) 0x00000000", "direct calls: calling a function by name")),
                List.of(new Mistake("elfMachine = 92", "elfMachine = 93", "ELF header: .* another elfMachine")));
    }

    @ParameterizedTest
    @MethodSource
    void inOpenRisc(List<Mistake> mistakes) throws IOException {
        Tools.run(
                folder,
                "or1k-elf-gcc",
                "-w",
                "-ffreestanding",
                "-c",
                Tools.example("openrisc").resolve("runtime/libc.c").toString());
        Tools.run(folder, "qemu-or1k", "--version");
        Set<Mistake> planted = new HashSet<>();
        try (URLClassLoader loader =
                ExampleTargets.build("openrisc", source -> plant(mistakes, source, planted), folder)) {
            List<String> failures = TargetVerifier.of("or1k", loader)
                    .records(false)
                    .linker(
                            "or1k-elf-gcc",
                            "-nostdlib",
                            folder.resolve("libc.o").toString(),
                            "-lgcc",
                            "-Wl,-e,_start,-z,max-page-size=0x2000,-Ttext-segment=0x10000")
                    .verify()
                    .failures();
            assertThat(planted).containsAll(mistakes);
            mistakes.forEach(mistake -> assertThat(String.join("\n", failures)).containsPattern(mistake.complaint));
        }
    }

    private static String plant(List<Mistake> mistakes, String source, Set<Mistake> planted) {
        String damaged = source;
        for (Mistake mistake : mistakes) {
            if (damaged.contains(mistake.right) && planted.add(mistake)) {
                damaged = damaged.replace(mistake.right, mistake.wrong);
            }
        }
        return damaged;
    }

    @Test
    void inAnExtensionOfRiscV() throws IOException {
        Tools.run(folder, "riscv64-linux-gnu-gcc", "--version");
        Tools.run(folder, "qemu-riscv64", "--version");
        String source = """
                package example.extension;
                import dev.inlay.dsl.*;
                import dev.inlay.targets.riscv.Operands.Name;
                import dev.inlay.targets.riscv.RiscV64;
                import dev.inlay.targets.riscv.RiscV64.Gpr;

                @Extends(RiscV64.class)
                @Isa(name = "riscv64", elfFlags = RiscV64.ELF_DOUBLE_FLOAT_ABI)
                record Ventana() {
                    @Registers(names = RiscV64.FLOAT_REGISTERS, types = {ValueType.F32, ValueType.F64}, dwarf = "33..64")
                    record Fpr() {}

                    @Convention(preserved = "s0..s10 fs0..fs11", stackAlignment = 8, exception = "a1 a0", traits = Convention.Trait.NAN_BOXING)
                    record Standard() {}

                    @Instruction(means = "d = tls_local_exec(s)", asm = "lui {d}, %tprel_hi({s})", bits = "@TPREL_HI20(s) 0x00000 {d} 0110111")
                    record LocalExec(@Def Gpr d, Name s) {}

                    @Instruction(means = "d = tls_initial_exec(s)", asm = "la.tls.ie {d}, {s}",
                            bits = "@TLS_GOT_HI20(s) 0x00000 {d} 0010111; @PCREL_LO12_I(start) 0x000 {d} 011 {d} 0000011")
                    record InitialExec(@Def Gpr d, Name s) {}

                    @Instruction(means = "d = tls_general_dynamic(s)", asm = "la.tls.gd {d}, {s}",
                            bits = "@TLS_GD_HI20(s) 0x00000 {d} 0010111; @PCREL_LO12_I(start) 0x000 {d} 000 {d} 0010011")
                    record GeneralDynamic(@Def Gpr d, Name s) {}

                    @Instruction(means = "d = got(s)", asm = "1: auipc {d}, %got_pcrel_hi({s}); addi {d}, {d}, %pcrel_lo(1b)",
                            bits = "@GOT_HI20(s) 0x00000 {d} 0010111; @PCREL_LO12_I(start) 0x000 {d} 000 {d} 0010011")
                    record LoadAddress(@Def Gpr d, Name s) {}

                    @Instruction(means = "tail_call(s)", asm = "call {s}; unimp", bits = "@CALL_PLT(s) 0x00000097; 0x000080E7; 0x0000")
                    record Tail(Name s) {}

                    @Instruction(means = "tail_call(a)", asm = "jr 2({a}); unimp", bits = "0x002 {a} 000 00001 1100111; 0x0000")
                    record TailIndirect(@Fixed("t1") Gpr a) {}
                }
                """;
        try (URLClassLoader loader = ExampleTargets.build("extension", unused -> source, folder)) {
            assertThat(String.join(
                            "\n",
                            TargetVerifier.of("riscv64", loader)
                                    .records(false)
                                    .verify()
                                    .failures()))
                    .contains(
                            "DWARF numbers: ft0 has 33, but the assembler gives it 32",
                            "ELF header: elfFlags is 0x4, but the C compiler's are 0x5",
                            "preserved registers: C preserves s11",
                            "arguments and results: calling C's",
                            "variadic calls: calling C's",
                            "stack alignment: ",
                            "addresses of symbols: one that may be in a library",
                            "direct tail calls: leaving for",
                            "indirect tail calls: leaving through",
                            "thread-locals, local-exec: ",
                            "thread-locals, initial-exec: ",
                            "thread-locals, general-dynamic: ",
                            "exception registers: ");
        }
    }
}
