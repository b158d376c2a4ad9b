package dev.inlay.target;

import java.util.List;

/**
 * A target's generated tables. The processor writes the implementation and registers it as a service, so a target on
 * the class path needs no other set-up. Do not implement it by hand: the tables' format is private to one release.
 */
public interface Target {
    /** The target's name, then its aliases. */
    List<String> names();

    /** The version of the tables' format. */
    int format();

    /** Some rows of one table. */
    String chunk(int table, int chunk);

    /** Computes one of the description's expressions. */
    long evaluate(int expression, long[] arguments);

    /** Calls one of the description's encoding hooks. */
    void encode(int hook, Encoder out, long[] arguments);
}
