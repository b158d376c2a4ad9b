package dev.inlay.processor.rewrite;

import dev.inlay.processor.syntax.Expr;
import java.util.List;
import java.util.Set;

/**
 * One generic rewrite.
 *
 * @param text the rule as it was written, without its name
 * @param provedBits the widest integers for which z3 settles it within its budget
 * @param family the operations that {@code op} stands for; empty if the rule has no such word
 */
record Rewrite(
        String name,
        String text,
        Set<Form> forms,
        int provedBits,
        Expr pattern,
        Expr result,
        List<Expr> conditions,
        List<String> family) {
    /** A form of a function that rules are compiled for. Only IR has poison and flags. */
    enum Form {
        IR("Ir", "ir.rewrite", "Type", 1, List.of(1, 7, 32, 64)),
        DAG("Dag", "dag.combine", "ValueType", 32, List.of(8, 16, 32, 64));

        final String prefix;
        final String home;
        final String typeClass;
        final int truthBits;

        /** The widths at which a rule is proved. */
        final List<Integer> widths;

        Form(String prefix, String home, String typeClass, int truthBits, List<Integer> widths) {
            this.prefix = prefix;
            this.home = home;
            this.typeClass = typeClass;
            this.truthBits = truthBits;
            this.widths = widths;
        }
    }

    /** A word that {@code let} defines. */
    record Definition(String name, List<String> parameters, Expr body, String text) {}

    /** What a name stands for, which its spelling tells. */
    enum Sort {
        VALUE,
        NUMBER,
        TYPE,
        OPERATION;

        static Sort of(String name) {
            return switch (name) {
                case "x", "y", "z", "p" -> VALUE;
                case "c", "d", "e" -> NUMBER;
                case "t", "it" -> TYPE;
                case "op" -> OPERATION;
                default -> throw new IllegalArgumentException("unknown name '" + name + "'");
            };
        }
    }

    /** The operations that the root of the pattern may have. */
    List<String> roots() {
        String root = ((Expr.Call) pattern).callee().first();
        return root.equals("op") ? family : List.of(root);
    }
}
