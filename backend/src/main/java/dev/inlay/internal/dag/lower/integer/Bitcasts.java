package dev.inlay.internal.dag.lower.integer;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import java.util.Arrays;

/** Reads the bits of a scalar or a vector as another type of the same size. */
public final class Bitcasts {
    /** The intrinsics by which a {@code double} moves to and from two words, the less significant first. */
    private static final String SPLIT_DOUBLE = "llvm.inlay.split.double";

    private static final String JOIN_WORDS = "llvm.inlay.join.words";

    private final LoweringContext context;
    private final DagBuilder build;
    private final Packs packs;
    private final Parts parts;
    private final Integers integers;

    public Bitcasts(LoweringContext context, Integers integers) {
        this.context = context;
        this.build = context.build;
        this.packs = context.packs;
        this.parts = context.parts;
        this.integers = integers;
    }

    public int cast(int value, Type from, Type to) {
        if (from == to) {
            return value;
        }
        if (isDense(from) && isDense(to)) {
            return castRegisters(value, parts.register(to));
        }
        if (isDense(from) && parts.isHeldFloat(to)) {
            return context.lanes.extract(context.cast(value, vectorOf(to)), 0);
        }
        if (parts.isHeldFloat(from) && isDense(to)) {
            return context.cast(context.lanes.insert(build.undefined(vectorOf(from)), 0, value), parts.register(to));
        }
        return fromInteger(to, toInteger(from, value));
    }

    public int castRegisters(int registers, ValueType type) {
        int mark = packs.mark();
        for (int index = 0; index < packs.count(registers); index++) {
            packs.push(context.cast(packs.get(registers, index), type));
        }
        return packs.finish(mark);
    }

    /** The integer with a value's bits. */
    public int toInteger(Type type, int value) {
        if (!type.isVector()) {
            return parts.isHeldFloat(type) ? floatToInteger(value) : value;
        }
        int bits = size(type);
        if (!isDense(type)) {
            boolean bySigns = parts.isMask(type) && hasSignBits(parts.register(type));
            return bySigns ? signBits(value, bits) : concatenateLanes(type, value);
        }
        ValueType view = Parts.integerVector(parts.integerType(bits).bits());
        int mark = packs.mark();
        for (int index = 0; index < parts.wordCount(bits); index++) {
            packs.push(context.lanes.extract(context.cast(packs.get(value, index / 2), view), index % 2));
        }
        return packs.finish(mark);
    }

    /** The value with an integer's bits. */
    public int fromInteger(Type type, int integer) {
        if (!type.isVector()) {
            return parts.isHeldFloat(type) ? integerToFloat(parts.type(type, 0), integer) : integer;
        }
        int mark = packs.mark();
        if (isDense(type)) {
            ValueType view = Parts.integerVector(parts.integerType(size(type)).bits());
            for (int index = 0; index < packs.count(integer); index++) {
                int register = context.lanes.insert(build.undefined(view), 0, packs.get(integer, index));
                if (++index < packs.count(integer)) {
                    register = context.lanes.insert(register, 1, packs.get(integer, index));
                }
                packs.push(context.cast(register, parts.register(type)));
            }
            return packs.finish(mark);
        }
        int laneBits = parts.bits(type.element());
        for (int lane = 0; lane < type.lanes(); lane++) {
            packs.push(fromInteger(type.element(), integers.field(integer, place(type, lane) * laneBits, laneBits)));
        }
        return context.lanes.assemble(type, packs.finish(mark));
    }

    public boolean hasSignBits(ValueType register) {
        return context.natives().covers(Op.SIGN_BITS, ValueType.I32, register);
    }

    /** The integer made of the signs of the first {@code count} lanes of some registers. */
    public int signBits(int vector, int count) {
        int mark = packs.mark();
        for (int index = 0; index < packs.count(vector); index++) {
            packs.push(withSameSigns(packs.get(vector, index)));
        }
        int registers = packs.finish(mark);
        ValueType part = context.dag.type(packs.get(registers, 0));
        ValueType type = packs.count(registers) % 2 == 0 && hasSignBits(part.wide()) ? part.wide() : part;
        int[] words = zeros(count);
        for (int index = 0; index < packs.count(registers); index += type.lanes() / part.lanes()) {
            int signs = build.convert(Op.SIGN_BITS, ValueType.I32, context.joined(type, registers, index));
            context.dag.assume(signs, -1L << type.lanes(), 1);
            deposit(words, index * part.lanes(), signs, type.lanes());
        }
        return pack(words);
    }

