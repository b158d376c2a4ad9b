/**
 * 32-bit ARM in Thumb-2: Armv7-A with VFPv3-D16, and Armv7-M with soft floats. A 32-bit instruction is two halfwords.
 * Most of the 16-bit ones reach only r0 to r7 and set the flags, so their records say that they may.
 */
@NullMarked
package dev.inlay.targets.arm;

import org.jspecify.annotations.NullMarked;
