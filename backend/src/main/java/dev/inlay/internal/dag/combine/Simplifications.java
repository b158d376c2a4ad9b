package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;

/** Every rule that needs only an operation and its operands, applied as lowering builds the operation. */
public final class Simplifications implements DagBuilder.Simplifier {
    /** Rules build through the builder, and so come back here. This bounds how deep that goes. */
    private static final int DEPTH = 24;

    private final NodeFolder folder;
    private final ArithmeticRules arithmetic;
    private final BitRules bits;
    private final ComparisonRules comparisons;
    private final SelectRules selects;
    private final DivisionByConstant division;
    private int depth;

    public Simplifications(DagBuilder build, Legality legality, boolean signExtendsWords) {
        folder = new NodeFolder(build);
        arithmetic = new ArithmeticRules(build);
        bits = new BitRules(build, legality, signExtendsWords);
        comparisons = new ComparisonRules(build);
        selects = new SelectRules(build);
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
            return rewrite(op, first, second, third);
        } finally {
            depth--;
        }
    }

    private int rewrite(Op op, int first, int second, int third) {
        return switch (op) {
            case ADD -> arithmetic.add(first, second);
            case SUB -> arithmetic.subtract(first, second);
            case MUL -> arithmetic.multiply(first, second);
            case FMUL, FDIV -> arithmetic.scaleFloat(op, first, second);
            case SDIV, UDIV, SREM, UREM -> division.byConstant(op, first, second);
            case AND -> bits.and(first, second);
            case OR, XOR -> bits.orOrXor(op, first, second);
            case SHL, LSHR, ASHR -> bits.shift(op, first, second);
            case ROTL, ROTR -> bits.rotate(op, first, second);
            case SEXT8, SEXT16, SEXT, ZEXT, TRUNC -> bits.resize(op, first);
            case SELECT -> selects.select(first, second, third);
            default -> op.hasNegation() ? comparisons.compare(op, first, second) : NONE;
        };
    }
}
