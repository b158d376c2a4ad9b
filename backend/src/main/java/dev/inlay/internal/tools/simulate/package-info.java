/**
 * Runs a linked program by its records. Each instruction is decoded from the real bytes when it is first reached, and
 * its meaning becomes a few steps on numbered slots. The program reaches the outside only through {@link HostServices}.
 */
@NullMarked
package dev.inlay.internal.tools.simulate;

import org.jspecify.annotations.NullMarked;
