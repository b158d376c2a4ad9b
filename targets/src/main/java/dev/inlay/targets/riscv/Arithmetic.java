package dev.inlay.targets.riscv;

import dev.inlay.dsl.Base;
import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.target.Encoder;
import dev.inlay.targets.riscv.Operands.Count;
import dev.inlay.targets.riscv.Operands.Simm12;
import dev.inlay.targets.riscv.Operands.Upper;
import dev.inlay.targets.riscv.Operands.Width;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** Integer computation: the base set and the M extension. */
public interface Arithmetic {
    enum Arith {
        @Case(node = "add", bits = "0000000 000")
        ADD,
        @Case(node = "sub", bits = "0100000 000")
        SUB,
        @Case(node = "mul", bits = "0000001 000", cost = 2)
        MUL,
        @Case(node = "sdiv", bits = "0000001 100", cost = 20)
        DIV,
        @Case(node = "udiv", bits = "0000001 101", cost = 20)
        DIVU,
        @Case(node = "srem", bits = "0000001 110", cost = 20)
        REM,
        @Case(node = "urem", bits = "0000001 111", cost = 20)
        REMU
    }

    /** The first three bits are the function, and the last two its compressed form. */
    enum Bitwise {
        @Case(node = "xor", bits = "100 01")
        XOR,
        @Case(node = "or", bits = "110 10")
        OR,
        @Case(node = "and", bits = "111 11")
        AND
    }

    enum Direction {
        @Case(node = "shl", bits = "0 001")
        SLL,
        @Case(node = "lshr", bits = "0 101")
        SRL,
        @Case(node = "ashr", bits = "1 101")
        SRA
    }

    enum Product {
        @Case(node = "mulhs", bits = "001")
        MULH,
        @Case(node = "mulhu", bits = "011")
        MULHU
    }

