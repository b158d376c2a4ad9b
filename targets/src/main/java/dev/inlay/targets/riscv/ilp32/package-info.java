/** RV32IMAC with the ILP32 calling convention. Floats are computed by library calls. */
@org.jspecify.annotations.NullMarked
package dev.inlay.targets.riscv.ilp32;
