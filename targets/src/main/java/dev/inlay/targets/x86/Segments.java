package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.x86.X86.Gpr;

/** Memory relative to {@code gs} and {@code fs}, which are the address spaces 256 and 257. */
public interface Segments {
    /** Its bits are its prefix. */
    enum Segment {
        @Case(asm = "%gs", bits = "0x65")
        P256,
        @Case(asm = "%fs", bits = "0x64")
        P257
    }

    /** Its text is a suffix, a load that clears the rest of rax, and the names of rax and rcx. Its bits are its width. */
    enum Size {
        @Case(asm = "b|movzbl|%eax|%cl", bits = "0x08")
        I8,
        @Case(asm = "w|movzwl|%eax|%cx", bits = "0x10")
        I16,
        @Case(asm = "l|movl|%eax|%ecx", bits = "0x20")
        I32,
        @Case(asm = "q|movq|%rax|%rcx", bits = "0x40")
        I64
    }

    /** The prefixes that follow a segment's. */
    @Format(when = "bits == 16", bits = "0x66; {Locked(32, opcode, reg, pointer)}")
    @Format(bits = "0xF0; {Pointed(bits, opcode, reg, pointer)}")
    record Locked(long bits, long opcode, long reg, long pointer) {}

    /** As {@code /r} of any operand size, on the memory that a register points to. */
    @Format(
            bits =
                    "{Prefixes(bits, opcode, reg, 0, pointer, false)}; {LastByte(bits, opcode)}; {BaseOffset(reg, pointer, 0)}")
    record Pointed(long bits, long opcode, long reg, long pointer) {}

    @Instruction(
            intrinsic = "d = llvm.inlay.load.space.n(p)",
            asm = "{n.1} {space}:({p}), {n.2}",
            bits = "{space}; {Pointed(n == I64 ? 64 : 32, n == I8 ? 0x0FB6 : n == I16 ? 0x0FB7 : 0x8B, 0, p)}",
            cost = 3)
    record LoadFromSegment(
            Segment space, Size n, @Def @Fixed("rax") Gpr d, Gpr p) {}

    @Instruction(
            intrinsic = "llvm.inlay.store.space.n(p, v)",
            asm = "mov{n.0} {n.3}, {space}:({p})",
            bits = "{space}; {Pointed(n, 0x89, 1, p)}")
    record StoreToSegment(
            Segment space, Size n, Gpr p, @Fixed("rcx") Gpr v) {}

    @Instruction(
            intrinsic = "d = llvm.inlay.cmpxchg.space.n(p, expected, v)",
            asm = "lock cmpxchg{n.0} {n.3}, {space}:({p})",
            bits = "{space}; {Locked(n, 0x0FB1, 1, p)}",
            clobbers = "flags",
            cost = 20)
    record CmpxchgInSegment(
            Segment space,
            Size n,
            @Def @Fixed("rax") Gpr d,
            Gpr p,
            @Fixed("rax") Gpr expected,
            @Fixed("rcx") Gpr v) {}
}
