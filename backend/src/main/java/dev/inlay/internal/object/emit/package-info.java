/**
 * Decides what goes into the output and where: symbols, sections, initializers, code, and the tables for exceptions,
 * stack maps and debuggers. A module and each function's laid-out code enter; assembly text or an image leaves.
 * Functions are emitted on any threads in any order, and joined in source order.
 */
@NullMarked
package dev.inlay.internal.object.emit;

import org.jspecify.annotations.NullMarked;
