package dev.inlay.internal.tools.program;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.link.LinkFailure;
import dev.inlay.internal.support.ByteWords;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;

/** A linked program as bare bytes, as hex for Verilog, and as a map. */
public final class ProgramFiles {
    /** A flat file holds the gaps between sections too, so a larger one is taken for a mistake. */
    private static final long LARGEST_FLAT = 1L << 28;

    private ProgramFiles() {}

    /** The memory from the first section with contents to the end of the last. */
    public static byte[] binary(LinkedProgram program) {
        List<LinkedProgram.Placed> sections = withContents(program);
        return bytesOf(sections, sections.isEmpty() ? 0 : sections.get(0).address(), 1);
    }

    /** A word to a line, as {@code $readmemh} reads them. Each run of sections starts with its address in words. */
    public static String hex(LinkedProgram program, int wordBytes, boolean bigEndian) {
        StringBuilder text = new StringBuilder();
        List<LinkedProgram.Placed> sections = withContents(program);
        for (int first = 0, end = 1; first < sections.size(); first = end++) {
            while (end < sections.size()
                    && Long.compareUnsigned(sections.get(end).address() - endOf(sections.get(end - 1)), wordBytes)
                            < 0) {
                end++;
            }
            long start = sections.get(first).address() & -wordBytes;
            byte[] bytes = bytesOf(sections.subList(first, end), start, wordBytes);
            text.append('@')
                    .append(Long.toHexString(Long.divideUnsigned(start, wordBytes)))
                    .append('\n');
            for (int at = 0; at < bytes.length; at += wordBytes) {
                Spelling.hex(text, ByteWords.get(bytes, at, wordBytes, bigEndian), 2 * wordBytes)
                        .append('\n');
            }
        }
        return text.toString();
    }

    /** Each section, what each input adds to it, and the symbols in that, with addresses and sizes. */
    public static String map(LinkedProgram program, int addressBytes) {
        String line = "%0" + 2 * addressBytes + "x %10d  %s\n";
        StringBuilder text = new StringBuilder(
                String.format("%-" + 2 * addressBytes + "s %10s  %s\n", "address", "size", "section, input, symbol"));
        IdentityHashMap<LinkedProgram.Placed, Deque<LinkedProgram.Located>> symbols = new IdentityHashMap<>();
        program.sections().forEach(section -> symbols.put(section, new ArrayDeque<>()));
        program.symbols().stream()
                .filter(each -> symbols.containsKey(each.section()))
                .sorted((left, right) -> Long.compareUnsigned(left.address(), right.address()))
                .forEach(each -> requireNonNull(symbols.get(each.section())).add(each));
        for (LinkedProgram.Placed section : program.sections()) {
            text.append(String.format(
                    Locale.ROOT,
                    line,
                    section.address(),
                    section.size(),
                    Spelling.forMessage(section.section().name())));
            Deque<LinkedProgram.Located> left = requireNonNull(symbols.get(section));
            for (LinkedProgram.Part part : section.parts()) {
                text.append(String.format(
                        Locale.ROOT,
                        line,
                        part.address(),
                        part.size(),
                        "  " + part.input() + " " + Spelling.forMessage(part.section())));
                boolean last = part.address() + part.size() == endOf(section);
                while (!left.isEmpty() && (last || left.element().address() - part.address() < part.size())) {
                    LinkedProgram.Located each = left.remove();
                    text.append(String.format(
                            Locale.ROOT,
                            line,
                            each.address(),
                            each.symbol().size,
                            "    " + Spelling.forMessage(each.symbol().name)));
                }
            }
        }
        return text.toString();
    }

    private static List<LinkedProgram.Placed> withContents(LinkedProgram program) {
        return program.sections().stream()
                .filter(each -> each.section().has(Section.ALLOCATE) && each.bytes().length > 0)
                .toList();
    }

    private static byte[] bytesOf(List<LinkedProgram.Placed> sections, long start, int unit) {
        long size = sections.isEmpty() ? 0 : endOf(sections.get(sections.size() - 1)) - start;
        if (Long.compareUnsigned(size, LARGEST_FLAT) > 0) {
            throw new LinkFailure("the sections span " + Long.toUnsignedString(size)
                    + " bytes, and a flat file holds at most 256 MiB");
        }
        byte[] bytes = new byte[(int) DataLayout.alignUp(size, unit)];
        sections.forEach(
                each -> System.arraycopy(each.bytes(), 0, bytes, (int) (each.address() - start), each.bytes().length));
        return bytes;
    }

    private static long endOf(LinkedProgram.Placed section) {
        return section.address() + section.size();
    }
}
