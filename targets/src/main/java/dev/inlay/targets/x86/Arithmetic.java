package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Operands.Imm32;
import dev.inlay.targets.x86.Operands.LowBits;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.Operands.Rm;
import dev.inlay.targets.x86.Operands.Width;
import dev.inlay.targets.x86.X86.Gpr;

/** Integer arithmetic, logic, shifts and bit counts. */
public interface Arithmetic {
    /** Its bits are the opcode extension. */
    enum Operation {
        @Case(node = "add", bits = "000")
        ADD,
        @Case(node = "or", bits = "001")
        OR,
        @Case(node = "and", bits = "100")
        AND,
        @Case(node = "sub", bits = "101")
        SUB,
        @Case(node = "xor", bits = "110")
        XOR
    }

    enum Inversion {
        @Case(node = "not", bits = "010")
        NOT,
        @Case(node = "neg", bits = "011")
        NEG
    }

    enum Direction {
        @Case(node = "rotl", bits = "000")
        ROL,
        @Case(node = "rotr", bits = "001")
        ROR,
        @Case(node = "shl", bits = "100")
        SHL,
        @Case(node = "lshr", bits = "101")
        SHR,
        @Case(node = "ashr", bits = "111")
        SAR
    }

    enum Product {
        @Case(node = "mulhu", bits = "100")
        MUL,
        @Case(node = "mulhs", bits = "101")
        IMUL
    }

    enum Counting {
        @Case(node = "cttz_nonzero", bits = "0x0FBC", cost = 1)
        BSF,
        @Case(node = "cttz", bits = "0xF30FBC", requires = "bmi")
        TZCNT,
        @Case(node = "ctlz", bits = "0xF30FBD", requires = "lzcnt")
        LZCNT,
        @Case(node = "ctpop", bits = "0xF30FB8", requires = "popcnt")
        POPCNT
    }

    @Immediate(bits = 8, test = "value >= 0 && value < width")
    record Count(long value) {}

    @Instruction(
            means = "d = op.w(a, b)",
            asm = "{op}{w} {b}, {d}",
            bits = "{Directed(width, op << 3 | 3, d, b)}",
            clobbers = "flags")
    record Alu(Operation op, Width w, @Def @Tied("a") Gpr d, Gpr a, Rm b) {}

    @Instruction(
            means = "d = op.w(a, c)",
            when = "op != SUB",
            asm = "{op}{w} ${c}, {d}",
            bits = "{WithConstant(width, op, d, c)}",
            clobbers = "flags")
    record AluConstant(
            Operation op, Width w, @Def @Tied("a") Gpr d, Gpr a, Imm32 c) {}

    enum Stepping {
        INC,
        DEC
    }

    /** One or minus one, as the opcode extension. */
    @Immediate(bits = 1, test = "value == 1 || value == -1", encode = "value < 0 ? 1 : 0", decode = "1 - 2 * field")
    record Unit(long value) {}

    @Instruction(
            means = "d = add.w(a, c)",
            when = "(op == DEC) == (c < 0)",
            asm = "{op}{w} {d}",
            bits = "{Digit(width, 0xFF, c < 0 ? 1 : 0, d)}",
            clobbers = "flags")
    record Step(Stepping op, Width w, @Def @Tied("a") Gpr d, Gpr a, Unit c) {}

    @Rule(
            match = "and.i64(a, c)",
            when = "c >> 31 == 1 && c != 0xFFFFFFFF",
            emit = "AluConstant(AND, L, a, c << 32 >> 32)")
    record MaskLowHalf(Gpr a, long c) {}

    @Immediate(bits = 31)
    record Positive(long value) {}

    /** It needs no REX prefix. */
    @Rule(match = "and.i64(a, c)", emit = "AluConstant(AND, L, a, c)")
    record MaskLowBits(Gpr a, Positive c) {}

    @Rule(match = "and.i64(add(a, c), 0xFFFFFFFF)", emit = "AluConstant(ADD, L, a, c << 32 >> 32)")
    record AddLowHalves(Gpr a, long c) {}

    @Instruction(
            means = "store.w(m, op(load(m), b))",
            asm = "{op}{w} {b}, {m}",
            bits = "{RegRm(width, op << 3 | 1, b, m)}",
            clobbers = "flags",
            cost = 3)
    record Update(Operation op, Width w, Memory m, Gpr b) {}

    @Instruction(
            means = "store.w(m, op(load(m), c))",
            when = "op != SUB",
            asm = "{op}{w} ${c}, {m}",
            bits = "{WithConstant(width, op, m, c)}",
            clobbers = "flags",
            cost = 3)
    record UpdateByConstant(Operation op, Width w, Memory m, Imm32 c) {}

    @Instruction(
            means = "store.w(m, add(load(m), c))",
            when = "(op == DEC) == (c < 0)",
            asm = "{op}{w} {m}",
            bits = "{Digit(width, 0xFF, c < 0 ? 1 : 0, m)}",
            clobbers = "flags",
            cost = 3)
    record StepInMemory(Stepping op, Width w, Memory m, Unit c) {}

    @Instruction(
            means = "store8(m, op(uload8(m), b))",
            asm = "{op}b {b:b}, {m}",
            bits = "{RegRm(8, op << 3, b, m)}",
            clobbers = "flags",
            cost = 3)
    record UpdateByte(Operation op, Memory m, Gpr b) {}

    @Instruction(
            means = "store8(m, op(uload8(m), c))",
            when = "op != SUB",
            asm = "{op}b ${c & 255}, {m}",
            bits = "{WithConstant(8, op, m, c)}",
            clobbers = "flags",
            cost = 3)
    record UpdateByteByConstant(Operation op, Memory m, LowBits c) {}

