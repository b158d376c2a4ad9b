package dev.inlay.internal.cli;

import dev.inlay.api.Disassembler;
import java.nio.charset.StandardCharsets;

/** {@code inlay disassemble FILE}. */
final class DisassembleCommand {
    private DisassembleCommand() {}

    static int execute(Arguments arguments, Terminal terminal) {
        String file = arguments.soleOperand("an object, a program or a file of bare code");
        byte[] bytes = FileAccess.read(file, terminal);
        long base = LinkCommand.number(Flag.BASE, arguments.value(Flag.BASE, "0"));
        if (!Disassembler.isElf(bytes) && arguments.triple().isEmpty()) {
            throw Refusal.usage(file + " is not an ELF file; to read it as bare code, name its target with -mtriple");
        }
        String text;
        try {
            Disassembler disassembler = Disassembler.of(arguments.compiler().build());
            text = Disassembler.isElf(bytes) ? disassembler.file(bytes) : disassembler.bytes(bytes, base);
        } catch (IllegalArgumentException unreadable) {
            throw Refusal.input(file + ": " + unreadable.getMessage());
        }
        FileAccess.write(
                arguments.value(Flag.OUTPUT, FileAccess.STANDARD), text.getBytes(StandardCharsets.UTF_8), terminal);
        return ExitStatus.SUCCESS;
    }
}
