package dev.inlay.internal.machine.code;

/** The numbering of registers: physical ones by bank and place in it, then virtual ones. */
public final class Register {
    public static final int NONE = -1;
    public static final int BANK_SIZE = 64;
    public static final int MAX_BANKS = 4;
    public static final int FIRST_VIRTUAL = BANK_SIZE * MAX_BANKS;

    private Register() {}

    public static int physical(int bank, int number) {
        return bank * BANK_SIZE + number;
    }

    public static boolean isVirtual(int register) {
        return register >= FIRST_VIRTUAL;
    }

    public static int bank(int physical) {
        return physical / BANK_SIZE;
    }

    /** A physical register's place in its bank, which is also its encoding. */
    public static int number(int physical) {
        return physical % BANK_SIZE;
    }
}
