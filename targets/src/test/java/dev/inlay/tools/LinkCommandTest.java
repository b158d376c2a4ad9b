package dev.inlay.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.api.Disassembler;
import dev.inlay.api.Inlay;
import dev.inlay.api.LinkException;
import dev.inlay.api.Linker;
import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkCommandTest {
    private static final String MAIN = """
            @table = global [2 x i32] [i32 287454020, i32 1432778632]
            declare i32 @helper()
            define i32 @main() {
              %status = call i32 @helper()
              ret i32 %status
            }
            """;
    private static final String HELPER = "define i32 @helper() { ret i32 7 }\n";

    @TempDir
    Path folder;

    /** The helper is an object, and has a weak rival, a comdat twin and a constructor. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            X86_64  | syscall | {rax},{rdi} | 60
            AARCH64 | svc 0   | {x8},{x0}   | 93
            RISCV64 | ecall   | {a7},{a0}   | 93
            """)
    void makesAProgramThatLinuxRuns(Platform platform, String call, String registers, int exit) throws IOException {
        assumeTrue(Tools.has(platform.tool("as")), "inline assembly needs an assembler");
        String shared = """
                $twice = comdat any
                @count = common global i32 0
                define linkonce_odr i32 @twice(i32 %x) noinline comdat { %y = add i32 %x, %x  ret i32 %y }
                """;
        String main = file("main.ll", shared + """
                define weak i32 @helper() { ret i32 1 }
                define i32 @main() { %%a = call i32 @helper()  %%b = call i32 @twice(i32 %%a)  ret i32 %%b }
                define void @_exit(i32 %%given) {
                  %%status = sub i32 %%given, 84
                  call void asm sideeffect "%s", "%s"(i64 %d, i32 %%status)
                  unreachable
                }
                """.formatted(call, registers, exit));
        String helper = file("helper.ll", shared + """
                @llvm.global_ctors = appending global [2 x {i32, ptr, ptr}] [
                    {i32, ptr, ptr} {i32 200, ptr @second, ptr null}, {i32, ptr, ptr} {i32 101, ptr @first, ptr null}]
                define internal void @first() { store i32 21, ptr @count  ret void }
                define internal void @second() {
                  %old = load i32, ptr @count
                  %new = call i32 @twice(i32 %old)
                  store i32 %new, ptr @count
                  ret void
                }
                define i32 @helper() { %n = load i32, ptr @count  ret i32 %n }
                """);
        String triple = "-mtriple=" + platform.target();
        assertThat(Command.run(triple, "-filetype=obj", helper, "-o", path("helper.o"))
                        .err())
                .isEmpty();
        assertThat(Command.run("link", triple, main, path("helper.o"), "-o", path("program"))
                        .err())
                .isEmpty();
        assertThat(platform.execute(folder.resolve("program"))).isEmpty();
    }

    @Test
    void writesHexBytesAndAMapAtTheAddressesGiven() throws IOException {
        List<String> common = List.of(
                "link",
                "-mtriple=riscv64",
                file("main.ll", MAIN),
                file("helper.ll", HELPER),
                "-base=0x100",
                "-section-start=.data=0x800");
        for (String output : List.of("out.hex", "out.bin")) {
            String[] arguments = Stream.concat(common.stream(), Stream.of("-o", path(output), "-map", path("map")))
                    .toArray(String[]::new);
            assertThat(Command.run(arguments).err()).isEmpty();
        }
        assertThat(Files.readString(folder.resolve("out.hex")))
                .startsWith("@40\n")
                .endsWith("@200\n11223344\n55667788\n");
        assertThat(Files.readAllBytes(folder.resolve("out.bin"))).hasSize(0x708).endsWith(0x88, 0x77, 0x66, 0x55);
        assertThat(Files.readString(folder.resolve("map")))
                .containsPattern("0+100 +\\d+ +_start\n")
                .containsPattern("0+800 +8 +table\n")
                .contains("helper.ll .text.helper", "memset")
                .doesNotContain("memcpy", "__muldi3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            main.ll                                   | main.ll: in main: helper is not defined
            main.ll helper.ll again.ll                | helper is defined twice: in helper.ll and in again.ll
            main.ll helper.ll -defsym=helper=4        | helper is defined twice: by an input and as an address
            main.ll helper.ll -entry=begin            | the entry point begin is not defined
            main.ll helper.ll -section-start=.rom=4   | there is no section .rom to give an address
            main.ll helper.ll -section-start=.data=2  | the section .data (8 bytes at 0x2) must start at a multiple of 4
            main.ll helper.ll -section-start=.data=0x400004 | the section .data (8 bytes at 0x400004) overlaps the section .text
            main.ll helper.ll -defsym=__stack_top=8G  | (supplied): in _start: __stack_top is out of range: PCREL_HI20 holds 32 bits
            main.ll helper.ll local.ll                | the program has thread-locals, so it needs a _start of its own
            """)
    void namesWhatIsWrong(String arguments, String complaint) throws IOException {
        file("main.ll", MAIN);
        file("helper.ll", HELPER);
        file("again.ll", HELPER);
        file("local.ll", "@local = thread_local global i32 1");
        Stream<String> words = Stream.of(arguments.split(" ")).map(word -> word.startsWith("-") ? word : path(word));
        Command command = Command.run(Stream.concat(Stream.of("link", "-mtriple=riscv64", "-o", path("out")), words)
                .toArray(String[]::new));
        assertThat(command.status()).isEqualTo(1);
        assertThat(command.err().replace(folder + "/", "")).startsWith("inlay: error: " + complaint);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    /** Any damage is either harmless or a message. */
    @Test
    void refusesDamagedObjects() {
        byte[] object = Platform.RISCV64
                .compiler()
                .output(Inlay.Output.OBJECT)
                .build()
                .compile(
                        "both.ll",
                        MAIN.replace("declare i32 @helper()", HELPER.replace("{", "noinline {"))
                                + "define void @_start() { call i32 @main() unreachable }")
                .bytes();
        Disassembler disassembler = Disassembler.of(Platform.RISCV64.compiler().build());
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 100; round++) {
            byte[] damaged = object.clone();
            random.ints(4, 6, damaged.length).forEach(at -> damaged[at] = (byte) random.nextInt());
            try {
                Linker.of(Platform.RISCV64.compiler())
                        .add("damaged.o", damaged)
                        .link(Linker.Format.ELF)
                        .map();
                disassembler.file(damaged);
            } catch (LinkException refusal) {
                refused++;
            }
        }
        assertThat(refused).isBetween(10, 90);
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }
}
