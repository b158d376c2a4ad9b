package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.F32;
import static dev.inlay.dsl.ValueType.F64;
import static dev.inlay.dsl.ValueType.I16;
import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;
import static dev.inlay.dsl.ValueType.I8;
import static dev.inlay.dsl.ValueType.V16I16;
import static dev.inlay.dsl.ValueType.V16I8;
import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V2I64;
import static dev.inlay.dsl.ValueType.V32I8;
import static dev.inlay.dsl.ValueType.V4F32;
import static dev.inlay.dsl.ValueType.V4F64;
import static dev.inlay.dsl.ValueType.V4I32;
import static dev.inlay.dsl.ValueType.V4I64;
import static dev.inlay.dsl.ValueType.V8F32;
import static dev.inlay.dsl.ValueType.V8I16;
import static dev.inlay.dsl.ValueType.V8I32;

import dev.inlay.dsl.Feature;
import dev.inlay.dsl.InlineAssembly;
import dev.inlay.dsl.InlineAssembly.Letter;
import dev.inlay.dsl.InlineAssembly.Modifier;
import dev.inlay.dsl.InlineAssembly.StackRegister;
import dev.inlay.dsl.Isa;
import dev.inlay.dsl.Registers;
import dev.inlay.dsl.View;

@Isa(
        name = "x86_64",
        aliases = "amd64 x86-64",
        pointerBits = 64,
        storedConstantBits = 32,
        totalStoreOrder = true,
        dataLayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
        signedAddressSpace = 270,
        stackPointer = "rsp",
        framePointer = "rbp",
        returnAddressColumn = 16,
        functionAlignment = 16,
        loopAlignment = 16,
        features = {
            @Feature(name = "sse3", reported = "pni"),
            @Feature(name = "ssse3", implies = "sse3"),
            @Feature(name = "sse4.1", implies = "ssse3", reported = "sse4_1"),
            @Feature(name = "sse4.2", implies = "sse4.1 crc32", reported = "sse4_2"),
            @Feature(name = "avx", implies = "sse4.2"),
            @Feature(name = "avx2", implies = "avx"),
            @Feature(name = "fma", implies = "avx"),
            @Feature(name = "f16c", implies = "avx"),
            @Feature(name = "avx512f", implies = "avx2 fma f16c", widerVectors = true),
            @Feature(name = "movbe"),
            @Feature(name = "crc32"),
            @Feature(name = "cx16"),
            @Feature(name = "popcnt"),
            @Feature(name = "lzcnt", reported = "abm"),
            @Feature(name = "bmi", reported = "bmi1"),
            @Feature(name = "bmi2"),
            @Feature(name = "aes"),
            @Feature(name = "pclmul", reported = "pclmulqdq"),
            @Feature(name = "rdrnd", reported = "rdrand"),
            @Feature(name = "rdseed"),
            @Feature(name = "sha", reported = "sha_ni")
        },
        assumes = "64bit x87 cmov sse sse2",
        threadDataOffset = -1,
        // endbr64; movabs to r11 and r10; jmp *%r11
        trampoline = "mark:0xFA1E0FF3 0x49 0xBB function 0x49 0xBA nest 0x41 0xFF 0xE3",
        threadOffsetDirective = ".quad {}@dtpoff",
        elfMachine = 62)
public record X86() {
    @Registers(
            names = "rax rcx rdx rbx rsp rbp rsi rdi r8..r15",
            types = {I32, I64},
            reserved = "rsp",
            order = "rax rcx rdx rsi rdi r8..r11 rbx rbp r14 r15 r12 r13",
            dwarf = "0 2 1 3 7 6 4 5 8..15",
            prefix = "%",
            views = {
                @View(
                        name = "b",
                        names = "al cl dl bl spl bpl sil dil r8b r9b r10b r11b r12b r13b r14b r15b",
                        types = I8),
                @View(name = "w", names = "ax cx dx bx sp bp si di r8w r9w r10w r11w r12w r13w r14w r15w", types = I16),
                @View(
                        name = "k",
                        names = "eax ecx edx ebx esp ebp esi edi r8d r9d r10d r11d r12d r13d r14d r15d",
                        types = I32),
                // Only the first four have a second byte; the assembler refuses the others by these names.
                @View(name = "h", names = "ah ch dh bh no_high_byte4..no_high_byte15"),
                @View(name = "q", names = "rax rcx rdx rbx rsp rbp rsi rdi r8..r15")
            })
    public record Gpr(int number) {}

    @Registers(
            names = "xmm0..xmm15",
            types = {F32, F64, V16I8, V8I16, V4I32, V2I64, V4F32, V2F64},
            wide = "avx",
            dwarf = "17..32",
            prefix = "%",
            views = {
                @View(name = "x", names = "xmm0..xmm15"),
                @View(
                        name = "t",
                        names = "ymm0..ymm15",
                        types = {V32I8, V16I16, V8I32, V4I64, V8F32, V4F64})
            })
    public record Xmm(int number) {}

    @InlineAssembly(
            constraints = {
                @Letter(name = "r q l p", bank = "rax"),
                @Letter(name = "x v Yi Y2 Yt", bank = "xmm0"),
                @Letter(name = "Yz", registers = "xmm0"),
                @Letter(name = "a", registers = "rax"),
                @Letter(name = "b", registers = "rbx"),
                @Letter(name = "c", registers = "rcx"),
                @Letter(name = "d", registers = "rdx"),
                @Letter(name = "S", registers = "rsi"),
                @Letter(name = "D", registers = "rdi"),
                @Letter(name = "A", registers = "rax rdx"),
                @Letter(name = "Q", registers = "rax rcx rdx rbx"),
                @Letter(name = "R", registers = "rax rcx rdx rbx rsi rdi rbp"),
                @Letter(name = "I", least = 0, greatest = 31),
                @Letter(name = "J", least = 0, greatest = 63),
                @Letter(name = "K", least = -128, greatest = 127),
                @Letter(name = "M", least = 0, greatest = 3),
                @Letter(name = "N", least = 0, greatest = 255),
                @Letter(name = "O", least = 0, greatest = 127),
                @Letter(name = "e", least = Integer.MIN_VALUE, greatest = Integer.MAX_VALUE),
                @Letter(name = "Z", least = 0, greatest = 0xFFFFFFFFL)
            },
            address = "($0)",
            alternateAddress = "[$0]",
            immediatePrefix = "$",
            highByteView = "h",
            modifiers = {
                @Modifier(name = "H", address = "8($0)", alternateAddress = "[$0 + 8]"),
                @Modifier(name = "P", bare = true)
            },
            aliases = "zmm0..zmm15=xmm0",
            condition = "set$1 ${0:b}",
            move = "movl $$$1, ${0:k}",
            copy = "movq $1, $0",
            jump = "jmp $0",
            floatStack = {
                @StackRegister(text = "%st", constraints = "f t {st} {st(0)}"),
                @StackRegister(text = "%st(1)", constraints = "f u {st(1)}"),
                @StackRegister(text = "%st(2)", constraints = "f {st(2)}"),
                @StackRegister(text = "%st(3)", constraints = "f {st(3)}"),
                @StackRegister(text = "%st(4)", constraints = "f {st(4)}"),
                @StackRegister(text = "%st(5)", constraints = "f {st(5)}"),
                @StackRegister(text = "%st(6)", constraints = "f {st(6)}"),
                @StackRegister(text = "%st(7)", constraints = "f {st(7)}")
            },
            alternateDialect = {".intel_syntax noprefix", ".att_syntax"})
    public record Assembly() {}
}
