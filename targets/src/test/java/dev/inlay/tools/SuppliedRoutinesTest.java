package dev.inlay.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.Targets;
import dev.inlay.internal.tools.program.SuppliedRoutines;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the supplied routines on the host, beside its own instructions and its C library's functions. */
class SuppliedRoutinesTest {
    @TempDir
    Path folder;

    @Test
    void agreeWithTheHostOnBoundaryValuesAndAMillionSeededOnes() throws IOException, URISyntaxException {
        Platform host = Platform.host();
        Machine machine =
                new TableMachine(Targets.find(Targets.installed(getClass().getClassLoader()), host.target()));
        Path check = Path.of(getClass().getResource("/supplied/check.c").toURI());
        Tools.run(folder, host.tool("gcc"), "-O1", "-fno-builtin", "-ffp-contract=off", "-c", check.toString());
        List<String> names = Tools.run(folder, host.tool("nm"), "-j", "-u", "check.o")
                .lines()
                .filter(name -> name.startsWith("own_"))
                .map(name -> name.substring("own_".length()))
                .toList();
        SuppliedRoutines routines = new SuppliedRoutines(machine, false);
        assertThat(names).hasSizeGreaterThan(80).allMatch(routines::offers);
        // Under other names, they can stand beside the host's own.
        String ir = routines.module(names);
        for (String name : names) {
            ir = ir.replace("@" + name + "(", "@own_" + name + "(");
        }
        assertThat(host.compileAndRun(folder, host.compiler().output(Inlay.Output.OBJECT), ir, "check.o"))
                .isEqualTo("0 wrong\n");
    }
}
