package dev.inlay.internal.ir.requests;

import dev.inlay.dsl.Request.Verdict;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.support.CompileError;
import java.util.List;

/** Module flags, and the metadata of globals. A name that no table holds is a front end's own, and is accepted. */
public final class ModuleRequests {
    public static final RequestTable FLAGS = new RequestTable("the module flag \"", "\"")
            .add(
                    Verdict.HONOURED,
                    List.of("PIE Level"),
                    "an executable reaches its own symbols and thread-locals directly")
            .honoured("target-abi", "it must be the target's ABI")
            .honoured("probe-stack stack-probe-size", "as the attributes, for every function")
            .honoured(
                    "stack-protector-guard=global stack-protector-guard=tls stack-protector-guard-offset"
                            + " stack-protector-guard-symbol",
                    "they say where the stack protector's guard is")
            .honoured("kcfi", "functions have their type words")
            .add(
                    Verdict.HARMLESS,
                    List.of("Code Model=0", "Code Model=1"),
                    "code for the small model also serves the tiny one")
            .add(
                    Verdict.HARMLESS,
                    List.of("PIC Level", "direct-access-external-data", "RtLibUseGOT", "SemanticInterposition"),
                    "a symbol that is not dso_local is reached through the linker's tables, which always works")
            .add(
                    Verdict.HARMLESS,
                    List.of("Dwarf Version", "DWARF64", "Debug Info Version", "debug-info-assignment-tracking"),
                    "linkers and debuggers take any mixture of DWARF's forms")
            .harmless("frame-pointer uwtable", "they only act on functions that a pass creates")
            .add(
                    Verdict.HARMLESS,
                    List.of("wchar_size", "min_enum_size", "Large Data Threshold", "SmallDataLimit", "MaxTLSAlign"),
                    "they are for the optimiser, or allow a placement that is not required")
            .add(
                    Verdict.HARMLESS,
                    List.of(
                            "CG Profile",
                            "ProfileSummary",
                            "CSProfileSummary",
                            "EnableSplitLTOUnit",
                            "ThinLTO",
                            "UnifiedLTO",
                            "Virtual Function Elim",
                            "Cross-DSO CFI",
                            "CFI Canonical Jump Tables",
                            "cfi-normalize-integers",
                            "kcfi-hash",
                            "openmp",
                            "openmp-device"),
                    "they are for passes that run before a back end, or advise the linker")
            .add(
                    Verdict.HARMLESS,
                    List.of(
                            "CodeView",
                            "CodeViewGHash",
                            "cfguard",
                            "ehcontguard",
                            "eh-asynch",
                            "ms-kernel",
                            "ms-hotpatch",
                            "import-call-optimization",
                            "winx64-eh-unwindv2",
                            "SDK Version"),
                    "they only act on Windows or macOS")
            .harmless(
                    "sign-return-address-all sign-return-address-with-bkey cf-branch-label-scheme",
                    "they only tune another flag")
            .add(Verdict.REFUSED, List.of("Code Model"), "code and data must lie within the small model's reach")
            .refused(
                    "stack-protector-guard stack-protector-guard-reg",
                    "the guard is a variable, or lies at an offset from the thread pointer")
            .refused("override-stack-alignment", "the stack is aligned as the target's convention says")
            .refused("kcfi-offset kcfi-arity", "a type word lies right before its function")
            .refused(
                    "function_return_thunk_extern indirect_branch_cs_prefix",
                    "Inlay does not harden against speculation")
            .refused(
                    "cf-protection-branch cf-protection-return branch-target-enforcement sign-return-address",
                    "this target does not have that protection");

    public static final RequestTable METADATA = new RequestTable("the metadata !", "")
            .honoured("dbg", "debug information")
            .honoured("associated", "the linker keeps the global's section only with that of the other")
            .honoured("exclude", "the linker leaves the global's section out")
            .honoured("kcfi_type func_sanitize", "their words lie before the function")
            .harmless(
                    "annotation callback prof section_prefix type vcall_visibility",
                    "they are for the optimiser, or advise on placement")
            .harmless("implicit.ref", "it only acts on AIX")
            .refused("absolute_symbol", "Inlay takes every symbol for an address in the program")
            .refused("pcsections", "Inlay writes no tables of instructions' addresses");

    private ModuleRequests() {}

    /** For the code model of one variable. */
    public static void checkCodeModel(String model, int position) {
        if (!model.equals("small") && !model.equals("tiny")) {
            throw new CompileError(position, "the code model '" + Spelling.forMessage(model) + "' is not supported");
        }
    }
}
