package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.Lanes;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import org.jspecify.annotations.Nullable;

/**
 * Masked loads and stores, gathers and scatters. Where the target has no instruction, they go a lane at a time and
 * without branches: a lane that is switched off goes to a stack slot in place of its own address.
 */
final class MaskedAccesses {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Lanes lanes;
    private final Memory memory;
    private final Masks masks;

    MaskedAccesses(LoweringContext context, Memory memory, Masks masks) {
        this.context = context;
        this.build = context.build;
        this.lanes = context.lanes;
        this.memory = memory;
        this.masks = masks;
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
        boolean contiguous = kind == Intrinsic.MASKED_LOAD || kind == Intrinsic.MASKED_STORE;
        ValueType register = contiguous && call.type(pointer).addressSpace() == 0 ? registerFor(type) : null;
        if (register != null) {
            int mask = masks.operand(call, pointer + 1, register.laneBits());
            return inRegisters(register, call.get(pointer), access, mask, vector, loads);
        }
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

    /** The type in which the target accesses a vector under a mask, if it does and the vector fills such registers. */
    private @Nullable ValueType registerFor(Type type) {
        if (!context.parts.isPacked(type) || context.parts.isReference(type, 0)) {
            return null;
        }
        ValueType part = context.parts.register(type).asInteger();
        for (ValueType register : new ValueType[] {part.wide(), part}) {
            if (type.lanes() % register.lanes() == 0
                    && context.covers(Op.MASKED_LOAD, register)
                    && context.natives().covers(Op.MASKED_STORE, ValueType.VOID, register)) {
                return register;
            }
        }
        return null;
    }

    private int inRegisters(ValueType register, int address, int access, int mask, int vector, boolean loads) {
        Packs packs = context.packs;
        int step = register.isWide() ? 2 : 1;
        int mark = packs.mark();
        for (int part = 0; part < packs.count(vector); part += step) {
            int place = context.offset(address, (long) part * register.narrow().bytes());
            int active = context.joined(register, mask, part);
            if (!loads) {
                build.effect(
                        Op.MASKED_STORE, ValueType.VOID, access, place, active, context.joined(register, vector, part));
                continue;
            }
            int loaded = context.split(build.effect(Op.MASKED_LOAD, register, access, place, active, NONE));
            for (int half = 0; half < step; half++) {
                packs.push(
                        orElse(packs.get(mask, part + half), packs.get(loaded, half), packs.get(vector, part + half)));
            }
        }
        return packs.finish(mark);
    }

    /** The lanes that were not loaded are zero already. */
    private int orElse(int mask, int loaded, int others) {
        Dag dag = context.dag;
        ValueType type = dag.type(others);
        boolean zero = dag.op(others) == Op.SPLAT
                && (dag.isConstant(dag.operand(others, 0)) || dag.op(dag.operand(others, 0)) == Op.FCONST)
                && dag.payload(dag.operand(others, 0)) == 0;
        int value = context.cast(loaded, type);
        return zero || dag.op(others) == Op.UNDEF ? value : build.apply(Op.BLEND, type, mask, value, others);
    }
}
