package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Operands.Based;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.Operands.Name;
import dev.inlay.targets.x86.Operands.Width;
import dev.inlay.targets.x86.X86.Gpr;

/** Locked instructions and thread-local storage. */
public interface Atomics {
    enum Exchange {
        @Case(node = "atomic_xchg", bits = "0x87")
        XCHG,
        @Case(node = "atomic_add", asm = "lock xadd", bits = "0xF00FC1")
        XADD
    }

    @Instruction(
            means = "d = op.w(m, v)",
            asm = "{op}{w} {d}, {m}",
            bits = "{RegRm(width, op, d, m)}",
            clobbers = "flags",
            cost = 20)
    record Swap(Exchange op, Width w, @Def @Tied("v") Gpr d, Memory m, Gpr v) {}

    /** A success leaves the accumulator unwritten, so the move gives a 32-bit result its clear upper half. */
    @Instruction(
            means = "d = cmpxchg.w(m, expected, v)",
            asm = "lock cmpxchg{w} {v}, {m}; mov{w} {d}, {d}",
            bits = "{RegRm(width, 0xF00FB1, v, m)}; {RegRm(width, 0x89, d, d)}",
            clobbers = "flags",
            cost = 20)
    record Cmpxchg(
            Width w,
            @Def @Fixed("rax") Gpr d,
            Based m,
            @Fixed("rax") Gpr expected,
            Gpr v) {}

    @Instruction(means = "fence()", asm = "mfence", bits = "0x0F; 0xAE; 0xF0", cost = 30)
    record Mfence() {}

    String READ_THREAD_POINTER = "0x64; 01001 {d[3]} 00; 0x8B; 00 {d[2:0]} 100; 0x25; 0x00000000";
    String ADD_OFFSET = "; 01001 {d[3]} 0 {d[3]}; 0x8D; 10 {d[2:0]} {d[2:0]}";

    @Instruction(intrinsic = "d = llvm.thread.pointer()", asm = "movq %fs:0, {d}", bits = READ_THREAD_POINTER, cost = 3)
    record ThreadPointer(@Def Gpr d) {}

    @Instruction(
            means = "d = tls_local_exec(s)",
            asm = "movq %fs:0, {d}; leaq {s}@tpoff({d}), {d}",
            bits = READ_THREAD_POINTER + ADD_OFFSET + "; @TPOFF32(s) 0x00000000",
            cost = 4)
    @Encoding(
            when = "(d & 7) == Formats.RSP",
            bits = READ_THREAD_POINTER + ADD_OFFSET + "; 0x24; @TPOFF32(s) 0x00000000")
    record LocalExec(@Def Gpr d, Name s) {}

    @Instruction(
            means = "d = tls_initial_exec(s)",
            asm = "movq %fs:0, {d}; addq {s}@gottpoff(%rip), {d}",
            bits = READ_THREAD_POINTER + "; 01001 {d[3]} 00; 0x03; 00 {d[2:0]} 101; @GOTTPOFF(s, -4) 0x00000000",
            clobbers = "flags",
            cost = 6)
    record InitialExec(@Def Gpr d, Name s) {}

    /** The idle prefixes make room for the linker, which may put a faster model in its place. */
    @Instruction(
            means = "d = tls_general_dynamic(s)",
            asm = "data16 leaq {s}@tlsgd(%rip), %rdi; .value 0x6666; rex64 call __tls_get_addr@PLT",
            bits = "0x66; 0x48; 0x8D; 0x3D; @TLSGD(s, -4) 0x00000000;"
                    + " 0x6666; 0x48; 0xE8; @PLT32(__tls_get_addr, -4) 0x00000000",
            calls = true,
            cost = 20)
    record GeneralDynamic(@Def @Fixed("rax") Gpr d, Name s) {}
}
