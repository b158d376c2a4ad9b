package dev.inlay.api;

import dev.inlay.internal.driver.Crash;

/** A fault in Inlay itself. The message names the stage and the function. */
public final class InternalCompilerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The IR text. */
    private final byte[] reproducer;

    InternalCompilerException(Crash crash) {
        super(crash.getMessage(), crash.getCause());
        reproducer = crash.reproducer();
    }

    /** The input without the other functions' bodies, which shows the fault again under the same options. */
    public byte[] reproducer() {
        return reproducer.clone();
    }
}
