package dev.inlay.targets.x86;

import static dev.inlay.dsl.Instruction.Role.POP;
import static dev.inlay.dsl.Instruction.Role.PUSH;
import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.x86.Operands.Global;
import dev.inlay.targets.x86.Operands.Imm32;
import dev.inlay.targets.x86.Operands.LowBits;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.Operands.Name;
import dev.inlay.targets.x86.Operands.Sum;
import dev.inlay.targets.x86.Operands.Width;
import dev.inlay.targets.x86.X86.Gpr;

/** Copies, constants, loads, stores, extensions and addresses. */
public interface Moves {
    @Immediate(bits = 32)
    record Unsigned32(long value) {}

    @Immediate(bits = 64, signed = true)
    record Imm64(long value) {}

    enum Read {
        @Case(node = "uload8", bits = "0x0FB6")
        MOVZBL,
        @Case(node = "uload16", bits = "0x0FB7")
        MOVZWL,
        @Case(node = "sload8", bits = "0x0FBE")
        MOVSBL,
        @Case(node = "sload16", bits = "0x0FBF")
        MOVSWL
    }

    enum SignedRead {
        @Case(node = "sload8", bits = "0x0FBE")
        MOVSBQ,
        @Case(node = "sload16", bits = "0x0FBF")
        MOVSWQ,
        @Case(node = "load", bits = "0x0063")
        MOVSLQ
    }

    /** Its bits are the operand size. */
    enum Write {
        @Case(node = "store8", type = I32, bits = "0x08")
        MOVB,
        @Case(node = "store16", type = I32, bits = "0x10")
        MOVW,
        @Case(node = "store", type = I32, bits = "0x20")
        MOVL,
        @Case(node = "store", type = I64, bits = "0x40")
        MOVQ
    }

