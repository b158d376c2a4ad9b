package dev.inlay.internal.ir;

/** The keywords of LLVM IR that are named after a processor. Only this file spells them. */
public final class Keywords {
    public static final String FP80 = "x86_fp80";
    public static final String DOUBLE_DOUBLE = "ppc_fp128";

    public static final String MMX = "x86_mmx";
    public static final String AMX = "x86_amx";

    public static final String SOFT_FLOAT_CONVENTION = "arm_aapcscc";
    public static final String HARD_FLOAT_CONVENTION = "arm_aapcs_vfpcc";

    /** Calling conventions that are the C convention of the only targets that have them. */
    public static final String C_CONVENTIONS = "x86_64_sysvcc";

    /** The calling conventions that are no {@link CallingConvention}. */
    public static final String OTHER_CONVENTIONS = "aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1"
            + " aarch64_sme_preservemost_from_x2"
            + " aarch64_sve_vector_pcs aarch64_vector_pcs amdgpu_cs amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_es"
            + " amdgpu_gfx amdgpu_gfx_whole_wave amdgpu_gs amdgpu_hs amdgpu_kernel amdgpu_ls amdgpu_ps amdgpu_vs"
            + " arm_apcscc avr_intrcc avr_signalcc cfguard_checkcc"
            + " cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc graalcc hhvm_ccc hhvmcc"
            + " intel_ocl_bicc m68k_rtdcc msp430_intrcc ptx_device ptx_kernel riscv_vector_cc riscv_vls_cc spir_func"
            + " spir_kernel x86_fastcallcc x86_intrcc x86_regcallcc x86_stdcallcc x86_thiscallcc x86_vectorcallcc";

    private Keywords() {}

    /** The keyword of a convention's number, which is how bitcode names it. */
    public static String convention(long number) {
        return switch ((int) number) {
            case 66 -> "arm_apcscc";
            case 67 -> "arm_aapcscc";
            case 68 -> "arm_aapcs_vfpcc";
            case 78 -> "x86_64_sysvcc";
            default -> "cc" + number;
        };
    }
}
