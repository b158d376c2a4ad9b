package dev.inlay.internal.driver;

/** A fault in Inlay itself. */
public final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final byte[] reproducer;

    /** The stage may be a pass of the optimiser. The subject is what was being compiled, as in "function 'main'". */
    Crash(Enum<?> stage, String subject, byte[] reproducer, Throwable cause) {
        super("internal error in stage '" + stage + "' of " + subject + ": " + cause, cause);
        this.reproducer = reproducer;
    }

    /** IR that shows the fault again under the same options. */
    public byte[] reproducer() {
        return reproducer;
    }
}
