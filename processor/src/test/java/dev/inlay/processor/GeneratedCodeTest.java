package dev.inlay.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import com.google.testing.compile.JavaFileObjects;
import dev.inlay.api.Assembler;
import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.target.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a complete target, then reads and runs what came out. */
class GeneratedCodeTest {
    private static final String USER = """
            package toy;

            import static toy.ToyBuilder.GprRegister.*;

            public final class User implements java.util.function.Consumer<dev.inlay.api.Assembler> {
                public User() {}

                public void accept(dev.inlay.api.Assembler out) {
                    new ToyBuilder(out)
                            .constant(R1, -2)
                            .constant(R1, 0x1234)
                            .alu(Toy.Binary.SUB, R2, R2, R3)
                            .load(Toy.Read.LB, R0, new ToyBuilder.BasedForm(R7, 8))
                            .store(Toy.Write.SW, new ToyBuilder.IndexedForm(R1, R2), R3)
                            .absolute(R4, "table")
                            .setIf(Toy.Cond.GE, R5)
                            .branch(Toy.Cond.NE, -4)
                            .return_();
                }
            }
            """;

    @TempDir
    static Path reports;

    private static Compilation compilation;
    private static ClassLoader loader;
    private static Target target;
    private static TableMachine machine;

    @BeforeAll
    static void build() throws ReflectiveOperationException {
        compilation = Sources.compiler("-Xlint:all,-path,-classfile,-processing", "-Ainlay.report=" + reports)
                .compile(Sources.file("Toy"), JavaFileObjects.forSourceString("toy.User", USER));
        CompilationSubject.assertThat(compilation).succeededWithoutWarnings();
        loader = Sources.loader(compilation);
        target = loader.loadClass("toy.ToyTarget")
                .asSubclass(Target.class)
                .getConstructor()
                .newInstance();
        machine = new TableMachine(target);
    }

