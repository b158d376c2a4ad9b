package dev.inlay.dsl.internal.legal;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import java.util.ArrayList;
import java.util.List;

/** A generic operation on given types. A select or a branch stands for the one whose condition is in a register. */
public record Operation(Op op, ValueType type, ValueType source) {
    /** The forms that an operation has on the types that a target holds, the widest first. A wide one needs a pattern. */
    public static List<Operation> formsOf(Op op, NativeOps target) {
        List<ValueType> types = new ArrayList<>();
        for (ValueType type : ValueType.values()) {
            if (type == ValueType.VOID || target.holds(type)) {
                types.add(type.isVector() ? types.size() : 0, type);
            }
        }
        List<Operation> forms = new ArrayList<>();
        for (ValueType type : types) {
            for (ValueType source : types) {
                if (op.accepts(type, source)
                        && ((!type.isWide() && !source.isWide()) || target.covers(op, type, source))
                        && (op.shape() != Shape.ADDRESS || type == target.pointer())) {
                    forms.add(new Operation(op, type, source));
                }
            }
        }
        return forms;
    }

    /** The spelling in patterns, such as {@code slt.i64} or {@code sitofp.f64.i32}. */
    @Override
    public String toString() {
        if (op.shape() == Shape.CONVERT) {
            return op + "." + type + "." + source;
        }
        return source == ValueType.VOID ? op.toString() : op + "." + source;
    }
}
