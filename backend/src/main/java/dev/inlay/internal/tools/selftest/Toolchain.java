package dev.inlay.internal.tools.selftest;

import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.text.SystemAssembler;
import dev.inlay.internal.support.CompileError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The outside tools that a target is compared with.
 *
 * @param assembler its command, or empty if there is none
 * @param emulation null if C programs cannot be both linked and run
 */
record Toolchain(List<String> assembler, @Nullable Emulation emulation) {
    /** @throws CompileError if the assembler rejects the text */
    byte[] assemble(String text) throws IOException {
        return SystemAssembler.assemble(assembler, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Gives nothing if there is no assembler, or if it rejects the text. */
    Optional<ElfFile> tryAssemble(String text) throws IOException {
        try {
            return assembler.isEmpty() ? Optional.empty() : Optional.of(new ElfFile(assemble(text)));
        } catch (CompileError rejection) {
            return Optional.empty();
        }
    }

    /**
     * Writes some assembly as a file for the C compiler, which assembles it itself if there is no assembler.
     *
     * @throws CompileError if the assembler rejects the text
     */
    String input(ScratchFolder folder, String text) throws IOException {
        return assembler.isEmpty() ? folder.write("code.s", text) : folder.write("code.o", assemble(text));
    }
}