    private static MachineOpcode opcode(String name) {
        return IntStream.range(0, machine.opcodeCount())
                .mapToObj(machine::opcode)
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theTargetIsRegisteredAsAService() {
        CompilationSubject.assertThat(compilation)
                .generatedFile(StandardLocation.CLASS_OUTPUT, "META-INF/services/" + Target.class.getName())
                .contentsAsUtf8String()
                .isEqualTo("toy.ToyTarget\n");
    }

    @Test
    void everyBuildGivesTheSameBytes(@TempDir Path again) throws IOException {
        Compilation second = Sources.compile(Sources.TOY, "-proc:only", "-Ainlay.report=" + again);
        assertThat(Sources.generated(second)).isEqualTo(Sources.generated(compilation));
        for (String file : List.of("toy/index.html", "toy/matcher.txt")) {
            assertThat(again.resolve(file)).hasSameBinaryContentAs(reports.resolve(file));
        }
    }

    @Test
    void namesLeadFromAStateToItsRecordAndItsCondition() throws IOException {
        Map<String, String> sources = Sources.generated(compilation);
        assertThat(sources.get("ToyStatesTable.java"))
                .contains(
                        "IF + MUL_I32 + THEN + ToyStatesTable.AT_MUL_I32",
                        "TRY + ToyMatchesTable.MULTIPLY_BY_SHIFT_FOR_MUL_I32");
        assertThat(sources.get("ToyMatchesTable.java"))
                .contains("{@link Toy.MultiplyByShift}", "ToyExpressions.MULTIPLY_BY_SHIFT_CONDITION");
        assertThat(sources.get("ToyExpressions.java"))
                .containsIgnoringWhitespaces(
                        "boolean multiplyByShiftCondition(long c) { return Toy.MultiplyByShift.isPower(c - 1); }");
        assertThat(sources.values().stream().flatMap(String::lines)).allMatch(line -> line.length() <= 120);
    }

    @Test
    void theResourcesGoWithTheRows() {
        assertThat(IntStream.range(0, machine.tables().size(Table.MATCHES)).mapToObj(machine.tables()::origin))
                .anyMatch(origin ->
                        origin.variant().equals("Alu(SUB)") && origin.pattern().equals("d = sub.i32(a, b)"));
    }

    @Test
    @SuppressWarnings("unchecked")
    void theBuilderPrintsAndEncodes() throws ReflectiveOperationException {
        Assembler out = new Assembler(target);
        ((Consumer<Assembler>) loader.loadClass("toy.User").getConstructor().newInstance()).accept(out);
        assertThat(out.text().lines().map(String::strip))
                .containsExactly(
                        "mov r1, -2",
                        "mov r1, 4660",
                        "sub r2, r3",
                        "lb r0, [r7 + 8]",
                        "sw [r1 + r2], r3",
                        "mov r4, table",
                        "setge b5",
                        "jne .-4",
                        "ret");
        assertThat(HexFormat.of().formatHex(out.bytes()))
                .isEqualTo("11fe 0934120000 2113 310708000000 349902 0c00000000 051d 41fc 52".replace(" ", ""));
    }

    @Test
    void theAssemblerRefusesWhatCannotBeEncoded() {
        Assembler out = new Assembler(target);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> out.add(List.of("Jump", 128)))
                .withMessage("128 cannot be operand 0 of Jump");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> out.add(List.of("Push", "r8")))
                .withMessageContaining("r8");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> out.add(List.of("Halt")))
                .withMessageContaining("no instruction Halt");
        assertThat(out.bytes()).isEmpty();
    }

    @Test
    void textSurvivesTheTables() {
        Assembler out = new Assembler(target);
        out.add(List.of("Trap"));
        assertThat(out.text()).isEqualTo("\ttrap <&\"é\\>\n");
    }

    @Test
    void rolesAreFoundByMeaning() {
        assertThat(machine.copy(ValueType.I32, 0).name()).isEqualTo("Move");
        assertThat(machine.loads(ValueType.I32, 0)).containsExactly(opcode("Load(LW, Based)"));
        assertThat(machine.stores(ValueType.I32, 0)).containsExactly(opcode("Store(SW, Based)"));
        assertThat(machine.addImmediates(0)).containsExactly(opcode("Address(Based)"));
        assertThat(machine.jump(0).name()).isEqualTo("Jump");
        assertThat(machine.serving(Role.PUSH, ValueType.I32)).isEqualTo(opcode("Push"));
    }

    @Test
    void twinsAreFoundByMeaning() {
        assertThat(opcode("Jump").longer()).isEqualTo(opcode("FarJump"));
        assertThat(opcode("Clear").keepingFlags().opcode()).isEqualTo(opcode("Constant"));
        assertThat(opcode("Alu(ADD)").untied().opcode()).isEqualTo(opcode("Address(Indexed)"));
        assertThat(opcode("Alu(SUB)").untied()).isNull();
        assertThat(opcode("Alu(SUB)").loading(2).opcode()).isEqualTo(opcode("AluMemory(SUB, Based)"));
        assertThat(opcode("Alu(SUB)").loading(1)).isNull();
        assertThat(opcode("Alu(OR)").commutesWith(1)).isEqualTo(2);
        assertThat(opcode("Alu(SUB)").commutesWith(1)).isNegative();
    }

    @Test
    void featuresOnlyAddCoverage() {
        assertThat(machine.nativeOps(0).covers(Op.CTPOP, ValueType.I32, ValueType.I32))
                .isFalse();
        assertThat(machine.nativeOps(1).covers(Op.CTPOP, ValueType.I32, ValueType.I32))
                .isTrue();
        assertThat(machine.nativeOps(0).branchesOn(Op.SGT, ValueType.I32)).isTrue();
    }

    @Test
    void theListingShowsDerivedShapesAndConditions() {
        assertThat(reports.resolve("toy/matcher.txt"))
                .content(StandardCharsets.UTF_8)
                .contains("* d = or.i32(load.i32(m), a) => AluMemory(OR), cost 2, derived")
                .contains("* Cond.L = sgt.i32(b, a) => Compare, cost 1, derived")
                .contains("* d = ctpop.i32(a) if +count => Count, cost 1")
                .contains("if Toy.MultiplyByShift.isPower(c - 1) => MultiplyByShift { Alu(SHL); Alu(ADD) }, cost 2")
                .doesNotContain("sub.i32(load");
    }

    @Test
    void thePageIsSelfContainedAndKeepsTextAsText() {
        assertThat(reports.resolve("toy/index.html"))
                .content(StandardCharsets.UTF_8)
                .contains("trap &lt;&amp;&quot;é\\&gt;", "calls __mulsi3", "native with count", "00001 d[2:0]; c[31:0]")
                .containsPattern("Toy.java:\\d+")
                .doesNotContain("http", "src=");
    }
}
