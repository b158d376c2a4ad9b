/** RV32GC with the ILP32D calling convention, as what differs from RV64. */
@org.jspecify.annotations.NullMarked
package dev.inlay.targets.riscv.ilp32d;
