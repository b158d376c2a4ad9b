package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.ValueType;

/**
 * The types in the names of NEON intrinsics, spelled as LLVM does. Most instructions also have a scalar form, which
 * works on the lowest lane and clears the others.
 */
public interface Shapes {
    /** The width of a lane of {@code t}. */
    String BITS = "(8 << (t >> 1 & 3))";

    /** That {@code wide} has as many lanes as {@code t}, each twice as wide. */
    String DOUBLED = "wide == (t | 1) + 2 && ((t & 1) == 0 || t == I32)";

    /** That the integers {@code i} go with the floats {@code t}. A scalar half goes with any scalar integer. */
    String MATCHED = "(i - t == 0 || (t == F16 && (i == I32 || i == I64)))";

    /** The bits say whether it is a vector of one lane and whether it has the scalar form; then come size and Q. */
    enum Shape {
        @Case(asm = "v.8b", bits = "00 00 0")
        V8I8,
        @Case(asm = "v.16b", bits = "00 00 1")
        V16I8,
        @Case(asm = "v.4h", bits = "00 01 0")
        V4I16,
        @Case(asm = "v.8h", bits = "00 01 1")
        V8I16,
        @Case(asm = "v.2s", bits = "00 10 0")
        V2I32,
        @Case(asm = "v.4s", bits = "00 10 1")
        V4I32,
        @Case(asm = "v.2d", bits = "00 11 1")
        V2I64,
        @Case(type = ValueType.F32, asm = "h", bits = "01 01 1")
        I16,
        @Case(type = ValueType.F32, asm = "s", bits = "01 10 1")
        I32,
        @Case(type = ValueType.F64, asm = "d", bits = "01 11 1")
        I64,
        @Case(type = ValueType.F64, asm = "d", bits = "11 11 1")
        V1I64
    }

    /** The bits are those of the integers of the same size. */
    enum FloatShape {
        @Case(asm = "v.4h", requires = "fullfp16", bits = "00 01 0")
        V4F16,
        @Case(asm = "v.8h", requires = "fullfp16", bits = "00 01 1")
        V8F16,
        @Case(asm = "v.2s", bits = "00 10 0")
        V2F32,
        @Case(asm = "v.4s", bits = "00 10 1")
        V4F32,
        @Case(asm = "v.2d", bits = "00 11 1")
        V2F64,
        @Case(type = ValueType.F32, asm = "h", requires = "fullfp16", bits = "01 01 1")
        F16,
        @Case(type = ValueType.F32, asm = "s", bits = "01 10 1")
        F32,
        @Case(type = ValueType.F64, asm = "d", bits = "01 11 1")
        F64,
        @Case(type = ValueType.F64, asm = "d", bits = "11 11 1")
        V1F64
    }

    /** One lane, by its size. */
    enum Element {
        @Case(bits = "00")
        B,
        @Case(bits = "01")
        H,
        @Case(bits = "10")
        S,
        @Case(bits = "11")
        D
    }

    /** A count of bits, which each instruction limits. */
    @Immediate(bits = 7)
    record Places(long value) {}
}
