package dev.inlay.targets.arm;

import static dev.inlay.dsl.Request.Kind.ATTRIBUTE;
import static dev.inlay.dsl.Request.Kind.FEATURE;
import static dev.inlay.dsl.Request.Kind.PROCESSOR;
import static dev.inlay.dsl.Request.Verdict.HARMLESS;
import static dev.inlay.dsl.Request.Verdict.REFUSED;

import dev.inlay.dsl.Request;

/** The processors and features that LLVM knows for this target, beyond those of the {@code @Isa}. */
@Request(kind = PROCESSOR, names = "generic cortex-a5 cortex-a8 cortex-a9")
@Request(kind = PROCESSOR, implies = "hwdiv", names = """
        cortex-a7 cortex-a12 cortex-a15 cortex-a17 cortex-a32 cortex-a35 cortex-a53 cortex-a55 cortex-a57 cortex-a72
        cortex-a73 cortex-a75 cortex-a76 cortex-r4 cortex-r5 cortex-r7 cortex-r8 cortex-r52 krait swift
        """)
@Request(
        kind = PROCESSOR,
        implies = "mclass -fp64",
        names = "cortex-m3 cortex-m4 cortex-m7 cortex-m33 cortex-m35p cortex-m52 cortex-m55 cortex-m85 sc300")
@Request(kind = PROCESSOR, verdict = REFUSED, reason = "the code needs Armv7", names = """
        arm7tdmi arm920t arm926ej-s arm1136j-s arm1136jf-s arm1156t2-s arm1176jz-s arm1176jzf-s cortex-m0
        cortex-m0plus cortex-m1 cortex-m23 mpcore sc000 strongarm xscale
        """)
@Request(kind = FEATURE, verdict = REFUSED, reason = "the code needs Armv7", names = """
        armv4 armv4t armv5t armv5te armv5tej armv6 armv6-m armv6j armv6k armv6kz armv6s-m armv6t2 armv8-m.base
        iwmmxt iwmmxt2 xscale
        """)
@Request(
        kind = FEATURE,
        names = "mclass armv7-m armv7e-m armv8-m.main armv8.1-m.main",
        implies = "-aclass hwdiv",
        reason = "the code keeps to Armv7-M")
@Request(kind = FEATURE, implies = "hwdiv", reason = "they divide in hardware", names = """
        armv7k armv7s armv7ve armv8-a armv8.1-a armv8.2-a armv8.3-a armv8.4-a armv8.5-a armv8.6-a armv8.7-a
        armv8.8-a armv8.9-a armv9-a armv9.1-a armv9.2-a armv9.3-a armv9.4-a armv9.5-a armv9.6-a armv9.7-a armv7-r
        armv8-r
        """)
@Request(kind = FEATURE, names = "soft-float", implies = "-fp64", reason = "floats are worked on by the library")
@Request(kind = ATTRIBUTE, names = "use-soft-float", implies = "-fp64", reason = "floats are worked on by the library")
@Request(kind = FEATURE, names = "reserve-r9", reserves = "r9", reason = "the code leaves that register alone")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "8msecext big-endian-instructions",
        reason = "Inlay makes no such code")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "harden-sls-blr harden-sls-retbr",
        reason = "Inlay does not harden against speculation")
@Request(kind = FEATURE, verdict = REFUSED, names = "execute-only", reason = "some literals lie amid the code")
@Request(kind = FEATURE, verdict = REFUSED, names = "long-calls no-movt", reason = "calls and addresses have one form")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "read-tp-tpidrprw read-tp-tpidrurw",
        reason = "the thread pointer is TPIDRURO")
@Request(
        kind = ATTRIBUTE,
        verdict = REFUSED,
        names = "interrupt cmse_nonsecure_entry",
        reason = "Inlay writes only ordinary prologues")
@Request(
        kind = FEATURE,
        verdict = HARMLESS,
        reason = "they add instructions or advise on speed; Thumb code links with any other",
        names = """
        32bit a12 a15 a17 a32 a35 a5 a53 a55 a57 a7 a72 a73 a75 a76 a77 a78c a8 a9 aapcs-frame-chain acquire-release
        aes armv7-a atomics-32 avoid-movs-shop avoid-muls avoid-partial-cpsr bf16 branch-align-64 cde cdecp0 cdecp1
        cdecp2 cdecp3 cdecp4 cdecp5 cdecp6 cdecp7 cheap-predicable-cpsr clrbhb cortex-a510 cortex-a710 cortex-a78
        cortex-a78ae cortex-x1 cortex-x1c crc crypto d32 db dfb disable-postra-scheduler dont-widen-vmovs dotprod
        dsp expand-fp-mlx exynos fix-cmse-cve-2021-35465 fix-cortex-a57-aes-1742098 fp-armv8 fp-armv8d16
        fp-armv8d16sp fp-armv8sp fp16 fp16fml fpao fpregs fpregs16 fpregs64 fullfp16 fuse-aes fuse-literals
        harden-sls-nocomdat hwdiv-arm i8mm krait kryo lob loop-align m3 m55 m7 m85 mp muxed-units mve mve.fp
        mve1beat mve2beat mve4beat neon neon-fpmovs neonfp neoverse-v1 no-branch-predictor no-bti-at-return-twice
        no-neg-immediates noarm nonpipelined-vfp pacbti perfmon prefer-ishst prefer-vmovsr prof-unpr r4 r5 r52
        r52plus r7 ras rclass read-tp-tpidruro ret-addr-stack sb sha2 slow-fp-brcc slow-load-D-subreg slow-odd-reg
        slow-vdup32 slow-vgetlni32 slowfpvfmx slowfpvmlx splat-vfp-neon swift thumb-mode trustzone use-mipipeliner
        use-misched v4t v5t v5te v6 v6k v6m v6t2 v7 v7clrex v8 v8.1a v8.1m.main v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a
        v8.8a v8.9a v8m v8m.main v9.1a v9.2a v9.3a v9.4a v9.5a v9.6a v9.7a v9a vfp2 vfp2sp vfp3 vfp3d16sp vfp3sp
        vfp4 vfp4d16 vfp4d16sp vfp4sp virtualization vldn-align vmlx-forwarding vmlx-hazards wide-stride-vfp zcz
        """)
public record Requests() {}
