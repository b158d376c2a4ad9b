package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Flags;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Replacement;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Operands.ByteRm;
import dev.inlay.targets.x86.Operands.Imm32;
import dev.inlay.targets.x86.Operands.Imm8;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.Operands.Rm;
import dev.inlay.targets.x86.Operands.Width;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** The flags, the integer instructions that set them, and those that turn them into values. */
public interface Conditions {
    /** An unordered comparison of floats sets the zero, parity and carry flags. */
    @Flags
    enum Cond {
        @Case(bits = "0000", opposite = "NO")
        O,
        @Case(bits = "0001")
        NO,
        @Case(node = "ult fult", bits = "0010")
        B,
        @Case(node = "uge foge", bits = "0011")
        AE,
        @Case(node = "eq fueq", bits = "0100")
        E,
        @Case(node = "ne fone", bits = "0101")
        NE,
        @Case(node = "ule fule", bits = "0110")
        BE,
        @Case(node = "ugt fogt", bits = "0111")
        A,
        @Case(node = "funo", bits = "1010")
        P,
        @Case(node = "ford", bits = "1011")
        NP,
        @Case(node = "slt", asm = "l", bits = "1100")
        LESS,
        @Case(node = "sge", bits = "1101")
        GE,
        @Case(node = "sle", bits = "1110")
        LE,
        @Case(node = "sgt", asm = "g", bits = "1111")
        GREATER
    }

    @Instruction(means = "Cond = Cond.w(a, b)", asm = "cmp{w} {b}, {a}", bits = "{Directed(width, 0x3B, a, b)}")
    record Cmp(Width w, Gpr a, Rm b) {}

    @Instruction(
            means = "Cond = Cond.w(load(m), b)",
            asm = "cmp{w} {b}, {m}",
            bits = "{RegRm(width, 0x39, b, m)}",
            cost = 4)
    record CmpMemory(Width w, Memory m, Gpr b) {}

    @Instruction(means = "Cond = Cond.w(a, c)", asm = "cmp{w} ${c}, {a}", bits = "{WithConstant(width, 7, a, c)}")
    record CmpConstant(Width w, Rm a, Imm32 c) {}

    @Instruction(
            means = "Cond.E = eq.i32(a, c); Cond.NE = ne.i32(a, c); Cond.B = ult.i32(a, c); Cond.AE = uge.i32(a, c);"
                    + " Cond.BE = ule.i32(a, c); Cond.A = ugt.i32(a, c)",
            asm = "cmpb ${c}, {a}",
            bits = "{WithConstant(8, 7, a, c)}")
    record CmpByte(ByteRm a, Imm8 c) {}

    @Instruction(
            means = "Cond.E = eq.i32(and(a, 255), b); Cond.NE = ne.i32(and(a, 255), b)",
            asm = "cmpb {b}, {a:b}",
            bits = "{Directed(8, 0x3B, a, b)}")
    record CmpBytes(Gpr a, ByteRm b) {}

    @Rule(match = "Cond.E = eq(uload8(m), b)", emit = "CmpBytes(LoadNarrow(MOVZBL, m), b)")
    @Rule(match = "Cond.NE = ne(uload8(m), b)", emit = "CmpBytes(LoadNarrow(MOVZBL, m), b)")
    record CompareLoadedBytes(Memory m, ByteRm b) {}

    @Immediate(bits = 8, signed = true)
    record Signed8(long value) {}

    @Instruction(
            means = "Cond = Cond(sload8(m), c)",
            asm = "cmpb ${c}, {m}",
            bits = "{WithConstant(8, 7, m, c)}",
            cost = 3)
    record CmpSignedByte(Memory m, Signed8 c) {}

    @Instruction(means = "Cond = Cond.w(a, 0)", asm = "test{w} {a}, {a}", bits = "{RegRm(width, 0x85, a, a)}")
    record TestSelf(Width w, Gpr a) {}

    @Rule(match = "Cond = Cond.w(load(m), 0)", emit = "CmpConstant(w, Loaded(m), 0)")
    record TestInMemory(Width w, Memory m) {}

    @Instruction(
            means = "Cond.E = eq(and(a, 255), 0); Cond.NE = ne(and(a, 255), 0)",
            asm = "testb {a:b}, {a:b}",
            bits = "{RegRm(8, 0x85, a, a)}")
    record TestSelfByte(Gpr a) {}

    @Instruction(means = "Cond = Cond.w(and(a, b), 0)", asm = "test{w} {a}, {b}", bits = "{RegRm(width, 0x85, a, b)}")
    record Test(Width w, Gpr a, Gpr b) {}

    @Instruction(
            means = "Cond = Cond.w(and(a, c), 0)",
            asm = "test{w} ${c}, {a}",
            bits = "{Accumulating(width, 0xF7, 0, 0xA9, a, c)}")
    record TestConstant(Width w, Rm a, Imm32 c) {}

    @Instruction(
            means = "Cond.E = eq(and(a, c), 0); Cond.NE = ne(and(a, c), 0)",
            asm = "testb ${c}, {a:b}",
            bits = "{Digit(8, 0xF7, 0, a)}; {c}")
    @Encoding(when = "a == 0", bits = "0xA8; {c}")
    record TestLowByte(Gpr a, Imm8 c) {}

    @Instruction(
            means = "Cond.E = eq(and(uload8(m), c), 0); Cond.NE = ne(and(uload8(m), c), 0)",
            asm = "testb ${c}, {m}",
            bits = "{Digit(8, 0xF7, 0, m)}; {c}",
            cost = 3)
    record TestByte(Memory m, Imm8 c) {}

