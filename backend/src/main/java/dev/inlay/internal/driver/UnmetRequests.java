package dev.inlay.internal.driver;

import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.support.CompileError;
import java.util.List;
import java.util.Map;

/** Refuses the strings that ask for code which Inlay does not make. Any other string is a hint, and is skipped. */
final class UnmetRequests {
    private static final List<String> ATTRIBUTES = List.of(
            "patchable-function",
            "patchable-function-entry",
            "patchable-function-prefix",
            "instrument-function-entry-inlined",
            "instrument-function-exit-inlined",
            "fentry-call",
            "function-instrument",
            "xray-instruction-threshold",
            "zero-call-used-regs",
            "split-stack",
            "use-soft-float",
            "no_caller_saved_registers",
            "interrupt");

    /** The values by which such an attribute asks for nothing. */
    private static final List<String> OFF = List.of("0", "false", "skip", "xray-never");

    private static final List<String> FEATURE_PREFIXES = List.of("+reserve-", "+retpoline", "+soft-float");

    private static final List<String> MODULE_FLAGS = List.of(
            "override-stack-alignment",
            "stack-protector-guard",
            "stack-protector-guard-reg",
            "stack-protector-guard-offset",
            "stack-protector-guard-symbol");

    private static final int LARGE_CODE_MODEL = 4;

    private UnmetRequests() {}

    static void check(IrModule module) {
        for (String flag : MODULE_FLAGS) {
            if (module.flags().containsKey(flag)) {
                throw refusal(CompileError.NO_POSITION, "the module flag \"" + flag + "\"");
            }
        }
        if (module.intFlag("Code Model", 0) == LARGE_CODE_MODEL) {
            throw refusal(CompileError.NO_POSITION, "the large code model");
        }
    }

    static void check(Function function) {
        Map<String, String> strings = function.attributes().strings();
        for (String attribute : ATTRIBUTES) {
            String value = strings.get(attribute);
            if (value != null && !OFF.contains(value)) {
                throw refusal(function.position(), "the attribute \"" + attribute + "\"");
            }
        }
        String features = strings.getOrDefault("target-features", "");
        for (String prefix : FEATURE_PREFIXES) {
            int start = features.indexOf(prefix);
            if (start >= 0) {
                int end = features.indexOf(',', start);
                throw refusal(
                        function.position(),
                        "the feature "
                                + Spelling.forMessage(features.substring(start, end < 0 ? features.length() : end)));
            }
        }
    }

    private static CompileError refusal(int position, String what) {
        return new CompileError(position, what + " is not supported");
    }
}
