package dev.inlay.internal.dag.select;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.machine.Evaluator;
import dev.inlay.internal.machine.Tables;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.SymbolPool;

/** Computes a match's conditions and operands from the nodes in a cover's slots. */
final class CoverValues extends Evaluator {
    private final Tables tables;
    private final Dag dag;
    private final Covers covers;
    private final ZeroExtendedWords cleanWords;
    private int cover;

    CoverValues(Tables tables, Dag dag, Covers covers, ZeroExtendedWords cleanWords) {
        super(tables.target());
        this.tables = tables;
        this.dag = dag;
        this.covers = covers;
        this.cleanWords = cleanWords;
    }

    long of(int newCover, Value value) {
        cover = newCover;
        return evaluate(value);
    }

    boolean allHold(int newCover, Value[] guards) {
        cover = newCover;
        return allHold(guards);
    }

    /** The opcode that a step has for the forms of its compound operands, or {@link Table#NONE}. */
    int opcode(int owner, Match match, Match.Step step) {
        int choice = 0;
        if (step.opcodes().length > 1) {
            for (Supply operand : step.operands()) {
                if (operand.kind() == Supply.Kind.PARTS) {
                    Match.Leaf leaf = match.leaves()[operand.index()];
                    int forms = tables.header().goals()[leaf.goal()].forms();
                    choice = choice * forms
                            + matchOf(covers.inner(owner, leaf.slot())).form();
                }
            }
        }
        return step.opcodes()[choice];
    }

    Match matchOf(int owner) {
        return tables.match(covers.match(owner));
    }

    @Override
    protected long variable(Value value) {
        int number = (int) value.number();
        return switch (value.kind()) {
            case PAYLOAD -> dag.payload(node(number));
            case DISPLACED -> {
                long symbol = dag.payload(node(number));
                int offset = SymbolPool.offsetOf(symbol) + (int) evaluate(value.arguments()[0]);
                yield SymbolPool.reference(SymbolPool.symbolOf(symbol), offset);
            }
            case CONDITION -> {
                int producer =
                        covers.inner(cover, matchOf(cover).leaves()[number].slot());
                yield matchOf(producer).outputs()[0].value().number();
            }
            case SAME -> truth(node(number) == node((int) value.arguments()[0].number()));
            case WRITTEN -> truth(cleanWords.contains(node(number)));
            case ZEROS -> dag.knownZeros(node(number));
            case ALIGNMENT -> alignment(node(number));
            case ORDERING -> Access.ordering(dag.access(node(number)));
            case ENABLED -> dag.function.options.features >>> number & 1;
            case PIC -> truth(dag.function.options.positionIndependent);
            default -> throw new IllegalStateException(value.kind() + " has no meaning in a match");
        };
    }

    /** C often claims more for a cast pointer than its global has. Hardware forgives that, but a linker does not. */
    private long alignment(int access) {
        long claimed = Access.alignment(dag.access(access));
        int address = dag.operand(access, 0);
        boolean displaced = dag.op(address) == Op.ADD && dag.isConstant(dag.operand(address, 1));
        int base = displaced ? dag.operand(address, 0) : address;
        if (dag.op(base) != Op.SYMBOL) {
            return claimed;
        }
        long offset = SymbolPool.offsetOf(dag.payload(base)) + (displaced ? dag.payload(dag.operand(address, 1)) : 0);
        return Long.lowestOneBit(
                claimed | offset | dag.function.symbols.alignment(SymbolPool.symbolOf(dag.payload(base))));
    }

    private int node(int slot) {
        return covers.node(cover, slot);
    }

    private static long truth(boolean holds) {
        return holds ? 1 : 0;
    }
}
