package dev.inlay.targets.riscv;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Label;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.target.Encoder;
import dev.inlay.targets.riscv.Operands.Name;
import dev.inlay.targets.riscv.RiscV64.Fpr;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** Branches, jumps and calls. There is no conditional move, so a select is a branch over a copy. */
public interface Control {
    enum Condition {
        @Case(node = "eq", bits = "000")
        EQ,
        @Case(node = "ne", bits = "001")
        NE,
        @Case(node = "slt", bits = "100")
        LT,
        @Case(node = "sge", bits = "101")
        GE,
        @Case(node = "ult", bits = "110")
        LTU,
        @Case(node = "uge", bits = "111")
        GEU
    }

    @Label(bits = 13)
    record BranchTarget() {}

    @Label(bits = 21)
    record JumpTarget() {}

    @Label(bits = 31)
    record FarTarget() {}

    @Instruction(
            means = "branch(cc(a, b), to)",
            asm = "b{cc} {a}, {b}, {to}",
            bits = "{to[12]} {to[10:5]} {b} {a} {cc} {to[4:1]} {to[11]} 1100011")
    @Encoding(
            when = "(cc == EQ || cc == NE) && b == 0 && Operands.popular(a) && fitsSigned(to, 9)",
            bits = "11 {cc[0]} {to[8]} {to[4:3]} {a[2:0]} {to[7:6]} {to[2:1]} {to[5]} 01")
    record Branch(Condition cc, Gpr a, Gpr b, BranchTarget to) {}

    @Instruction(means = "jump(to)", asm = "j {to}", bits = "{to[20]} {to[10:1]} {to[11]} {to[19:12]} 00000 1101111")
    @Encoding(
            when = "fitsSigned(to, 12)",
            bits = "101 {to[11]} {to[4]} {to[9:8]} {to[10]} {to[6]} {to[7]} {to[3:1]} {to[5]} 01")
    record Jump(JumpTarget to) {}

    @Instruction(
            means = "jump(to)",
            asm = "jump {to}, t6",
            bits = "{(to + 0x800)[31:12]} 11111 0010111; {to[11:0]} 11111 000 00000 1100111",
            cost = 2)
    record FarJump(FarTarget to) {}

    @Instruction(means = "jump_indirect(a)", asm = "jr {a}", bits = "0x000 {a} 000 00000 1100111")
    @Encoding(when = "a != 0", bits = "1000 {a} 00000 10")
    record Jr(Gpr a) {}

    @Instruction(means = "call(s)", asm = "call {s}", bits = "@CALL_PLT(s) 0x00000097; 0x000080E7")
    record Call(Name s) {}

    @Instruction(means = "call(a)", asm = "jalr {a}", bits = "0x000 {a} 000 00001 1100111")
    @Encoding(when = "a != 0", bits = "1001 {a} 00000 10")
    record Jalr(Gpr a) {}

    @Instruction(means = "tail_call(s)", asm = "tail {s}", bits = "@CALL_PLT(s) 0x00000317; 0x00030067")
    record Tail(Name s) {}

    @Instruction(means = "tail_call(a)", asm = "jr {a}", bits = "1000 {a} 00000 10")
    record TailIndirect(@Fixed("t1") Gpr a) {}

    @Instruction(means = "return()", asm = "ret", bits = "0x8082")
    record Ret() {}

    @Instruction(means = "nop()", asm = "nop", bits = "0x0001")
    record Nop() {}

    @Instruction(means = "trap()", asm = "unimp", bits = "0x0000")
    record Unimp() {}

    @Instruction(means = "debugtrap()", asm = "ebreak", bits = "0x9002")
    record Ebreak() {}

    @Instruction(
            means = "d = select(cc(a, b), x, y)",
            asm = "b{cc} {a}, {b}, 1f; mv {d}, {y}; 1:",
            bits = "{skip(cc, a, b, y != 0)}; 0x000 {y} 000 {d} 0010011",
            cost = 3)
    @Encoding(when = "y != 0", bits = "{skip(cc, a, b, y != 0)}; 1000 {d} {y} 10")
    record Select(Condition cc, @Def @Tied("x") Gpr d, Gpr a, Gpr b, Gpr x, Gpr y) {}

