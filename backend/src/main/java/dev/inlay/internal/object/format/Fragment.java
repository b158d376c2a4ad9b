package dev.inlay.internal.object.format;

/** A finished part of the output, such as one function with its tables. Only its {@link OutputFormat} looks inside. */
public sealed interface Fragment permits TextFragment, ElfFragment {}
