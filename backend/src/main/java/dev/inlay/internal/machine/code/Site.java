package dev.inlay.internal.machine.code;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The register contract of a call, a return, the entry, a landing pad, inline assembly or a stack map.
 *
 * <p>Its uses are the node's operands after those that patterns see. The machine instruction holds its record's
 * operands, then the uses, then the results.
 */
public final class Site {
    /** What emission needs to know besides: inline assembly's text, or a stack map record's layout. */
    public interface Detail {}

    private final IntList uses = new IntList();
    private final IntList results = new IntList();
    private final List<ValueType> resultTypes = new ArrayList<>();

    /** The registers whose contents are lost. */
    public RegisterSet clobbers = RegisterSet.EMPTY;

    /** The registers of which only the low 64 bits survive. */
    public RegisterSet halfClobbers = RegisterSet.EMPTY;

    /** The block that an exception continues in, or {@link Blocks#NONE}. It is a successor of the site's block. */
    public int landingPad = Blocks.NONE;

    /** Whether a wide vector is among its uses. */
    public boolean takesWide;

    public boolean mayUnwind;

    /** Whether control may come back a second time, which forbids sharing spill slots. */
    public boolean returnsTwice;

    /** The bytes by which the callee leaves the stack pointer higher than it found it. */
    public int poppedBytes;

    /** The register that holds the argument which the callee expects in the scratch register, if there is one. */
    public int scratchArgument = Register.NONE;

    public @Nullable Detail detail;

    /** Adds a use with a {@link Constraint}, and gives its index. */
    public int addUse(int constraint) {
        uses.add(constraint);
        return uses.size() - 1;
    }

    /** Adds a result with a {@link Constraint}, and gives its index. */
    public int addResult(ValueType type, int constraint) {
        resultTypes.add(type);
        results.add(constraint | Constraint.DEF);
        return results.size() - 1;
    }

    public int useCount() {
        return uses.size();
    }

    public int use(int index) {
        return uses.get(index);
    }

    public int resultCount() {
        return results.size();
    }

    public int result(int index) {
        return results.get(index);
    }

    public ValueType resultType(int index) {
        return resultTypes.get(index);
    }
}
