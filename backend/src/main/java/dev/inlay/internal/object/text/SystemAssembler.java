package dev.inlay.internal.object.text;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.support.CompileError;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Makes an object file from text with GNU as. Only modules that hold the user's own assembly come here. */
public final class SystemAssembler {
    private static final String INPUT = "module.s";
    private static final String OUTPUT = "module.o";
    private static final String ERROR = "error: ";

    private SystemAssembler() {}

    /**
     * Gives the object file's bytes.
     *
     * @throws CompileError if there is no assembler for the target, or if it rejects the text
     */
    public static byte[] assemble(Machine machine, byte[] text, String searchPath) throws IOException {
        List<String> names = SystemTools.namesOf(machine, "as");
        File program = SystemTools.find(names, searchPath);
        if (program == null) {
            throw new CompileError(
                    userPosition(text, 0),
                    "inline assembly needs an assembler for -filetype=obj, but PATH has none of "
                            + String.join(", ", names) + "; install binutils for the target, or use -filetype=asm");
        }
        List<String> command = new ArrayList<>(machine.isa().toolFlags());
        command.add(0, program.getAbsolutePath());
        return assemble(command, text);
    }

    /** The same with an assembler's command, which takes the input and {@code -o OUTPUT} after its own arguments. */
    public static byte[] assemble(List<String> assembler, byte[] text) throws IOException {
        Path folder = Files.createTempDirectory("inlay");
        try {
            Files.write(folder.resolve(INPUT), text);
            run(assembler, folder, text);
            return Files.readAllBytes(folder.resolve(OUTPUT));
        } finally {
            Files.deleteIfExists(folder.resolve(INPUT));
            Files.deleteIfExists(folder.resolve(OUTPUT));
            Files.deleteIfExists(folder);
        }
    }

    private static void run(List<String> assembler, Path folder, byte[] text) throws IOException {
        List<String> command = new ArrayList<>(assembler);
        command.addAll(List.of(INPUT, "-o", OUTPUT));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("LC_ALL", "C");
        Process process =
                builder.directory(folder.toFile()).redirectErrorStream(true).start();
        try {
            process.getOutputStream().close();
            String messages = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw rejection(messages, text);
            }
        } catch (InterruptedException interrupted) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while the assembler ran");
        }
    }

    /** Turns the first {@code module.s:LINE: Error: ...} into an error at the assembly that the line came from. */
    private static CompileError rejection(String messages, byte[] text) {
        for (String message : messages.split("\n", -1)) {
            int error = message.toLowerCase(Locale.ROOT).indexOf(ERROR);
            if (error >= 0) {
                int line = message.startsWith(INPUT) ? number(message, INPUT.length() + 1) : 0;
                return new CompileError(
                        userPosition(text, line), "the assembler says: " + message.substring(error + ERROR.length()));
            }
        }
        return new CompileError(userPosition(text, 0), "the assembler failed: " + messages.strip());
    }

    /** The position of the last inline assembly that starts before a line, or else of the first. */
    private static int userPosition(byte[] bytes, int line) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        int lineStart = 0;
        for (int passed = 1; passed < line; passed++) {
            lineStart = text.indexOf('\n', lineStart) + 1;
        }
        int before = text.lastIndexOf(TextOutput.USER_TEXT, lineStart);
        int marker = before >= 0 ? before : text.indexOf(TextOutput.USER_TEXT);
        return marker < 0 ? CompileError.NO_POSITION : number(text, marker + TextOutput.USER_TEXT.length());
    }

    private static int number(String text, int from) {
        int number = 0;
        for (int index = from; index < text.length() && Character.isDigit(text.charAt(index)); index++) {
            number = number * 10 + Character.digit(text.charAt(index), 10);
        }
        return number;
    }
}
