/**
 * From bytes back to records. The processor's table names the opcodes that may start with some bytes; their encodings
 * are walked, and operands are found for the fields. A decoding counts only if encoding it gives the same bytes again,
 * so it is never a guess. Encodings that a hook writes cannot be walked, and are not decoded.
 */
@NullMarked
package dev.inlay.internal.tools.decode;

import org.jspecify.annotations.NullMarked;
