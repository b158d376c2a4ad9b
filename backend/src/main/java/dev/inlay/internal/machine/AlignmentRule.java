package dev.inlay.internal.machine;

import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.FunctionOptions;
import dev.inlay.internal.machine.settings.FeatureSettings;
import java.util.List;

/** Says how wide one load or store may be at a given alignment, in the function being compiled. */
public final class AlignmentRule {
    private final FunctionOptions options;
    private final boolean strict;
    private long lenientFeatures;
    private long strictFeatures;

    public AlignmentRule(Machine machine, FunctionOptions options) {
        this.options = options;
        strict = machine.isa().strictAlignment();
        List<FeatureSettings> features = machine.isa().features();
        for (int index = 0; index < features.size(); index++) {
            lenientFeatures |= features.get(index).unalignedAccess() ? 1L << index : 0;
            strictFeatures |= features.get(index).strictAlignment() ? 1L << index : 0;
        }
    }

    /** Whether one access may move this many bytes, a power of two. */
    public boolean allows(int bytes, int access) {
        return largest(bytes, access) == bytes;
    }

    /** The largest access that moves at most {@code bytes}. */
    public int largest(int bytes, int access) {
        boolean applies =
                (strict && (options.features & lenientFeatures) == 0) || (options.features & strictFeatures) != 0;
        return Integer.highestOneBit(applies ? (int) Math.min(bytes, Access.alignment(access)) : bytes);
    }
}
