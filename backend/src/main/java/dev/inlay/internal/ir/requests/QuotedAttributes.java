package dev.inlay.internal.ir.requests;

/** The attributes that are written in quotes. One that no table holds is a front end's own, and is accepted. */
public final class QuotedAttributes {
    /** Those that concern a definition. */
    public static final RequestTable OF_DEFINITIONS = new RequestTable("the attribute \"", "\"")
            .honoured("target-cpu target-features", "they choose the processor and its features")
            .honoured("frame-pointer", "the frame pointer is set up, or left alone")
            .honoured(
                    "probe-stack stack-probe-size",
                    "each page of a frame is touched in turn, by code in the function itself")
            .honoured("stack-protector-buffer-size", "the smallest array that ssp protects")
            .honoured("stackrealign", "the function aligns the stack, whatever its caller did")
            .honoured("warn-stack-size", "a larger frame gets a warning")
            .honoured(
                    "disable-tail-calls no-jump-tables no-builtins no-builtin-bcmp no-builtin-memcmp",
                    "the code does without")
            .honoured(
                    "tailcallopt", "Inlay's own: as under the flag, a tail call between fastcc functions is guaranteed")
            .honoured("fp-contract", "Inlay's own: with the value off, llvm.fmuladd rounds twice")
            .honoured(
                    "bss-section data-section relro-section rodata-section implicit-section-name",
                    "they name the section of a variable or function that states none")
            .harmless(
                    "approx-func-fp-math less-precise-fpmad no-infs-fp-math no-nans-fp-math no-signed-zeros-fp-math"
                            + " no-trapping-math reciprocal-estimates unsafe-fp-math denormal-fp-math"
                            + " denormal-fp-math-f32",
                    "they allow results other than IEEE 754's, and require none")
            .harmless(
                    "alloc-family alloc-variant-zeroed min-legal-vector-width modular-format nooutline"
                            + " prefer-vector-width profile-sample-accurate sample-profile-suffix-elision-policy"
                            + " tune-cpu use-sample-profile vector-function-abi-variant function-inline-cost"
                            + " function-inline-cost-multiplier function-inline-threshold no-inline-line-tables",
                    "they advise the optimiser, and change no result")
            .harmless(
                    "instrument-function-entry instrument-function-exit",
                    "they steer instrumentation, which is in the IR before a back end reads it")
            .harmless("thunk", "its musttail call forwards the arguments")
            .harmless("no-realign-stack", "an object is aligned without realigning the frame")
            .harmless(
                    "allow_direct_access_in_hot_patch_function loader-replaceable marked_for_windows_hot_patching"
                            + " no-stack-arg-probe",
                    "they only act on Windows")
            .harmless(
                    "zero-call-used-regs=skip function-instrument=xray-never sign-return-address=none",
                    "they ask for nothing")
            .harmless(
                    "mnop-mcount mrecord-mcount patchable-function-entry-section sign-return-address-key"
                            + " xray-ignore-loops xray-log-args xray-skip-entry xray-skip-exit",
                    "they only tune another attribute")
            .refused(
                    "patchable-function patchable-function-entry patchable-function-prefix",
                    "Inlay leaves no room to patch a function")
            .refused(
                    "fentry-call function-instrument instrument-function-entry-inlined"
                            + " instrument-function-exit-inlined xray-instruction-threshold",
                    "Inlay does not instrument functions")
            .refused("zero-call-used-regs", "Inlay does not clear registers on return")
            .refused("split-stack", "Inlay has no segmented stacks")
            .refused("use-soft-float", "the target's convention passes floats in their own registers")
            .refused("interrupt", "Inlay makes no interrupt handlers")
            .refused(
                    "branch-target-enforcement sign-return-address hw-shadow-stack",
                    "this target does not have that protection");

    /** Those that concern calls, whether they stand on the call or on its callee. */
    public static final RequestTable OF_CALLS = new RequestTable("the attribute \"", "\"")
            .honoured("dontcall-error dontcall-warn", "a call that is left after optimisation is reported")
            .honoured("trap-func-name", "a trap calls that function")
            .honoured("gc-leaf-function statepoint-id statepoint-num-patch-bytes", "they shape statepoints")
            .harmless("deopt-lowering", "a deoptimisation value is kept through the call, which serves both choices");

    private QuotedAttributes() {}
}
