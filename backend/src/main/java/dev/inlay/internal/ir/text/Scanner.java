package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.support.CompileError;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Cuts bytes into tokens, one at a time and without allocating. A punctuation token is its own character; the other
 * kinds are the constants here. {@link Lexer} adds what parsers say about tokens.
 */
abstract class Scanner {
    static final int END = 256;
    static final int WORD = 257;
    static final int LOCAL = 258;
    static final int GLOBAL = 259;
    static final int COMDAT = 260;

    /** A name or number and its colon. */
    static final int LABEL = 261;

    static final int STRING = 262;

    /** A decimal integer of up to 18 digits, in {@link #integer}. */
    static final int INTEGER = 263;

    /** Any other number: longer, hexadecimal or floating-point. */
    static final int NUMBER = 264;

    /** {@code !name} or {@code !7}. */
    static final int METADATA = 265;

    /** {@code #7}, or the {@code #name} of a debug record. */
    static final int HASH = 266;

    /** A comma before {@code !name}, which ends an instruction's operands. */
    static final int ATTACHMENT = 267;

    static final byte[] NO_BYTES = new byte[0];
    static final boolean[] NAME_CHARACTERS = nameCharacters();
    private static final int HASH_FACTOR = 0x01000193;
    private static final int MAX_WORD = 64;

    final byte[] text;
    int token;

    /** Where the token starts. */
    int position;

    /** Where the token ends. */
    int cursor;

    Word word = Word.NONE;
    long integer;

    // The name of the last token that has one, or the contents of a string. See NameTable.
    byte[] nameBytes = NO_BYTES;
    int nameStart;
    int nameLength;
    int nameHash;

    private final NameTable spellings = new NameTable();
    private Word[] words = new Word[128];

    Scanner(byte[] text) {
        this.text = text;
    }

    /** Makes the token at {@code start} the current one. */
    final void seek(int start) {
        cursor = start;
        next();
    }

    final void next() {
        int at = cursor;
        if (at < text.length && text[at] == ' ') {
            at++;
        }
        int first = byteAt(at);
        if (first <= ' ' || first == ';' || first == '/') {
            at = skipBlank(at);
            first = byteAt(at);
        }
        position = at;
        cursor = at + 1;
        word = Word.NONE;
        switch (first) {
            case '%' -> sigil(LOCAL);
            case '@' -> sigil(GLOBAL);
            case ',' -> token = startsAttachment(at + 1) ? ATTACHMENT : ',';
            case '=', '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', '^', ':' -> token = first;
            case '"' -> string();
            case '!' -> marker(METADATA, '!');
            case '#' -> marker(HASH, '#');
            default -> bare(first);
        }
    }

    /** The byte at {@code at} without its sign, or 0 past the end. */
    final int byteAt(int at) {
        return at < text.length ? text[at] & 0xFF : 0;
    }

    /** The first position from {@code start} that is neither white space nor comment. */
    final int skipBlank(int start) {
        int at = start;
        while (at < text.length) {
            byte next = text[at];
            if (next == ' ' || next == '\n' || next == '\t' || next == '\r') {
                at++;
            } else if (next == ';') {
                at = endOfLine(at);
            } else if (next == '/' && byteAt(at + 1) == '*') {
                at = endOfBlockComment(at);
            } else {
                break;
            }
        }
        return at;
    }

    /** The position of the quote that closes the one at {@code open}. */
    final int closingQuote(int open) {
        for (int at = open + 1; at < text.length; at++) {
            if (text[at] == '"') {
                return at;
            }
        }
        throw new CompileError(firstUnclosedQuote(open), "this string has no closing '\"'");
    }

    private int endOfLine(int start) {
        int at = start;
        while (at < text.length && text[at] != '\n' && text[at] != '\r') {
            at++;
        }
        return at;
    }

    private int endOfBlockComment(int start) {
        for (int at = start + 2; at + 1 < text.length; at++) {
            if (text[at] == '*' && text[at + 1] == '/') {
                return at + 2;
            }
        }
        throw new CompileError(start, "this comment has no closing '*/'");
    }

    /** One missing quote pairs all later ones wrongly, so blame the first string that leaves its line. */
    private int firstUnclosedQuote(int last) {
        int open = -1;
        for (int at = 0; at < last; at++) {
            if (text[at] == '"') {
                open = open < 0 ? at : -1;
            } else if (text[at] == ';' && open < 0) {
                at = endOfLine(at);
            } else if (text[at] == '\n' && open >= 0) {
                return open;
            }
        }
        return last;
    }

    private boolean startsAttachment(int start) {
        int at = byteAt(start) == ' ' ? start + 1 : start;
        int next = byteAt(at);
        if (next <= ' ' || next == ';' || next == '/') {
            at = skipBlank(at);
            next = byteAt(at);
        }
        return next == '!' && NAME_CHARACTERS[byteAt(at + 1)] && !isDigit(byteAt(at + 1));
    }

    private void sigil(int kind) {
        token = kind;
        if (byteAt(cursor) == '"') {
            quotedName(cursor);
            return;
        }
        name(cursor);
        if (nameLength == 0) {
            throw new CompileError(position, "expected a name after '" + (char) text[position] + "'");
        }
        numberName();
    }

