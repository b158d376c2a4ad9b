package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.Instruction.Role.LOAD_PAIR;
import static dev.inlay.dsl.Instruction.Role.STORE_PAIR;
import static dev.inlay.dsl.ValueType.F32;
import static dev.inlay.dsl.ValueType.F64;
import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;
import static dev.inlay.dsl.ValueType.V16I8;
import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V2I64;
import static dev.inlay.dsl.ValueType.V4F32;
import static dev.inlay.dsl.ValueType.V4I32;
import static dev.inlay.dsl.ValueType.V8I16;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.NotZero;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Addresses.Address;
import dev.inlay.targets.aarch64.Operands.Global;
import dev.inlay.targets.aarch64.Operands.Width;

/** Loads and stores. The bits of each case are the fields size and opc. */
public interface Memory {
    enum Read {
        @Case(node = "uload8", type = I32, bits = "00 01")
        LDRB,
        @Case(node = "sload8", type = I32, bits = "00 11")
        LDRSB,
        @Case(node = "uload16", type = I32, bits = "01 01")
        LDRH,
        @Case(node = "sload16", type = I32, bits = "01 11")
        LDRSH,
        @Case(node = "load", type = I32, asm = "ldr", bits = "10 01")
        LDRW,
        @Case(node = "load", type = I64, asm = "ldr", bits = "11 01")
        LDRX
    }

    enum SignedRead {
        @Case(node = "sload8", asm = "b", bits = "00")
        BYTE,
        @Case(node = "sload16", asm = "h", bits = "01")
        HALFWORD,
        @Case(node = "load", asm = "w", bits = "10")
        WORD
    }

    enum Write {
        @Case(node = "store8", type = I32, bits = "00")
        STRB,
        @Case(node = "store16", type = I32, bits = "01")
        STRH,
        @Case(node = "store", type = I32, asm = "str", bits = "10")
        STRW,
        @Case(node = "store", type = I64, asm = "str", bits = "11")
        STRX
    }

    /** How much of a vector register is accessed. */
    enum Extent {
        @Case(type = F32, bits = "10 0")
        S,
        @Case(type = F64, bits = "11 0")
        D,
        @Case(
                type = {V16I8, V8I16, V4I32, V2I64, V4F32, V2F64},
                bits = "00 1")
        Q
    }

    /** A prefetch scales its offset as a doubleword's load does. */
    enum CacheHint {
        @Case(type = I64, bits = "00000")
        PLDL1KEEP
    }

    @Immediate(bits = 7, signed = true, scale = "size")
    record PairOffset(long value) {}

    @Instruction(
            means = "d = op.op(m)",
            asm = "{op} {d}, {m}",
            bits = "{op[3:2]} 11100 {m.mode[12]} {op[1:0]} {m.mode[11:0]} {m.base} {d}",
            cost = 3)
    record Load(Read op, @Def Gpr d, Address m) {}

    @Instruction(
            means = "d = sext(op(m))",
            asm = "ldrs{op} {d}, {m}",
            bits = "{op} 11100 {m.mode[12]} 10 {m.mode[11:0]} {m.base} {d}",
            cost = 3)
    record LoadSigned(SignedRead op, @Def Gpr d, Address m) {}

    @Instruction(
            means = "op.op(m, v)",
            asm = "{op} {v}, {m}",
            bits = "{op} 11100 {m.mode[12]} 00 {m.mode[11:0]} {m.base} {v}")
    record Store(Write op, Gpr v, Address m) {}

    @Instruction(
            means = "d = load.e(m)",
            asm = "ldr {d}, {m}",
            bits = "{e[2:1]} 11110 {m.mode[12]} {e[0]} 1 {m.mode[11:0]} {m.base} {d}",
            cost = 3)
    record LoadFloat(Extent e, @Def Fpr d, Address m) {}

    @Instruction(
            means = "store.e(m, v)",
            asm = "str {v}, {m}",
            bits = "{e[2:1]} 11110 {m.mode[12]} {e[0]} 0 {m.mode[11:0]} {m.base} {v}")
    record StoreFloat(Extent e, Fpr v, Address m) {}

    /** The fields of a large structure share the upper part of their offsets. */
    @Rule(
            match = "op.op(add(base, c))",
            when = "isFar(c, size)",
            emit = "Load(op, Displaced(AddImmediate(X, base, c & ~0xFFF), c & 0xFFF))")
    record LoadFar(Read op, Gpr base, long c) {}

    @Rule(
            match = "op.op(add(base, c), v)",
            when = "isFar(c, size)",
            emit = "Store(op, v, Displaced(AddImmediate(X, base, c & ~0xFFF), c & 0xFFF))")
    record StoreFar(Write op, Gpr v, Gpr base, long c) {}

    @Instruction(
            means = "d = op.op(symbol(s))",
            when = "size == 1 || aligned(s, size)",
            asm = "adrp x16, {s}; {op} {d}, [x16, :lo12:{s}]",
            bits = "{InPage(size, op >> 2 << 8 | 0xE4 | op & 3, d, s)}",
            cost = 4)
    record LoadGlobal(Read op, @Def Gpr d, Global s) {}

    @Instruction(
            means = "op.op(symbol(s), v)",
            when = "size == 1 || aligned(s, size)",
            asm = "adrp x16, {s}; {op} {v}, [x16, :lo12:{s}]",
            bits = "{InPage(size, op << 8 | 0xE4, v, s)}",
            cost = 2)
    record StoreGlobal(Write op, Gpr v, Global s) {}

    @Instruction(
            means = "d = load.e(symbol(s))",
            when = "aligned(s, size)",
            asm = "adrp x16, {s}; ldr {d}, [x16, :lo12:{s}]",
            bits = "{InPage(size, e >> 1 << 8 | 0xF5 | (e & 1) << 1, d, s)}",
            cost = 4)
    record LoadFloatGlobal(Extent e, @Def Fpr d, Global s) {}

    @Instruction(
            role = LOAD_PAIR,
            asm = "ldp {a}, {b}, [{base:x}, #{offset}]",
            bits = "{w} 0 1010010 1 {offset} {b} {base} {a}")
    record LoadPair(
            Width w, @Def Gpr a, @Def Gpr b, @NotZero Gpr base, PairOffset offset) {}

    @Instruction(
            role = STORE_PAIR,
            asm = "stp {a}, {b}, [{base:x}, #{offset}]",
            bits = "{w} 0 1010010 0 {offset} {b} {base} {a}")
    record StorePair(Width w, Gpr a, Gpr b, @NotZero Gpr base, PairOffset offset) {}

    @Instruction(
            role = LOAD_PAIR,
            asm = "ldp {a}, {b}, [{base:x}, #{offset}]",
            bits = "{e[0]} {e[1]} 1011010 1 {offset} {b} {base} {a}")
    record LoadFloatPair(
            Extent e, @Def Fpr a, @Def Fpr b, @NotZero Gpr base, PairOffset offset) {}

    @Instruction(
            role = STORE_PAIR,
            asm = "stp {a}, {b}, [{base:x}, #{offset}]",
            bits = "{e[0]} {e[1]} 1011010 0 {offset} {b} {base} {a}")
    record StoreFloatPair(Extent e, Fpr a, Fpr b, @NotZero Gpr base, PairOffset offset) {}

    @Instruction(
            means = "prefetch(m)",
            asm = "prfm {hint}, {m}",
            bits = "11 11100 {m.mode[12]} 10 {m.mode[11:0]} {m.base} {hint}")
    record Prefetch(CacheHint hint, Address m) {}

    static boolean isFar(long offset, int size) {
        return offset >= 4096L * size;
    }
}
