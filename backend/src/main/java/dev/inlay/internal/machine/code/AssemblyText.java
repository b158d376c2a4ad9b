package dev.inlay.internal.machine.code;

import dev.inlay.dsl.ValueType;
import java.util.List;

/**
 * The text of inline assembly, with holes for what is not known until emission. It always continues with the next
 * instruction, and it may define labels, so it is never duplicated. Without pieces it is only a barrier.
 *
 * @param estimatedBytes a generous guess at its size, for choosing the range of branches across it
 * @param calls whether it may make a call, and so needs the stack aligned and nothing kept below it
 * @param position where it stands in the source
 */
public record AssemblyText(List<Piece> pieces, int estimatedBytes, boolean calls, int position) implements Site.Detail {
    public static final AssemblyText BARRIER = new AssemblyText(List.of(), 0, false, -1);

    /** LLVM's assembler takes {@code //} for the start of a comment on any target, and GNU's does not. */
    public static String withNativeComments(String text, String comment) {
        StringBuilder result = new StringBuilder();
        for (int at = 0, end; at < text.length(); at = end) {
            boolean slashes = text.startsWith("//", at);
            end = at + 1;
            if (slashes || text.startsWith(comment, at)) {
                end = after(text, "\n", at);
            } else if (text.startsWith("/*", at)) {
                end = after(text, "*/", at + 2);
            } else if (text.charAt(at) == '\'') {
                end = Math.min(text.length(), at + (text.startsWith("'", at + 2) ? 3 : 2));
            } else if (text.charAt(at) == '"') {
                while (end < text.length() && text.charAt(end) != '"') {
                    end += text.charAt(end) == '\\' ? 2 : 1;
                }
                end = Math.min(text.length(), end + 1);
            }
            result.append(slashes ? comment : "").append(text, slashes ? at + 2 : at, end);
        }
        return result.toString();
    }

    /** Whether some text holds nothing but comments. On any target, a line may start one with {@code #} or {@code //}. */
    public static boolean isOnlyComments(List<Piece> pieces, String comment) {
        StringBuilder text = new StringBuilder();
        for (Piece piece : pieces) {
            text.append(piece instanceof Literal literal ? literal.text() : "operand");
        }
        for (String line : text.toString().replace('\r', '\n').split("\n", -1)) {
            String start = line.strip();
            if (!start.isEmpty() && !start.startsWith("#") && !start.startsWith("//") && !start.startsWith(comment)) {
                return false;
            }
        }
        return true;
    }

    private static int after(String text, String closer, int from) {
        int found = text.indexOf(closer, from);
        return found < 0 ? text.length() : found + closer.length();
    }

    /** A part of the text. */
    public sealed interface Piece {}

    /** Text as it is, one Latin-1 character for each byte. */
    public record Literal(String text) implements Piece {}

    /** The register in one of the instruction's operands: in the named view, or by its type if the name is empty. */
    public record Operand(int index, ValueType type, String view) implements Piece {}

    /** The name of one of the function's {@link SymbolPool}. */
    public record Name(int symbol) implements Piece {}
}
