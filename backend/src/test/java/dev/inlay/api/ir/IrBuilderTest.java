package dev.inlay.api.ir;

import static dev.inlay.api.ir.IrType.I32;
import static dev.inlay.api.ir.IrType.I64;
import static dev.inlay.api.ir.IrType.PTR;
import static dev.inlay.api.ir.IrType.VOID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.built.BuiltSource;
import dev.inlay.internal.ir.print.GlobalPrinter;
import dev.inlay.internal.ir.print.IrPrinter;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.ir.text.ModuleReader;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.support.Source;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IrBuilderTest {
    private final IrBuilder module = new IrBuilder();

    @Test
    void aLoopIsPrintedInBlockOrder() {
        Procedure function =
                module.procedure("f", module.functionType(I32, I32)).extendParameter(0, true);
        Block entry = function.newBlock();
        Block loop = function.newBlock();
        Block done = function.newBlock();
        Value next = loop.apply(Operator.ADD, function.parameter(0), Value.of(I32, -1));
        loop.branch(loop.compare(Comparison.SGT, next, Value.zero(I32)), loop, done);
        done.ret(loop.phi(I32).add(function.parameter(0), entry).add(next, loop));
        entry.jump(loop);
        assertThat(module.text()).isEqualTo("""
                define i32 @f(i32 signext %0) {
                1:
                  br label %2
                2:
                  %3 = phi i32 [ %0, %1 ], [ %4, %2 ]
                  %4 = add i32 %0, -1
                  %5 = icmp sgt i32 %4, 0
                  br i1 %5, label %2, label %6
                6:
                  ret i32 %3
                }
                """);
    }

    @Test
    void everyOpcodeIsBuiltAndItsTextGivesTheSameModel() {
        IrBuilder everything = new Everything().module;
        Set<Opcode> seen = EnumSet.noneOf(Opcode.class);
        assertThat(model(new BuiltSource("built", everything), seen))
                .isEqualTo(model(new ModuleReader(Source.of("text", everything.text())), new HashSet<>()));
        assertThat(seen).containsAll(EnumSet.range(Opcode.RET, Opcode.LANDINGPAD));
        assertThat(everything.text())
                .contains(
                        "@\"gr\\C3\\B6\\C3\\9Fe\" = internal global",
                        "c\"\\22\\0A\\00\"",
                        "memory(argmem: readwrite) nounwind \"frame-pointer\"=\"all\"",
                        "!{!\"branch_weights\", i32 7, i32 1}",
                        "declare !kcfi_type !{i32 5} i32 @personality",
                        "#dbg_declare(ptr %");
    }

    @Test
    void aKeywordIsARealAttributeOrIsRefused() {
        Procedure function = module.procedure("f", module.functionType(VOID));
        function.attribute("noreturn", "").attribute("own", "");
        assertThat(module.text()).isEqualTo("declare void @f() noreturn \"own\"\n");
        assertThatThrownBy(() -> function.attribute("safestack", "")).hasMessageContaining("safestack");
        assertThatThrownBy(() -> function.attribute("noreturn", "true"))
                .hasMessageStartingWith("expected an attribute");
        assertThatThrownBy(() -> function.attribute(IrAttribute.NON_NULL))
                .hasMessage("expected an attribute of a function, but found one of a parameter or result");
    }

    @Test
    void whatLlvmWouldRefuseThrowsAtOnce() {
        Procedure function = module.procedure("f", module.functionType(VOID, I32, PTR));
        Block entry = function.newBlock();
        Value number = function.parameter(0);
        Value foreign = Value.aggregate(module.structType(PTR), new IrBuilder().external("g", I32));
        assertThatThrownBy(() -> entry.apply(Operator.ADD, number, number, IrFlag.EXACT))
                .hasMessage("this add cannot have the flag exact");
        assertThatThrownBy(() -> entry.store(number, function.parameter(1), MemoryOption.INVARIANT))
                .hasMessage("this store cannot be invariant");
        assertThatThrownBy(() -> module.variable("v", foreign, true))
                .hasMessage("expected a global of this module, but found one of another");
        entry.call(function, number, function.parameter(1));
        assertThatThrownBy(() -> function.convention(Procedure.Convention.FAST))
                .hasMessage("@f has been called with another convention");
    }

    @Test
    void llvmAcceptsEveryKindOfInstruction(@TempDir Path folder) throws IOException, InterruptedException {
        String assembler = "llvm-as-22";
        assumeTrue(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(place -> Files.isExecutable(Path.of(place, assembler))),
                "needs " + assembler);
        Path file = Files.writeString(folder.resolve("built.ll"), new Everything().module.text());
        Process process = new ProcessBuilder(assembler, file.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEmpty();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void aMistakeThrowsWhereItIsMadeAndChangesNothing() {
        Procedure function = module.procedure("f", module.functionType(VOID, I32));
        Value parameter = function.parameter(0);
        Block entry = function.newBlock();
        Block foreign = module.procedure("g", module.functionType(VOID)).newBlock();
        assertThatThrownBy(() -> entry.apply(Operator.ADD, parameter, Value.zero(I64)))
                .hasMessage("expected a value of type i32, but found i64");
        assertThatThrownBy(() -> entry.apply(Operator.FADD, parameter, parameter))
                .hasMessage("fadd needs floating-point operands, but found i32");
        assertThatThrownBy(() -> entry.call(function)).hasMessage("expected 1 arguments, but found 0");
        assertThatThrownBy(() -> foreign.call(function, parameter)).hasMessage("a value of @f cannot be used in @g");
        assertThatThrownBy(() -> entry.jump(foreign)).hasMessage("a block of @g cannot be used in @f");
        assertThatThrownBy(() -> module.external("f", I32)).hasMessage("expected a new name, but found @f");
        assertThatThrownBy(module::text).hasMessage("block 0 of @f has not been ended");
        entry.ret();
        foreign.ret();
        assertThatThrownBy(entry::ret).hasMessage("block 0 of @f has been ended");
        assertThat(module.text()).startsWith("define void @f(i32 %0) {\n1:\n  ret void\n}");
    }

    /** All that a source gives the pipeline, as lines. */
    private static List<String> model(ModuleSource source, Set<Opcode> seen) {
        IrModule read = source.read("e-i64:64");
        Verifier.verify(read);
        List<String> lines = new ArrayList<>(List.of(read.sourceFileName(), read.assembly()));
        read.variables().forEach(variable -> lines.add(GlobalPrinter.print(variable)));
        read.globals().forEach(global -> lines.add(GlobalPrinter.metadata(global, Set.of("associated"), " ")));
        read.aliases().forEach(alias -> lines.add(GlobalPrinter.print(alias)));
        for (Function function : read.functions()) {
            if (!function.hasBody()) {
                lines.add(GlobalPrinter.declaration(function));
                continue;
            }
            Body body = source.newBodyReader().read(function);
            new Verifier().verify(body);
            IrPrinter printer = new IrPrinter(body);
            lines.add(printer.header().replace(" \"inlay-check-roots\"", "").replace(" noinline", ""));
            for (int block = 0; block < body.blockCount(); block++) {
                for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                    seen.add(body.opcode(at));
                    lines.add(printer.instruction(at)
                            + Arrays.toString(body.branchWeights(at))
                            + body.flags(at)
                            + line(read.debugInfo(), body.debugLocation(at)));
                }
            }
        }
        return lines;
    }

    private static String line(DebugInfo info, int id) {
        DebugInfo.Location location = id == DebugInfo.NONE ? null : info.location(id);
        return location == null || location.line() == 0
                ? ""
                : location.file().name() + ":" + location.line() + ":" + location.column();
    }
}
