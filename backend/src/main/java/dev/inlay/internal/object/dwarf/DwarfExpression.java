package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of a DWARF expression, with room left for the addresses in it; and how its operations are written. */
@SuppressWarnings("ArrayRecordComponent")
record DwarfExpression(byte[] bytes, List<Address> addresses) {
    /** A symbol's address, or a thread-local's offset, at a place among the bytes. */
    record Address(int offset, Symbol symbol) {}

    static final int ADDRESS = 0x03;
    static final int CONSTANT_4 = 0x0c;
    static final int CONSTANT_8 = 0x0e;
    /** Turns an offset into an address in the current thread's storage. */
    static final int THREAD_ADDRESS = 0x9b;

    static final int CALL_FRAME_ADDRESS = 0x9c;

    private static final int REGISTER_0 = 0x50;
    private static final int BASE_REGISTER_0 = 0x70;
    private static final int REGISTER = 0x90;
    private static final int FRAME_OFFSET = 0x91;
    private static final int BASE_REGISTER = 0x92;
    private static final int PIECE = 0x93;
    private static final int BIT_PIECE = 0x9d;

    /** So many registers and constants have operations of their own. */
    private static final int SHORT_FORMS = 32;

    DwarfExpression(byte[] bytes) {
        this(bytes, List.of());
    }

    /** An expression without arguments, such as the bound of an array; null if it cannot be written. */
    static @Nullable DwarfExpression of(DebugExpression source, int wordBits) {
        ByteSink out = new ByteSink();
        for (int at = 0; at < source.length(); at = source.after(at)) {
            if (!operation(out, source, at, wordBits)) {
                return null;
            }
        }
        return source.isKnown() ? new DwarfExpression(out.toArray()) : null;
    }

    /** Writes one of LLVM's operations, other than an argument, and says whether DWARF has it. */
    static boolean operation(ByteSink out, DebugExpression source, int at, int wordBits) {
        int code = (int) source.get(at);
        switch (code) {
            case DebugExpression.UNSIGNED, DebugExpression.SIGNED -> constant(out, source.get(at + 1));
            case DebugExpression.PLUS_CONSTANT -> add(out, source.get(at + 1));
            case DebugExpression.DEREFERENCE_SIZE -> {
                out.put(code);
                out.put((int) source.get(at + 1));
                return source.get(at + 1) * Byte.SIZE <= wordBits;
            }
            case DebugExpression.CONVERT -> {
                extend(out, source.get(at + 1), source.get(at + 2) == DebugExpression.SIGNED_ENCODING, wordBits);
                return source.get(at + 1) > 0 && source.get(at + 1) <= wordBits;
            }
            case DebugExpression.EXTRACT_SIGNED, DebugExpression.EXTRACT_UNSIGNED -> {
                constant(out, source.get(at + 1));
                out.put(DebugExpression.SHIFT_RIGHT);
                extend(out, source.get(at + 2), code == DebugExpression.EXTRACT_SIGNED, wordBits);
            }
            case DebugExpression.ARGUMENT -> {
                return false;
            }
            default -> out.put(code);
        }
        return true;
    }

    static void constant(ByteSink out, long value) {
        if (value >= 0 && value < SHORT_FORMS) {
            out.put(DebugExpression.LITERAL_0 + (int) value);
        } else {
            out.put(DebugExpression.SIGNED);
            Leb128.putSigned(out, value);
        }
    }

    static void add(ByteSink out, long addend) {
        if (addend > 0) {
            out.put(DebugExpression.PLUS_CONSTANT);
            Leb128.putUnsigned(out, addend);
        } else if (addend < 0) {
            constant(out, addend);
            out.put(DebugExpression.PLUS);
        }
    }

    static void mask(ByteSink out, long mask) {
        if (mask != -1) {
            constant(out, mask);
            out.put(DebugExpression.AND);
        }
    }

    /** Extends the low bits of the top of the stack to a word. */
    static void extend(ByteSink out, long bits, boolean signed, int wordBits) {
        if (bits < wordBits && signed) {
            constant(out, wordBits - bits);
            out.put(DebugExpression.SHIFT_LEFT);
            constant(out, wordBits - bits);
            out.put(DebugExpression.SHIFT_RIGHT_SIGNED);
        } else if (bits < wordBits) {
            mask(out, (1L << bits) - 1);
        }
    }

    /** Names a register as a location. */
    static void register(ByteSink out, int number) {
        numbered(out, REGISTER_0, REGISTER, number);
    }

    /** Pushes the contents of a register. */
    static void contents(ByteSink out, int number) {
        numbered(out, BASE_REGISTER_0, BASE_REGISTER, number);
        out.put(0);
    }

    /** Pushes an address in the frame, whose base is the stack pointer's value before the call. */
    static void frameAddress(ByteSink out, long offset) {
        out.put(FRAME_OFFSET);
        Leb128.putSigned(out, offset);
    }

    /** Ends one piece of a variable. A piece with no location before it is optimised out. */
    static void piece(ByteSink out, long bits) {
        boolean wholeBytes = bits % Byte.SIZE == 0;
        out.put(wholeBytes ? PIECE : BIT_PIECE);
        Leb128.putUnsigned(out, wholeBytes ? bits / Byte.SIZE : bits);
        out.fill(0, wholeBytes ? 0 : 1);
    }

    private static void numbered(ByteSink out, int first, int general, int number) {
        out.put(number < SHORT_FORMS ? first + number : general);
        if (number >= SHORT_FORMS) {
            Leb128.putUnsigned(out, number);
        }
    }
}
