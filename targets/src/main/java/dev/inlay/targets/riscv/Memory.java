package dev.inlay.targets.riscv;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.riscv.Floats.Precision;
import dev.inlay.targets.riscv.Operands.Address;
import dev.inlay.targets.riscv.Operands.Global;
import dev.inlay.targets.riscv.Operands.Name;
import dev.inlay.targets.riscv.Operands.Width;
import dev.inlay.targets.riscv.RiscV64.Fpr;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** Loads, stores and the addresses of symbols. */
public interface Memory {
    enum Read {
        @Case(node = "sload8", type = I32, bits = "000")
        LB,
        @Case(node = "sload16", type = I32, bits = "001")
        LH,
        @Case(node = "load", type = I32, bits = "010")
        LW,
        @Case(node = "load", type = I64, bits = "011")
        LD,
        @Case(node = "uload8", type = I32, bits = "100")
        LBU,
        @Case(node = "uload16", type = I32, bits = "101")
        LHU
    }

    enum Write {
        @Case(node = "store8", type = I32, bits = "000")
        SB,
        @Case(node = "store16", type = I32, bits = "001")
        SH,
        @Case(node = "store", type = I32, bits = "010")
        SW,
        @Case(node = "store", type = I64, bits = "011")
        SD
    }

    @Instruction(means = "d = op.op(m)", asm = "{op} {d}, {m}", bits = "{m.offset} {m.base} {op} {d} 0000011", cost = 3)
    @Encoding(
            when = "op == LW && m.base == 2 && d != 0 && Operands.scaled(m.offset, 4, 6)",
            bits = "010 {m.offset[5]} {d} {m.offset[4:2]} {m.offset[7:6]} 10")
    @Encoding(
            when = "op == LD && m.base == 2 && d != 0 && Operands.scaled(m.offset, 8, 6)",
            bits = "011 {m.offset[5]} {d} {m.offset[4:3]} {m.offset[8:6]} 10")
    @Encoding(
            when = "op == LW && isShort(d, m.base, m.offset, 4)",
            bits = "010 {m.offset[5:3]} {m.base[2:0]} {m.offset[2]} {m.offset[6]} {d[2:0]} 00")
    @Encoding(
            when = "op == LD && isShort(d, m.base, m.offset, 8)",
            bits = "011 {m.offset[5:3]} {m.base[2:0]} {m.offset[7:6]} {d[2:0]} 00")
    record Load(Read op, @Def Gpr d, Address m) {}

    @Instruction(
            means = "d = zext(load(m))",
            asm = "lwu {d}, {m}",
            bits = "{m.offset} {m.base} 110 {d} 0000011",
            cost = 3)
    record Lwu(@Def Gpr d, Address m) {}

    @Rule(match = "zext(uload8(m))", emit = "Load(LBU, m)")
    @Rule(match = "zext(uload16(m))", emit = "Load(LHU, m)")
    record LoadWide(Address m) {}

    @Instruction(
            means = "op.op(m, v)",
            asm = "{op} {v}, {m}",
            bits = "{m.offset[11:5]} {v} {m.base} {op} {m.offset[4:0]} 0100011")
    @Encoding(
            when = "op == SW && m.base == 2 && Operands.scaled(m.offset, 4, 6)",
            bits = "110 {m.offset[5:2]} {m.offset[7:6]} {v} 10")
    @Encoding(
            when = "op == SD && m.base == 2 && Operands.scaled(m.offset, 8, 6)",
            bits = "111 {m.offset[5:3]} {m.offset[8:6]} {v} 10")
    @Encoding(
            when = "op == SW && isShort(v, m.base, m.offset, 4)",
            bits = "110 {m.offset[5:3]} {m.base[2:0]} {m.offset[2]} {m.offset[6]} {v[2:0]} 00")
    @Encoding(
            when = "op == SD && isShort(v, m.base, m.offset, 8)",
            bits = "111 {m.offset[5:3]} {m.base[2:0]} {m.offset[7:6]} {v[2:0]} 00")
    record Store(Write op, Gpr v, Address m) {}

    @Rule(match = "store8(m, trunc(v))", emit = "Store(SB, v, m)")
    @Rule(match = "store16(m, trunc(v))", emit = "Store(SH, v, m)")
    @Rule(match = "store(m, trunc(v))", emit = "Store(SW, v, m)")
    record StoreLowBits(Gpr v, Address m) {}

