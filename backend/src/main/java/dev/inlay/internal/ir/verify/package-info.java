/**
 * Checks what the reader cannot see in one line: that operands suit their instructions, definitions dominate their
 * uses, phis match their edges, and intrinsics are called as they are defined.
 *
 * <p>A module or body that passes is unchanged, and later stages may rely on these rules without testing them.
 */
@NullMarked
package dev.inlay.internal.ir.verify;

import org.jspecify.annotations.NullMarked;
