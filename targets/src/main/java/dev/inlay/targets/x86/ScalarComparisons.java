package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Replacement;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** The intrinsics that compare the first lanes of two vectors. Of unordered floats, only "not equal" holds. */
public interface ScalarComparisons {
    int NOT_EQUAL = 5;

    /** Its text and its bits are those of the comparison, then those of the condition. */
    enum LaneRelation {
        @Case(node = "llvm.x86.sse.comieq.ss", asm = "comiss|e", bits = "0x0F2F 0x4")
        COMIEQ_SS,
        @Case(node = "llvm.x86.sse.comineq.ss", asm = "comiss|ne", bits = "0x0F2F 0x5")
        COMINEQ_SS,
        @Case(node = "llvm.x86.sse.comilt.ss", asm = "comiss|b", bits = "0x0F2F 0x2")
        COMILT_SS,
        @Case(node = "llvm.x86.sse.comile.ss", asm = "comiss|be", bits = "0x0F2F 0x6")
        COMILE_SS,
        @Case(node = "llvm.x86.sse.comigt.ss", asm = "comiss|a", bits = "0x0F2F 0x7")
        COMIGT_SS,
        @Case(node = "llvm.x86.sse.comige.ss", asm = "comiss|ae", bits = "0x0F2F 0x3")
        COMIGE_SS,
        @Case(node = "llvm.x86.sse2.comieq.sd", asm = "comisd|e", bits = "0x660F2F 0x4")
        COMIEQ_SD,
        @Case(node = "llvm.x86.sse2.comineq.sd", asm = "comisd|ne", bits = "0x660F2F 0x5")
        COMINEQ_SD,
        @Case(node = "llvm.x86.sse2.comilt.sd", asm = "comisd|b", bits = "0x660F2F 0x2")
        COMILT_SD,
        @Case(node = "llvm.x86.sse2.comile.sd", asm = "comisd|be", bits = "0x660F2F 0x6")
        COMILE_SD,
        @Case(node = "llvm.x86.sse2.comigt.sd", asm = "comisd|a", bits = "0x660F2F 0x7")
        COMIGT_SD,
        @Case(node = "llvm.x86.sse2.comige.sd", asm = "comisd|ae", bits = "0x660F2F 0x3")
        COMIGE_SD,
        @Case(node = "llvm.x86.sse.ucomieq.ss", asm = "ucomiss|e", bits = "0x0F2E 0x4")
        UCOMIEQ_SS,
        @Case(node = "llvm.x86.sse.ucomineq.ss", asm = "ucomiss|ne", bits = "0x0F2E 0x5")
        UCOMINEQ_SS,
        @Case(node = "llvm.x86.sse.ucomilt.ss", asm = "ucomiss|b", bits = "0x0F2E 0x2")
        UCOMILT_SS,
        @Case(node = "llvm.x86.sse.ucomile.ss", asm = "ucomiss|be", bits = "0x0F2E 0x6")
        UCOMILE_SS,
        @Case(node = "llvm.x86.sse.ucomigt.ss", asm = "ucomiss|a", bits = "0x0F2E 0x7")
        UCOMIGT_SS,
        @Case(node = "llvm.x86.sse.ucomige.ss", asm = "ucomiss|ae", bits = "0x0F2E 0x3")
        UCOMIGE_SS,
        @Case(node = "llvm.x86.sse2.ucomieq.sd", asm = "ucomisd|e", bits = "0x660F2E 0x4")
        UCOMIEQ_SD,
        @Case(node = "llvm.x86.sse2.ucomineq.sd", asm = "ucomisd|ne", bits = "0x660F2E 0x5")
        UCOMINEQ_SD,
        @Case(node = "llvm.x86.sse2.ucomilt.sd", asm = "ucomisd|b", bits = "0x660F2E 0x2")
        UCOMILT_SD,
        @Case(node = "llvm.x86.sse2.ucomile.sd", asm = "ucomisd|be", bits = "0x660F2E 0x6")
        UCOMILE_SD,
        @Case(node = "llvm.x86.sse2.ucomigt.sd", asm = "ucomisd|a", bits = "0x660F2E 0x7")
        UCOMIGT_SD,
        @Case(node = "llvm.x86.sse2.ucomige.sd", asm = "ucomisd|ae", bits = "0x660F2E 0x3")
        UCOMIGE_SD
    }

    String SET =
            "; set{op.1} {d:b}; jnp 1f; movl ${(op & 15) == NOT_EQUAL ? 1 : 0}, {d:k};" + " 1: movzbl {d:b}, {d:k}";
    String SET_BITS = "; {PlusCc(8, 0x0F90, op & 15, 0, d)}; 0x7B; {(d > 7 ? 6 : 5)[7:0]};"
            + " {PlusR(32, 0xB8, d)}; {((op & 15) == NOT_EQUAL)[31:0]}; {FromByte(32, 0x0FB6, d, d)}";

    @Instruction(
            intrinsic = "d.i32 = op(a, b)",
            asm = "{op.0} {b}, {a}" + SET,
            bits = "{RegRm(32, op >> 4, a, b)}" + SET_BITS,
            clobbers = "flags",
            cost = 5)
    @Replacement(requires = "avx", asm = "v{op.0} {b}, {a}" + SET, bits = "{Avx(false, op >> 4, a, 0, b)}" + SET_BITS)
    record Comi(LaneRelation op, @Def Gpr d, Xmm a, Xmm b) {}
}
