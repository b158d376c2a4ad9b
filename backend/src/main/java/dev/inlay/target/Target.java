package dev.inlay.target;

import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A target's generated tables. The processor writes the implementation and registers it as a service, so a target on
 * the class path needs no other set-up. Do not implement it by hand: the tables' format is private to one release.
 *
 * <p>{@link #names} and {@link #format} are the same in every release, and no other method is called until the format
 * has been checked.
 */
public interface Target {
    /** The target's name, then its aliases. */
    List<String> names();

    /** A hash of the schema that the tables were written in. */
    int format();

    /** One row of a table that is kept as code. */
    String row(int table, int row);

    /** Opens a table that is kept as a resource. */
    InputStream open(int table);

    /** Computes one of the description's expressions. */
    long evaluate(int expression, long[] arguments);

    /** Calls one of the description's encoding hooks. */
    void encode(int hook, Encoder out, long[] arguments);

    /** The hook of the convention with this name, if it has one. */
    default @Nullable ArgumentPlacer placer(String convention) {
        return null;
    }

    /** The hook of the target's {@code @UnwindIndex}, if it has one. */
    default @Nullable UnwindEncoder unwindEncoder() {
        return null;
    }
}
