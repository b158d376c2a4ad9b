package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.Request.Kind.ATTRIBUTE;
import static dev.inlay.dsl.Request.Kind.CALL_ATTRIBUTE;
import static dev.inlay.dsl.Request.Kind.FEATURE;
import static dev.inlay.dsl.Request.Kind.MODULE_FLAG;
import static dev.inlay.dsl.Request.Verdict.HARMLESS;
import static dev.inlay.dsl.Request.Verdict.REFUSED;

import dev.inlay.dsl.Request;

/** The features, attributes and module flags that LLVM knows for this target, beyond those of the {@code @Isa}. */
@Request(kind = FEATURE, implies = "aes", reason = Requests.BRINGS, names = "sve-aes")
@Request(kind = FEATURE, implies = "aes sha2", reason = Requests.BRINGS, names = "crypto")
@Request(kind = FEATURE, implies = "crc lse", reason = Requests.BRINGS, names = "v8r")
@Request(kind = FEATURE, implies = "v8.1a", reason = Requests.BRINGS, names = "v8.2a v8.3a")
@Request(kind = FEATURE, implies = "v8.1a dotprod", reason = Requests.BRINGS, names = """
        v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9.1a v9.2a v9.3a v9.4a v9.5a v9.6a v9a
        """)
@Request(kind = FEATURE, implies = "v8.1a dotprod fullfp16", reason = Requests.BRINGS, names = "v9.7a")
@Request(kind = FEATURE, implies = "fullfp16", reason = Requests.BRINGS, names = """
        f16f32dot f16f32mm f16mm f32mm f64mm fp16fml sme sme-b16b16 sme-f16f16 sme-f64f64 sme-f8f16 sme-f8f32
        sme-fa64 sme-i16i64 sme-lutv2 sme-mop4 sme-tmop sme2 sme2p1 sme2p2 sme2p3 ssve-bitperm ssve-fexpa
        ssve-fp8dot2 ssve-fp8dot4 ssve-fp8fma sve sve-b16mm sve-f16f32mm sve2 sve2-bitperm sve2-sm4 sve2p1 sve2p2
        sve2p3
        """)
@Request(kind = FEATURE, implies = "fullfp16 aes", reason = Requests.BRINGS, names = "ssve-aes sve2-aes")
@Request(kind = FEATURE, implies = "fullfp16 sha2", reason = Requests.BRINGS, names = "sve2-sha3")
@Request(kind = FEATURE, implies = "lse", reason = Requests.BRINGS, names = "d128 lse128")
@Request(kind = FEATURE, implies = "sha2", reason = Requests.BRINGS, names = "sha3 sve-sha3")
@Request(
        kind = FEATURE,
        names = "reserve-x1..reserve-x7 reserve-x9..reserve-x15 reserve-x18 reserve-x20..reserve-x28",
        reserves = "x1..x7 x9..x15 x18 x20..x28",
        reason = "the code leaves that register alone")
@Request(kind = FEATURE, verdict = HARMLESS, names = "reserve-lr-for-ra", reason = "x30 is never allocated")
@Request(
        kind = FEATURE,
        verdict = HARMLESS,
        names = "outline-atomics",
        reason = "the loops that stand in the code exclude the routines of other code")
@Request(
        kind = FEATURE,
        verdict = HARMLESS,
        reason = "they concern the assembler, the front end, or code that Inlay does not make",
        names = """
        all fmv no-neg-immediates no-bti-at-return-twice force-32bit-jump-tables harden-sls-nocomdat
        zcz-fp-workaround
        """)
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "harden-sls-blr harden-sls-retbr",
        reason = "Inlay does not harden against speculation")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "call-saved-x8..call-saved-x15 call-saved-x18",
        reason = "the conventions are fixed")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "tpidr-el1 tpidr-el2 tpidr-el3 tpidrro-el0",
        reason = "the thread pointer is tpidr_el0")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "execute-only",
        reason = "Inlay does not mark sections as unreadable")
@Request(kind = FEATURE, verdict = REFUSED, names = "tagged-globals", reason = "Inlay does not tag memory")
@Request(
        kind = FEATURE,
        verdict = HARMLESS,
        reason = "they add instructions, which the code can do without",
        names = """
        CONTEXTIDREL2 altnzcv am amvs bf16 brbe bti btie ccdp ccidx ccpp chk clrbhb cmh cmpbr complxnum cpa cssc dit
        ecv el2vmsa el3 ete f8f16mm f8f32mm faminmax fgt flagm fp8 fp8dot2 fp8dot4 fp8fma fpac fprcvt fptoint gcie
        gcs hbc hcx i8mm ite jsconv lor ls64 lscp lse2 lsfe lsui lut mec mops mops-go mpam mpamv2 mte mtetc nmi nv
        occmo pan pan-rwv pauth pauth-lr pcdphint perfmon poe2 pops predres prfm-slc-target rand ras rasv2 rcpc
        rcpc-immo rcpc3 rme sb sel2 sm4 spe spe-eef specres2 specrestrict ssbs sve-aes2 sve-b16b16 sve-bfscale
        sve-bitperm sve-sm4 tev the tlb-rmi tlbid tlbiw tracev8.4 trbe uaops v8a vh wfxt xs
        """)