    @Instruction(means = "d = a", asm = "mv {d}, {a}", bits = "0x000 {a} 000 {d} 0010011")
    @Encoding(when = "d != 0 && a != 0", bits = "1000 {d} {a} 10")
    record Mv(@Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = op.w(a, b)",
            asm = "{op}{w.0} {d}, {a}, {b}",
            bits = "{op[9:3]} {b} {a} {op[2:0]} {d} 011 {w} 011")
    @Encoding(when = "op == ADD && w == X && d == a && d != 0 && b != 0", bits = "1001 {d} {b} 10")
    @Encoding(when = "op == ADD && w == X && d == b && d != 0 && a != 0", bits = "1001 {d} {a} 10")
    @Encoding(when = "op == ADD && w == X && a == 0 && d != 0 && b != 0", bits = "1000 {d} {b} 10")
    @Encoding(
            when = "op == ADD && w != X && d == a && Operands.popular(d) && Operands.popular(b)",
            bits = "100111 {d[2:0]} 01 {b[2:0]} 01")
    @Encoding(
            when = "op == ADD && w != X && d == b && Operands.popular(d) && Operands.popular(a)",
            bits = "100111 {d[2:0]} 01 {a[2:0]} 01")
    @Encoding(
            when = "op == SUB && d == a && Operands.popular(d) && Operands.popular(b)",
            bits = "100 {w} 11 {d[2:0]} 00 {b[2:0]} 01")
    record Alu(Arith op, Width w, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = add.iptr(a, c)", asm = "addi {d}, {a}, {c}", bits = "{c} {a} 000 {d} 0010011")
    @Encoding(
            when = "a == 2 && c != 0 && Operands.popular(d) && Operands.scaled(c, 4, 8)",
            bits = "000 {c[5:4]} {c[9:6]} {c[2]} {c[3]} {d[2:0]} 00")
    @Encoding(when = "d == a && d != 0 && c != 0 && fitsSigned(c, 6)", bits = "000 {c[5]} {d} {c[4:0]} 01")
    @Encoding(
            when = "d == 2 && a == 2 && c != 0 && (c & 15) == 0 && fitsSigned(c, 10)",
            bits = "011 {c[9]} 00010 {c[4]} {c[6]} {c[8:7]} {c[5]} 01")
    @Encoding(when = "a == 0 && d != 0 && fitsSigned(c, 6)", bits = "010 {c[5]} {d} {c[4:0]} 01")
    @Encoding(when = "c == 0 && d != 0 && a != 0", bits = "1000 {d} {a} 10")
    record Addi(@Def Gpr d, @Base("c") Gpr a, Simm12 c) {}

    @Instruction(means = "d = add.i32(a, c)", asm = "addiw {d}, {a}, {c}", bits = "{c} {a} 000 {d} 0011011")
    @Encoding(when = "d == a && d != 0 && fitsSigned(c, 6)", bits = "001 {c[5]} {d} {c[4:0]} 01")
    record Addiw(@Def Gpr d, Gpr a, Simm12 c) {}

    /** For large frames, whose offsets are known only after allocation. It works through the scratch register. */
    @Instruction(
            means = "d = add.iptr(a, c)",
            asm = "lui t6, {c >> 12 & 0xFFFFF}; add {d}, {a}, t6",
            bits = "{lui(c)}; {addScratch(d, a)}",
            cost = 3)
    record AddUpper(@Def Gpr d, Gpr a, Upper c) {
        private static final int SCRATCH = 31;

        public static void lui(Encoder out, long c) {
            if (Operands.nearUpper(c)) {
                out.put(0x6001 | (c >> 17 & 1) << 12 | SCRATCH << 7 | (c >> 12 & 31) << 2, 2);
            } else {
                out.put(c | SCRATCH << 7 | 0x37, 4);
            }
        }

        public static void addScratch(Encoder out, int d, int a) {
            if (d == a || d == SCRATCH) {
                out.put(0x9002 | d << 7 | (d == a ? SCRATCH : a) << 2, 2);
            } else {
                out.put(SCRATCH << 20 | a << 15 | d << 7 | 0x33, 4);
            }
        }
    }

    @Instruction(means = "d = op(a, b)", asm = "{op} {d}, {a}, {b}", bits = "0000000 {b} {a} {op[4:2]} {d} 0110011")
    @Encoding(
            when = "d == a && Operands.popular(d) && Operands.popular(b)",
            bits = "100011 {d[2:0]} {op[1:0]} {b[2:0]} 01")
    @Encoding(
            when = "d == b && Operands.popular(d) && Operands.popular(a)",
            bits = "100011 {d[2:0]} {op[1:0]} {a[2:0]} 01")
    record Logic(Bitwise op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = op(a, c)", asm = "{op}i {d}, {a}, {c}", bits = "{c} {a} {op[4:2]} {d} 0010011")
    @Encoding(
            when = "op == AND && d == a && Operands.popular(d) && fitsSigned(c, 6)",
            bits = "100 {c[5]} 10 {d[2:0]} {c[4:0]} 01")
    record Logici(Bitwise op, @Def Gpr d, Gpr a, Simm12 c) {}

    @Instruction(
            means = "d = op.iptr(a, and(b, pointerBits - 1))",
            asm = "{op} {d}, {a}, {b}",
            bits = "0 {op[3]} 00000 {b} {a} {op[2:0]} {d} 0110011")
    record Shift(Direction op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op.i32(a, and(b, 31))",
            asm = "{op}w {d}, {a}, {b}",
            bits = "0 {op[3]} 00000 {b} {a} {op[2:0]} {d} 0111011")
    record Shiftw(Direction op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op.iptr(a, c)",
            asm = "{op}i {d}, {a}, {c}",
            bits = "0 {op[3]} 0000 {c} {a} {op[2:0]} {d} 0010011")
    @Encoding(when = "op == SLL && d == a && d != 0 && c != 0", bits = "000 {c[5]} {d} {c[4:0]} 10")
    @Encoding(when = "d == a && Operands.popular(d) && c != 0", bits = "100 {c[5]} 0 {op[3]} {d[2:0]} {c[4:0]} 01")
    record Shifti(Direction op, @Def Gpr d, Gpr a, Count c) {}

    @Immediate(bits = 5)
    record WordCount(long value) {}

    @Instruction(
            means = "d = op.i32(a, c)",
            asm = "{op}iw {d}, {a}, {c}",
            bits = "0 {op[3]} 00000 {c} {a} {op[2:0]} {d} 0011011")
    record Shiftiw(Direction op, @Def Gpr d, Gpr a, WordCount c) {}

    @Instruction(
            means = "d = op.iptr(a, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "0000001 {b} {a} {op} {d} 0110011",
            cost = 3)
    record MulHigh(Product op, @Def Gpr d, Gpr a, Gpr b) {}

    /** Two short additions need no register for the constant. */
    @Rule(match = "add.iptr(a, c)", when = "c > 2047 && c <= 4094", emit = "Addi(Addi(a, 2047), c - 2047)")
    @Rule(match = "add.iptr(a, c)", when = "c < -2048 && c >= -4096", emit = "Addi(Addi(a, -2048), c + 2048)")
    record AddInTwoSteps(Gpr a, long c) {}

    @Rule(match = "mul.w(a, c)", when = "isPower(c - 1)", emit = "Alu(ADD, w, Shifti(SLL, a, log2(c - 1)), a)")
    @Rule(match = "mul.w(a, c)", when = "isPower(c + 1)", emit = "Alu(SUB, w, Shifti(SLL, a, log2(c + 1)), a)")
    record MultiplyByShift(Width w, Gpr a, long c) {}

    static boolean isPower(long c) {
        return Long.bitCount(c) == 1;
    }

    static long log2(long c) {
        return Long.numberOfTrailingZeros(c);
    }
}
