package dev.inlay.internal.cli;

/** What the command exits with. Of several, the greatest counts. */
final class ExitStatus {
    static final int SUCCESS = 0;
    static final int BAD_INPUT = 1;
    static final int BAD_USAGE = 2;
    static final int INTERNAL_ERROR = 70;

    private ExitStatus() {}
}