    /** Lanes are less than zero just where their signs are set. */
    private int withSameSigns(int register) {
        Dag dag = context.dag;
        boolean testsSigns = dag.op(register) == Op.SLT
                && dag.op(dag.operand(register, 1)) == Op.SPLAT
                && dag.isConstant(dag.operand(dag.operand(register, 1), 0), 0);
        return testsSigns ? dag.operand(register, 0) : register;
    }

    /** Whether a type is a packed vector whose registers hold just its bits. */
    private boolean isDense(Type type) {
        return parts.isPacked(type) && !parts.isMask(type);
    }

    private static ValueType vectorOf(Type heldFloat) {
        return heldFloat == Type.FLOAT ? ValueType.V4F32 : ValueType.V2F64;
    }

    private int size(Type vector) {
        return (int) context.layout().bits(vector);
    }

    /** How many lanes are less significant than this one. */
    private int place(Type vector, int lane) {
        return context.machine.bigEndian() ? vector.lanes() - 1 - lane : lane;
    }

    private int concatenateLanes(Type type, int vector) {
        int laneBits = parts.bits(type.element());
        int wordBits = parts.word.bits();
        int[] words = zeros(size(type));
        for (int lane = 0; lane < type.lanes(); lane++) {
            int bits = toInteger(type.element(), context.lanes.get(type, vector, lane));
            for (int index = 0; index < packs.count(bits); index++) {
                int done = index * wordBits;
                deposit(
                        words,
                        place(type, lane) * laneBits + done,
                        packs.get(bits, index),
                        Math.min(wordBits, laneBits - done));
            }
        }
        return pack(words);
    }

    private int[] zeros(int bits) {
        int[] words = new int[parts.wordCount(bits)];
        Arrays.fill(words, build.constant(parts.integerType(bits), 0));
        return words;
    }

    /** Adds the low {@code count} bits of a node to an integer, from bit {@code lowest} on. */
    private void deposit(int[] words, int lowest, int node, int count) {
        ValueType type = context.dag.type(words[0]);
        int bits = build.resize(build.extendInPlace(node, count, false), type, false);
        int index = lowest / type.bits();
        int shift = lowest % type.bits();
        words[index] = build.binary(Op.OR, words[index], build.withConstant(Op.SHL, bits, shift));
        if (shift + count > type.bits()) {
            words[index + 1] =
                    build.binary(Op.OR, words[index + 1], build.withConstant(Op.LSHR, bits, type.bits() - shift));
        }
    }

    private int pack(int[] words) {
        int mark = packs.mark();
        for (int word : words) {
            packs.push(word);
        }
        return packs.finish(mark);
    }

    private int floatToInteger(int value) {
        ValueType type = context.dag.type(value);
        if (type.bits() <= parts.word.bits()) {
            return context.cast(value, type.asInteger());
        }
        TargetIntrinsics records = new TargetIntrinsics(context);
        if (records.has(SPLIT_DOUBLE)) {
            return records.call(SPLIT_DOUBLE, value);
        }
        int slot = context.temporary(type.bytes());
        int access = context.temporaryAccess(type.bytes());
        build.store(Op.STORE, slot, value, access);
        int mark = packs.mark();
        for (int half = 0; half < 2; half++) {
            int offset = offsetOfHalf(half);
            packs.push(build.load(Op.LOAD, parts.word, context.offset(slot, offset), Access.at(access, offset)));
        }
        return packs.finish(mark);
    }

    private int integerToFloat(ValueType type, int integer) {
        if (type.bits() <= parts.word.bits()) {
            return context.cast(integer, type);
        }
        TargetIntrinsics records = new TargetIntrinsics(context);
        if (records.has(JOIN_WORDS)) {
            return records.call(JOIN_WORDS, packs.get(integer, 0), packs.get(integer, 1));
        }
        int slot = context.temporary(type.bytes());
        int access = context.temporaryAccess(type.bytes());
        for (int half = 0; half < 2; half++) {
            int offset = offsetOfHalf(half);
            build.store(Op.STORE, context.offset(slot, offset), packs.get(integer, half), Access.at(access, offset));
        }
        return build.load(Op.LOAD, type, slot, access);
    }

    /** Where a word lies in a float that is twice as wide, and so reaches words only through memory. */
    private int offsetOfHalf(int half) {
        return (context.machine.bigEndian() ? 1 - half : half) * parts.word.bytes();
    }
}
