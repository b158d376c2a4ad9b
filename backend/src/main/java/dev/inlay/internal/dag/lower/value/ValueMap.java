package dev.inlay.internal.dag.lower.value;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.internal.dag.LoweredValues;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.LoweringListener;
import dev.inlay.internal.support.IntList;

/** The pack of each IR value. A value must be defined before it is read, so blocks are lowered dominators first. */
public final class ValueMap implements LoweredValues {
    private static final int MOST_PARTS_TOLD = 64;

    private final LoweringContext context;
    private final IntList known = new IntList();
    private boolean collected;

    ValueMap(LoweringContext context) {
        this.context = context;
    }

    void clear(Body body) {
        known.reset(body.valueCount(), NONE);
        collected = body.function().gc() != null;
    }

    /** The pack of a value. A constant may need nodes, which go to the insertion point. */
    public int get(int value) {
        Body body = context.body();
        if (body.isConstant(value)) {
            return context.constants.of(body.constant(value));
        }
        assert isDefined(value) : body.opcode(value) + " " + value + " is read before it is lowered";
        return known.get(value);
    }

    public int operand(int instruction, int index) {
        return get(context.body().operand(instruction, index));
    }

    public int argument(int call, int index) {
        return get(context.body().argument(call, index));
    }

    /** Whether an instruction or a parameter has its pack. */
    public boolean isDefined(int value) {
        return known.get(value) != NONE;
    }

    @Override
    public void addNodes(int value, int most, IntList nodes) {
        int count = value < known.size() && isDefined(value) ? context.packs.count(known.get(value)) : 0;
        for (int part = 0; count <= most && part < count; part++) {
            nodes.add(context.packs.get(known.get(value), part));
        }
    }

    /** Gives a value its pack. An {@code i1} is cut to its one bit, and references are marked. */
    public void define(int value, int pack) {
        Type type = context.body().type(value);
        assert context.packs.count(pack) == context.parts.count(type) : type + " has the wrong number of parts";
        set(value, type == Type.I1 ? context.build.extendInPlace(pack, 1, false) : pack);
        // A chain of insertions must not visit all the parts again at each step.
        if (type.isVector() && context.body().opcode(value) != Opcode.INSERTELEMENT && context.parts.isPacked(type)) {
            context.suggestWide(pack);
        }
        // The members of an insertion are marked already, and a long chain of them must not visit each again.
        boolean marks = collected && context.body().opcode(value) != Opcode.INSERTVALUE;
        for (int part = 0; marks && part < context.packs.count(pack); part++) {
            if (context.parts.isReference(type, part)) {
                context.dag.markReference(context.packs.get(pack, part));
            }
        }
    }

    private void set(int value, int pack) {
        known.set(value, pack);
        LoweringListener listener = context.function.listener;
        // A long chain of insertions must not list each member again.
        for (int part = 0; listener != null && part < Math.min(context.packs.count(pack), MOST_PARTS_TOLD); part++) {
            listener.holds(context.packs.get(pack, part), value);
        }
    }

    /** Defines a value as new phi nodes at the start of a block, one for each part, and gives their pack. */
    public int definePhis(int value, int block) {
        Type type = context.body().type(value);
        if (context.stacked.holds(type)) {
            define(value, context.stacked.phi(block));
            return get(value);
        }
        int mark = context.packs.mark();
        for (int part = 0, count = context.parts.count(type); part < count; part++) {
            context.packs.push(context.build.phi(block, context.parts.type(type, part)));
        }
        int pack = context.packs.finish(mark);
        if (type == Type.I1) {
            // Known to be one bit, it needs no mask, and so `define` builds nothing.
            context.dag.assume(pack, ~1L, 1);
            set(value, pack);
        } else {
            define(value, pack);
        }
        return pack;
    }
}
