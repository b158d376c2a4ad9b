package dev.inlay.internal.machine;

import dev.inlay.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the targets on a class path. */
public final class Targets {
    static final String STALE = "was built for another version of Inlay; build it again";

    private Targets() {}

    /** The targets that a class loader sees, by name. Its own replace its parent's. Their tables stay unread. */
    public static List<Target> installed(ClassLoader loader) {
        Map<String, Target> found = new TreeMap<>();
        try {
            for (Target target : ServiceLoader.load(Target.class, loader)) {
                Target earlier = found.get(target.names().get(0));
                if (earlier == null
                        || earlier.getClass().getClassLoader()
                                != target.getClass().getClassLoader()) {
                    found.put(target.names().get(0), target);
                }
            }
        } catch (ServiceConfigurationError | LinkageError failure) {
            throw new ServiceConfigurationError(
                    "a target that cannot be loaded (" + failure.getMessage() + ") is incomplete, or " + STALE,
                    failure);
        }
        return new ArrayList<>(found.values());
    }

    /** The target that also answers to another's name, and has an ABI; or null. */
    public static @Nullable Target withAbi(List<Target> targets, String name, String abi) {
        for (Target target : targets) {
            if (target.names().contains(name)
                    && new TableMachine(target).isa().abi().equals(abi)) {
                return target;
            }
        }
        return null;
    }

    /** The target for a triple or an architecture's name, or null. */
    public static @Nullable Target find(List<Target> targets, String triple) {
        int dash = triple.indexOf('-');
        String architecture = dash < 0 ? triple : triple.substring(0, dash);
        Target aliased = null;
        for (Target target : targets) {
            if (target.names().get(0).equals(architecture)) {
                return target;
            }
            if (aliased == null
                    && (target.names().contains(triple) || target.names().contains(architecture))) {
                aliased = target;
            }
        }
        return aliased;
    }
}
