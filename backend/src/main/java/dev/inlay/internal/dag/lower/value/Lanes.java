package dev.inlay.internal.dag.lower.value;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.ir.Type;

/** Takes vectors apart and puts them together, whether or not they are packed. */
public final class Lanes {
    private final DagBuilder build;
    private final Dag dag;
    private final Packs packs;
    private final Parts parts;

    Lanes(LoweringContext context) {
        this.build = context.build;
        this.dag = context.dag;
        this.packs = context.packs;
        this.parts = context.parts;
    }

    /** The pack of one lane. An {@code i1} comes as 0 or 1. A scalar is every lane of itself. */
    public int get(Type type, int vector, int lane) {
        if (!type.isVector()) {
            return vector;
        }
        int result;
        if (parts.isPacked(type)) {
            int perRegister = parts.register(type).lanes();
            result = extract(packs.get(vector, lane / perRegister), lane % perRegister);
        } else {
            result = parts.member(type, vector, lane);
        }
        return type.element() == Type.I1 ? lowBit(result) : result;
    }

    /** A vector with one lane changed. */
    public int with(Type type, int vector, int lane, int value) {
        if (!parts.isPacked(type)) {
            return packs.replace(vector, parts.first(type, lane), value);
        }
        int perRegister = parts.register(type).lanes();
        int changed = insert(packs.get(vector, lane / perRegister), lane % perRegister, asLane(type, value));
        return packs.replace(vector, lane / perRegister, changed);
    }

    public int splat(Type type, int value) {
        if (!parts.isPacked(type)) {
            return packs.repeat(value, type.lanes());
        }
        return packs.repeat(splat(parts.register(type), asLane(type, value)), parts.count(type));
    }

    /** The vector whose lanes' parts stand one after another in {@code lanes}. */
    public int assemble(Type type, int lanes) {
        if (!parts.isPacked(type)) {
            return lanes;
        }
        ValueType register = parts.register(type);
        int mark = packs.mark();
        for (int first = 0; first < type.lanes(); first += register.lanes()) {
            int inner = packs.mark();
            for (int lane = first; lane < Math.min(type.lanes(), first + register.lanes()); lane++) {
                packs.push(asLane(type, packs.get(lanes, lane)));
            }
            packs.push(assemble(register, packs.finish(inner)));
        }
        return packs.finish(mark);
    }

    /** One register whose first lanes are the given scalars. */
    public int assemble(ValueType register, int scalars) {
        int common = NONE;
        boolean uniform = true;
        int constantCount = 0;
        for (int lane = 0; lane < packs.count(scalars); lane++) {
            int scalar = packs.get(scalars, lane);
            if (dag.op(scalar) != Op.UNDEF) {
                uniform &= common == NONE || common == scalar;
                common = scalar;
                constantCount += isLiteral(scalar) ? 1 : 0;
            }
        }
        if (uniform) {
            return common == NONE ? build.undefined(register) : splat(register, common);
        }
        boolean pooled = constantCount > 1;
        int result = pooled ? literals(register, scalars) : build.undefined(register);
        for (int lane = 0; lane < packs.count(scalars); lane++) {
            int scalar = packs.get(scalars, lane);
            if (dag.op(scalar) != Op.UNDEF && !(pooled && isLiteral(scalar))) {
                result = insert(result, lane, scalar);
            }
        }
        return result;
    }

    /** Reads one lane of a register, looking through the nodes that put it there. Its upper bits are arbitrary. */
    public int extract(int register, int lane) {
        ValueType type = dag.type(register);
        int source = register;
        for (int step = 0; step < type.lanes() && dag.op(source) == Op.INSERT; step++) {
            if (dag.isConstant(dag.operand(source, 2), lane)) {
                return dag.operand(source, 1);
            }
            source = dag.operand(source, 0);
        }
        if (dag.op(source) == Op.SPLAT) {
            return dag.operand(source, 0);
        }
        if (dag.op(source) == Op.UNDEF) {
            return build.undefined(type.scalar());
        }
        byte[] bytes = dag.pooledBytes(source);
        if (bytes != null) {
            return literal(type, bytes, lane);
        }
        return build.apply(Op.EXTRACT, type.scalar(), source, build.constant(ValueType.I32, lane), NONE);
    }

    public int insert(int register, int lane, int scalar) {
        return build.apply(Op.INSERT, dag.type(register), register, scalar, build.constant(ValueType.I32, lane));
    }

    private int splat(ValueType register, int scalar) {
        return dag.isConstant(scalar)
                ? build.constant(register, dag.payload(scalar))
                : build.convert(Op.SPLAT, register, scalar);
    }

    private int asLane(Type vector, int value) {
        if (vector.element() != Type.I1) {
            return value;
        }
        ValueType scalar = parts.register(vector).scalar();
        return build.binary(Op.SUB, build.constant(scalar, 0), build.resize(lowBit(value), scalar, false));
    }

    private int lowBit(int value) {
        return build.extendInPlace(build.resize(value, ValueType.I32, false), 1, false);
    }

    private boolean isLiteral(int node) {
        return dag.isConstant(node) || dag.op(node) == Op.FCONST;
    }

    /** A register from the constant pool that holds those of the scalars that are literals. */
    private int literals(ValueType register, int scalars) {
        int laneBytes = register.laneBits() / Byte.SIZE;
        byte[] bytes = new byte[register.bytes()];
        for (int index = 0; index < packs.count(scalars) * laneBytes; index++) {
            int scalar = packs.get(scalars, index / laneBytes);
            bytes[index] = isLiteral(scalar) ? (byte) (dag.payload(scalar) >> (index % laneBytes * Byte.SIZE)) : 0;
        }
        return build.pooled(register, bytes);
    }

    private int literal(ValueType register, byte[] bytes, int lane) {
        int laneBytes = register.laneBits() / Byte.SIZE;
        long value = 0;
        for (int index = laneBytes - 1; index >= 0; index--) {
            value = value << Byte.SIZE | Byte.toUnsignedLong(bytes[lane * laneBytes + index]);
        }
        return register.isFloat()
                ? build.floatConstant(register.scalar(), value)
                : build.constant(register.scalar(), value);
    }
}
