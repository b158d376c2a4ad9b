package dev.inlay.internal.object.output;

/** A finished part of the output, such as one function with its tables. Only its {@link OutputFormat} looks inside. */
public interface Fragment {}
