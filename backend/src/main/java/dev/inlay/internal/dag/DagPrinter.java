package dev.inlay.internal.dag;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.machine.code.SymbolPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A DAG as text for people: {@code n7:i64 = add n3, 8}, with constants and addresses written in place. */
public final class DagPrinter {
    private DagPrinter() {}

    public static String print(Dag dag) {
        StringBuilder out = new StringBuilder();
        for (int block = 0; block < dag.function.blocks.count(); block++) {
            out.append('b').append(block).append(":\n");
            for (int node = dag.first(block); node != Dag.NONE; node = dag.next(node)) {
                out.append("  ").append(print(dag, node)).append('\n');
            }
        }
        return out.toString();
    }

    /** One node of a block, without a newline. */
    public static String print(Dag dag, int node) {
        Op op = dag.op(node);
        List<String> arguments = new ArrayList<>();
        for (int index = 0; index < dag.operandCount(node); index++) {
            arguments.add(name(dag, dag.operand(node, index)));
        }
        if (op == Op.JUMP || op == Op.BRANCH) {
            arguments.add("b" + dag.target(node));
        }
        if (op == Op.BRANCH) {
            arguments.add("b" + dag.otherTarget(node));
        } else if (op == Op.RESULT) {
            arguments.add("#" + dag.payload(node));
        }
        String name = op == Op.STACKED ? op + " " + StackOperation.of(dag, node) : op.toString();
        String result = dag.type(node) == ValueType.VOID ? "" : ":" + dag.type(node);
        return ("n" + node + result + " = " + name + " " + String.join(", ", arguments)).stripTrailing();
    }

    /** How a node appears as an operand. */
    public static String name(Dag dag, int node) {
        long payload = dag.payload(node);
        return switch (dag.op(node)) {
            case CONST -> Long.toString(payload);
            case FCONST ->
                dag.type(node) == ValueType.F32
                        ? Float.intBitsToFloat((int) payload) + "f"
                        : Double.toString(Double.longBitsToDouble(payload));
            case UNDEF -> "undef";
            case FRAME -> "slot" + payload;
            case SYMBOL, GOT -> dag.op(node) + "(" + symbol(dag.function.symbols, SymbolPool.symbolOf(payload)) + ")";
            default -> "n" + node;
        };
    }

    public static String symbol(SymbolPool symbols, int symbol) {
        SymbolPool.Kind kind = symbols.kind(symbol);
        return kind == SymbolPool.Kind.LIBRARY
                ? symbols.name(symbol)
                : kind.name().toLowerCase(Locale.ROOT) + symbols.index(symbol);
    }
}
