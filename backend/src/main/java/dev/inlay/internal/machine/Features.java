package dev.inlay.internal.machine;

import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.internal.machine.settings.FeatureSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the names of processors and features into a target's feature bits. Unknown names change nothing. */
public final class Features {
    private final List<FeatureSettings> declared;
    private final List<String> names = new ArrayList<>();
    /** Each feature's bit, with those of all that it implies. */
    private final long[] closures;

    private final List<String> assumed;
    private long baseline;
    private long wideningVectors;

    public Features(Machine machine) {
        declared = machine.isa().features();
        for (FeatureSettings feature : declared) {
            names.add(feature.name());
        }
        assumed = machine.isa().assumes();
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
        }
    }

    public long baseline() {
        return baseline;
    }

    /** The features with which the ABI has vector registers of more than 128 bits. */
    public long wideningVectors() {
        return wideningVectors;
    }

    /** An extension that the target cannot do without and that a list such as {@code +a,-b} leaves off, or null. */
    public @Nullable String missing(String attributes) {
        List<String> switches = NameList.expand(attributes.replace(',', ' '));
        for (String name : assumed) {
            if (switches.lastIndexOf("-".concat(name)) > switches.lastIndexOf("+".concat(name))) {
                return name;
            }
        }
        return null;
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

    /** Applies a list such as {@code +a,-b}. Switching a feature off takes those that imply it along. */
    public long withAttributes(long features, String attributes) {
        long result = features;
        for (String attribute : NameList.expand(attributes.replace(',', ' '))) {
            boolean off = attribute.charAt(0) == '-';
            int feature = names.indexOf(off || attribute.charAt(0) == '+' ? attribute.substring(1) : attribute);
            if (feature >= 0) {
                result = off ? without(result, feature) : result | closures[feature];
            }
        }
        return result;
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
