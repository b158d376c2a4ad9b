package dev.inlay.selftest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.inlay.api.TargetVerifier;
import dev.inlay.processor.InlayProcessor;
import dev.inlay.testing.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Damages the OpenRISC example in one place at a time. The build or {@code verify-target} must name the record. */
@Tag("long")
class DamagedTargetTest {
    private static final Path EXAMPLE = Tools.example("openrisc");
    private static final String LAST_RULE = "record Constant(long c) {}";

    /** Makes the flag known, so that the records which set it in passing become wrong. */
    private static final String FLAG = """
            @dev.inlay.dsl.Flags
            enum Flag { @Case(node = "eq", bits = "100") F, @Case(node = "ne", bits = "011") NF }
            @Instruction(means = "Flag = Flag(a, b)", asm = "l.sfeq {a}, {b}", bits = "11100100000 {a} {b} 000 0x00")
            record SetIfEqual(Gpr a, Gpr b) {}
            @Instruction(
                    means = "branch(flag, to)",
                    asm = "l.b{flag} {to}; l.nop",
                    bits = "000 {flag} {(to + 0)[27:2]}; 0x15000000")
            record BranchOnFlag(Flag flag, Control.Destination to) {}
            """;

    @TempDir
    static Path shared;

    @TempDir
    Path folder;

    @BeforeAll
    static void buildTheRuntime() {
        String source = EXAMPLE.resolve("runtime/libc.c").toString();
        Tools.run(shared, "or1k-elf-gcc", "-w", "-ffreestanding", "-c", source);
        Tools.run(shared, "qemu-or1k", "--version");
    }

    static Stream<Arguments> damage() {
        return Stream.of(
                arguments(
                        "operands swapped in the meaning",
                        "d = op(a, b)",
                        "d = op(b, a)",
                        "Alu\\(SUB\\) \\(Arithmetic.java\\) 'l.sub .*': sub.i32\\(a, b\\) with a = .* should give"),
                arguments(
                        "operands swapped in the encoding",
                        "111000 {d} {x} {y}",
                        "111000 {d} {y} {x}",
                        "Select\\(EQ\\): '.*l.cmov .*': its bits are .*, but the assembler's"),
                arguments(
                        "a wrong mnemonic",
                        "l.xori {d}",
                        "l.addi {d}",
                        "Xori \\(Arithmetic.java\\) 'l.addi .* should give"),
                arguments("an unknown mnemonic", "l.trap 0", "l.tarp 0", "Trap: 'l.tarp 0': the assembler says"),
                arguments(
                        "a field with the wrong sign",
                        "Gpr d, Gpr a, Uimm16 c",
                        "Gpr d, Gpr a, Simm16 c",
                        "Mask\\(ANDI\\) \\(Arithmetic.java\\) 'l.andi .*, -32768'"),
                arguments(
                        "a load that extends wrongly",
                        "@Case(node = \"sload16\", bits = \"110\")\n        LHS",
                        "@Case(node = \"sload16\", asm = \"lhz\", bits = \"101\")\n        LHS",
                        "Load\\(LHS.* sload16.i32\\(.* should give 0xffff"),
                arguments(
                        "an undeclared clobber",
                        "\"l.movhi r31, {c >> 16 & 0xFFFF}; l.add {d}, {a}, r31\"",
                        "\"l.movhi r30, {c >> 16 & 0xFFFF}; l.add {d}, {a}, r30\"",
                        "AddUpper .* changes r30; name it in clobbers"),
                arguments(
                        "a result written before an input is read",
                        "\"l.movhi r31, {c >> 16 & 0xFFFF}; l.add {d}, {a}, r31\"",
                        "\"l.movhi {d}, {c >> 16 & 0xFFFF}; l.add {d}, {a}, {d}\"",
                        "AddUpper .* 'l.movhi (r\\d+), \\d+; l.add \\1, \\1, \\1'.* should give"),
                arguments("undeclared flags", LAST_RULE, LAST_RULE + FLAG, "Select.* changes the flags; say clobbers"),
                arguments(
                        "a wrong shift in a rule",
                        LAST_RULE,
                        LAST_RULE + rule("mul(a, 9)", "", "Alu(ADD, Shifti(SLL, a, 2), a)", "Gpr a"),
                        "Added \\(Arithmetic.java\\): mul.i32\\(a, 9\\) with a = 0x\\w+ needs"),
                arguments(
                        "a range off by one",
                        LAST_RULE,
                        LAST_RULE
                                + rule(
                                        "sle(a, c)",
                                        "c >= 0 && c <= 0x7FFFFFFF",
                                        "Select(LTS, a, c + 1, 1, 0)",
                                        "Gpr a, long c"),
                        "Added .*: sle.i32\\(a, 0x7fffffff\\) with"),
                arguments("a wrong relocation", "value = 5,", "value = 7,", "LoadAddress: .*its relocations are"),
                arguments(
                        "a missing store",
                        "@Case(node = \"store8\", bits = \"10\")\n        SB,",
                        "",
                        "(?s)OpenRisc.java:\\d+: error: \\[inlay:\\w+\\].*store8"),
                arguments(
                        "an operand missing from the encoding",
                        "101011 {d} {a} {c}",
                        "101011 {d} 00000 {c}",
                        "(?s)Xori|Arithmetic.java:\\d+: error: .*101011"));
    }

