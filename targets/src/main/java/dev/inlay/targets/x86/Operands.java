package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Base;
import dev.inlay.dsl.Case;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Operand;
import dev.inlay.dsl.Symbol;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** Constants, addresses, and the operands that the manual writes as {@code r/m} and {@code xmm/m}. */
public interface Operands {
    enum Width {
        @Case(type = I32)
        L,
        @Case(type = I64)
        Q
    }

    @Immediate(bits = 8)
    record Imm8(long value) {}

    @Immediate(bits = 32, signed = true)
    record Imm32(long value) {}

    /** A constant of which a narrow instruction holds only the low bits. */
    @Immediate(bits = 32, signed = true, test = "fitsSigned(value, 32)")
    record LowBits(long value) {}

    /** The logarithm of an index's factor. */
    @Immediate(bits = 2)
    record Scale(long value) {}

    /** The small code model keeps every symbol 16 MB clear of the end of its reach. */
    @Symbol(offsetBits = 25)
    record Global(long handle) {}

    /** A symbol that is reached through a table, and so takes no offset. */
    @Symbol
    record Name() {}

    /** Anything that a ModRM byte can name. */
    interface Place {}

    sealed interface Memory extends Place {}

    /** An address that takes some arithmetic, which {@code lea} does for any integers. */
    sealed interface Sum extends Place {}

    sealed interface Rm extends Place {}

    /** An XMM register, or a float in memory. */
    sealed interface ScalarRm extends Place {}

    /** An XMM register, or a vector in memory. Only the VEX forms take one that is not aligned. */
    sealed interface VectorRm extends Place {}

    @Operand(
            match = {"add(base, offset)", "base"},
            asm = "{offset}({base:q})")
    record Based(@Base("offset") Gpr base, Imm32 offset) implements Memory {}

    @Operand(
            match = {
                "add(add(base, shl(index, scale)), offset)",
                "add(add(base, offset), shl(index, scale))",
                "add(add(base, index), offset)",
                "add(add(base, offset), index)",
                "add(base, shl(index, scale))",
                "add(base, index)"
            },
            asm = "{offset}({base:q},{index:q},{1 << scale})")
    record Indexed(@Base("offset") Gpr base, Gpr index, Scale scale, Imm32 offset) implements Memory, Sum {}

    @Operand(match = "symbol(symbol)", asm = "{symbol}(%rip)")
    record Relative(Global symbol) implements Memory {}

    @Operand(match = "add(base, offset)", asm = "{offset}({base:q})")
    record Displaced(@Base("offset") Gpr base, Imm32 offset) implements Sum {}

    @Operand(match = "add(base, index)", asm = "({base:q},{index:q})")
    record Paired(Gpr base, Gpr index) implements Sum {}

    @Operand(
            match = {"add(shl(index, scale), offset)", "shl(index, scale)"},
            when = "scale > 0",
            asm = "{offset}(,{index:q},{1 << scale})")
    record Scaled(Gpr index, Scale scale, Imm32 offset) implements Sum {}

    @Operand(match = "r", asm = "{r}")
    record InGpr(Gpr r) implements Rm {}

    @Operand(match = "r", asm = "{r}")
    record InXmm(Xmm r) implements ScalarRm, VectorRm {}

    /** It costs what a load does, so that a constant stays in the instruction rather than in a register. */
    @Operand(match = "load(m)", asm = "{m}", cost = 3)
    record Loaded(Memory m) implements Rm, ScalarRm {}

    @Operand(match = "load(m)", when = "aligned(m, 16) || enabled(avx)", asm = "{m}", cost = 2)
    record Aligned(Memory m) implements VectorRm {}

    /** A byte, zero-extended. */
    sealed interface ByteRm extends Place {}

    @Operand(match = "and(r, 255)", asm = "{r:b}")
    record LowByte(Gpr r) implements ByteRm {}

    @Operand(match = "uload8(m)", asm = "{m}", cost = 2)
    record LoadedByte(Memory m) implements ByteRm {}
}
