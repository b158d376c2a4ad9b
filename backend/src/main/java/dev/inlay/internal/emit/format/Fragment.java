package dev.inlay.internal.emit.format;

/** A finished part of the output, such as one function with its tables. Only its {@link Format} looks inside. */
public sealed interface Fragment permits TextFragment, ElfFragment {}