    private static String rule(String match, String when, String emit, String components) {
        return "\n@Rule(match = \"%s\", when = \"%s\", emit = \"%s\") record Added(%s) {}"
                .formatted(match, when, emit, components);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void damage(String name, String right, String wrong, String complaint) throws IOException {
        assertThat(complaints(right, wrong, false)).as(name).containsPattern(complaint);
    }

    @Test
    void textThatTheAssemblerRejectsHidesNoOtherFault() throws IOException {
        assertThat(complaints("l.xori {d}", "l.xorry {d}", false))
                .contains("Xori: 'l.xorry")
                .doesNotContain("cannot link", "by way of");
    }

    @Test
    void aPartialPortIsCheckedAsFarAsItGoes() throws IOException {
        assertThat(complaints("@Instruction(means = \"return()\"", "// ", false, "-Ainlay.incomplete=warn"))
                .isEmpty();
    }

    @Test
    void theExampleItselfPasses() throws IOException {
        assertThat(complaints(LAST_RULE, LAST_RULE, false)).isEmpty();
    }

    /** The rule is wrong for one value in 2<sup>32</sup>, which no sample holds. */
    @Test
    void proofFindsWhatTestsMiss() throws IOException {
        Tools.run(folder, "z3", "--version");
        String emit = "Select(EQ, a, 0x13579BDF, 0, Alu(ADD, a, a))";

        assertThat(complaints(LAST_RULE, LAST_RULE + rule("mul(a, 2)", "", emit, "Gpr a"), true))
                .contains("Added (Arithmetic.java): z3 refutes it for mul.i32(a, 2) with a = 0x13579bdf");
    }

    /** The build's errors, or else the verifier's failures. */
    private String complaints(String right, String wrong, boolean proofs, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-d", folder.toString(), "-implicit:class"));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
        arguments.addAll(List.of("-processor", InlayProcessor.class.getName()));
        arguments.addAll(List.of(options));
        int changed = 0;
        try (Stream<Path> files = Files.list(EXAMPLE.resolve("src/main/java/example/openrisc"))) {
            for (Path file : files.toList()) {
                String text = Files.readString(file);
                changed += text.contains(right) ? 1 : 0;
                arguments.add(Files.writeString(folder.resolve(file.getFileName()), text.replace(right, wrong))
                        .toString());
            }
        }
        assertThat(changed).as("files that hold %s", right).isOne();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        if (ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new)) != 0) {
            return errors.toString(StandardCharsets.UTF_8);
        }
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            TargetVerifier verifier = TargetVerifier.of("or1k", loader)
                    .proofs(proofs)
                    .platform(right.equals(wrong))
                    .compareSimulator(right.equals(wrong))
                    .linker(
                            "or1k-elf-gcc",
                            "-nostdlib",
                            shared.resolve("libc.o").toString(),
                            "-lgcc",
                            "-Wl,-e,_start,-z,max-page-size=0x2000,-Ttext-segment=0x10000");
            return String.join("\n", verifier.verify().failures());
        }
    }
}