@Request(kind = FEATURE, verdict = HARMLESS, reason = "they advise on speed, and change no result", names = """
        a320 a35 a510 a520 a520ae a53 a55 a57 a64fx a65 a710 a715 a72 a720 a720ae a73 a75 a76 a77 a78 a78ae a78c
        addr-lsl-slow-14 aggressive-fma aggressive-interleaving alternate-sextload-cvt-f32-pattern alu-lsl-fast
        ampere1 ampere1a ampere1b ampere1c apple-a10 apple-a11 apple-a12 apple-a13 apple-a14 apple-a15 apple-a16
        apple-a17 apple-a7 apple-m4 apple-m5 arith-bcc-fusion arith-cbz-fusion ascend-store-address avoid-ldapur
        balance-fp-ops c1-nano c1-premium c1-pro c1-ultra carmel cmp-bcc-fusion cortex-a725 cortex-r82 cortex-r82ae
        cortex-x1 cortex-x2 cortex-x3 cortex-x4 cortex-x925 disable-fast-inc-vl disable-latency-sched-heuristic
        disable-ldp disable-maximize-scalable-bandwidth disable-stp disable-unpredicated-ld-st-lower
        enable-select-opt exynos-cheap-as-move exynosm3 exynosm4 falkor fujitsu-monaka fuse-address
        fuse-addsub-2reg-const1 fuse-adrp-add fuse-aes fuse-arith-logic fuse-crypto-eor fuse-csel fuse-cset
        fuse-literals kryo ldp-aligned-only max-interleave-factor-4 neoverse512tvb neoversee1 neoversen1 neoversen2
        neoversen3 neoversev1 neoversev2 neoversev3 neoversev3AE no-sve-fp-ld1r no-zcz-fpr64 olympus oryon-1
        predictable-select-expensive saphira slow-misaligned-128store slow-paired-128 slow-strqro-store
        store-pair-suppress stp-aligned-only thunderx thunderx2t99 thunderx3t110 thunderxt81 thunderxt83 thunderxt88
        tsv110 use-experimental-zeroing-pseudos use-fixed-over-scalable-if-equal-cost use-postra-scheduler
        use-reciprocal-square-root use-wzr-to-vec-move zcm-fpr128 zcm-fpr32 zcm-fpr64 zcm-gpr32 zcm-gpr64 zcz-fpr128
        zcz-gpr32 zcz-gpr64
        """)
@Request(
        kind = ATTRIBUTE,
        verdict = HARMLESS,
        names = "guarded-control-stack",
        reason = "every return goes back to its call")
@Request(kind = ATTRIBUTE, verdict = REFUSED, reason = "Inlay does not keep the state of SME", names = """
        aarch64_pstate_sm_body aarch64_pstate_sm_compatible aarch64_new_za aarch64_new_zt0 aarch64_za_state_agnostic
        """)
@Request(kind = CALL_ATTRIBUTE, verdict = REFUSED, reason = "Inlay does not keep the state of SME", names = """
        aarch64_pstate_sm_enabled aarch64_in_za aarch64_out_za aarch64_inout_za aarch64_preserves_za aarch64_in_zt0
        aarch64_out_zt0 aarch64_inout_zt0 aarch64_preserves_zt0 aarch64_pstate_za_shared aarch64_pstate_za_new
        """)
@Request(
        kind = ATTRIBUTE,
        verdict = REFUSED,
        reason = "Inlay signs only return addresses, and only with the stack pointer",
        names = """
        branch-protection-pauth-lr ptrauth-returns ptrauth-calls ptrauth-auth-traps ptrauth-indirect-gotos
        aarch64-jump-table-hardening
        """)
@Request(
        kind = MODULE_FLAG,
        verdict = REFUSED,
        reason = "Inlay signs only return addresses, and only with the stack pointer",
        names = """
        branch-protection-pauth-lr ptrauth-elf-got ptrauth-sign-personality aarch64-elf-pauthabi-platform
        aarch64-elf-pauthabi-version
        """)
@Request(
        kind = MODULE_FLAG,
        names = "stack-protector-guard=sysreg stack-protector-guard-reg=tpidr_el0",
        reason = "it is the thread pointer")
public record Requests() {
    public static final String BRINGS = "they add instructions, and bring others that the code uses";
}
