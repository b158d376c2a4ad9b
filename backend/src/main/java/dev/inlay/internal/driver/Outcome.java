package dev.inlay.internal.driver;

import dev.inlay.internal.driver.requests.Warnings;
import dev.inlay.internal.support.CompileError;
import java.util.List;

/** A module's output; or no bytes and its first errors. Errors and warnings are each in source order. */
public record Outcome(byte[] output, List<CompileError> errors, List<CompileError> warnings) {
    Outcome(byte[] output, List<CompileError> errors) {
        this(output, errors, List.of());
    }

    static Outcome failed(List<CompileError> errors) {
        return new Outcome(new byte[0], errors);
    }

    /** After an error, which functions were compiled depends on the threads, and so would the warnings. */
    Outcome with(Warnings found) {
        return errors.isEmpty() ? new Outcome(output, errors, found.list()) : this;
    }
}
