package dev.inlay.targets.x86;

import static dev.inlay.dsl.Request.Kind.PROCESSOR;
import static dev.inlay.dsl.Request.Verdict.REFUSED;

import dev.inlay.dsl.Request;

/** The processors that LLVM knows, with those of their features that make a difference to Inlay. */
@Request(kind = PROCESSOR, names = "athlon-fx athlon64 generic k8 opteron x86-64")
@Request(kind = PROCESSOR, names = "athlon64-sse3 k8-sse3 opteron-sse3", implies = "sse3")
@Request(kind = PROCESSOR, names = "nocona", implies = "sse3 cx16")
@Request(kind = PROCESSOR, names = "amdfam10 barcelona", implies = "sse3 popcnt lzcnt cx16")
@Request(kind = PROCESSOR, names = "core2 core_2_duo_ssse3", implies = "ssse3 cx16")
@Request(kind = PROCESSOR, names = "atom bonnell", implies = "ssse3 movbe cx16")
@Request(kind = PROCESSOR, names = "btver1", implies = "ssse3 popcnt lzcnt cx16")
@Request(kind = PROCESSOR, names = "penryn core_2_duo_sse4_1", implies = "sse4.1 cx16")
@Request(kind = PROCESSOR, names = "x86-64-v2 corei7 core_i7_sse4_2 nehalem", implies = Processors.V2)
@Request(kind = PROCESSOR, names = "westmere core_aes_pclmulqdq", implies = Processors.V2 + " pclmul")
@Request(kind = PROCESSOR, names = "silvermont slm atom_sse4_2", implies = Processors.V2 + " pclmul rdrnd movbe")
@Request(
        kind = PROCESSOR,
        names = "goldmont goldmont-plus goldmont_plus tremont atom_sse4_2_movbe",
        implies = Processors.V2 + " aes pclmul rdrnd rdseed sha movbe")
@Request(kind = PROCESSOR, names = "sandybridge corei7-avx core_2nd_gen_avx", implies = Processors.V2 + " avx pclmul")
@Request(
        kind = PROCESSOR,
        names = "ivybridge core-avx-i core_3rd_gen_avx",
        implies = Processors.V2 + " avx pclmul rdrnd f16c")
@Request(kind = PROCESSOR, names = "bdver1", implies = Processors.V2 + " avx lzcnt aes pclmul")
@Request(kind = PROCESSOR, names = "bdver2 bdver3", implies = Processors.V2 + " avx lzcnt bmi aes pclmul fma f16c")
@Request(kind = PROCESSOR, names = "btver2", implies = Processors.V2 + " avx lzcnt bmi aes pclmul f16c movbe")
@Request(kind = PROCESSOR, names = "x86-64-v3", implies = Processors.V3)
@Request(kind = PROCESSOR, names = "x86-64-v4", implies = Processors.V3 + " avx512f")
@Request(
        kind = PROCESSOR,
        names = "haswell core-avx2 core_4th_gen_avx core_4th_gen_avx_tsx",
        implies = Processors.V3 + " pclmul rdrnd")
@Request(kind = PROCESSOR, names = "bdver4", implies = Processors.V3 + " aes pclmul rdrnd")
@Request(
        kind = PROCESSOR,
        names = "broadwell core_5th_gen_avx core_5th_gen_avx_tsx",
        implies = Processors.V3 + " pclmul rdrnd rdseed")
@Request(kind = PROCESSOR, names = "skylake", implies = Processors.V3 + " aes pclmul rdrnd rdseed")
@Request(
        kind = PROCESSOR,
        names = "cascadelake cooperlake knl knm mic_avx512 skx skylake-avx512 skylake_avx512",
        implies = Processors.V3 + " aes pclmul rdrnd rdseed avx512f")
@Request(kind = PROCESSOR, implies = Processors.V3 + " aes pclmul rdrnd rdseed sha", names = """
        alderlake arrowlake arrowlake-s arrowlake_s clearwaterforest gracemont grandridge lunarlake meteorlake
        pantherlake raptorlake sierraforest wildcatlake znver1 znver2 znver3
        """)
@Request(kind = PROCESSOR, implies = Processors.V3 + " aes pclmul rdrnd rdseed sha avx512f", names = """
        cannonlake diamondrapids emeraldrapids graniterapids graniterapids-d graniterapids_d icelake-client
        icelake_client icelake-server icelake_server novalake rocketlake sapphirerapids tigerlake znver4 znver5
        """)
@Request(kind = PROCESSOR, verdict = REFUSED, reason = "it runs only 32-bit code", names = """
        athlon athlon-4 athlon-mp athlon-tbird athlon-xp c3 c3-2 geode i386 i486 i586 i686 k6 k6-2 k6-3 lakemont
        pentium pentium-m pentium-mmx pentium2 pentium3 pentium3m pentium4 pentium4m pentium_4 pentium_4_sse3
        pentium_ii pentium_iii pentium_iii_no_xmm_regs pentium_m pentium_mmx pentium_pro pentiumpro prescott
        winchip-c6 winchip2 yonah
        """)
public record Processors() {
    public static final String V2 = "sse4.2 popcnt cx16";
    public static final String V3 = V2 + " avx2 lzcnt bmi bmi2 fma f16c movbe";
}
