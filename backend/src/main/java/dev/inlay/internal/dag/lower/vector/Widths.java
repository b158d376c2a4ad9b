package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.Parts;

/** Changes the width of the integer lanes in a pack of registers, by one doubling or halving at a time. */
final class Widths {
    /** What fills the new upper half of a lane. */
    enum Fill {
        ZEROS,
        SIGN,
        /** The lower half again, which is the sign if the lane is 0 or -1. */
        COPY
    }

    private final LoweringContext context;
    private final DagBuilder build;
    private final Dag dag;
    private final Packs packs;
    private final VectorRegisters registers;
    private final Permutations permutations;

    Widths(LoweringContext context, VectorRegisters registers, Permutations permutations) {
        this.context = context;
        this.build = context.build;
        this.dag = context.dag;
        this.packs = context.packs;
        this.registers = registers;
        this.permutations = permutations;
    }

    int resize(int vector, int lanes, int bits, Fill fill) {
        Op extension = fill == Fill.ZEROS ? Op.ZEXT_LOW : Op.SEXT_LOW;
        ValueType type = Parts.integerVector(bits);
        if (registers.type(vector).laneBits() < bits && fitsOneStep(extension, type, vector, lanes)) {
            return convertLow(extension, type, vector, lanes);
        }
        int result = vector;
        while (registers.type(result).laneBits() < bits) {
            result = doubled(result, lanes, fill);
        }
        while (registers.type(result).laneBits() > bits) {
            result = halved(result, fill);
        }
        return result;
    }

    /** Whether an operation on the low lanes gives the result in one register, or in wide ones. */
    private boolean fitsOneStep(Op op, ValueType type, int vector, int lanes) {
        int count = Parts.registerCount(type, lanes);
        return (count == 1 || count % 2 == 0)
                && context.natives().covers(op, count == 1 ? type : type.wide(), registers.type(vector));
    }

    /** Brings each run of lanes down to the start of a register, and converts it. */
    private int convertLow(Op op, ValueType part, int vector, int lanes) {
        ValueType source = registers.type(vector);
        ValueType type = Parts.registerCount(part, lanes) == 1 ? part : part.wide();
        int mark = packs.mark();
        for (int first = 0; first < lanes; first += type.lanes()) {
            int[] order = Permutations.anyOrder(source.lanes());
            System.arraycopy(Shuffles.run(first % source.lanes(), type.lanes()), 0, order, 0, type.lanes());
            int register = context.cast(packs.get(vector, first / source.lanes()), source.asInteger());
            int run = context.cast(permutations.permute(register, register, order), source);
            packs.push(context.split(build.convert(op, type, run)));
        }
        return packs.finish(mark);
    }

    /** Converts each half of each register by an operation on the low lanes. */
    int convertHalves(Op op, ValueType type, int vector, int lanes) {
        if (fitsOneStep(op, type, vector, lanes)) {
            return convertLow(op, type, vector, lanes);
        }
        return registers.map(op, type, spreadHalves(vector, Parts.registerCount(type, lanes)), NONE, NONE);
    }

    /** So many registers, whose low halves hold a vector's lanes in order. */
    int spreadHalves(int vector, int count) {
        int mark = packs.mark();
        for (int index = 0; index < count; index++) {
            int source = packs.get(vector, index / 2);
            if (index % 2 == 1) {
                int halves = context.cast(source, ValueType.V2I64);
                source = context.cast(permutations.apply(Op.ZIP_HIGH, halves, halves), registers.type(vector));
            }
            packs.push(source);
        }
        return packs.finish(mark);
    }

    /** Converts each register into the low half of another, and joins the halves. */
    int convertIntoHalves(Op op, ValueType type, int vector) {
        ValueType wide = registers.type(vector).wide();
        if (packs.count(vector) % 2 == 0 && context.natives().covers(op, type, wide)) {
            int mark = packs.mark();
            for (int index = 0; index < packs.count(vector); index += 2) {
                packs.push(build.convert(op, type, context.joined(wide, vector, index)));
            }
            return packs.finish(mark);
        }
        return joinHalves(registers.map(op, type, vector, NONE, NONE));
    }

    /** The vector whose lanes lie in the low halves of these registers. */
    int joinHalves(int halves) {
        ValueType type = registers.type(halves);
        int mark = packs.mark();
        for (int index = 0; index < packs.count(halves); index += 2) {
            int low = packs.get(halves, index);
            if (index + 1 < packs.count(halves)) {
                int high = context.cast(packs.get(halves, index + 1), ValueType.V2I64);
                low = context.cast(permutations.apply(Op.ZIP_LOW, context.cast(low, ValueType.V2I64), high), type);
            }
            packs.push(low);
        }
        return packs.finish(mark);
    }

    private int doubled(int vector, int lanes, Fill fill) {
        ValueType type = registers.type(vector);
        ValueType wider = Parts.integerVector(2 * type.laneBits());
        int zero = build.constant(type, 0);
        int mark = packs.mark();
        for (int index = 0; index < Parts.registerCount(wider, lanes); index++) {
            int low = packs.get(vector, index / 2);
            int high = fill == Fill.ZEROS ? zero : fill == Fill.SIGN ? build.binary(Op.SLT, low, zero) : low;
            packs.push(context.cast(permutations.apply(index % 2 == 0 ? Op.ZIP_LOW : Op.ZIP_HIGH, low, high), wider));
        }
        return packs.finish(mark);
    }

    /** Clamping halves a mask of any width, since all the bytes of a lane are equal. */
    private int halved(int vector, Fill fill) {
        boolean clamps = fill == Fill.COPY && context.natives().covers(Op.PACK_SAT, ValueType.V16I8, ValueType.V8I16);
        ValueType narrower = Parts.integerVector(registers.type(vector).laneBits() / 2);
        int mark = packs.mark();
        for (int index = 0; index < packs.count(vector); index += 2) {
            int low = packs.get(vector, index);
            int high = packs.get(vector, Math.min(index + 1, packs.count(vector) - 1));
            packs.push(clamps ? context.cast(clamped(low, high), narrower) : lowHalves(low, high, narrower));
        }
        return packs.finish(mark);
    }

    /** Looks through a shift that brought the upper halves down, and through the zips that joined the halves. */
    private int lowHalves(int low, int high, ValueType narrower) {
        boolean upper = isUpperHalf(low) && isUpperHalf(high);
        int first = context.cast(upper ? dag.operand(low, 0) : low, narrower);
        int second = context.cast(upper ? dag.operand(high, 0) : high, narrower);
        boolean zipped = dag.op(first) == Op.ZIP_LOW
                && dag.op(second) == Op.ZIP_HIGH
                && dag.operand(first, upper ? 1 : 0) == dag.operand(second, upper ? 1 : 0);
        return zipped
                ? dag.operand(first, upper ? 1 : 0)
                : permutations.apply(upper ? Op.UNZIP_ODD : Op.UNZIP_EVEN, first, second);
    }

    private boolean isUpperHalf(int register) {
        return (dag.op(register) == Op.LSHR_ALL || dag.op(register) == Op.ASHR_ALL)
                && dag.isConstant(dag.operand(register, 1), dag.type(register).laneBits() / 2);
    }

    private int clamped(int low, int high) {
        ValueType words = ValueType.V8I16;
        return build.apply(Op.PACK_SAT, ValueType.V16I8, context.cast(low, words), context.cast(high, words), NONE);
    }
}
