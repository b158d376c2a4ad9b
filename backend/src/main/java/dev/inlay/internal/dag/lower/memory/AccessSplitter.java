package dev.inlay.internal.dag.lower.memory;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.machine.AlignmentRule;
import dev.inlay.internal.machine.code.Access;

/** Moves some bytes of one register to or from memory, in as few accesses as sizes and alignment allow. */
final class AccessSplitter {
    private final LoweringContext context;
    private final DagBuilder build;
    final AlignmentRule alignment;

    AccessSplitter(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.alignment = new AlignmentRule(context.machine, build.dag.function.options);
    }

    /** Where some bytes of an integer lie in memory, given how many less significant ones it has; and the reverse. */
    int offsetOf(int below, int bytes, int size) {
        return context.machine.bigEndian() ? size - below - bytes : below;
    }

    /** Loads the low bytes of an integer, and clears the others. */
    int loadInteger(ValueType type, int size, int address, int access) {
        int result = NONE;
        for (int offset = 0, bytes; offset < size; offset += bytes) {
            bytes = alignment.largest(size - offset, access);
            int piece = load(bytes, context.offset(address, offset), Access.at(access, offset));
            int shift = offsetOf(offset, bytes, size) * Byte.SIZE;
            piece = build.resize(piece, type, false);
            piece = shift == 0 ? piece : build.withConstant(Op.SHL, piece, shift);
            result = result == NONE ? piece : build.binary(Op.OR, result, piece);
        }
        return result;
    }

    void storeInteger(int value, int size, int address, int access) {
        for (int offset = 0, bytes; offset < size; offset += bytes) {
            bytes = alignment.largest(size - offset, access);
            int shift = offsetOf(offset, bytes, size) * Byte.SIZE;
            int piece = shift == 0 ? value : build.withConstant(Op.LSHR, value, shift);
            piece = bytes <= Integer.BYTES ? build.resize(piece, ValueType.I32, false) : piece;
            store(piece, bytes, context.offset(address, offset), Access.at(access, offset));
        }
    }

    /** Loads the first bytes of a vector. */
    int loadVector(ValueType type, int size, int address, int access) {
        if (size == type.bytes()) {
            return build.load(Op.LOAD, type, address, access);
        }
        int result = NONE;
        for (int offset = 0, bytes; offset < size; offset += bytes) {
            bytes = Integer.highestOneBit(size - offset);
            ValueType view = viewFor(bytes);
            int place = context.offset(address, offset);
            int piece = view.isFloat()
                    ? build.load(Op.LOAD, view.lane(), place, Access.at(access, offset))
                    : load(bytes, place, Access.at(access, offset));
            int others = result == NONE ? build.undefined(view) : context.cast(result, view);
            result = context.lanes.insert(others, offset / bytes, piece);
        }
        return context.cast(result, type);
    }

    void storeVector(int value, int size, int address, int access) {
        for (int offset = 0, bytes; offset < size; offset += bytes) {
            bytes = Integer.highestOneBit(size - offset);
            boolean whole = bytes == context.dag.type(value).bytes();
            int piece = whole ? value : context.lanes.extract(context.cast(value, viewFor(bytes)), offset / bytes);
            store(piece, bytes, context.offset(address, offset), Access.at(access, offset));
        }
    }

    /** One load of a power of two bytes, as an integer or a vector of integers. */
    int load(int bytes, int address, int access) {
        if (Access.segment(access) != 0) {
            return Segments.apply(context, "load", bytes, access, address);
        }
        Op op = bytes == 1 ? Op.ULOAD8 : bytes == 2 ? Op.ULOAD16 : Op.LOAD;
        return build.load(op, carrier(bytes), address, access);
    }

    void store(int value, int bytes, int address, int access) {
        if (Access.segment(access) != 0) {
            Segments.apply(context, "store", bytes, access, address, value);
        } else {
            build.store(bytes == 1 ? Op.STORE8 : bytes == 2 ? Op.STORE16 : Op.STORE, address, value, access);
        }
    }

    /** The type that {@link #load} gives. */
    static ValueType carrier(int bytes) {
        return bytes <= Integer.BYTES ? ValueType.I32 : bytes == Long.BYTES ? ValueType.I64 : ValueType.V16I8;
    }

    /** The vector type with lanes of a size. Floats are preferred, since they share the vectors' registers. */
    private static ValueType viewFor(int bytes) {
        return bytes == Double.BYTES
                ? ValueType.V2F64
                : bytes == Float.BYTES ? ValueType.V4F32 : Parts.integerVector(bytes * Byte.SIZE);
    }
}
