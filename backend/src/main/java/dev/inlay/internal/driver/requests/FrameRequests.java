package dev.inlay.internal.driver.requests;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.code.FunctionOptions;
import dev.inlay.internal.machine.code.FunctionOptions.Scope;
import dev.inlay.internal.machine.settings.ProtectionSettings;
import dev.inlay.internal.support.CompileError;
import java.util.Map;

/** Reads what a function and its module ask of its frame and for its protection. */
final class FrameRequests {
    private static final int PAGE_BYTES = 4096;

    private FrameRequests() {}

    /** @param otherwise the value of {@code "frame-pointer"} for a function without it */
    static void framePointer(Function function, String otherwise, FunctionOptions options) {
        String policy = function.attributes().strings().getOrDefault("frame-pointer", otherwise);
        options.framePointer = switch (policy) {
            case "all" -> Scope.ALL;
            case "non-leaf", "non-leaf-no-reserve" -> Scope.NON_LEAF;
            case "none", "reserved" -> Scope.NONE;
            default -> throw unknownValue(function, "frame-pointer", policy);
        };
        options.reservesFramePointer = policy.equals("non-leaf") || policy.equals("reserved");
    }

    static void probes(Function function, IrModule module, FunctionOptions options) {
        Attributes attributes = function.attributes();
        boolean asked = attributes.has("probe-stack") || module.flags().containsKey("probe-stack");
        long size = asked ? attributes.number("stack-probe-size", module.intFlag("stack-probe-size", PAGE_BYTES)) : 0;
        options.probeInterval = asked ? (int) Math.max(1, Math.min(size, 1 << 30)) : 0;
    }

    static void controlFlow(Function function, IrModule module, ProtectionSettings target, FunctionOptions options) {
        Map<String, String> own = function.attributes().strings();
        String marks = target.landingMarks();
        options.marksLandings = !marks.isEmpty()
                && (module.intFlag(marks, 0) != 0
                        || !own.getOrDefault(marks, "false").equals("false"));

        // With the value 1 the module's flags speak for its functions. With 2, each function speaks for itself.
        String scope = own.getOrDefault(
                "sign-return-address",
                module.intFlag("sign-return-address", 0) != 1
                        ? "none"
                        : module.intFlag("sign-return-address-all", 0) != 0 ? "all" : "non-leaf");
        options.signsReturn = switch (function.has(Attribute.NAKED) ? "none" : scope) {
            case "all" -> Scope.ALL;
            case "non-leaf" -> Scope.NON_LEAF;
            case "none" -> Scope.NONE;
            default -> throw unknownValue(function, "sign-return-address", scope);
        };
        String key = own.getOrDefault(
                "sign-return-address-key", module.intFlag("sign-return-address-with-bkey", 0) == 1 ? "b_key" : "a_key");
        if (!key.equals("a_key") && !key.equals("b_key")) {
            throw unknownValue(function, "sign-return-address-key", key);
        }
        options.signsWithSecondKey = key.equals("b_key");
        options.marksEntry = options.marksLandings && !function.has(Attribute.NOCF_CHECK);
    }

    private static CompileError unknownValue(Function function, String attribute, String value) {
        return new CompileError(
                function.position(),
                "the attribute \"" + attribute + "\" cannot have the value '" + Spelling.forMessage(value) + "'");
    }
}
