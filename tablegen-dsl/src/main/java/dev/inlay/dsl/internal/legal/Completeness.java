package dev.inlay.dsl.internal.legal;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the few operations that a target must add so that every other has a plan. */
public final class Completeness {
    /** What the formulas are built from, and so what to ask for first. */
    private static final List<Op> PRIMITIVES = List.of(
            Op.CONST,
            Op.LOAD,
            Op.STORE,
            Op.SEXT,
            Op.TRUNC,
            Op.ADD,
            Op.AND,
            Op.OR,
            Op.XOR,
            Op.SUB,
            Op.SHL,
            Op.LSHR,
            Op.ASHR,
            Op.BRANCH,
            Op.ULT,
            Op.ULOAD8,
            Op.ULOAD16,
            Op.FPEXT,
            Op.FADD,
            Op.FOEQ,
            Op.FOLT,
            Op.SITOFP,
            Op.FPTOSI,
            Op.FNEG,
            Op.FABS);

    private Completeness() {}

    /** Whether lowering may build the operation without asking. Float constants and the GOT have fallbacks. */
    public static boolean isRequired(Op op) {
        return op.shape() != Shape.INTERNAL && !op.isOptional() && op != Op.FCONST && op != Op.GOT;
    }

    /** The operations to add, the most basic first; none if the target is complete. */
    public static List<Operation> missing(NativeOps target) {
        Set<Op> order = new LinkedHashSet<>(PRIMITIVES);
        order.addAll(List.of(Op.values()));
        List<Operation> missing = new ArrayList<>();
        Legality legality = new Legality(target);
        for (Op op : order) {
            for (Operation form : isRequired(op) ? Operation.formsOf(op, target) : List.<Operation>of()) {
                if (legality.plan(op, form.type(), form.source()) == Plan.Plain.MISSING) {
                    missing.add(form);
                    legality = new Legality(new Supplemented(target, Set.copyOf(missing)));
                }
            }
        }
        return missing;
    }

    /** A target as it would be with some operations added. */
    private record Supplemented(NativeOps target, Set<Operation> added) implements NativeOps {
        @Override
        public boolean holds(ValueType type) {
            return target.holds(type);
        }

        @Override
        public ValueType pointer() {
            return target.pointer();
        }

        @Override
        public boolean covers(Op op, ValueType type, ValueType source) {
            return target.covers(op, type, source) || added.contains(new Operation(op, type, source));
        }

        @Override
        public boolean branchesOn(Op compare, ValueType source) {
            return target.branchesOn(compare, source)
                    || compare == Op.NE && added.contains(new Operation(Op.BRANCH, ValueType.VOID, ValueType.VOID));
        }

        @Override
        public boolean selectsOn(Op compare, ValueType source, ValueType type) {
            return target.selectsOn(compare, source, type);
        }

        @Override
        public boolean selectsOnNonZero(ValueType type) {
            return target.selectsOnNonZero(type) || added.contains(new Operation(Op.SELECT, type, type));
        }
    }
}
