package example.openrisc;

import dev.inlay.dsl.Base;
import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Operand;
import example.openrisc.OpenRisc.Global;
import example.openrisc.OpenRisc.Gpr;
import example.openrisc.OpenRisc.Simm16;

/** Loads, stores and addresses. */
final class Memory {
    private Memory() {}

    enum Read {
        @Case(node = "load", bits = "001")
        LWZ,
        @Case(node = "uload8", bits = "011")
        LBZ,
        @Case(node = "sload8", bits = "100")
        LBS,
        @Case(node = "uload16", bits = "101")
        LHZ,
        @Case(node = "sload16", bits = "110")
        LHS
    }

    enum Write {
        @Case(node = "store", bits = "01")
        SW,
        @Case(node = "store8", bits = "10")
        SB,
        @Case(node = "store16", bits = "11")
        SH
    }

    @Operand(
            match = {"add(base, offset)", "base"},
            asm = "{offset}({base})")
    record Address(@Base("offset") Gpr base, Simm16 offset) {}

    @Instruction(means = "d = op(m)", asm = "l.{op} {d}, {m}", bits = "100 {op} {d} {m.base} {m.offset}", cost = 2)
    record Load(Read op, @Def Gpr d, Address m) {}

    @Instruction(
            means = "op(m, v)",
            asm = "l.{op} {m}, {v}",
            bits = "1101 {op} {m.offset[15:11]} {m.base} {v} {m.offset[10:0]}")
    record Store(Write op, Address m, Gpr v) {}

    /** With no record for {@code got}, this serves every symbol, and programs must be linked statically. */
    @Instruction(
            means = "d = symbol(s)",
            asm = "l.movhi {d}, hi({s}); l.ori {d}, {d}, lo({s})",
            bits = "@HIGH(s) 000110 {d} 00000 0x0000; @LOW(s) 101010 {d} {d} 0x0000",
            cost = 2)
    record LoadAddress(@Def Gpr d, Global s) {}
}
