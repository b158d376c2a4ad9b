package dev.inlay.internal.cli;

/** A command that cannot be carried out, for a reason that the user can mend. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    private Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    static Refusal usage(String message) {
        return new Refusal(ExitStatus.BAD_USAGE, message + " (see inlay --help)");
    }

    static Refusal input(String message) {
        return new Refusal(ExitStatus.BAD_INPUT, message);
    }

    int status() {
        return status;
    }
}