    @Rule(match = "Cond.E = eq(and(load(m), c), 0)", emit = "TestByte(m, c)")
    @Rule(match = "Cond.NE = ne(and(load(m), c), 0)", emit = "TestByte(m, c)")
    record TestFirstByte(Memory m, Imm8 c) {}

    @Instruction(
            means = "Cond.B = ne.w(and(lshr(a, n), 1), 0); Cond.AE = eq.w(and(lshr(a, n), 1), 0);"
                    + " Cond.B = ne.w(and(shl(1, n), a), 0); Cond.AE = eq.w(and(shl(1, n), a), 0)",
            asm = "bt{w} {n}, {a}",
            bits = "{RegRm(width, 0x0FA3, n, a)}")
    record Bt(Width w, Gpr a, Gpr n) {}

    @Instruction(
            means = "Cond.O = saddo.w(a, b); Cond.B = uaddo.w(a, b); d = add.w(a, b)",
            asm = "add{w} {b}, {d}",
            bits = "{RegRm(width, 0x01, b, d)}",
            cost = 2)
    record AddOverflowing(Width w, @Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "Cond.O = ssubo.w(a, b); d = sub.w(a, b)",
            asm = "sub{w} {b}, {d}",
            bits = "{RegRm(width, 0x29, b, d)}",
            cost = 2)
    record SubOverflowing(Width w, @Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "Cond.O = smulo.w(a, b); d = mul.w(a, b)",
            asm = "imul{w} {b}, {d}",
            bits = "{RegRm(width, 0x0FAF, d, b)}",
            cost = 4)
    record ImulOverflowing(Width w, @Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = cc",
            asm = "set{cc} {d:b}; movzbl {d:b}, {d}",
            bits = "{PlusCc(8, 0x0F90, cc, 0, d)}; {FromByte(32, 0x0FB6, d, d)}",
            cost = 3)
    record Setcc(Cond cc, @Def Gpr d) {}

    @Instruction(
            means = "d = or.i64(and(a, -256), zext(cc))",
            asm = "set{cc} {d:b}",
            bits = "{PlusCc(8, 0x0F90, cc, 0, d)}")
    record SetLowByte(Cond cc, @Def @Tied("a") Gpr d, Gpr a) {}

    /** Writing a byte waits for the rest of its register, so that is cleared first and not afterwards. */
    @Rule(match = "cc", emit = "SetLowByte(cc, 0)")
    @Rule(match = "zext(cc)", emit = "SetLowByte(cc, 0)")
    record SetInZero(Cond cc) {}

    @Instruction(
            means = "d = select.w(cc, x, y)",
            asm = "cmov{cc} {x}, {d}",
            bits = "{PlusCc(width, 0x0F40, cc, d, x)}")
    record Cmov(Width w, Cond cc, @Def @Tied("y") Gpr d, Gpr x, Gpr y) {}

    /** Its bits are the digit of the opcode. */
    enum Carrying {
        @Case(node = "add", bits = "010")
        ADC,
        @Case(node = "sub", bits = "011")
        SBB
    }

    @Instruction(
            means = "d = op.i64(op(a, b), zext(cc))",
            when = "cc == B",
            asm = "{op}q {b}, {d}",
            bits = "{RegRm(64, op << 3 | 1, b, d)}",
            clobbers = "flags")
    record WithCarry(Carrying op, Cond cc, @Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op.i64(a, zext(cc))",
            when = "cc == B",
            asm = "{op}q $0, {d}",
            bits = "{WithConstant(64, op, d, 0)}",
            clobbers = "flags")
    record OnlyCarry(Carrying op, Cond cc, @Def @Tied("a") Gpr d, Gpr a) {}

    @Instruction(
            means = "d = op.i32(a, cc)",
            when = "cc == B",
            asm = "{op}l $0, {d}",
            bits = "{WithConstant(32, op, d, 0)}",
            clobbers = "flags")
    record OnlyCarryLong(
            Carrying op, Cond cc, @Def @Tied("a") Gpr d, Gpr a) {}

    /** Only zero is below one. A sum that has wrapped to zero carries in this way. */
    @Instruction(
            means = "d = op.i64(op(a, b), zext(eq.i64(x, 0)))",
            asm = "cmpq $1, {x}; {op}q {b}, {d}",
            bits = "{WithConstant(64, 7, x, 1)}; {RegRm(64, op << 3 | 1, b, d)}",
            clobbers = "flags",
            cost = 2)
    record WithCarryIfZero(Carrying op, @Def @Tied("a") Gpr d, Gpr a, Gpr b, Gpr x) {}

    /** XMM registers have no conditional move. */
    @Instruction(
            means = "d = select(cc, x, y)",
            asm = "j{cc} 1f; movaps {y}, {d}; 1:",
            bits = "0111 {cc}; 0x0 {(d > 7 || y > 7 ? 4 : 3)[3:0]}; {RegRm(32, 0x0F28, d, y)}",
            cost = 6)
    @Replacement(
            requires = "avx",
            asm = "j{cc} 1f; vmovaps {y}, {d}; 1:",
            bits = "0111 {cc}; 0x0 {(d > 7 && y > 7 ? 5 : 4)[3:0]}; {AvxMove(false, 0x0F28, d, 0, y)}")
    record MoveUnless(Cond cc, @Def @Tied("x") Xmm d, Xmm x, Xmm y) {}
}
