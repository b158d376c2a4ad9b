package dev.inlay.internal.object.link;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Inputs that cannot be linked. Each line of the message is one problem. */
public final class LinkFailure extends RuntimeException {
    private static final long serialVersionUID = 1;
    static final int MOST_PROBLEMS = 20;

    public LinkFailure(String problem) {
        super(problem, null, false, false);
    }

    static void throwIfAny(Collection<String> problems) {
        if (!problems.isEmpty()) {
            List<String> shown = new ArrayList<>(problems).subList(0, Math.min(problems.size(), MOST_PROBLEMS));
            int more = problems.size() - shown.size();
            throw new LinkFailure(String.join("\n", shown) + (more > 0 ? "\nand " + more + " more" : ""));
        }
    }
}
