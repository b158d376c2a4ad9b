/**
 * Puts a function's blocks in a line. Framed code enters, in which every block ends in a transfer. What leaves falls
 * through where it can, has its blocks' order, alignments and offsets in the function, and every branch in it reaches.
 */
@NullMarked
package dev.inlay.internal.mir.layout;

import org.jspecify.annotations.NullMarked;
