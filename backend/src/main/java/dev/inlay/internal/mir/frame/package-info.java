/**
 * Gives a function its stack frame. Allocated code enters; what leaves has a prologue and epilogues with their unwind
 * rules, no copies, and slots only among the operands of sites. The flags survive all code added between the two.
 */
@NullMarked
package dev.inlay.internal.mir.frame;

import org.jspecify.annotations.NullMarked;
