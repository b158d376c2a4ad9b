package dev.inlay.internal.ir;

import java.util.List;

/** The keywords of LLVM IR that are named after a processor. Only this file spells them. */
public final class Keywords {
    public static final String FP80 = "x86_fp80";
    public static final String DOUBLE_DOUBLE = "ppc_fp128";

    public static final String MMX = "x86_mmx";
    public static final String AMX = "x86_amx";

    /** Calling conventions that are the C convention of the only targets that have them. */
    public static final List<String> C_CONVENTIONS = List.of("ccc", "x86_64_sysvcc");

    private Keywords() {}
}
