package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.IntMultimap;
import dev.inlay.internal.support.LongIntMap;

/**
 * Turns safepoints into statepoints that relocate what is live. Each relocated value is left in an alloca that its
 * definition and its relocates store to and its uses load from; promoting these allocas restores SSA form.
 */
final class Relocator {
    private static final int NONE = Body.NONE;

    private final Body body;
    private final BasePointers bases;
    private final Editor editor;
    private final StatepointBuilder builder;

    /** By value: its alloca, if it is relocated anywhere. */
    private final IntList homes = new IntList();

    /** The live values of one safepoint, and the index of each. */
    private final IntList live = new IntList();

    private final LongIntMap liveIndices = new LongIntMap();

    Relocator(Body body, BasePointers bases) {
        this.body = body;
        this.bases = bases;
        this.editor = new Editor(body);
        this.builder = new StatepointBuilder(body);
    }

    void run(SafepointLiveness crossings) {
        int values = body.valueCount();
        IntMultimap liveAcross = new IntMultimap();
        liveAcross.reset(crossings.safepoints.size());
        for (int value = values - 1; value >= 0; value--) {
            for (int index = crossings.walk(value) ? crossings.crossed.size() - 1 : -1; index >= 0; index--) {
                liveAcross.add(crossings.crossed.get(index), value);
            }
        }
        homes.reset(values, NONE);
        for (int safepoint = 0; safepoint < crossings.safepoints.size(); safepoint++) {
            live.clear();
            liveIndices.clear();
            for (int link = liveAcross.first(safepoint); link != IntMultimap.END; link = liveAcross.next(link)) {
                addLive(liveAcross.value(link));
            }
            rewrite(crossings.safepoints.get(safepoint));
        }
        loadUses();
        for (int value = 0; value < values; value++) {
            if (homes.get(value) != NONE) {
                storeDefinition(value);
            }
        }
    }

    private void addLive(int value) {
        int base = bases.of(value);
        if (liveIndices.get(value, NONE) != NONE) {
            return;
        }
        if (base != value) {
            addLive(base);
        }
        liveIndices.put(value, live.size());
        live.add(value);
        if (!body.isConstant(value) && homes.get(value) == NONE) {
            homes.set(value, editor.alloca(body.type(value)));
        }
    }

    private void rewrite(int call) {
        Bundle state = body.bundle(call, Bundle.DEOPT);
        for (int index = 0; state != null && index < state.count(); index++) {
            if (References.isReference(body.operandType(call, state.first() + index))) {
                addLive(body.operand(call, state.first() + index));
            }
        }
        int statepoint = builder.wrap(call, live);
        relocateAll(
                statepoint,
                statepoint,
                InsertionPoints.afterDefinition(body, body.type(call).isVoid() ? statepoint : call));
        if (body.opcode(statepoint) == Opcode.INVOKE) {
            int pad = body.first(body.target(statepoint, 1));
            relocateAll(statepoint, pad, body.next(pad));
        }
    }

    private void relocateAll(int statepoint, int token, int anchor) {
        editor.before(anchor);
        for (int index = 0; index < live.size(); index++) {
            int value = live.get(index);
            if (body.isConstant(value)) {
                continue;
            }
            int relocated =
                    builder.relocate(editor, token, body.type(value), liveIndices.get(bases.of(value), NONE), index);
            body.setOrigin(relocated, body.position(statepoint), body.debugLocation(statepoint));
            editor.store(relocated, homes.get(value), 1);
        }
    }

    private void loadUses() {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                for (int index = 0; index < body.operandCount(at); index++) {
                    int value = body.operand(at, index);
                    if (value < homes.size() && homes.get(value) != NONE) {
                        body.setOperand(
                                at,
                                index,
                                editor.before(InsertionPoints.beforeUse(body, at, index))
                                        .load(body.type(value), homes.get(value), 1));
                    }
                }
            }
        }
    }

    private void storeDefinition(int value) {
        int home = homes.get(value);
        editor.before(InsertionPoints.afterDefinition(body, body.opcode(value) == Opcode.PARAMETER ? home : value))
                .store(value, home, 1);
    }
}
