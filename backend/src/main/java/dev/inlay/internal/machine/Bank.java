package dev.inlay.internal.machine;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.code.Register;
import org.jspecify.annotations.Nullable;

/** A bank of registers. Registers are numbered as {@code Register} says. */
public interface Bank {
    int index();

    /** The simple name of its record. */
    String name();

    int size();

    /** The registers that may be allocated, the preferred first. The frame pointer is among them. */
    int[] allocationOrder();

    /** The register that reads as zero, or {@code Register.NONE}. */
    int zero();

    /** The largest type that it holds whatever the features. */
    ValueType widest();

    /** The type that fills a register under some features: a wide vector, if it then holds those. */
    ValueType whole(long features);

    /** Whether a machine with these features has the bank. */
    boolean exists(long features);

    /** The alignment that its loads and stores need where those of integers need none. */
    int alignment();

    /** The alignment that its paired loads and stores need. */
    int pairAlignment();

    int dwarfNumber(int register);

    /** The number that encodings hold for a register. */
    default int encoding(int register) {
        return Register.number(register);
    }

    /** A register's text, prefix included, for an operand of the given type. */
    String text(int register, ValueType type);

    /** A register's text in the named view, or null if there is no such view. */
    @Nullable
    String text(int register, String view);
}
