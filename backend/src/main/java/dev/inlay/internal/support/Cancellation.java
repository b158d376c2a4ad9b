package dev.inlay.internal.support;

/** Ends a compilation whose thread has been interrupted. */
public final class Cancellation extends Abandoned {
    private Cancellation() {}

    /** Throws if this thread is interrupted, which it then stays. */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new Cancellation();
        }
    }
}
