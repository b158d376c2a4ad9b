package dev.inlay.internal.object.emit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.RelocationFormula;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.text.ModuleReader;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.settings.IsaSettings;
import dev.inlay.internal.machine.settings.ObjectFileSettings;
import dev.inlay.internal.machine.settings.PlatformSettings;
import dev.inlay.internal.machine.settings.ProtectionSettings;
import dev.inlay.internal.model.FakeIsa;
import dev.inlay.internal.support.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;

/** Targets that have no instructions, which is enough for modules that have only data. */
enum DataOnly {
    LITTLE_64("e-p:64:64-i64:64", 62, 10, 2),
    BIG_32("E-p:32:32-i64:32", 92, 1, 9),
    /** Keeps addends in their fields, and starts comments with {@code @}. */
    REL_32("e-p:32:32-i64:64", 40, 2, 3);

    private final String layout;
    private final int elfMachine;
    private final Map<Relocation.Data, Integer> relocations;

    DataOnly(String layout, int elfMachine, int absolute, int relative) {
        this.layout = layout;
        this.elfMachine = elfMachine;
        relocations = layout.contains("p:64")
                ? Map.of(
                        Relocation.Data.ABSOLUTE_32,
                        absolute,
                        Relocation.Data.RELATIVE_32,
                        relative,
                        Relocation.Data.ABSOLUTE_64,
                        1)
                : Map.of(Relocation.Data.ABSOLUTE_32, absolute, Relocation.Data.RELATIVE_32, relative);
    }

    byte[] emit(String ir, boolean object) throws IOException {
        IrModule module = new ModuleReader(Source.of("test.ll", ir)).read(layout);
        ModuleEmitter emitter =
                new ModuleEmitter(module, machine(), new EmitOptions(object, true, false, false, false, 0));
        emitter.emitData();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        emitter.write(out);
        return out.toByteArray();
    }

    /** Runs a program that must succeed, and gives all that it prints. The test is skipped if there is no such program. */
    static String run(String... command) throws IOException, InterruptedException {
        Process process;
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException absent) {
            return abort(command[0] + " is not installed");
        }
        String printed = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }

    private static RelocationRow word(int number) {
        RelocationFormula value = RelocationFormula.of(RelocationFormula.Kind.VALUE);
        RelocationRow.Word[] field = {
            new RelocationRow.Word(4, 0, new RelocationRow.Slice[] {new RelocationRow.Slice(value, 0, 32, 0)})
        };
        return new RelocationRow(
                "WORD", number, value, field, Relocation.Range.ANY, 1, field, new RelocationRow.Word[0]);
    }

    private Machine machine() {
        IsaSettings isa = FakeIsa.with(Map.of(
                "elfMachine", elfMachine, "comment", this == REL_32 ? "@" : "#", "implicitAddends", this == REL_32));
        return (Machine) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Machine.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "name" -> "toy";
                    case "isa" -> isa;
                    case "platform" -> PlatformSettings.plain("", -1);
                    case "protections" -> ProtectionSettings.NONE;
                    case "objectFiles" -> ObjectFileSettings.NONE;
                    case "unwindIndex" -> null;
                    case "preamble" -> InvocationHandler.invokeDefault(self, method);
                    case "bigEndian" -> this == BIG_32;
                    case "pointer" -> this == LITTLE_64 ? ValueType.I64 : ValueType.I32;
                    case "relocation" -> relocations.getOrDefault((Relocation.Data) arguments[0], -1);
                    case "relocationNumbered" -> word((Integer) arguments[0]);
                    default -> throw new UnsupportedOperationException(method.getName());
                });
    }
}
