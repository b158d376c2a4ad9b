package dev.inlay.internal.cli;

import java.util.Iterator;
import java.util.List;

/**
 * The flags of {@code llc} that are no {@link Flag}. Any that no row holds tunes a pass or a target which Inlay does not
 * have, and is refused.
 */
public final class LlcFlags {
    /** Flags that share a fate. {@code name=} takes any value, {@code name=value} that value, and a bare name none. */
    public record Row(boolean harmless, List<String> names, String reason) {}

    public static final List<Row> ROWS = List.of(
            harmless(
                    "float-abi=default float-abi=hard exception-model=default exception-model=dwarf thread-model="
                            + " meabi= output-asm-variant=0 unique-section-names",
                    "they ask for what Inlay does anyway, or for less"),
            harmless(
                    "enable-no-infs-fp-math enable-no-nans-fp-math enable-no-signed-zeros-fp-math"
                            + " enable-no-trapping-fp-math enable-unsafe-fp-math enable-approx-func-fp-math"
                            + " denormal-fp-math= denormal-fp-math-f32=",
                    "they allow results other than IEEE 754's, and require none"),
            harmless("addrsig", "without the table, the linker takes every address to matter"),
            harmless(
                    "dwarf64 strict-dwarf debugger-tune= debug-entry-values emit-call-site-info"
                            + " experimental-debug-variable-locations generate-arange-section emit-dwarf-unwind=",
                    "linkers and debuggers take any mixture of DWARF's forms"),
            harmless(
                    "fast-isel global-isel global-isel-abort= regalloc= optimize-regalloc enable-misched"
                            + " enable-post-misched enable-machine-outliner enable-global-merge enable-tail-merge"
                            + " enable-shrink-wrap enable-tbaa enable-new-pm disable-cgp disable-lsr"
                            + " disable-post-ra disable-block-placement align-loops= mc-relax-all mtune="
                            + " split-machine-functions partition-static-data-sections stack-symbol-ordering"
                            + " large-data-threshold= crel enable-tlsdesc",
                    "they choose between ways to the same behaviour"),
            harmless(
                    "color disable-verify verify-each discard-value-names no-warn no-deprecated-warn fatal-warnings"
                            + " no-integrated-as preserve-as-comments save-temp-labels x=ir",
                    "they concern llc's own checks, messages and assembler"),
            harmless(
                    "incremental-linker-compatible emit-compact-unwind-non-canonical ignore-xcoff-visibility"
                            + " xcoff-traceback-table vec-extabi mxcoff-roptr xray-function-index"
                            + " unique-basic-block-section-names basic-block-sections=none",
                    "they only act on other systems, or with a flag that is refused"),
            refused("float-abi=", "the target's convention passes floats in their own registers"),
            refused("exception-model=", "exceptions unwind by DWARF's tables"),
            refused("emulated-tls tls-size=", "thread-locals follow the ELF ABI"),
            refused("output-asm-variant=", "each target has one syntax"),
            refused(
                    "basic-block-sections= basic-block-address-map call-graph-section stack-size-section gsframe"
                            + " force-dwarf-frame-section split-dwarf-file= split-dwarf-output=",
                    "Inlay does not write those sections"),
            refused(
                    "use-ctors nozero-initialized-in-bss separate-named-sections",
                    "Inlay does not choose sections that way"),
            refused("disable-simplify-libcalls", "give the functions the attribute \"no-builtins\""),
            refused(
                    "passes= run-pass= start-after= start-before= stop-after= stop-before= load= load-pass-plugin= x=",
                    "Inlay has neither LLVM's passes nor its machine IR"));

    private LlcFlags() {}

    private static Row harmless(String names, String reason) {
        return new Row(true, List.of(names.split(" ")), reason);
    }

    private static Row refused(String names, String reason) {
        return new Row(false, List.of(names.split(" ")), reason);
    }

    /**
     * Passes over a harmless flag with its value, and refuses any other.
     *
     * @param text the word without its dashes
     * @return the value, if it was the next word; otherwise nothing
     */
    static List<String> skip(String word, String text, Iterator<String> rest) {
        int equals = text.indexOf('=');
        String name = equals < 0 ? text : text.substring(0, equals);
        List<String> taken = equals < 0 && takesValue(name) && rest.hasNext() ? List.of(rest.next()) : List.of();
        String whole = taken.isEmpty() ? text : name.concat("=").concat(taken.get(0));
        for (Row row : ROWS) {
            boolean isSwitch = row.names.contains(name);
            if (isSwitch || row.names.contains(whole) || row.names.contains(name.concat("="))) {
                if (row.harmless || (isSwitch && (whole.endsWith("=false") || whole.endsWith("=0")))) {
                    return taken;
                }
                throw Refusal.usage("the flag -" + whole + " is not supported: " + row.reason);
            }
        }
        throw Refusal.usage("there is no flag " + word + "; -help lists them");
    }

    private static boolean takesValue(String name) {
        for (Row row : ROWS) {
            if (row.names.contains(name.concat("="))) {
                return true;
            }
        }
        return false;
    }
}
