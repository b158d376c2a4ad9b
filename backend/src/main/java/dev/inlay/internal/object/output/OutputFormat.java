package dev.inlay.internal.object.output;

/** Assembly text or an image, being made. Each joins its own fragments. */
public interface OutputFormat {
    /** An output for one thread. */
    Output newOutput();
}
