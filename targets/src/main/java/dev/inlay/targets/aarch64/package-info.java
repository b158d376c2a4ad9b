/**
 * AArch64 for Linux: Armv8-A with NEON and the AAPCS64 calling convention, and later extensions by feature. The number 31
 * is the zero register in most places and the stack pointer in the rest; those operands are marked {@code @NotZero}.
 */
@NullMarked
package dev.inlay.targets.aarch64;

import org.jspecify.annotations.NullMarked;
