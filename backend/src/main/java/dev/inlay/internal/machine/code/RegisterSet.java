package dev.inlay.internal.machine.code;

import java.util.Arrays;

/** An immutable set of physical registers. */
public final class RegisterSet {
    public static final RegisterSet EMPTY = of();

    private final long[] banks;

    private RegisterSet(long[] banks) {
        this.banks = banks;
    }

    public static RegisterSet of(int... registers) {
        long[] banks = new long[Register.MAX_BANKS];
        for (int register : registers) {
            banks[Register.bank(register)] |= 1L << Register.number(register);
        }
        return new RegisterSet(banks);
    }

    /** The set with one mask for each bank. */
    public static RegisterSet ofMasks(long... masks) {
        return new RegisterSet(Arrays.copyOf(masks, Register.MAX_BANKS));
    }

    /** The members in one bank, as a bit for each register number. */
    public long mask(int bank) {
        return banks[bank];
    }

    public boolean contains(int register) {
        return (banks[Register.bank(register)] >>> Register.number(register) & 1) != 0;
    }

    public boolean isEmpty() {
        return next(0) == Register.NONE;
    }

    /** The first member that is not below {@code from}, or {@link Register#NONE}. */
    public int next(int from) {
        for (int bank = Register.bank(from); bank < banks.length; bank++) {
            long rest = bank == Register.bank(from) ? banks[bank] & -1L << Register.number(from) : banks[bank];
            if (rest != 0) {
                return Register.physical(bank, Long.numberOfTrailingZeros(rest));
            }
        }
        return Register.NONE;
    }

    public boolean intersects(RegisterSet other) {
        long common = 0;
        for (int bank = 0; bank < banks.length; bank++) {
            common |= banks[bank] & other.banks[bank];
        }
        return common != 0;
    }

    public RegisterSet union(RegisterSet other) {
        long[] result = banks.clone();
        for (int bank = 0; bank < result.length; bank++) {
            result[bank] |= other.banks[bank];
        }
        return new RegisterSet(result);
    }

    public RegisterSet minus(RegisterSet other) {
        long[] result = banks.clone();
        for (int bank = 0; bank < result.length; bank++) {
            result[bank] &= ~other.banks[bank];
        }
        return new RegisterSet(result);
    }
}
