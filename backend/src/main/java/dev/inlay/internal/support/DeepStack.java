package dev.inlay.internal.support;

/**
 * A thread with room for the deepest nesting that Inlay accepts. A caller's own thread may have far less, and a new
 * thread costs more than a small compile. So work starts on the caller's, and starts again on one of these if it
 * meets deep nesting.
 */
public class DeepStack extends Thread {
    private static final long BYTES = 16L << 20;

    /** The nesting that fits a stack of 256 KB with room to spare. */
    private static final int SHALLOW = 32;

    /** Says that the work must start again on a deep stack. */
    public static final class Needed extends Abandoned {
        private Needed() {}
    }

    protected DeepStack() {
        super(null, null, "inlay", BYTES);
    }

    /** To be called by whatever makes a type, a constant or metadata of this depth. */
    public static void requireFor(int depth) {
        if (depth > SHALLOW && !(currentThread() instanceof DeepStack)) {
            throw new Needed();
        }
    }
}
