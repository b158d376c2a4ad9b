package dev.inlay.targets.x86;

import static dev.inlay.dsl.Request.Kind.ATTRIBUTE;
import static dev.inlay.dsl.Request.Kind.CALL_ATTRIBUTE;
import static dev.inlay.dsl.Request.Kind.FEATURE;
import static dev.inlay.dsl.Request.Kind.MODULE_FLAG;
import static dev.inlay.dsl.Request.Verdict.HARMLESS;
import static dev.inlay.dsl.Request.Verdict.REFUSED;

import dev.inlay.dsl.Request;

/** The features, attributes and module flags that LLVM knows for this target, beyond those of the {@code @Isa}. */
@Request(
        kind = FEATURE,
        implies = "avx512f",
        reason = "they add instructions, and bring others that the code uses",
        names = """
        avx10.1 avx10.1-512 avx10.2 avx10.2-512 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq
        avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect avx512vpopcntdq
        amx-avx512
        """)
@Request(
        kind = FEATURE,
        names = "avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 sha512 sm4",
        implies = "avx2",
        reason = "they add instructions, and bring others that the code uses")
@Request(
        kind = FEATURE,
        names = "vaes",
        implies = "avx2 aes",
        reason = "they add instructions, and bring others that the code uses")
@Request(
        kind = FEATURE,
        names = "vpclmulqdq",
        implies = "avx pclmul",
        reason = "they add instructions, and bring others that the code uses")
@Request(
        kind = FEATURE,
        names = "fma4 sm3 xop",
        implies = "avx",
        reason = "they add instructions, and bring others that the code uses")
@Request(
        kind = FEATURE,
        names = "sse4a",
        implies = "sse3",
        reason = "they add instructions, and bring others that the code uses")
@Request(kind = FEATURE, verdict = REFUSED, reason = "Inlay does not harden against speculation", names = """
        harden-sls-ijmp harden-sls-ret lvi-cfi lvi-load-hardening retpoline retpoline-external-thunk
        retpoline-indirect-branches retpoline-indirect-calls seses
        """)
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "16bit-mode 32bit-mode x32",
        reason = "the target is 64-bit code with 64-bit pointers")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "soft-float",
        reason = "floats are passed and computed in XMM registers")
@Request(kind = FEATURE, verdict = REFUSED, names = "tagged-globals", reason = "Inlay does not tag memory")
@Request(
        kind = FEATURE,
        verdict = HARMLESS,
        reason = "they add instructions, which the code can do without",
        names = """
        64bit-mode adx amx-bf16 amx-complex amx-fp16 amx-fp8 amx-int8 amx-movrs amx-tf32 amx-tile ccmp cf cldemote
        clflushopt clwb clzero cmpccxadd cx16 cx8 egpr enqcmd evex512 fsgsbase fxsr gfni hreset invpcid kl lwp mmx
        movdir64b movdiri movrs mwaitx ndd nf nopl pconfig pku ppx prefetchi prfchw ptwrite push2pop2 raoint
        rdpid rdpru rtm sahf serialize sgx shstk sse-unaligned-mem tbm tsxldtrk uintr usermsr waitpkg wbnoinvd
        widekl xsave xsavec xsaveopt xsaves zu
        """)
@Request(kind = FEATURE, verdict = HARMLESS, reason = "they advise on speed, and change no result", names = """
        allow-light-256-bit branch-hint branchfusion ermsb false-deps-getmant false-deps-lzcnt-tzcnt false-deps-mulc
        false-deps-mullq false-deps-perm false-deps-popcnt false-deps-range fast-11bytenop fast-15bytenop
        fast-7bytenop fast-bextr fast-dpwssd fast-gather fast-hops fast-imm16 fast-lzcnt fast-movbe
        fast-scalar-fsqrt fast-scalar-shift-masks fast-shld-rotate fast-variable-crosslane-shuffle
        fast-variable-perlane-shuffle fast-vector-fsqrt fast-vector-shift-masks faster-shift-than-shuffle fsrm
        idivl-to-divb idivq-to-divl inline-asm-use-gpr32 lea-sp lea-uses-ag macrofusion no-bypass-delay
        no-bypass-delay-blend no-bypass-delay-mov no-bypass-delay-shuffle pad-short-functions prefer-128-bit
        prefer-256-bit prefer-legacy-setcc prefer-mask-registers prefer-movmsk-over-vtest prefer-no-gather
        prefer-no-scatter sbb-dep-breaking slow-3ops-lea slow-incdec slow-lea slow-pmaddwd slow-pmulld slow-pmullq
        slow-shld slow-two-mem-ops slow-unaligned-mem-16 slow-unaligned-mem-32 tuning-fast-imm-vector-shift
        use-glm-div-sqrt-costs use-slm-arith-costs vzeroupper
        """)
@Request(
        kind = ATTRIBUTE,
        verdict = REFUSED,
        names = "no_caller_saved_registers indirect-tls-seg-refs",
        reason = "it changes which registers or addresses the code may use")
@Request(
        kind = CALL_ATTRIBUTE,
        verdict = REFUSED,
        names = "no_callee_saved_registers",
        reason = "use the convention preserve_nonecc")
@Request(
        kind = FEATURE,
        names = "reserve-r12..reserve-r15",
        reserves = "r12..r15",
        reason = "the code leaves that register alone; LLVM 22 does not have these")
@Request(kind = MODULE_FLAG, names = "stack-protector-guard-reg=fs", reason = "it is the thread pointer")
@Request(
        kind = MODULE_FLAG,
        verdict = HARMLESS,
        names = "SkipRaxSetup NumRegisterParameters",
        reason = "they only act without SSE, or on 32-bit code")
public record Requests() {}
