package dev.inlay.internal.machine;

import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.internal.machine.settings.FeatureSettings;
import java.util.ArrayList;
import java.util.List;

/** Turns the names of processors and features into a target's feature bits. Unknown names change nothing. */
public final class Features {
    private final List<FeatureSettings> declared;
    private final List<String> names = new ArrayList<>();
    /** Each feature's bit, with those of all that it implies. */
    private final long[] closures;

    private long baseline;
    private long wideningVectors;
    private long implicitFloats;

    public Features(Machine machine) {
        declared = machine.isa().features();
        for (FeatureSettings feature : declared) {
            names.add(feature.name());
        }

        closures = new long[names.size()];
        for (int index = 0; index < closures.length; index++) {
            closures[index] = 1L << index;
            for (String implied : declared.get(index).implies()) {
                closures[index] |= 1L << names.indexOf(implied);
            }
        }
        for (int through = 0; through < closures.length; through++) {
            for (int index = 0; index < closures.length; index++) {
                closures[index] |= (closures[index] >>> through & 1) != 0 ? closures[through] : 0;
            }
        }
        for (int index = 0; index < closures.length; index++) {
            baseline |= declared.get(index).baseline() ? closures[index] : 0;
            wideningVectors |= declared.get(index).widerVectors() ? 1L << index : 0;
            implicitFloats |= declared.get(index).implicitFloat() ? 1L << index : 0;
        }
        baseline = withAttributes(baseline, machine.platform().features());
    }

    public long baseline() {
        return baseline;
    }

    /** The features with which the ABI has vector registers of more than 128 bits. */
    public long wideningVectors() {
        return wideningVectors;
    }

    /** The features that a {@code noimplicitfloat} function does without. */
    public long implicitFloats() {
        return implicitFloats;
    }

    public boolean declares(String name) {
        return names.contains(name);
    }

    /** Whether some feature names the processor. */
    public boolean knowsCpu(String cpu) {
        return withCpu(0, cpu) != 0;
    }

    /** Adds the features of a processor. */
    public long withCpu(long features, String cpu) {
        long result = features;
        for (int index = 0; index < closures.length; index++) {
            if (declared.get(index).cpus().contains(cpu)) {
                result |= closures[index];
            }
        }
        return result;
    }

    /** Applies a list such as {@code +a,-b}. */
    public long withAttributes(long features, String attributes) {
        long result = features;
        for (String attribute : NameList.expand(attributes.replace(',', ' '))) {
            boolean off = attribute.charAt(0) == '-';
            result = with(result, off || attribute.charAt(0) == '+' ? attribute.substring(1) : attribute, !off);
        }
        return result;
    }

    /** Switches a feature on with those that it implies, or off with those that imply it. */
    public long with(long features, String name, boolean on) {
        int feature = names.indexOf(name);
        return feature < 0 ? features : on ? features | closures[feature] : without(features, feature);
    }

    private long without(long features, int feature) {
        long result = features;
        for (int index = 0; index < closures.length; index++) {
            if ((closures[index] >>> feature & 1) != 0) {
                result &= ~(1L << index);
            }
        }
        return result;
    }

    /** The names of some features, in the order of their declaration. */
    public List<String> names(long features) {
        List<String> chosen = new ArrayList<>();
        for (int index = 0; index < closures.length; index++) {
            if ((features >>> index & 1) != 0) {
                chosen.add(names.get(index));
            }
        }
        return chosen;
    }
}
