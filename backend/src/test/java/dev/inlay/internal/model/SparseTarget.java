package dev.inlay.internal.model;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Completeness;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;

/** A model's types with a random choice of operations, and whatever else it takes to be complete. */
public final class SparseTarget implements NativeOps {
    private record Fused(Op compare, ValueType source, ValueType type) {}

    private final Model model;
    private final Set<Operation> covered = new HashSet<>();
    private final Set<Fused> fused = new HashSet<>();

    public SparseTarget(Model model, long seed) {
        this.model = model;
        Random random = new Random(seed * 4099);
        int percent = random.nextInt(4) * 25;
        for (Op op : Op.values()) {
            for (Operation form : Operation.formsOf(op, this)) {
                if (op != Op.BRANCH && random.nextInt(100) < percent && model.covers(op, form.type(), form.source())) {
                    covered.add(form);
                }
                for (ValueType type : op.isCompare() ? ValueType.values() : new ValueType[0]) {
                    if (random.nextInt(200) < percent) {
                        fused.add(new Fused(op, form.source(), type));
                    }
                }
            }
        }
        covered.addAll(Completeness.missing(this));
    }

    @Override
    public boolean holds(ValueType type) {
        return type.bits() >= Integer.SIZE && model.holds(type);
    }

    @Override
    public ValueType pointer() {
        return model.pointer();
    }

    @Override
    public boolean covers(Op op, ValueType type, ValueType source) {
        return covered.contains(new Operation(op, type, source));
    }

    @Override
    public boolean branchesOn(Op compare, ValueType source) {
        return selectsOn(compare, source, ValueType.VOID)
                || (compare == Op.NE && covers(Op.BRANCH, ValueType.VOID, ValueType.VOID));
    }

    @Override
    public boolean selectsOn(Op compare, ValueType source, ValueType type) {
        return fused.contains(new Fused(compare, source, type));
    }

    @Override
    public boolean selectsOnNonZero(ValueType type) {
        return covers(Op.SELECT, type, type);
    }
}
