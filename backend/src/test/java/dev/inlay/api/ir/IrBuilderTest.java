package dev.inlay.api.ir;

import static dev.inlay.api.ir.IrType.I32;
import static dev.inlay.api.ir.IrType.I64;
import static dev.inlay.api.ir.IrType.PTR;
import static dev.inlay.api.ir.IrType.VOID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.internal.ir.Snippet;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
    void inlayReadsEveryKindOfInstruction() {
        buildEverything();
        assertThat(Snippet.lines(new Snippet(module.text()).body()))
                .anyMatch(line -> line.contains("gc.relocate.p1(token %") && line.endsWith("i32 0, i32 1)"));
        assertThat(module.text()).contains("@\"gr\\C3\\B6\\C3\\9Fe\" = internal global", "c\"\\22\\0A\\00\"");
    }

    @Test
    void llvmAcceptsEveryKindOfInstruction(@TempDir Path folder) throws IOException, InterruptedException {
        String assembler = "llvm-as-22";
        assumeTrue(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(place -> Files.isExecutable(Path.of(place, assembler))),
                "needs " + assembler);
        buildEverything();
        Path file = Files.writeString(folder.resolve("built.ll"), module.text());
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

    private void buildEverything() {
        IrType reference = module.referenceType();
        IrType pair = module.structType(I32, module.arrayType(IrType.DOUBLE, 1));
        Procedure print =
                module.procedure("printf", module.variadicType(I32, PTR)).attribute("gc-leaf-function", "");
        Procedure allocate = module.procedure("allocate", module.functionType(reference, I64));
        Procedure function = module.procedure("f", module.functionType(IrType.I8, reference, I32))
                .internal()
                .collected()
                .extendResult(false)
                .personality(module.procedure("personality", module.variadicType(I32)));
        Block entry = function.newBlock();
        Value object = function.parameter(0);
        Value field = entry.address(pair, object, Value.zero(I32), Value.of(I32, 1), function.parameter(1));
        Statepoint call = entry.statepoint(7, allocate, List.of(Value.of(I64, 16)), List.of(object, field));
        entry.store(call.result(), call.relocate(function.parameter(0), field));

        Value global = module.variable(
                "größe",
                Value.aggregate(pair, Value.of(I32, 1), Value.zero(module.arrayType(IrType.DOUBLE, 1))),
                false);
        Value number = entry.extract(entry.insert(entry.load(pair, global), 0, function.parameter(1)), 0);
        Value lanes = entry.insert(Value.zero(module.vectorType(IrType.FLOAT, 4)), 3, Value.ofFloat(0.1f));
        Value real = entry.convert(Conversion.FPEXT, entry.extract(lanes, 3), IrType.DOUBLE);
        entry.store(
                entry.select(entry.compare(Comparison.F_UNO, real, real), Value.ofDouble(Double.NaN), real),
                function.local(IrType.DOUBLE));
        entry.callIndirect(module.functionType(VOID), entry.load(PTR, module.external("hook", PTR)));

        Block invoking = function.newBlock();
        Block pad = function.newBlock();
        Block done = function.newBlock();
        entry.choose(number, Map.of(1L, done, -5L, done), invoking);
        invoking.invoke(print, done, pad, module.string("\"\n"), number);
        pad.resume(pad.landingPad(true, Value.zero(PTR)));
        done.ret(Value.of(IrType.I8, 255));
    }
}
