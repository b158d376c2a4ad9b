package dev.inlay.processor.match;

import java.util.ArrayList;
import java.util.List;

/** What a node can be covered as, with the patterns that do it. */
public final class Goal {
    public final int number;
    public final String name;
    public final boolean flags;
    /** The forms of a compound operand, in the order of {@link Pattern#form}. */
    public final int forms;

    public final List<Pattern> patterns = new ArrayList<>();

    Goal(int number, String name, boolean flags, int forms) {
        this.number = number;
        this.name = name;
        this.flags = flags;
        this.forms = forms;
    }
}
