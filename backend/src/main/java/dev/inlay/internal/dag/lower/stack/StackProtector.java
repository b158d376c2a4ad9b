package dev.inlay.internal.dag.lower.stack;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.StackSlots;

/** Puts a secret word above a function's buffers, and checks it before the function is left. */
public final class StackProtector {
    private static final int SMALLEST_BUFFER = 8;
    private static final int SEARCH_DEPTH = 8;

    private final LoweringContext context;
    private final DagBuilder build;

    private final int guardOffset;
    private final int access;
    private int slot = NONE;
    private int failure = NONE;

    /** @param guardOffset where the secret lies from the thread pointer, or -1 if it is a variable */
    public StackProtector(LoweringContext context, int guardOffset) {
        this.context = context;
        this.build = context.build;

        this.guardOffset = guardOffset;
        this.access = Access.aligned(build.pointer.bytes()) | Access.VOLATILE;
    }

    /** Stores the secret, if the function needs protection. */
    public void begin(FunctionTraits survey) {
        slot = NONE;
        failure = NONE;
        if (isNeeded(context.body(), survey)) {
            slot = context.function.slots.add(StackSlots.Kind.GUARD, build.pointer.bytes(), build.pointer.bytes());
            build.store(Op.STORE, build.slotAddress(slot), secret(), access);
        }
    }

    public boolean isActive() {
        return slot != NONE;
    }

    /** Continues in a new block that is reached only if the secret is intact. */
    public void check() {
        if (slot == NONE) {
            return;
        }
        int from = build.block();
        if (failure == NONE) {
            failure = context.function.blocks.add();
            build.appendTo(failure);
            context.call("__stack_chk_fail", Type.VOID, Type.VOID);
            build.effect(Op.UNREACHABLE, ValueType.VOID, 0, NONE, NONE, NONE);
            build.appendTo(from);
        }
        int intact = context.function.blocks.add();
        int stored = build.load(Op.LOAD, build.pointer, build.slotAddress(slot), access);
        build.branch(build.binary(Op.NE, stored, secret()), failure, intact, Blocks.COLD_WEIGHT, Integer.MAX_VALUE / 2);
        build.appendTo(intact);
    }

    public int secret() {
        int address = guardOffset >= 0
                ? context.offset(new TargetIntrinsics(context).threadPointer(), guardOffset)
                : build.symbolAddress(Op.GOT, context.function.symbols.library("__stack_chk_guard"));
        return build.load(Op.LOAD, build.pointer, address, access);
    }

    private boolean isNeeded(Body body, FunctionTraits survey) {
        Function function = body.function();
        boolean strong = function.has(Attribute.SSPSTRONG);
        if (function.has(Attribute.NAKED) || !(strong || function.has(Attribute.SSP))) {
            return function.has(Attribute.SSPREQ) && !function.has(Attribute.NAKED);
        }
        if (survey.movesStack || function.has(Attribute.SSPREQ)) {
            return true;
        }
        for (int at = body.first(Body.ENTRY); at != Body.NONE; at = body.next(at)) {
            if (body.opcode(at) == Opcode.ALLOCA) {
                long count = body.intValue(body.operand(at, 0));
                if (count >= (strong ? 2 : SMALLEST_BUFFER) || holdsBuffer(body.elementType(at), strong, 0)) {
                    return true;
                }
            }
        }
        return strong && takesLocalAddress(body);
    }

    private static boolean holdsBuffer(Type type, boolean anyArray, int depth) {
        if (type.isArray()) {
            return anyArray || (type.element() == Type.I8 && type.length() >= SMALLEST_BUFFER);
        }
        for (int field = 0; type.isStruct() && field < type.fieldCount(); field++) {
            if (depth == SEARCH_DEPTH || holdsBuffer(type.field(field), anyArray, depth + 1)) {
                return true;
            }
        }
        return false;
    }

    /** Whether an alloca is used for anything but a direct load or store. */
    private static boolean takesLocalAddress(Body body) {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                Intrinsic intrinsic = body.intrinsic(at);
                boolean harmless = body.opcode(at) == Opcode.LOAD
                        || intrinsic == Intrinsic.LIFETIME_START
                        || intrinsic == Intrinsic.LIFETIME_END;
                int count = harmless ? 0 : body.opcode(at) == Opcode.STORE ? 1 : body.operandCount(at);
                for (int index = 0; index < count; index++) {
                    if (body.opcode(body.operand(at, index)) == Opcode.ALLOCA) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
