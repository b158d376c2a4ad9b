package dev.inlay.api;

import java.util.List;
import java.util.stream.Collectors;

/** Inputs that do not compile, or cannot be linked. The message has every problem, each on lines of its own. */
public final class LinkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Diagnostic> diagnostics;

    LinkException(String problems) {
        super(problems);
        diagnostics = List.of();
    }

    LinkException(List<Diagnostic> diagnostics) {
        super(diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
        this.diagnostics = diagnostics;
    }

    /** The errors in an input's IR; none if the problems arose in linking. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