    @Instruction(means = "d = op.w(a)", asm = "{op}{w} {d}", bits = "{Digit(width, 0xF7, op, d)}", clobbers = "flags")
    record Invert(Inversion op, Width w, @Def @Tied("a") Gpr d, Gpr a) {}

    @Instruction(
            means = "d = mul.w(a, b)",
            asm = "imul{w} {b}, {d}",
            bits = "{RegRm(width, 0x0FAF, d, b)}",
            clobbers = "flags",
            cost = 3)
    record Imul(Width w, @Def @Tied("a") Gpr d, Gpr a, Rm b) {}

    @Instruction(
            means = "d = mul.w(a, c)",
            asm = "imul{w} ${c}, {a}, {d}",
            bits = "{RegRm(width, 0x69, d, a)}; {c}",
            clobbers = "flags",
            cost = 3)
    @Encoding(when = "fitsSigned(c, 8)", bits = "{RegRm(width, 0x6B, d, a)}; {c[7:0]}")
    record ImulConstant(Width w, @Def Gpr d, Rm a, Imm32 c) {}

    @Instruction(
            means = "high = op.i64(a, b); low = mul.i64(a, b)",
            asm = "{op}q {b}",
            bits = "{Digit(64, 0xF7, op, b)}",
            clobbers = "flags",
            cost = 4)
    record MultiplyWide(
            Product op,
            @Def @Fixed("rdx") Gpr high,
            @Def @Fixed("rax") Gpr low,
            @Fixed("rax") Gpr a,
            Gpr b) {}

    @Instruction(
            means = "q = udiv.w(a, b); r = urem.w(a, b)",
            asm = "xorl %edx, %edx; div{w} {b}",
            bits = "0x31; 0xD2; {Digit(width, 0xF7, 6, b)}",
            clobbers = "flags",
            cost = 20)
    record Div(
            Width w,
            @Def @Fixed("rax") Gpr q,
            @Def(early = true) @Fixed("rdx") Gpr r,
            @Fixed("rax") Gpr a,
            Gpr b) {}

    /** A width, spelled also as the instruction that extends the accumulator's sign into {@code rdx}. */
    enum Dividend {
        @Case(type = I32, asm = "l|cltd")
        DOUBLEWORD,
        @Case(type = I64, asm = "q|cqto")
        QUADWORD
    }

    @Instruction(
            means = "q = sdiv.w(a, b); r = srem.w(a, b)",
            asm = "{w.1}; idiv{w.0} {b}",
            bits = "{Prefixes(width, 0x99, 0, 0, 0, false)}; 0x99; {Digit(width, 0xF7, 7, b)}",
            clobbers = "flags",
            cost = 20)
    record Idiv(
            Dividend w,
            @Def @Fixed("rax") Gpr q,
            @Def(early = true) @Fixed("rdx") Gpr r,
            @Fixed("rax") Gpr a,
            Gpr b) {}

    @Instruction(
            means = "d = op.w(a, c)",
            asm = "{op}{w} ${c}, {d}",
            bits = "{Digit(width, 0xC1, op, d)}; {c}",
            clobbers = "flags")
    @Encoding(when = "c == 1", bits = "{Digit(width, 0xD1, op, d)}")
    record ShiftConstant(
            Direction op, Width w, @Def @Tied("a") Gpr d, Gpr a, Count c) {}

    @Instruction(
            means = "d = op.i32(a, and(n, 31))",
            asm = "{op}l %cl, {d}",
            bits = "{Digit(32, 0xD3, op, d)}",
            clobbers = "flags",
            cost = 2)
    record ShiftLong(
            Direction op,
            @Def @Tied("a") Gpr d,
            Gpr a,
            @Fixed("rcx") Gpr n) {}

    @Instruction(
            means = "d = op.i64(a, and(n, 63))",
            asm = "{op}q %cl, {d}",
            bits = "{Digit(64, 0xD3, op, d)}",
            clobbers = "flags",
            cost = 2)
    record ShiftQuad(
            Direction op,
            @Def @Tied("a") Gpr d,
            Gpr a,
            @Fixed("rcx") Gpr n) {}

    @Rule(match = "op.i64(a, zext(n))", emit = "ShiftQuad(op, a, n)")
    @Rule(match = "op.i64(a, zext(and(n, 63)))", emit = "ShiftQuad(op, a, n)")
    record ShiftByNarrowCount(Direction op, Gpr a, Gpr n) {}

    @Instruction(means = "d = bswap.w(a)", asm = "bswap{w} {d}", bits = "{PlusR(width, 0x0FC8, d)}")
    record Bswap(Width w, @Def @Tied("a") Gpr d, Gpr a) {}

    @Instruction(
            means = "d = op.w(a)",
            asm = "{op}{w} {a}, {d}",
            bits = "{RegRm(width, op, d, a)}",
            clobbers = "flags",
            cost = 2)
    record CountBits(Counting op, Width w, @Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = xor.i32(ctlz_nonzero(a), 31)",
            asm = "bsrl {a}, {d}",
            bits = "{RegRm(32, 0x0FBD, d, a)}",
            clobbers = "flags",
            cost = 3)
    record Bsrl(@Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = xor.i64(ctlz_nonzero(a), 63)",
            asm = "bsrq {a}, {d}",
            bits = "{RegRm(64, 0x0FBD, d, a)}",
            clobbers = "flags",
            cost = 3)
    record Bsrq(@Def Gpr d, Gpr a) {}

    @Rule(match = "ctlz_nonzero.i32(a)", emit = "AluConstant(XOR, L, Bsrl(a), 31)")
    @Rule(match = "ctlz_nonzero.i64(a)", emit = "AluConstant(XOR, Q, Bsrq(a), 63)")
    record LeadingZeros(Gpr a) {}
}
