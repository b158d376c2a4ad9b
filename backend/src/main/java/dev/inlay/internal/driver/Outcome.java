package dev.inlay.internal.driver;

import dev.inlay.internal.driver.requests.Warnings;
import dev.inlay.internal.support.CompileError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A module's output, as bytes or ready for loading; or neither, and its first errors. Errors and warnings are each in source order. */
public record Outcome(
        byte[] output,
        List<CompileError> errors,
        List<CompileError> warnings,
        @Nullable Loadable loadable) {
    Outcome(byte[] output, List<CompileError> errors) {
        this(output, errors, List.of(), null);
    }

    static Outcome of(Loadable loadable) {
        return new Outcome(new byte[0], List.of(), List.of(), loadable);
    }

    static Outcome failed(List<CompileError> errors) {
        return new Outcome(new byte[0], errors);
    }

    /** After an error, which functions were compiled depends on the threads, and so would the warnings. */
    Outcome with(Warnings found) {
        return errors.isEmpty() ? new Outcome(output, errors, found.list(), loadable) : this;
    }
}
