package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a vector into the pieces that are passed, and joins them again. No ABI speaks of most vector types, so the
 * rules are those that LLVM's objects follow:
 *
 * <pre>
 *   &lt;8 x i32&gt;   two of &lt;4 x i32&gt;   a power of two of lanes is cut into registers
 *   &lt;3 x i32&gt;   &lt;4 x i32&gt;          lanes are added, if the next power of two makes a register
 *   &lt;4 x i1&gt;    &lt;4 x i32&gt;          lanes that no register has are widened until they fill one
 *   &lt;5 x i32&gt;   five of i32        the rest go lane by lane
 * </pre>
 */
final class VectorPieces {
    private final LoweringContext context;
    private final Bitcasts bitcasts;
    private final DagBuilder build;
    private final Packs packs;
    private final Parts parts;

    VectorPieces(LoweringContext context, Bitcasts bitcasts) {
        this.context = context;
        this.bitcasts = bitcasts;
        this.build = context.build;
        this.packs = context.packs;
        this.parts = context.parts;
    }

    /** The type of each piece: a vector that one register holds, or else a scalar. */
    Type pieceOf(Type vector, Convention convention) {
        Type lane = vector.element();
        Type register = parts.holdsVectors() && parts.bits(lane) <= Long.SIZE ? registerOf(vector, convention) : null;
        if (register != null) {
            return register;
        } else if (parts.bits(lane) == Double.SIZE && convention.has(Trait.SINGLE_LANES_AS_DOUBLES)) {
            return Type.DOUBLE;
        }
        boolean widened = vector.lanes() == 1 && lane == Type.BFLOAT && convention.has(Trait.SINGLE_BFLOATS_AS_FLOATS);
        return widened ? Type.FLOAT : lane;
    }

    private @Nullable Type registerOf(Type vector, Convention convention) {
        Type lane = vector.element();
        int lanes = vector.lanes();
        int bits = parts.bits(lane);
        boolean shorts = convention.has(Trait.SHORT_VECTORS);
        int least = shorts ? Long.SIZE : Parts.VECTOR_BITS;
        boolean natural = bits >= Byte.SIZE && Integer.bitCount(bits) == 1;
        if (lanes == 1) {
            return shorts && natural && bits < least && !isHalf(lane) ? filling(lane, least) : null;
        }
        long size = (long) ceilingPowerOfTwo(lanes) * bits;
        int most = parts.holdsWide() ? 2 * Parts.VECTOR_BITS : Parts.VECTOR_BITS;
        if (Integer.bitCount(lanes) != 1) {
            boolean pads = natural && size <= most && (size >= least || lane.isFloat());
            return pads ? filling(lane, (int) Math.max(size, least)) : null;
        }
        if (!natural || (shorts && size < least && !lane.isFloat())) {
            int width = Math.max(Math.max(Byte.SIZE, ceilingPowerOfTwo(bits)), least / lanes);
            return (long) width * lanes <= most
                    ? context.types().vector(context.types().integer(width), lanes)
                    : null;
        }
        return filling(lane, (int) Math.min(Math.max(size, least), most));
    }

    static int count(Type vector, Type piece) {
        return (vector.lanes() + piece.lanes() - 1) / piece.lanes();
    }

    /** The pack of one piece of a vector. */
    int cut(ArgumentPiece piece, int value) {
        Type vector = piece.leaf();
        Type type = piece.type();
        if (isWidenedBfloat(piece)) {
            return bitcasts.fromInteger(type, build.withConstant(Op.SHL, value, Short.SIZE));
        } else if (!type.isVector()) {
            return bitcasts.cast(context.lanes.get(vector, value, piece.index()), vector.element(), type);
        } else if (isHeldAsPassed(piece)) {
            return packs.slice(value, piece.index() * parts.count(type), parts.count(type));
        }
        ValueType register = parts.register(type);
        int mark = packs.mark();
        for (int lane = 0; lane < lanesIn(piece); lane++) {
            int scalar = context.lanes.get(vector, value, piece.index() * type.lanes() + lane);
            packs.push(resized(scalar, register.scalar()));
        }
        packs.push(packs.repeat(build.undefined(register.scalar()), type.lanes() - lanesIn(piece)));
        return context.lanes.assemble(type, packs.finish(mark));
    }

    /** What a piece that has arrived gives towards {@link #join}. */
    int share(ArgumentPiece piece, int value) {
        Type vector = piece.leaf();
        if (isWidenedBfloat(piece)) {
            return build.withConstant(Op.LSHR, bitcasts.toInteger(piece.type(), value), Short.SIZE);
        } else if (!piece.type().isVector()) {
            return bitcasts.cast(value, piece.type(), vector.element());
        } else if (isHeldAsPassed(piece)) {
            return parts.isMask(vector) ? masksOf(value) : value;
        }
        int mark = packs.mark();
        for (int lane = 0; lane < lanesIn(piece); lane++) {
            packs.push(resized(context.lanes.get(piece.type(), value, lane), parts.type(vector.element(), 0)));
        }
        return packs.finish(mark);
    }

    /** Only the lowest bit of a mask's lane is passed. */
    private int masksOf(int registers) {
        int mark = packs.mark();
        for (int index = 0; index < packs.count(registers); index++) {
            int bits = build.withConstant(Op.AND, packs.get(registers, index), 1);
            packs.push(build.binary(Op.SUB, build.constant(context.dag.type(bits), 0), bits));
        }
        return packs.finish(mark);
    }

    /** The vector made of the shares of all its pieces. */
    int join(ArgumentPiece last, int shares) {
        return last.type().isVector() && isHeldAsPassed(last) ? shares : context.lanes.assemble(last.leaf(), shares);
    }

    static boolean isHalf(Type type) {
        return type == Type.HALF || type == Type.BFLOAT;
    }

    private static boolean isWidenedBfloat(ArgumentPiece piece) {
        return piece.type() == Type.FLOAT && piece.leaf().element() == Type.BFLOAT;
    }

    private boolean isHeldAsPassed(ArgumentPiece piece) {
        return parts.isPacked(piece.leaf()) && parts.register(piece.leaf()) == parts.register(piece.type());
    }

    private static int lanesIn(ArgumentPiece piece) {
        int lanes = piece.type().lanes();
        return Math.min(lanes, piece.leaf().lanes() - piece.index() * lanes);
    }

    private int resized(int scalar, ValueType type) {
        return type.isFloat() ? scalar : build.resize(scalar, type, false);
    }

    /** The packed vector of so many bits whose lanes are as wide as the one given. */
    private Type filling(Type lane, int size) {
        int bits = parts.bits(lane);
        return context.types()
                .vector(parts.isHeldFloat(lane) ? lane : context.types().integer(bits), size / bits);
    }

    private static int ceilingPowerOfTwo(int value) {
        return Integer.highestOneBit(2 * value - 1);
    }
}
