package dev.inlay.internal.ir;

/** The keywords of LLVM IR that are named after a processor. Only this file spells them. */
public final class Keywords {
    public static final String FP80 = "x86_fp80";
    public static final String DOUBLE_DOUBLE = "ppc_fp128";

    public static final String MMX = "x86_mmx";
    public static final String AMX = "x86_amx";

    /** Calling conventions with their numbers. They mean whatever a target declares for them. */
    static final String CONVENTIONS =
            "cfguard_checkcc=19 x86_stdcallcc=64 x86_fastcallcc=65 arm_apcscc=66 arm_aapcscc=67 arm_aapcs_vfpcc=68"
                    + " msp430_intrcc=69 x86_thiscallcc=70 ptx_kernel=71 ptx_device=72 spir_func=75 spir_kernel=76 intel_ocl_bicc=77"
                    + " x86_64_sysvcc=78 x86_vectorcallcc=80 hhvmcc=81 hhvm_ccc=82 x86_intrcc=83 avr_intrcc=84 avr_signalcc=85"
                    + " amdgpu_vs=87 amdgpu_gs=88 amdgpu_ps=89 amdgpu_cs=90 amdgpu_kernel=91 x86_regcallcc=92 amdgpu_hs=93"
                    + " amdgpu_ls=95 amdgpu_es=96 aarch64_vector_pcs=97 aarch64_sve_vector_pcs=98 amdgpu_gfx=100"
                    + " aarch64_sme_preservemost_from_x0=102 aarch64_sme_preservemost_from_x2=103 amdgpu_cs_chain=104"
                    + " amdgpu_cs_chain_preserve=105 m68k_rtdcc=106 graalcc=107 riscv_vector_cc=110"
                    + " aarch64_sme_preservemost_from_x1=111 amdgpu_gfx_whole_wave=124 cheriot_compartmentcallcc=125"
                    + " cheriot_compartmentcalleecc=126 cheriot_librarycallcc=127";

    private Keywords() {}
}
