package dev.inlay.library;

import static dev.inlay.api.ir.IrType.I32;
import static dev.inlay.api.ir.IrType.I64;
import static dev.inlay.api.ir.IrType.PTR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.api.Diagnostic;
import dev.inlay.api.Inlay;
import dev.inlay.api.ir.Block;
import dev.inlay.api.ir.ConstantExpression;
import dev.inlay.api.ir.Invocation;
import dev.inlay.api.ir.IrBuilder;
import dev.inlay.api.ir.IrType;
import dev.inlay.api.ir.Operator;
import dev.inlay.api.ir.Procedure;
import dev.inlay.api.ir.SourceLocation;
import dev.inlay.api.ir.Value;
import dev.inlay.api.ir.Variable;
import dev.inlay.api.jit.Jit;
import dev.inlay.testing.Platform;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class BuiltModulesTest {
    private final IrBuilder module = new IrBuilder();
    private final Inlay inlay = Inlay.builder().build();

    @Test
    void oneModuleGivesWhatItsTextGivesOnEveryTarget() {
        IrType node = module.structType(PTR, I32, IrType.I128);
        Variable ring = module.external("ring", node);
        ring.initialize(Value.aggregate(
                node, ConstantExpression.address(node, ring, 0, 2), Value.of(I32, 7), Value.of(IrType.I128, -1)));
        module.at("ring.toy", 4, 2);
        Procedure function = module.procedure("f", module.functionType(I64, PTR));
        Block entry = function.newBlock();
        Value slot = function.local(node);
        entry.store(entry.load(node, function.parameter(0)), slot);
        module.at("ring.toy", 5, 2);
        entry.ret(entry.apply(Operator.ADD, entry.call(function, slot), ConstantExpression.sizeOf(node)));
        for (Platform platform : Platform.values()) {
            Inlay compiler = platform.compiler().output(Inlay.Output.OBJECT).build();
            assertThat(compiler.compile("ring", module).bytes())
                    .isEqualTo(compiler.compile("ring", module.text()).bytes());
        }
    }

    @Test
    void aDiagnosticPointsToTheUsersLocationOrElseIntoTheText() {
        for (String name : new String[] {"unplaced", "placed"}) {
            Block entry =
                    module.procedure(name, module.functionType(IrType.VOID)).newBlock();
            module.at(name.equals("placed") ? new SourceLocation("main.toy", 12, 5) : null);
            entry.call(Invocation.assembly(
                    module.functionType(IrType.VOID, I32), "", "{nothing}", Set.of(), Value.zero(I32)));
            entry.ret();
        }
        assertThat(inlay.compile("m", module).diagnostics())
                .map(Diagnostic::toString)
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("m:3:3: error: ").contains("\n  call void asm \"\""),
                        second -> assertThat(second)
                                .startsWith("main.toy:12:5: error: ")
                                .doesNotContain("\n"));
    }

    @Test
    void theCompilerWorksWhileItWarmsUp() {
        CompletableFuture<Void> warmUp = inlay.warmUp();
        assertThat(inlay.compile("m", "define void @f() { ret void }").text()).contains("f:");
        assertThat(warmUp.cancel(false)).isTrue();
    }

    @Test
    void theJitSaysWhichJdkItNeeds() {
        if (Runtime.version().feature() < 22) {
            assertThatThrownBy(Jit::create).hasMessageStartingWith("the JIT needs JDK 22 or later");
        } else {
            try (Jit jit = Jit.create()) {
                assertThat(jit.find("malloc")).isPresent();
            }
        }
    }
}
