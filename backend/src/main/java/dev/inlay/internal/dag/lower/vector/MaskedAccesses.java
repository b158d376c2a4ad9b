package dev.inlay.internal.dag.lower.vector;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.Lanes;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;

/**
 * Masked loads and stores, gathers and scatters, a lane at a time and without branches: a lane that is switched off
 * goes to a stack slot in place of its own address.
 */
final class MaskedAccesses {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Lanes lanes;
    private final Memory memory;

    MaskedAccesses(LoweringContext context, Memory memory) {
        this.context = context;
        this.build = context.build;
        this.lanes = context.lanes;
        this.memory = memory;
    }

    /** A call whose arguments are the addresses, the mask and the lanes to use in place of those not loaded. */
    int load(Application call) {
        return transfer(call, call.get(2), 0, true);
    }

    /** A call whose arguments are the value, the addresses and the mask. */
    int store(Application call) {
        return transfer(call, call.get(0), 1, false);
    }

    private int transfer(Application call, int vector, int pointer, boolean loads) {
        Type type = loads ? call.result() : call.type(0);
        Type element = type.element();
        if (context.parts.bits(element) % Byte.SIZE != 0) {
            throw context.error("masked access to lanes of type " + element + " is not supported");
        }
        memory.checkAddressSpace(call.type(pointer).scalar());
        Intrinsic kind = call.intrinsic();
        boolean compressed = kind == Intrinsic.MASKED_EXPANDLOAD || kind == Intrinsic.MASKED_COMPRESSSTORE;
        long size = context.layout().storeSize(element);
        long alignment = Math.min(call.alignment(pointer), Access.alignment(context.temporaryAccess(size)));
        int access = Access.at(Access.aligned(alignment), size);
        int sink = context.temporary(size);
        int next = call.get(pointer);
        int mark = context.packs.mark();
        for (int lane = 0; lane < type.lanes(); lane++) {
            int active = lanes.get(call.type(pointer + 1), call.get(pointer + 1), lane);
            int own = lanes.get(call.type(pointer), next, lane);
            int address = build.select(active, own, sink);
            int value = lanes.get(type, vector, lane);
            if (loads) {
                context.packs.push(context.select(active, memory.load(element, address, access), value));
            } else {
                memory.store(element, value, address, access);
            }
            if (compressed) {
                next = build.binary(
                        Op.ADD, own, build.withConstant(Op.MUL, build.resize(active, context.parts.word, false), size));
            } else if (!call.type(pointer).isVector()) {
                next = context.offset(call.get(pointer), (lane + 1) * size);
            }
        }
        int loaded = context.packs.finish(mark);
        return loads ? lanes.assemble(type, loaded) : Packs.EMPTY;
    }
}
