package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.DeepStack;
import dev.inlay.internal.support.IntList;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@link Scanner} with the phrases that parsers are written in. An {@code accept} consumes a token if it matches. */
final class Lexer extends Scanner {
    private static final int MAX_QUOTED = 40;
    private static final byte[] BLOCK_ADDRESS = "blockaddress".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] DEFINE = "define ".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] DECLARE = "declare ".getBytes(StandardCharsets.US_ASCII);

    /** The bytes at which {@link #endOfGroup} must look closer. */
    private static final boolean[] SIGNIFICANT = significant();

    private int depth;

    Lexer(byte[] text) {
        super(text);
    }

    @SuppressWarnings("ReferenceEquality") // Words are interned, as literals are.
    boolean is(String keyword) {
        return word.text == keyword;
    }

    boolean accept(String keyword) {
        if (!is(keyword)) {
            return false;
        }
        next();
        return true;
    }

    boolean accept(int kind) {
        if (token != kind) {
            return false;
        }
        next();
        return true;
    }

    void expect(String keyword) {
        if (!accept(keyword)) {
            throw expected("'" + keyword + "'");
        }
    }

    void expect(char punctuation) {
        if (token != punctuation) {
            throw expected("'" + punctuation + "'");
        }
        next();
    }

    void require(int kind, String description) {
        if (token != kind) {
            throw expected(description);
        }
    }

    /** Consumes what precedes an item of a list, or else the list's {@code close}, and says whether an item follows. */
    boolean hasItem(boolean first, char close) {
        if (accept(close)) {
            return false;
        }
        if (!first && !accept(',') && !accept(ATTACHMENT)) {
            throw expected("',' or '" + close + "'");
        }
        return true;
    }

    /** Consumes the keyword of one of {@code constants}, if that is what comes. */
    <E extends Enum<E>> @Nullable E accept(E[] constants) {
        E constant = token == WORD ? word.constant(constants) : null;
        if (constant != null) {
            next();
        }
        return constant;
    }

    /** Consumes any instruction flags, each of which must be {@code allowed}. */
    int flags(int allowed) {
        int flags = 0;
        for (; word.flags != 0; next()) {
            if ((word.flags & ~allowed) != 0) {
                throw error("'" + word.text + "' is not allowed here");
            }
            flags |= word.flags;
        }
        return flags;
    }

    /** Consumes an integer from 0 to {@code max}. */
    long unsigned(long max, String description) {
        if (token != INTEGER || integer < 0 || integer > max) {
            throw expected(token == INTEGER || token == NUMBER ? description + " from 0 to " + max : description);
        }
        long value = integer;
        next();
        return value;
    }

    long alignment() {
        return alignment(Limits.ALIGNMENT);
    }

    long alignment(long most) {
        if (token == INTEGER && Long.bitCount(integer) != 1) {
            throw expected("an alignment that is a power of two");
        }
        return unsigned(most, "an alignment");
    }

    /** Consumes {@code addrspace(N)}, if that is what comes, and returns N or 0. */
    int addressSpace() {
        if (!accept("addrspace")) {
            return 0;
        }
        expect('(');
        int space = (int) unsigned((1 << 24) - 1, "an address space");
        expect(')');
        return space;
    }

    /** Consumes a string. */
    String string() {
        require(STRING, "a string");
        unescape(position, cursor - 1);
        String contents = name();
        next();
        return contents;
    }

    /** The name of the current token; for a numbered one, its digits. */
    String name() {
        return isNumbered()
                ? Integer.toString(nameHash)
                : new String(nameBytes, nameStart, nameLength, StandardCharsets.ISO_8859_1);
    }

    boolean isNumbered() {
        return nameLength == NameTable.NUMBERED;
    }

    boolean nameIs(String name) {
        if (nameLength != name.length()) {
            return false;
        }
        for (int index = 0; index < nameLength; index++) {
            if (nameBytes[nameStart + index] != name.charAt(index)) {
                return false;
            }
        }
        return true;
    }

    /** The current token as it stands in the source. */
    String spelling() {
        return new String(text, position, cursor - position, StandardCharsets.ISO_8859_1);
    }

    boolean isFollowedBy(char punctuation) {
        return byteAt(skipBlank(cursor)) == punctuation;
    }

    /** Notes that a parser is about to call itself. */
    void enter() {
        DeepStack.requireFor(++depth);
        if (depth > Limits.NESTING) {
            depth = 0;
            throw error("nested more than " + Limits.NESTING + " deep, which is the limit");
        }
    }

    void leave() {
        depth--;
    }

    /** Starts afresh at {@code start}, whatever an error has left behind. */
    void restart(int start) {
        depth = 0;
        seek(start);
    }

    /** Consumes an opening bracket and everything up to its partner. */
    void skipGroup() {
        int end = endOfGroup(null);
        if (end < 0) {
            throw error("this '" + (char) token + "' is never closed");
        }
        seek(end);
    }

    /**
     * Finds the end of the group that the current bracket opens, without making tokens. If it is not closed, the result
     * is the complement of where the next function starts or the file ends.
     *
     * @param blockAddresses receives the position of the opening parenthesis of each block address
     */
    int endOfGroup(@Nullable IntList blockAddresses) {
        int open = token;
        int close = open == '(' ? ')' : open + 2;
        int level = 1;
        for (int at = nextSignificant(cursor); at < text.length; at = nextSignificant(at + 1)) {
            int next = text[at];
            if (next == '(' && blockAddresses != null && followsBlockAddress(at)) {
                blockAddresses.add(at);
            }
            if (next == open) {
                level++;
            } else if (next == close && --level == 0) {
                return at + 1;
            } else if (next == '"') {
                at = closingQuote(at);
            } else if (next == ';' || (next == '/' && byteAt(at + 1) == '*')) {
                at = skipBlank(at) - 1;
            } else if (next == '\n' && byteAt(at + 1) == 'd' && (matches(at + 1, DEFINE) || matches(at + 1, DECLARE))) {
                return ~at;
            }
        }
        return ~text.length;
    }

    CompileError error(String message) {
        return new CompileError(position, message);
    }

    CompileError expected(String description) {
        return error("expected " + description + ", but found " + describe());
    }

    CompileError unsupported(String description) {
        return error(description + " not supported");
    }

    /** The current token for a message, in quotes. */
    String describe() {
        if (token == END) {
            return "the end of the file";
        }
        int end = position;
        while (end < Math.min(cursor, position + MAX_QUOTED) && (text[end] & 0xFF) >= ' ') {
            end++;
        }
        return "'" + new String(text, position, end - position, StandardCharsets.UTF_8) + (end < cursor ? "...'" : "'");
    }

    private int nextSignificant(int start) {
        byte[] bytes = text;
        boolean[] significant = SIGNIFICANT;
        int at = start;
        while (at < bytes.length && !significant[bytes[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private boolean followsBlockAddress(int parenthesis) {
        int end = parenthesis;
        while (text[end - 1] <= ' ') {
            end--;
        }
        int start = end - BLOCK_ADDRESS.length;
        return text[end - 1] == 's' && start > 0 && matches(start, BLOCK_ADDRESS) && !isInName(text[start - 1] & 0xFF);
    }

    private static boolean isInName(int character) {
        return NAME_CHARACTERS[character] || character == '@' || character == '%';
    }

    private boolean matches(int start, byte[] expected) {
        int end = start + expected.length;
        return end <= text.length && Arrays.equals(text, start, end, expected, 0, expected.length);
    }

    private static boolean[] significant() {
        boolean[] table = new boolean[256];
        for (char character : "()[]{}\";/\n".toCharArray()) {
            table[character] = true;
        }
        return table;
    }
}
