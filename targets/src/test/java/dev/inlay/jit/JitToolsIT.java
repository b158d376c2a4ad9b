package dev.inlay.jit;

import static dev.inlay.api.ir.IrType.I32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.ir.Block;
import dev.inlay.api.ir.IrBuilder;
import dev.inlay.api.ir.Operator;
import dev.inlay.api.ir.Procedure;
import dev.inlay.api.jit.Jit;
import dev.inlay.api.jit.JitModule;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JitToolsIT {
    @Test
    void perfIsToldWhereEachFunctionIs() throws IOException {
        Path map = Path.of("/tmp/perf-" + ProcessHandle.current().pid() + ".map");
        try (Jit jit = Jit.builder().perfMap(true).build()) {
            jit.warmUp().completeOnTimeout(null, 500, TimeUnit.MILLISECONDS).join();
            JitModule module = jit.load("square", square());
            long size = module.section(".text").orElseThrow().size();
            assertThat(Files.readAllLines(map))
                    .containsExactly(
                            Long.toHexString(module.address("square")) + " " + Long.toHexString(size) + " square");
        } finally {
            Files.deleteIfExists(map);
        }
    }

    @Test
    @Tag("long")
    void gdbStopsAtASourceLine(@TempDir Path folder) {
        String output = Tools.run(
                folder,
                "gdb",
                "-batch",
                "-nx",
                "-ex=handle SIGSEGV nostop noprint pass",
                "-ex=set breakpoint pending on",
                "-ex=break query.sql:12",
                "-ex=run",
                "-ex=backtrace 1",
                "-ex=delete",
                "-ex=continue",
                "--args",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                JitToolsIT.class.getName());
        assertThat(output)
                .containsPattern("#0 .*square \\(\\) at query.sql:12")
                .contains("result 49", "exited normally");
    }

    /** The program that gdb runs. */
    public static void main(String[] arguments) throws Throwable {
        try (Jit jit = Jit.builder().debugger(true).build()) {
            jit.load("other", "define void @other() { ret void }").close();
            System.out.println(
                    "result " + jit.load("square", square()).handle("square").invoke(7));
        }
    }

    private static IrBuilder square() {
        IrBuilder module = new IrBuilder().at("query.sql", 11, 1);
        Procedure square = module.procedure("square", module.functionType(I32, I32));
        Block entry = square.newBlock();
        module.at("query.sql", 12, 5);
        entry.ret(entry.apply(Operator.MUL, square.parameter(0), square.parameter(0)));
        return module;
    }
}
