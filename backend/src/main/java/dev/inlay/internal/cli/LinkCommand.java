package dev.inlay.internal.cli;

import dev.inlay.api.LinkException;
import dev.inlay.api.Linker;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;

/** {@code inlay link FILE...}. */
final class LinkCommand {
    private LinkCommand() {}

    static int execute(Arguments arguments, Terminal terminal) {
        String output = arguments.value(Flag.OUTPUT, "a.out");
        String usual = output.endsWith(".hex") ? "hex" : output.endsWith(".bin") ? "binary" : "elf";
        Linker.Format format =
                Linker.Format.valueOf(arguments.value(Flag.FORMAT, usual).toUpperCase(Locale.ROOT));
        Linker.Program program;
        try {
            program = linker(arguments, terminal).link(format);
        } catch (LinkException failure) {
            return report(failure, terminal);
        }
        FileAccess.write(output, program.bytes(), format == Linker.Format.ELF, terminal);
        if (arguments.has(Flag.MAP)) {
            FileAccess.write(arguments.value(Flag.MAP, ""), program.map().getBytes(StandardCharsets.UTF_8), terminal);
        }
        return ExitStatus.SUCCESS;
    }

    /** A linker with the command's inputs and addresses. */
    static Linker linker(Arguments arguments, Terminal terminal) {
        List<String> operands = arguments.operands();
        if (operands.size() < 2) {
            throw Refusal.usage(operands.get(0) + " takes files of IR, or objects");
        }
        Linker linker = Linker.of(arguments.compiler()).entry(arguments.value(Flag.ENTRY, "_start"));
        withNumber(arguments, Flag.BASE, linker::base);
        withNumber(arguments, Flag.STACK_SIZE, linker::stackSize);
        withNumber(arguments, Flag.PAGE_SIZE, linker::pageSize);
        withNumber(arguments, Flag.WORD_SIZE, linker::wordSize);
        addresses(arguments, Flag.SECTION_START).forEach(linker::sectionStart);
        addresses(arguments, Flag.DEFSYM).forEach(linker::define);
        operands.subList(1, operands.size()).forEach(name -> linker.add(name, FileAccess.read(name, terminal)));
        return linker;
    }

    static int report(LinkException failure, Terminal terminal) {
        if (failure.diagnostics().isEmpty()) {
            String.valueOf(failure.getMessage())
                    .lines()
                    .forEach(line -> terminal.err().println("inlay: error: " + line));
        }
        failure.diagnostics().forEach(terminal.err()::println);
        return ExitStatus.BAD_INPUT;
    }

    /** Hands over a flag's value, if it has one. */
    static void withNumber(Arguments arguments, Flag flag, LongConsumer setter) {
        try {
            if (arguments.has(flag)) {
                setter.accept(number(flag, arguments.value(flag, "")));
            }
        } catch (IllegalArgumentException outOfRange) {
            throw Refusal.usage(String.valueOf(outOfRange.getMessage()));
        }
    }

    private static Map<String, Long> addresses(Arguments arguments, Flag flag) {
        Map<String, Long> addresses = new HashMap<>();
        for (String setting : arguments.values(flag)) {
            int equals = setting.lastIndexOf('=');
            if (equals <= 0) {
                throw Refusal.usage("-" + flag.spelling + " takes " + flag.value + ", not '" + setting + "'");
            }
            addresses.put(setting.substring(0, equals), number(flag, setting.substring(equals + 1)));
        }
        return addresses;
    }

    /** Decimal or hexadecimal, perhaps with {@code K}, {@code M} or {@code G} for a power of 1024. */
    static long number(Flag flag, String text) {
        int unit = text.isEmpty() ? 0 : "KMG".indexOf(Character.toUpperCase(text.charAt(text.length() - 1))) + 1;
        String digits = text.substring(0, text.length() - Math.min(unit, 1));
        try {
            long value = digits.regionMatches(true, 0, "0x", 0, 2)
                    ? Long.parseUnsignedLong(digits.substring(2), 16)
                    : Long.parseUnsignedLong(digits);
            return Math.multiplyExact(value, 1L << 10 * unit);
        } catch (NumberFormatException | ArithmeticException malformed) {
            throw Refusal.usage("-" + flag.spelling + " takes a number such as 4096, 0x1000 or 4K, not '" + text + "'");
        }
    }
}
