package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/**
 * The bytes that layout made to measure instructions, kept so that an object's writer need not make them again. Most
 * instructions equal an earlier one, in this function or another, and share its bytes.
 */
public final class EncodingCache {
    /** The key of an instruction that shares its bytes with no other. */
    public static final long UNIQUE = -1;

    private static final int NONE = -1;
    private static final int OPCODE_BITS = 15;
    private static final int REGISTER_BITS = Integer.numberOfTrailingZeros(Register.FIRST_VIRTUAL);
    private static final int IMMEDIATE_BITS = 12;

    /** More than this would not stay in the processor's cache. */
    private static final int MOST_BYTES = 1 << 15;

    public final ByteSink bytes = new ByteSink();

    // By encoding.
    private final IntList starts = new IntList();
    private final IntList lengths = new IntList();

    private final IntList byInstruction = new IntList();
    private final LongIntMap byKey = new LongIntMap();
    private long features;
    private boolean positionIndependent;

    /** Starts on a function whose instructions are about to be measured. */
    public void begin(MachineCode code) {
        FunctionOptions options = code.function.options;
        byInstruction.reset(code.count(), NONE);
        if (bytes.size() > MOST_BYTES
                || features != options.features
                || positionIndependent != options.positionIndependent) {
            features = options.features;
            positionIndependent = options.positionIndependent;
            bytes.clear();
            starts.clear();
            lengths.clear();
            byKey.clear();
        }
    }

    void clear() {
        byInstruction.clear();
    }

    /** An instruction's opcode and first operands in one word, if they are registers and small constants that fit. */
    public static long keyOf(MachineCode code, int instruction, int operandCount) {
        long key = code.opcode(instruction);
        int used = key >>> OPCODE_BITS == 0 ? OPCODE_BITS : Long.SIZE;
        for (int index = 0; index < operandCount; index++) {
            MachineCode.Kind kind = code.kind(instruction, index);
            boolean isRegister = kind == MachineCode.Kind.REGISTER;
            int width = isRegister ? REGISTER_BITS : IMMEDIATE_BITS;
            long field = code.value(instruction, index) + (isRegister ? 0 : 1 << IMMEDIATE_BITS - 1);
            if (field >>> width != 0 || !(isRegister || kind == MachineCode.Kind.IMMEDIATE)) {
                return UNIQUE;
            }
            key |= field << used;
            used += width;
        }
        return used < Long.SIZE ? key : UNIQUE;
    }

    /** Gives an instruction the bytes that its key has, and tells their number; 0 if it has none yet. */
    public int share(int instruction, long key) {
        int encoding = key == UNIQUE ? NONE : byKey.get(key, NONE);
        byInstruction.set(instruction, encoding);
        return encoding == NONE ? 0 : lengths.get(encoding);
    }

    /** Notes that the bytes from {@code start} on are those of an instruction, wherever it comes to lie. */
    public void keep(int instruction, long key, int start) {
        byInstruction.set(instruction, starts.size());
        if (key != UNIQUE) {
            byKey.put(key, starts.size());
        }
        starts.add(start);
        lengths.add(bytes.size() - start);
    }

    /** Appends an instruction's bytes, and tells whether they were kept. */
    public boolean copy(int instruction, ByteSink out) {
        int encoding = instruction < byInstruction.size() ? byInstruction.get(instruction) : NONE;
        if (encoding != NONE) {
            out.put(bytes, starts.get(encoding), lengths.get(encoding));
        }
        return encoding != NONE;
    }
}
