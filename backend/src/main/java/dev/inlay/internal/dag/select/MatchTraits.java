package dev.inlay.internal.dag.select;

import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.Tables;

/** What few matches have, so that the search need not look for it in the others. */
final class MatchTraits {
    private static final int KNOWN = 1;
    private static final int READS_FLAGS = 2;
    private static final int SELECTS_CONSTANT = 4;
    private static final int MAY_LACK_OPCODE = 8;

    private final Tables tables;
    private final byte[] traits;

    MatchTraits(Tables tables) {
        this.tables = tables;
        this.traits = new byte[tables.size(Table.MATCHES)];
    }

    /** Whether one of its leaves is covered as flags. */
    boolean readsFlags(int match) {
        return (of(match) & READS_FLAGS) != 0;
    }

    /** Whether a step wants a constant in a register. */
    boolean selectsConstant(int match) {
        return (of(match) & SELECTS_CONSTANT) != 0;
    }

    /** Whether a step has no opcode for some forms of its compound operands. */
    boolean mayLackOpcode(int match) {
        return (of(match) & MAY_LACK_OPCODE) != 0;
    }

    private int of(int match) {
        return traits[match] != 0 ? traits[match] : learn(match);
    }

    private int learn(int number) {
        Match match = tables.match(number);
        int found = KNOWN;
        for (Match.Leaf leaf : match.leaves()) {
            found |= tables.header().goals()[leaf.goal()].flags() ? READS_FLAGS : 0;
        }
        for (Match.Step step : match.steps()) {
            for (Supply operand : step.operands()) {
                found |= operand.kind() == Supply.Kind.SELECTED ? SELECTS_CONSTANT : 0;
            }
            for (int opcode : step.opcodes()) {
                found |= opcode == Table.NONE ? MAY_LACK_OPCODE : 0;
            }
        }
        traits[number] = (byte) found;
        return found;
    }
}
