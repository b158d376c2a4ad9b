package dev.inlay.internal.dag.lower.vector;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.LongIntMap;

/**
 * Keeps each mask at the lane width that it was computed in, besides the width that {@link Parts} gives its type. A
 * comparison thus feeds a select of equally wide lanes directly, and the conversion dies unless a phi or a call needs it.
 */
final class Masks {
    private final LoweringContext context;
    private final Widths widths;
    private final LongIntMap computed = new LongIntMap();

    Masks(LoweringContext context, Widths widths) {
        this.context = context;
        this.widths = widths;
    }

    void begin() {
        computed.clear();
    }

    /** Records the registers of an application's result, and gives its regular pack. */
    int result(Application application, int mask) {
        Type type = application.result();
        computed.put(application.instruction(), mask);
        return widths.resize(mask, type.lanes(), context.parts.register(type).laneBits(), Widths.Fill.COPY);
    }

    /** An operand at whichever width it has. */
    int operand(Application application, int index) {
        return computed.get(application.value(index), application.get(index));
    }

    int operand(Application application, int index, int laneBits) {
        Type type = application.type(index);
        ValueType register = Parts.integerVector(laneBits);
        if (context.body().isConstant(application.value(index))) {
            return constant(application, index, register);
        }
        return widths.resize(operand(application, index), type.lanes(), laneBits, Widths.Fill.COPY);
    }

    private int constant(Application application, int index, ValueType register) {
        int lanes = application.type(index).lanes();
        Type vector = context.types().vector(context.types().integer(register.laneBits()), lanes);
        Constant constant = context.body().constant(application.value(index));
        int mark = context.packs.mark();
        for (int lane = 0; lane < lanes; lane++) {
            long value = constant.element(lane) instanceof Constant.Int bit ? bit.value() : 0;
            context.packs.push(context.build.constant(register.scalar(), value));
        }
        return context.lanes.assemble(vector, context.packs.finish(mark));
    }
}
