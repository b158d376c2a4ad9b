package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.X86.Gpr;

/** Floats of 80 bits, on the register stack. */
public interface X87 {
    /** A register, counted from the top. */
    @Immediate(bits = 3)
    record St(long value) {}

    /** Its bits are the opcode, then its extension. */
    enum Transfer {
        @Case(node = "extended_push", bits = "0xDB 101")
        FLDT,
        @Case(node = "extended_push_f32", bits = "0xD9 000")
        FLDS,
        @Case(node = "extended_push_f64", bits = "0xDD 000")
        FLDL,
        @Case(node = "extended_push_i64", bits = "0xDF 101")
        FILDLL,
        @Case(node = "extended_pop", bits = "0xDB 111")
        FSTPT,
        @Case(node = "extended_pop_f32", bits = "0xD9 011")
        FSTPS,
        @Case(node = "extended_pop_f64", bits = "0xDD 011")
        FSTPL
    }

    @Instruction(means = "op(m)", asm = "{op} {m}", bits = "{RegRm(32, op >> 3, op & 7, m)}", cost = 5)
    record StackTransfer(Transfer op, Memory m) {}

    /** Its bits are the opcode, then its extension. */
    enum Rearranging {
        @Case(node = "llvm.inlay.stack.copy", bits = "0xD9 000")
        FLD,
        @Case(node = "llvm.inlay.stack.exchange", bits = "0xD9 001")
        FXCH,
        @Case(node = "llvm.inlay.stack.drop", bits = "0xDD 011")
        FSTP
    }

    @Instruction(intrinsic = "op(i)", asm = "{op} %st({i})", bits = "{op[10:3]}; 11 {op[2:0]} {i}")
    record StackMove(Rearranging op, St i) {}

    enum OnTop {
        @Case(node = "neg", bits = "0xE0")
        FCHS,
        @Case(node = "abs", bits = "0xE1")
        FABS,
        @Case(node = "sqrt", bits = "0xFA")
        FSQRT
    }

    @Instruction(intrinsic = "llvm.inlay.stack.op()", asm = "{op}", bits = "0xD9; {op}")
    record StackUnary(OnTop op) {}

    /** In AT&amp;T syntax the top is the left operand unless the name ends in "r", wherever the result goes. */
    enum WithTop {
        @Case(node = "add", bits = "000")
        FADD,
        @Case(node = "mul", bits = "001")
        FMUL,
        @Case(node = "sub", bits = "100")
        FSUB,
        @Case(node = "sub_reversed", bits = "101")
        FSUBR,
        @Case(node = "div", bits = "110")
        FDIV,
        @Case(node = "div_reversed", bits = "111")
        FDIVR
    }

    @Instruction(intrinsic = "llvm.inlay.stack.op(i)", asm = "{op} %st({i}), %st", bits = "0xD8; 11 {op} {i}")
    record StackBinary(WithTop op, St i) {}

    @Instruction(intrinsic = "llvm.inlay.stack.op.pop(i)", asm = "{op}p %st, %st({i})", bits = "0xDE; 11 {op} {i}")
    record StackBinaryPop(WithTop op, St i) {}

    /** Its bits are the condition's. */
    enum Ordering {
        @Case(node = "ogt", bits = "0111")
        SETA,
        @Case(node = "oge", bits = "0011")
        SETAE,
        @Case(node = "ueq", bits = "0100")
        SETE,
        @Case(node = "uno", bits = "1010")
        SETP
    }

    @Instruction(
            intrinsic = "d.i32 = llvm.inlay.stack.op(i)",
            asm = "xorl {d}, {d}; fucomi %st({i}), %st; {op} {d:b}",
            bits = "{RegRm(32, 0x31, d, d)}; 0xDB; 11101 {i}; {PlusCc(8, 0x0F90, op, 0, d)}",
            clobbers = "flags")
    record StackCompare(Ordering op, @Def Gpr d, St i) {}

    /** Its bits are the opcode. */
    enum Replacing {
        @Case(node = "select", bits = "0xDA")
        FCMOVE,
        @Case(node = "select_reversed", bits = "0xDB")
        FCMOVNE
    }

    @Instruction(
            intrinsic = "llvm.inlay.stack.op(i, c.i32)",
            asm = "testl {c}, {c}; {op} %st({i}), %st",
            bits = "{RegRm(32, 0x85, c, c)}; {op}; 11001 {i}",
            clobbers = "flags")
    record StackSelect(Replacing op, St i, Gpr c) {}
}
