package dev.inlay.internal.dag.lower.vector;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.Lanes;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;

/** Reads and writes a lane whose number may be unknown. A number out of range gives some value and harms nothing. */
final class Elements {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Parts parts;
    private final Lanes lanes;
    private final Integers integers;
    private final Memory memory;

    Elements(LoweringContext context, Integers integers, Memory memory) {
        this.context = context;
        this.build = context.build;
        this.parts = context.parts;
        this.lanes = context.lanes;
        this.integers = integers;
        this.memory = memory;
    }

    int extract(Application extraction) {
        Type type = extraction.type(0);
        int vector = extraction.get(0);
        int index = index(extraction, 1);
        if (context.dag.isConstant(index)) {
            return lanes.get(type, vector, (int) context.dag.payload(index));
        }
        if (goesThroughMemory(type)) {
            int slot = spill(type, vector);
            return memory.load(type.element(), laneAddress(type, slot, index), laneAccess(type));
        }
        int result = lanes.get(type, vector, 0);
        for (int lane = 1; lane < type.lanes(); lane++) {
            result = context.select(build.withConstant(Op.EQ, index, lane), lanes.get(type, vector, lane), result);
        }
        return result;
    }

    int insert(Application insertion) {
        Type type = insertion.type(0);
        int vector = insertion.get(0);
        int value = insertion.get(1);
        int index = index(insertion, 2);
        if (context.dag.isConstant(index)) {
            return lanes.with(type, vector, (int) context.dag.payload(index), value);
        }
        if (goesThroughMemory(type)) {
            int slot = spill(type, vector);
            memory.store(type.element(), value, laneAddress(type, slot, index), laneAccess(type));
            return memory.load(
                    type, slot, context.temporaryAccess(context.layout().storeSize(type)));
        }
        int mark = context.packs.mark();
        for (int lane = 0; lane < type.lanes(); lane++) {
            context.packs.push(
                    context.select(build.withConstant(Op.EQ, index, lane), value, lanes.get(type, vector, lane)));
        }
        return lanes.assemble(type, context.packs.finish(mark));
    }

    /** A lane number as an {@code i32} within the vector. */
    private int index(Application application, int operand) {
        int count = application.type(0).lanes();
        int index = integers.resize(application.get(operand), application.bits(operand), Integer.SIZE, false);
        if (context.dag.isConstant(index)) {
            return build.constant(ValueType.I32, Integer.remainderUnsigned((int) context.dag.payload(index), count));
        }
        return build.withConstant(Integer.bitCount(count) == 1 ? Op.AND : Op.UMIN, index, count - 1);
    }

    /** Lanes that have no address, and references, which a collector must see in registers, are selected instead. */
    private boolean goesThroughMemory(Type type) {
        return type.lanes() > 2 && parts.bits(type.element()) % Byte.SIZE == 0 && !parts.isReference(type, 0);
    }

    private int spill(Type type, int vector) {
        long size = context.layout().storeSize(type);
        int slot = context.temporary(size);
        memory.store(type, vector, slot, context.temporaryAccess(size));
        return slot;
    }

    private int laneAddress(Type type, int slot, int index) {
        long stride = context.layout().storeSize(type.element());
        return build.binary(Op.ADD, slot, build.withConstant(Op.MUL, build.resize(index, parts.word, false), stride));
    }

    private int laneAccess(Type type) {
        DataLayout layout = context.layout();
        return Access.at(context.temporaryAccess(layout.storeSize(type)), layout.storeSize(type.element()));
    }
}
