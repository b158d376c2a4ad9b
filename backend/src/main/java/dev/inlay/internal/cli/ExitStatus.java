package dev.inlay.internal.cli;

/** What the command exits with. Of several, the greatest counts. */
final class ExitStatus {
    static final int SUCCESS = 0;
    static final int BAD_INPUT = 1;
    static final int BAD_USAGE = 2;
    static final int INTERNAL_ERROR = 70;
    /** A simulated program did not exit. Shells report an abort so. */
    static final int PROGRAM_STOPPED = 134;

    private ExitStatus() {}
}
