package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;

/** Every rule that needs only an operation and its operands, applied as lowering builds the operation. */
public final class Simplifications implements DagBuilder.Simplifier {
    /** Rules build through the builder, and so come back here. This bounds how deep that goes. */
    private static final int DEPTH = 24;

    private final NodeFolder folder;
    private final Dag dag;
    private final DagArithmetic arithmetic;
    private final DagBits bits;
    private final DagCasts casts;
    private final DagComparisons comparisons;
    private final DagSelects selects;
    private final BitRules masks;
    private final FloatRules floats;
    private final DivisionByConstant division;
    private int depth;

    public Simplifications(DagBuilder build, Legality legality, boolean signExtendsWords) {
        folder = new NodeFolder(build);
        dag = build.dag;
        arithmetic = new DagArithmetic(build);
        bits = new DagBits(build);
        casts = new DagCasts(build);
        comparisons = new DagComparisons(build);
        selects = new DagSelects(build);
        masks = new BitRules(build, legality);
        floats = new FloatRules(build);
        build.signExtendsWords = signExtendsWords;
        division = new DivisionByConstant(build, legality);
    }

    @Override
    public int simplify(Op op, ValueType type, int first, int second, int third) {
        int folded = folder.simplify(op, type, first, second, third);
        if (folded != NONE || depth == DEPTH) {
            return folded;
        }
        depth++;
        try {
            return rewrite(op, type, first, second, third);
        } finally {
            depth--;
        }
    }

    private int rewrite(Op op, ValueType type, int first, int second, int third) {
        return switch (op) {
            case ADD, SUB, MUL -> arithmetic.rewrite(op, type, first, second, third);
            case FMUL, FDIV -> floats.scale(op, first, second);
            case SDIV, UDIV, SREM, UREM -> division.byConstant(op, first, second);
            case OR, XOR, LSHR, ASHR -> bits.rewrite(op, type, first, second, third);
            case AND, SHL -> {
                int result = bits.rewrite(op, type, first, second, third);
                yield result != NONE ? result : masks.strip(op, type, first, second);
            }
            case ROTL, ROTR -> masks.rotate(op, first, second);
            case SEXT, ZEXT -> casts.rewrite(op, type, first, second, third);
            case SEXT8, SEXT16, TRUNC -> {
                int result = casts.rewrite(op, type, first, second, third);
                yield result != NONE ? result : masks.strip(op, type, first, second);
            }
            case SELECT -> type.isInteger() ? selects.rewrite(op, type, first, second, third) : NONE;
            default ->
                op.hasNegation() && dag.type(first).isInteger()
                        ? comparisons.rewrite(op, type, first, second, third)
                        : NONE;
        };
    }
}