    @Instruction(means = "d = a", asm = "mov {a}, {d}", bits = "{RegRm(width, 0x89, a, d)}")
    record Mov(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = 0", asm = "xorl {d:k}, {d:k}", bits = "{RegRm(32, 0x31, d, d)}", clobbers = "flags")
    record Zero(@Def Gpr d) {}

    @Instruction(
            means = "d = c",
            when = "width == 32 || c < 0",
            asm = "mov ${c}, {d}",
            bits = "{Digit(64, 0xC7, 0, d)}; {c}")
    @Encoding(when = "width == 32", bits = "{PlusR(32, 0xB8, d)}; {c}")
    record MovSigned(@Def Gpr d, Imm32 c) {}

    @Instruction(means = "d = c", when = "width == 64", asm = "movl ${c}, {d:k}", bits = "{PlusR(32, 0xB8, d)}; {c}")
    record MovUnsigned(@Def Gpr d, Unsigned32 c) {}

    @Instruction(
            means = "d = c",
            when = "width == 64",
            asm = "movabsq ${c}, {d}",
            bits = "{PlusR(64, 0xB8, d)}; {c}",
            cost = 2)
    record Movabs(@Def Gpr d, Imm64 c) {}

    @Instruction(means = "d = load.w(m)", asm = "mov{w} {m}, {d}", bits = "{RegRm(width, 0x8B, d, m)}", cost = 3)
    record Load(Width w, @Def Gpr d, Memory m) {}

    @Instruction(means = "d = op(m)", asm = "{op} {m}, {d}", bits = "{RegRm(32, op, d, m)}", cost = 3)
    record LoadNarrow(Read op, @Def Gpr d, Memory m) {}

    @Instruction(means = "d = sext(op(m))", asm = "{op} {m}, {d}", bits = "{RegRm(64, op, d, m)}", cost = 3)
    record LoadSigned(SignedRead op, @Def Gpr d, Memory m) {}

    @Instruction(means = "store.w(m, v)", asm = "mov{w} {v}, {m}", bits = "{RegRm(width, 0x89, v, m)}")
    record Store(Width w, Gpr v, Memory m) {}

    @Instruction(means = "store8(m, v)", asm = "movb {v:b}, {m}", bits = "{RegRm(8, 0x89, v, m)}")
    record StoreByte(Gpr v, Memory m) {}

    @Instruction(means = "store16(m, v)", asm = "movw {v:w}, {m}", bits = "{RegRm(16, 0x89, v, m)}")
    record StoreWord(Gpr v, Memory m) {}

    @Instruction(
            means = "op.op(m, c)",
            asm = "{op} ${c << 64 - op >> 64 - op}, {m}",
            bits = "{Digit(op, 0xC7, 0, m)}; {Constant(op, c)}")
    record StoreConstant(Write op, LowBits c, Memory m) {}

    @Instruction(
            means = "d = bswap.w(load(m))",
            asm = "movbe{w} {m}, {d}",
            bits = "{RegRm(width, 0x0F38F0, d, m)}",
            requires = "movbe",
            cost = 3)
    record LoadSwapped(Width w, @Def Gpr d, Memory m) {}

    @Instruction(
            means = "store.w(m, bswap(v))",
            asm = "movbe{w} {v}, {m}",
            bits = "{RegRm(width, 0x0F38F1, v, m)}",
            requires = "movbe")
    record StoreSwapped(Width w, Gpr v, Memory m) {}

    @Instruction(means = "prefetch(m)", asm = "prefetcht0 {m}", bits = "{Digit(32, 0x0F18, 1, m)}")
    record Prefetch(Memory m) {}

    @Instruction(means = "d = sext(a)", asm = "movslq {a}, {d}", bits = "{RegRm(64, 0x63, d, a)}")
    record Movslq(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = zext(a)", asm = "movl {a}, {d:k}", bits = "{RegRm(32, 0x89, a, d)}")
    record Movl(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = sext8.w(a)", asm = "movsb{w} {a:b}, {d}", bits = "{FromByte(width, 0x0FBE, d, a)}")
    record Movsb(Width w, @Def Gpr d, Gpr a) {}

    @Instruction(means = "d = sext16.w(a)", asm = "movsw{w} {a:w}, {d}", bits = "{RegRm(width, 0x0FBF, d, a)}")
    record Movsw(Width w, @Def Gpr d, Gpr a) {}

    @Instruction(means = "d = and(a, 0xFF)", asm = "movzbl {a:b}, {d:k}", bits = "{FromByte(32, 0x0FB6, d, a)}")
    record Movzb(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = and(a, 0xFFFF)", asm = "movzwl {a:w}, {d:k}", bits = "{RegRm(32, 0x0FB7, d, a)}")
    record Movzw(@Def Gpr d, Gpr a) {}

    @Rule(match = "trunc(a)", emit = "a")
    @Rule(match = "zext(a)", when = "written(a)", emit = "a")
    @Rule(match = "and.i64(a, 0xFFFFFFFF)", emit = "Movl(a)")
    @Rule(match = "sext(sext8(a))", emit = "Movsb(Q, a)")
    @Rule(match = "sext(sext16(a))", emit = "Movsw(Q, a)")
    record Resize(Gpr a) {}

    @Instruction(means = "d = m", asm = "lea {m}, {d}", bits = "{RegRm(width, 0x8D, d, m)}")
    record Lea(@Def Gpr d, Sum m) {}

    @Rule(match = "shl(a, 1)", emit = "Lea(Paired(a, a))")
    record Twice(Gpr a) {}

    @Instruction(
            means = "d = symbol(s)",
            asm = "leaq {s}(%rip), {d}",
            bits = "01001 {d[3]} 00; 0x8D; 00 {d[2:0]} 101; @PC32(s, -4) 0x00000000")
    record LeaSymbol(@Def Gpr d, Global s) {}

    @Instruction(
            means = "d = got(s)",
            asm = "movq {s}@GOTPCREL(%rip), {d}",
            bits = "01001 {d[3]} 00; 0x8B; 00 {d[2:0]} 101; @REX_GOTPCRELX(s, -4) 0x00000000",
            cost = 3)
    record LoadAddress(@Def Gpr d, Name s) {}

    @Instruction(role = PUSH, asm = "pushq {a}", bits = "{PlusR(32, 0x50, a)}")
    record Push(Gpr a) {}

    @Instruction(role = POP, asm = "popq {d}", bits = "{PlusR(32, 0x58, d)}")
    record Pop(@Def Gpr d) {}
}
