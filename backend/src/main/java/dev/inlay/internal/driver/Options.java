package dev.inlay.internal.driver;

import dev.inlay.internal.driver.requests.Requests;
import dev.inlay.internal.ir.optimize.Pass;
import dev.inlay.internal.object.text.SystemTools;
import java.util.Map;
import java.util.Set;

/**
 * What a compiler is asked for. An empty string means that nothing was said.
 *
 * @param requests the processor, the features, and what is added to each module
 * @param passes those of the optimiser that run; none below {@code -O3}
 * @param framePointer the value of {@code "frame-pointer"}, for the functions that do not say
 * @param check whether the checkers run between stages
 */
public record Options(
        String triple,
        Requests.Defaults requests,
        String abi,
        boolean optimize,
        Set<Pass> passes,
        boolean object,
        Addressing addressing,
        String framePointer,
        boolean functionSections,
        boolean dataSections,
        boolean verbose,
        boolean rewriteStatepoints,
        boolean placeSafepoints,
        boolean rootsInRegisters,
        boolean check,
        int threads,
        String toolPath) {
    /** Whether the code may be loaded at any address. */
    public enum Addressing {
        FIXED,
        INDEPENDENT,
        /** Independent if the target can make such code. */
        NATURAL
    }

    /** Optimised, position-independent code on one thread, with the checkers on: what the tools compile with. */
    public static Options forTools(String triple, String features, boolean object) {
        return new Options(
                triple,
                new Requests.Defaults("", features, Map.of(), Map.of()),
                "",
                true,
                Set.of(),
                object,
                Addressing.NATURAL,
                "none",
                false,
                false,
                false,
                false,
                false,
                false,
                true,
                1,
                SystemTools.path());
    }
}
