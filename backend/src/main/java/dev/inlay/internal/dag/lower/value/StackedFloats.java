package dev.inlay.internal.dag.lower.value;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.support.LongIntMap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Floats of 80 bits on a target with a stack of registers for them. Their packs are their bits, as on any target, but
 * a pack that was read from a float on the stack leads back to it. So bits that nothing else reads are dead nodes.
 */
public final class StackedFloats {
    private static final int EXTENDED_BIAS = 0x3FFF;
    private static final int EXTRA_FRACTION_BITS = 11;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Packs packs;

    /** By its first node, each pack that {@link #bitsOf} has made. */
    private final LongIntMap packsRead = new LongIntMap();

    private int scratch;
    private boolean used;

    StackedFloats(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.packs = context.packs;
    }

    void clear() {
        packsRead.clear();
        scratch = NONE;
        used = false;
    }

    /** Whether a type is that of these floats, and the target has the stack. */
    public boolean holds(Type type) {
        return type == Type.FP80 && context.covers(Op.EXTENDED_PUSH, ValueType.VOID);
    }

    /** Whether the function has any such float. */
    public boolean areUsed() {
        return used;
    }

    /** A node; absent operands are {@code NONE}. */
    public int apply(StackOperation operation, int first, int second, int third) {
        if (!holds(Type.FP80)) {
            throw context.error("target " + context.machine.name() + " has no arithmetic on " + Type.FP80);
        }
        used = true;
        return build.effect(Op.STACKED, ValueType.I32, operation.ordinal(), first, second, third);
    }

    /** Applies an operation to one or two packs, and gives the result's. */
    public int compute(StackOperation operation, int left, int right) {
        return bitsOf(apply(operation, floatOf(left), right == NONE ? NONE : floatOf(right), NONE));
    }

    public int select(int condition, int ifTrue, int ifFalse) {
        return bitsOf(apply(StackOperation.SELECT, floatOf(ifTrue), floatOf(ifFalse), condition));
    }

    /** Gives 0 or 1. */
    public int compare(Op op, int left, int right) {
        return switch (op) {
            case FOGT -> test(StackOperation.OGT, left, right);
            case FOGE -> test(StackOperation.OGE, left, right);
            case FUEQ -> test(StackOperation.UEQ, left, right);
            case FUNO -> test(StackOperation.UNO, left, right);
            case FOLT, FOLE -> compare(op.swapped(), right, left);
            case FOEQ -> build.binary(Op.AND, compare(Op.FOGE, left, right), compare(Op.FUEQ, left, right));
            default -> build.withConstant(Op.XOR, compare(op.negated(), left, right), 1);
        };
    }

    private int test(StackOperation comparison, int left, int right) {
        int truth = apply(comparison, floatOf(left), floatOf(right), NONE);
        context.dag.assume(truth, ~1L, 1);
        return truth;
    }

    public int load(StackOperation load, int address) {
        return bitsOf(apply(load, address, NONE, NONE));
    }

    public void store(StackOperation store, int pack, int address) {
        apply(store, floatOf(pack), address, NONE);
    }

    /** A slot through which values pass to and from other registers. */
    public int scratch() {
        scratch = scratch != NONE ? scratch : context.temporary(StackOperation.SLOT_BYTES);
        return scratch;
    }

    public int scratchAccess() {
        return context.temporaryAccess(StackOperation.SLOT_BYTES);
    }

    /** The pack of a new phi at the start of a block that has nothing but phis yet. */
    int phi(int block) {
        int phi = build.phi(block, ValueType.I32);
        context.dag.setPayload(phi, StackOperation.PHI);
        build.appendTo(block);
        return bitsOf(phi);
    }

    /** The pack of a float on the stack. */
    public int bitsOf(int stacked) {
        ValueType word = context.parts.word;
        int mark = packs.mark();
        for (int offset = 0; offset < StackOperation.FLOAT_BYTES; offset += word.bytes()) {
            ValueType type = offset + word.bytes() > StackOperation.FLOAT_BYTES ? ValueType.I32 : word;
            int where = build.constant(ValueType.I32, offset);
            int bits = build.effect(Op.STACKED, type, StackOperation.BITS.ordinal(), stacked, where, NONE);
            packs.push(build.resize(bits, word, false));
        }
        int pack = packs.finish(mark);
        packsRead.put(packs.get(pack, 0), pack);
        return pack;
    }

    /** The float on the stack from which a pack was read, or {@code NONE}. */
    public int sourceOf(int pack) {
        int known = packs.count(pack) < 2 ? NONE : packsRead.get(packs.get(pack, 0), NONE);
        boolean same = known != NONE && packs.count(known) == packs.count(pack);
        for (int part = 1; same && part < packs.count(pack); part++) {
            same = packs.get(known, part) == packs.get(pack, part);
        }
        return same ? context.dag.operand(packs.get(pack, 0), 0) : NONE;
    }

    /** A float on the stack with the bits of a pack. */
    public int floatOf(int pack) {
        int source = sourceOf(pack);
        if (source != NONE) {
            return source;
        }
        if (packs.count(pack) == 2
                && context.dag.isConstant(packs.get(pack, 0))
                && context.dag.isConstant(packs.get(pack, 1))) {
            return constant(context.dag.payload(packs.get(pack, 0)), (short) context.dag.payload(packs.get(pack, 1)));
        }
        int slot = scratch();
        for (int part = 0; part < packs.count(pack); part++) {
            int offset = part * context.parts.word.bytes();
            build.store(
                    Op.STORE, context.offset(slot, offset), packs.get(pack, part), Access.at(scratchAccess(), offset));
        }
        return apply(StackOperation.LOAD, slot, NONE, NONE);
    }

    /** A constant that is also a normal {@code double}, or zero, loads faster as one. */
    private int constant(long significand, short signAndExponent) {
        int exponent = (signAndExponent & Short.MAX_VALUE) - EXTENDED_BIAS;
        boolean fits = significand == 0
                ? exponent == -EXTENDED_BIAS
                : significand < 0
                        && Long.numberOfTrailingZeros(significand) >= EXTRA_FRACTION_BITS
                        && exponent >= Double.MIN_EXPONENT
                        && exponent <= Double.MAX_EXPONENT;
        ByteBuffer bytes = ByteBuffer.allocate(fits ? Double.BYTES : StackOperation.SLOT_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        if (fits) {
            double magnitude = Math.scalb(
                    (double) (significand >>> EXTRA_FRACTION_BITS), exponent - (Long.SIZE - 1 - EXTRA_FRACTION_BITS));
            bytes.putDouble(signAndExponent < 0 ? -magnitude : magnitude);
        } else {
            bytes.putLong(significand).putShort(signAndExponent);
        }
        int address = build.symbolAddress(Op.SYMBOL, context.function.symbols.pool(bytes.array()));
        return apply(fits ? StackOperation.LOAD_F64 : StackOperation.LOAD, address, NONE, NONE);
    }
}
