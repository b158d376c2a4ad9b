/** RV32IMAFC with the ILP32F calling convention. Doubles are computed by library calls. */
@org.jspecify.annotations.NullMarked
package dev.inlay.targets.riscv.ilp32f;
