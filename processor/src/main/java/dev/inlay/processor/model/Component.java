package dev.inlay.processor.model;

import dev.inlay.dsl.internal.table.OpcodeRow.Role;
import dev.inlay.processor.syntax.Place;
import dev.inlay.processor.syntax.Problem;
import java.util.List;
import javax.lang.model.element.Element;

/**
 * A component of a record.
 *
 * @param fixed the register that it must be in, or {@code Table.NONE}
 * @param tied the input that this result overwrites, or empty
 * @param within the registers of its class, or none
 * @param follows the component whose register comes directly before its own, or empty
 * @param offset the constant that is added to this base, or empty
 */
public record Component(
        String name,
        Element element,
        Kind kind,
        boolean def,
        boolean early,
        int fixed,
        String tied,
        List<Integer> within,
        String follows,
        String offset,
        boolean notZero) {

    /** Whether only some registers of its bank will do, or one that depends on another operand's. */
    public boolean isNarrowed() {
        return !within.isEmpty() || !follows.isEmpty();
    }

    public Role role() {
        if (kind instanceof Kind.Bank) {
            return early ? Role.EARLY_DEF : def ? Role.DEF : Role.USE;
        }
        if (kind instanceof Kind.Symbol) {
            return Role.SYMBOL;
        }
        return kind instanceof Kind.Label ? Role.LABEL : kind.isFlags() ? Role.CONDITION : Role.IMMEDIATE;
    }

    public Problem problem(Problem.Tag tag, String message) {
        return new Problem(tag, Place.of(element), message);
    }
}