    @Instruction(
            means = "d = select(cc(a, b), x, y)",
            asm = "b{cc} {a}, {b}, 1f; fmv.d {d}, {y}; 1:",
            bits = "{skip(cc, a, b, 0)}; 0010001 {y} {y} 000 {d} 1010011",
            cost = 3)
    record SelectFloat(Condition cc, @Def @Tied("x") Fpr d, Gpr a, Gpr b, Fpr x, Fpr y) {}

    /** A choice between a value and zero is a mask. */
    @Rule(match = "select(slt(a, 0), x, 0)", emit = "Logic(AND, Shifti(SRA, a, pointerBits - 1), x)")
    @Rule(match = "select(sge(a, 0), 0, x)", emit = "Logic(AND, Shifti(SRA, a, pointerBits - 1), x)")
    @Rule(match = "select(eq(a, 0), 0, x)", emit = "Logic(AND, Addi(Seqz(a), -1), x)")
    @Rule(match = "select(ne(a, 0), x, 0)", emit = "Logic(AND, Addi(Seqz(a), -1), x)")
    @Rule(match = "select(eq(a, 0), x, 0)", emit = "Logic(AND, Addi(Snez(a), -1), x)")
    @Rule(match = "select(ne(a, 0), 0, x)", emit = "Logic(AND, Addi(Snez(a), -1), x)")
    record SelectOrZero(Gpr a, Gpr x) {}

    /** A bit that no immediate holds is shifted to the sign. */
    @Rule(
            match = "branch(eq(and(a, c), 0), to)",
            when = "c > 1024 && Arithmetic.isPower(c)",
            emit = "Branch(GE, Shifti(SLL, a, pointerBits - Extensions.ones(c)), 0, to)")
    @Rule(
            match = "branch(ne(and(a, c), 0), to)",
            when = "c > 1024 && Arithmetic.isPower(c)",
            emit = "Branch(LT, Shifti(SLL, a, pointerBits - Extensions.ones(c)), 0, to)")
    record BranchOnBit(Gpr a, long c, BranchTarget to) {}

    /** Writes a branch over the next instruction. */
    static void skip(Encoder out, int function, int a, int b, boolean overCompressed) {
        int next = overCompressed ? 2 : 4;
        if (function <= 1 && b == 0 && Operands.popular(a)) {
            out.put(0xC001 | function << 13 | (a & 7) << 7 | next + 2 << 2, 2);
        } else {
            out.put(b << 20 | a << 15 | function << 12 | next + 4 << 7 | 0x63, 4);
        }
    }

    @Instruction(intrinsic = "d = llvm.readcyclecounter()", asm = "rdcycle {d}", bits = "0xC00 00000 010 {d} 1110011")
    record Cycles(@Def Gpr d) {}

    /** The buffer holds the frame pointer, the place to resume at, and the stack pointer. */
    @Instruction(
            intrinsic = "d.i32 = llvm.eh.sjlj.setjmp(buffer)",
            asm = "jal t6, 1f; li a0, 1; j 2f; 1: sd t6, 8(a0); li a0, 0; 2:",
            bits = "0x00800FEF; 0x4505; 0xA021; 0x01F53423; 0x4501",
            cost = 5)
    record SetJump(@Def @Fixed("a0") Gpr d, @Fixed("a0") Gpr buffer) {}

    @Instruction(
            intrinsic = "llvm.eh.sjlj.longjmp(buffer)",
            asm = "ld t6, 8(a0); ld s0, 0(a0); ld sp, 16(a0); jr t6",
            bits = "0x00853F83; 0x6100; 0x01053103; 0x8F82",
            cost = 5)
    record LongJump(@Fixed("a0") Gpr buffer) {}
}
