package example.homebrew;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import example.homebrew.Homebrew.Gpr;

/** The instruction that {@code run} adds, to see what it saves. */
@Instruction(means = "d = mul(a, b)", asm = "mul {d}, {a}, {b}", bits = "0x1A {d} {a} {b} 0x000", cost = 3)
record Multiply(@Def Gpr d, Gpr a, Gpr b) {}