    @Instruction(
            means = "d = load.p(m)",
            asm = "fl{p.1} {d}, {m}",
            bits = "{m.offset} {m.base} 01 {p} {d} 0000111",
            cost = 3)
    @Encoding(
            when = "p == DOUBLE && m.base == 2 && Operands.scaled(m.offset, 8, 6)",
            bits = "001 {m.offset[5]} {d} {m.offset[4:3]} {m.offset[8:6]} 10")
    @Encoding(
            when = "p == DOUBLE && isShort(d, m.base, m.offset, 8)",
            bits = "001 {m.offset[5:3]} {m.base[2:0]} {m.offset[7:6]} {d[2:0]} 00")
    @Encoding(
            when = "p == SINGLE && pointerBits == 32 && m.base == 2 && Operands.scaled(m.offset, 4, 6)",
            bits = "011 {m.offset[5]} {d} {m.offset[4:2]} {m.offset[7:6]} 10")
    @Encoding(
            when = "p == SINGLE && pointerBits == 32 && isShort(d, m.base, m.offset, 4)",
            bits = "011 {m.offset[5:3]} {m.base[2:0]} {m.offset[2]} {m.offset[6]} {d[2:0]} 00")
    record LoadFloat(Precision p, @Def Fpr d, Address m) {}

    @Instruction(
            means = "store.p(m, v)",
            asm = "fs{p.1} {v}, {m}",
            bits = "{m.offset[11:5]} {v} {m.base} 01 {p} {m.offset[4:0]} 0100111")
    @Encoding(
            when = "p == DOUBLE && m.base == 2 && Operands.scaled(m.offset, 8, 6)",
            bits = "101 {m.offset[5:3]} {m.offset[8:6]} {v} 10")
    @Encoding(
            when = "p == DOUBLE && isShort(v, m.base, m.offset, 8)",
            bits = "101 {m.offset[5:3]} {m.base[2:0]} {m.offset[7:6]} {v[2:0]} 00")
    @Encoding(
            when = "p == SINGLE && pointerBits == 32 && m.base == 2 && Operands.scaled(m.offset, 4, 6)",
            bits = "111 {m.offset[5:2]} {m.offset[7:6]} {v} 10")
    @Encoding(
            when = "p == SINGLE && pointerBits == 32 && isShort(v, m.base, m.offset, 4)",
            bits = "111 {m.offset[5:3]} {m.base[2:0]} {m.offset[2]} {m.offset[6]} {v[2:0]} 00")
    record StoreFloat(Precision p, Fpr v, Address m) {}

    @Instruction(
            means = "d = symbol(s)",
            asm = "lla {d}, {s}",
            bits = "@PCREL_HI20(s) 0x00000 {d} 0010111; @PCREL_LO12_I(start) 0x000 {d} 000 {d} 0010011",
            cost = 2)
    record Lla(@Def Gpr d, Global s) {}

    @Instruction(
            means = "d = got(s)",
            when = "w == X",
            asm = "1: auipc {d}, %got_pcrel_hi({s}); l{w.1} {d}, %pcrel_lo(1b)({d})",
            bits = "@GOT_HI20(s) 0x00000 {d} 0010111; @PCREL_LO12_I(start) 0x000 {d} 01 {(width == 64)[0]} {d} 0000011",
            cost = 4)
    record LoadAddress(Width w, @Def Gpr d, Name s) {}

    @Instruction(
            means = "d = op.op(symbol(s))",
            asm = "{op} {d}, {s}",
            bits = "@PCREL_HI20(s) 0x00000 {d} 0010111; @PCREL_LO12_I(start) 0x000 {d} {op} {d} 0000011",
            cost = 4)
    record LoadGlobal(Read op, @Def Gpr d, Global s) {}

    @Instruction(
            means = "d = load.p(symbol(s))",
            asm = "fl{p.1} {d}, {s}, t6",
            bits = "@PCREL_HI20(s) 0x00000 11111 0010111; @PCREL_LO12_I(start) 0x000 11111 01 {p} {d} 0000111",
            cost = 4)
    record LoadFloatGlobal(Precision p, @Def Fpr d, Global s) {}

    @Instruction(
            means = "op.op(symbol(s), v)",
            asm = "{op} {v}, {s}, t6",
            bits = "@PCREL_HI20(s) 0x00000 11111 0010111; @PCREL_LO12_S(start) 0000000 {v} 11111 {op} 00000 0100011",
            cost = 2)
    record StoreGlobal(Write op, Gpr v, Global s) {}

    /** Whether an access has a compressed form that is not relative to the stack pointer. */
    static boolean isShort(int register, int base, long offset, int size) {
        return Operands.popular(register) && Operands.popular(base) && Operands.scaled(offset, size, 5);
    }
}
