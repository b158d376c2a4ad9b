package dev.inlay.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.api.Inlay;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.Targets;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.elf.ElfImageReader;
import dev.inlay.internal.object.elf.ElfWriter;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.link.ImageLinker;
import dev.inlay.internal.object.link.LinkFailure;
import dev.inlay.internal.object.link.LinkInput;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The linker as a JIT uses it: one module at a time, against addresses that it is told. */
class ImageLinkerTest {
    private static final long NEAR = 0x400000;
    private static final long FAR = 0x30_0000_0000L;
    private static final int PAGE = 1 << 16;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            X86_64  | syscall | {rax},{rdi} | 60
            AARCH64 | svc 0   | {x8},{x0}   | 93
            RISCV64 | ecall   | {a7},{a0}   | 93
            """)
    void reachesFarSymbolsThroughStubsAndCells(Platform platform, String call, String registers, int exit)
            throws IOException {
        Machine machine = machineOf(platform);
        assumeTrue(Tools.has(platform.tool("as")), "inline assembly needs an assembler");
        LinkedProgram far = link(platform, FAR, name -> null, """
                @value = global i64 40
                define void @leave(i64 %%given) {
                  %%status = sub i64 %%given, 42
                  call void asm sideeffect "%s", "%s"(i64 %d, i64 %%status)
                  unreachable
                }
                """.formatted(call, registers, exit));
        LinkedProgram near = link(
                platform,
                NEAR,
                name -> name.equals("absent") ? null : far.global(name).address(),
                """
                @value = external global i64
                @own = dso_local global [2 x i64] [i64 0, i64 2]
                @pointer = dso_local global ptr getelementptr (i64, ptr @own, i64 1)
                declare void @leave(i64)
                declare extern_weak void @absent()
                define void @_start() {
                  %a = load i64, ptr @value
                  %p = load ptr, ptr @pointer
                  %b = load i64, ptr %p
                  %sum = add i64 %a, %b
                  %all = add i64 %sum, ptrtoint (ptr @absent to i64)
                  call void @leave(i64 %all)
                  unreachable
                }
                """);
        assertThat(near.section(".plt")).isNotNull();
        List<LinkedProgram.Placed> both =
                Stream.concat(near.sections().stream(), far.sections().stream()).toList();
        Path program = folder.resolve("program");
        try (OutputStream out = Files.newOutputStream(program)) {
            ElfWriter.writeProgram(
                    machine,
                    new LinkedProgram(both, List.of(), 0),
                    near.global("_start").address(),
                    PAGE,
                    out);
        }
        assertThat(program.toFile().setExecutable(true)).isTrue();
        assertThat(platform.execute(program)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Platform.class)
    void namesWhatIsOutOfRange(Platform platform) {
        String ir = "@g = external dso_local global i8\ndefine ptr @f() {\n  ret ptr @g\n}\n";
        assertThatThrownBy(() -> link(platform, NEAR, name -> FAR, ir))
                .isInstanceOf(LinkFailure.class)
                .hasMessageMatching("test.ll: in f: g is out of range: \\w+ holds 3[23] bits, and needs 0x2fff\\w+");
    }

    private static LinkedProgram link(Platform platform, long base, ImageLinker.Resolver resolver, String ir) {
        Machine machine = machineOf(platform);
        byte[] object = platform.compiler()
                .output(Inlay.Output.OBJECT)
                .build()
                .compile("test.ll", ir)
                .bytes();
        LinkInput input = new LinkInput("test.ll", ElfImageReader.read(machine, new ElfFile(object)), false);
        ImageLinker linker = new ImageLinker(machine, List.of(input), ImageLinker.Settings.paged(PAGE));
        LinkedProgram program = linker.link(base, Map.of(), resolver);
        assertThat(program.sections()).allMatch(section -> section.address() + section.size() <= base + linker.size());
        return program;
    }

    private static Machine machineOf(Platform platform) {
        return new TableMachine(Targets.find(Targets.installed(Platform.class.getClassLoader()), platform.target()));
    }
}