    private void marker(int kind, char alone) {
        name(cursor);
        token = nameLength == 0 ? alone : kind;
        numberName();
    }

    private void bare(int first) {
        if (position >= text.length) {
            token = END;
            cursor = position;
            return;
        }
        if (!NAME_CHARACTERS[first] && first != '+') {
            String shown = first > ' ' && first < 127
                    ? "character '" + (char) first + "'"
                    : "byte 0x" + Integer.toHexString(first);
            throw new CompileError(position, "unexpected " + shown);
        }
        name(first == '+' ? cursor : position);
        if (byteAt(cursor) == ':') {
            token = LABEL;
            numberName();
            cursor++;
        } else if (first > '9') {
            lookUpWord();
        } else if (first == '$') {
            cursor = position + 1;
            sigil(COMDAT);
        } else if (first == '.') {
            lookUpWord();
        } else {
            number(first == '-');
        }
    }

    private void name(int start) {
        byte[] bytes = text;
        int at = start;
        int hash = 0;
        while (at < bytes.length && NAME_CHARACTERS[bytes[at] & 0xFF]) {
            hash = (hash ^ bytes[at++]) * HASH_FACTOR;
        }
        nameBytes = bytes;
        nameStart = start;
        nameLength = at - start;
        nameHash = hash;
        cursor = at;
    }

    /** Turns a name of digits into a number. */
    private void numberName() {
        if (nameLength == 0 || !isDigit(text[nameStart]) || !digits(nameStart)) {
            return;
        }
        if (integer >= Integer.MAX_VALUE) {
            throw new CompileError(position, "this number is too large for a name");
        }
        nameLength = NameTable.NUMBERED;
        nameHash = (int) integer;
    }

    /** Reads the rest of the token into {@link #integer}, if it is up to 18 digits. */
    private boolean digits(int start) {
        long value = 0;
        for (int at = start; at < cursor; at++) {
            int digit = text[at] - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            value = value * 10 + digit;
        }
        integer = value;
        return start < cursor && cursor - start <= 18;
    }

    private void number(boolean negative) {
        if (digits(negative ? position + 1 : position)) {
            token = INTEGER;
            integer = negative ? -integer : integer;
            return;
        }
        token = NUMBER;
        if (byteAt(cursor) == '+' && (text[cursor - 1] | 0x20) == 'e') {
            name(cursor + 1);
        }
    }

    /** Makes the number in {@code 4x} a token of its own. */
    final void splitLength() {
        if (token == NUMBER && text[cursor - 1] == 'x') {
            cursor--;
            number(false);
        }
    }

    private void lookUpWord() {
        if (nameLength > 3 && text[position + 1] == '0' && text[position + 2] == 'x') {
            token = NUMBER;
            return;
        }
        token = WORD;
        int entry = spellings.enter(this);
        if (entry == words.length) {
            words = Arrays.copyOf(words, entry * 2);
        }
        if (words[entry] == null) {
            words[entry] =
                    new Word(new String(text, position, Math.min(nameLength, MAX_WORD), StandardCharsets.ISO_8859_1));
        }
        word = words[entry];
    }

    private void string() {
        int close = closingQuote(position);
        if (byteAt(close + 1) == ':') {
            token = LABEL;
            quotedName(position);
            cursor++;
        } else {
            token = STRING;
            cursor = close + 1;
        }
    }

    private void quotedName(int open) {
        unescape(open, closingQuote(open));
        int hash = 0;
        for (int at = nameStart; at < nameStart + nameLength; at++) {
            if (nameBytes[at] == 0) {
                throw new CompileError(position, "a name cannot hold a zero byte");
            }
            hash = (hash ^ nameBytes[at]) * HASH_FACTOR;
        }
        if (nameLength == 0) {
            throw new CompileError(position, "a name cannot be empty");
        }
        nameHash = hash;
    }

    /** Makes the name the bytes that stand for what lies between two quotes. */
    final void unescape(int open, int close) {
        cursor = close + 1;
        nameBytes = text;
        nameStart = open + 1;
        nameLength = close - nameStart;
        int at = nameStart;
        while (at < close && text[at] != '\\') {
            at++;
        }
        if (at == close) {
            return;
        }
        nameBytes = Arrays.copyOfRange(text, nameStart, close);
        nameLength = at - nameStart;
        nameStart = 0;
        while (at < close) {
            int next = text[at++];
            if (next == '\\' && text[at] == '\\') {
                at++;
            } else if (next == '\\' && hexDigit(text[at]) >= 0 && hexDigit(byteAt(at + 1)) >= 0) {
                next = hexDigit(text[at]) << 4 | hexDigit(text[at + 1]);
                at += 2;
            }
            nameBytes[nameLength++] = (byte) next;
        }
    }

    static int hexDigit(int character) {
        int letter = (character | 0x20) - 'a';
        if (letter >= 0 && letter < 6) {
            return letter + 10;
        }
        return isDigit(character) ? character - '0' : -1;
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static boolean[] nameCharacters() {
        boolean[] table = new boolean[256];
        for (int character = '$'; character <= 'z'; character++) {
            table[character] = Spelling.isNameCharacter(character);
        }
        return table;
    }
}
