package dev.inlay.internal.machine;

import java.util.List;

/** The elements of one annotation of the target, by name, with their defaults filled in. */
public interface Settings {
    /** A string, or the name of an enum constant. */
    String text(String element);

    /** An array of strings or of enum constants. */
    List<String> texts(String element);

    int number(String element);

    boolean flag(String element);

    /** An annotation, or an array of them. */
    List<Settings> nested(String element);

    /** A string that lists registers, resolved and in order. */
    int[] registers(String element);

    /** A string that names one register, or {@code Register.NONE} if it is empty. */
    int register(String element);
}
