package dev.inlay.internal.driver;

import dev.inlay.internal.support.CompileError;
import java.util.List;

/** A module's output; or no bytes and its first errors, in source order. */
public record Outcome(byte[] output, List<CompileError> errors) {
    static Outcome failed(List<CompileError> errors) {
        return new Outcome(new byte[0], errors);
    }
}
