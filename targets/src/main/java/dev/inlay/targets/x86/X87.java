package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.x86.Operands.Based;

/** Floats of 80 bits. They live in memory, and each sequence leaves the register stack as it found it. */
final class X87 {
    private X87() {}

    private static final String LOAD_A = "{Digit(32, 0xDB, 5, a)}";
    private static final String STORE = "{Digit(32, 0xDB, 7, to)}";

    /** Each takes the top of the stack as its left operand. */
    enum StackOperation {
        @Case(node = "extended_add", bits = "0xC1")
        FADDP,
        @Case(node = "extended_mul", bits = "0xC9")
        FMULP,
        @Case(node = "extended_sub", bits = "0xE1")
        FSUBP,
        @Case(node = "extended_div", bits = "0xF1")
        FDIVP
    }

    /** Its bits are the opcode, then its extension. */
    enum Widening {
        @Case(node = "extended_from_f32", bits = "0xD9 000")
        FLDS,
        @Case(node = "extended_from_f64", bits = "0xDD 000")
        FLDL,
        @Case(node = "extended_from_i64", bits = "0xDF 101")
        FILDLL
    }

    enum Narrowing {
        @Case(node = "extended_to_f32", bits = "0xD9")
        FSTPS,
        @Case(node = "extended_to_f64", bits = "0xDD")
        FSTPL
    }

    @Instruction(
            means = "op(to, a, b)",
            asm = "fldt {b}; fldt {a}; {op} %st, %st(1); fstpt {to}",
            bits = "{Digit(32, 0xDB, 5, b)}; " + LOAD_A + "; 0xDE; {op}; " + STORE,
            cost = 20)
    record Compute(StackOperation op, Based to, Based a, Based b) {}

    @Instruction(
            means = "extended_sqrt(to, a)",
            asm = "fldt {a}; fsqrt; fstpt {to}",
            bits = LOAD_A + "; 0xD9; 0xFA; " + STORE,
            cost = 30)
    record Fsqrt(Based to, Based a) {}

    @Instruction(
            means = "op(to, a)",
            asm = "{op} {a}; fstpt {to}",
            bits = "{RegRm(32, op >> 3, op & 7, a)}; " + STORE,
            cost = 10)
    record Widen(Widening op, Based to, Based a) {}

    @Instruction(
            means = "op(to, a)",
            asm = "fldt {a}; {op} {to}",
            bits = LOAD_A + "; {RegRm(32, op, 3, to)}",
            cost = 10)
    record Narrow(Narrowing op, Based to, Based a) {}

    @Instruction(means = "extended_push(a)", asm = "fldt {a}", bits = LOAD_A, cost = 5)
    record Fld(Based a) {}

    @Instruction(means = "extended_pop(to)", asm = "fstpt {to}", bits = STORE, cost = 5)
    record Fstp(Based to) {}
}
