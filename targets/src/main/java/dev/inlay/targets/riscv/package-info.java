/**
 * 64-bit RISC-V for Linux: RV64GC with the LP64D calling convention, and Zba, Zbb, Zbc and Zbs by feature. Text names
 * the full-size instructions and leaves compression to the assembler; the shorter encodings make the same choices.
 */
@NullMarked
package dev.inlay.targets.riscv;

import org.jspecify.annotations.NullMarked;
