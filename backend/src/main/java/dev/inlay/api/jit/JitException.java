package dev.inlay.api.jit;

import dev.inlay.api.Diagnostic;
import java.util.List;
import java.util.stream.Collectors;

/** A module that does not compile, or cannot be linked into the process. The message has every problem. */
public final class JitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Diagnostic> diagnostics;

    JitException(List<Diagnostic> diagnostics) {
        super(diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
        this.diagnostics = diagnostics;
    }

    JitException(String linkProblems) {
        super(linkProblems);
        this.diagnostics = List.of();
    }

    /** What the compiler said; empty if the module compiled and then could not be linked. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
