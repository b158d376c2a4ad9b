package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.scalar.Scalars;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import java.util.List;

/** Lowers the instructions and intrinsics that have a vector among their operands or results. */
public final class Vectors {
    private final LoweringContext context;
    private final Packs packs;
    private final Parts parts;
    private final Scalars scalars;
    private final VectorRegisters registers;
    private final Shuffles shuffles;
    private final Masks masks;
    private final PackedArithmetic arithmetic;
    private final PackedCasts casts;
    private final Elements elements;
    private final Reductions reductions;
    private final MaskedAccesses accesses;
    private final Rearrangements rearrangements;
    private final Idioms idioms;
    private final Application oneLane;

    public Vectors(LoweringContext context, Scalars scalars) {
        this.context = context;
        this.packs = context.packs;
        this.parts = context.parts;
        this.scalars = scalars;
        this.registers = new VectorRegisters(context);
        Permutations permutations = new Permutations(context);
        Widths widths = new Widths(context, registers, permutations);
        this.shuffles = new Shuffles(context, permutations);
        this.masks = new Masks(context, widths);
        this.arithmetic = new PackedArithmetic(context, registers, masks);
        this.casts = new PackedCasts(context, registers, widths, masks);
        this.elements = new Elements(context, scalars.integers, scalars.memory);
        this.reductions = new Reductions(context, scalars, registers, shuffles, masks);
        this.accesses = new MaskedAccesses(context, scalars.memory, masks);
        this.rearrangements = new Rearrangements(context, scalars.integers, shuffles);
        this.idioms = new Idioms(context, registers, widths);
        this.oneLane = new Application(context);
    }

    /** Starts on a function. */
    public void begin() {
        masks.begin();
        idioms.begin();
    }

    public int lower(Application application) {
        if (context.isStrict() && !isArithmeticOnFullRegisters(application)) {
            return laneByLane(application);
        }
        int result = idioms.lower(application);
        if (result == NONE) {
            result = application.opcode().isCall() ? intrinsic(application) : instruction(application);
        }
        return result != NONE ? result : laneByLane(application);
    }

    /** Spare lanes hold anything, and so might raise exceptions. */
    private boolean isArithmeticOnFullRegisters(Application application) {
        Type type = application.result();
        return application.opcode().isFloatBinary()
                && parts.isPacked(type)
                && type.lanes() % parts.register(type).lanes() == 0;
    }

    private int instruction(Application application) {
        Opcode opcode = application.opcode();
        Type result = application.result();
        return switch (opcode) {
            case EXTRACTELEMENT -> elements.extract(application);
            case INSERTELEMENT -> elements.insert(application);
            case SHUFFLEVECTOR -> shuffle(application);
            case BITCAST -> bitcast(application);
            case GETELEMENTPTR -> NONE;
            case SELECT -> {
                if (!application.type(0).isVector()) {
                    yield context.select(application.get(0), application.get(1), application.get(2));
                }
                yield parts.isPacked(result) ? arithmetic.blend(application) : NONE;
            }
            default -> {
                if (!parts.isPacked(result) || !parts.isPacked(application.type(0))) {
                    yield NONE;
                } else if (opcode == Opcode.ICMP || opcode == Opcode.FCMP) {
                    yield arithmetic.compare(application);
                }
                yield opcode.isCast() ? casts.lower(application) : arithmetic.arithmetic(application);
            }
        };
    }

    private int intrinsic(Application call) {
        return switch (call.intrinsic()) {
            case MASKED_LOAD, MASKED_EXPANDLOAD, MASKED_GATHER -> accesses.load(call);
            case MASKED_STORE, MASKED_COMPRESSSTORE, MASKED_SCATTER -> accesses.store(call);
            case STEPVECTOR -> rearrangements.steps(call.result());
            case GET_ACTIVE_LANE_MASK -> rearrangements.activeLanes(call);
            case CTTZ_ELTS -> reductions.leadingZeroLanes(call);
            case VECTOR_PARTIAL_REDUCE_ADD -> reductions.partial(Op.ADD, call);
            case VECTOR_PARTIAL_REDUCE_FADD -> reductions.partial(Op.FADD, call);
            case VECTOR_EXTRACT_LAST_ACTIVE -> reductions.lastActive(call);
            case VECTOR_REVERSE,
                    VECTOR_SPLICE_LEFT,
                    VECTOR_SPLICE_RIGHT,
                    VECTOR_SPLICE,
                    VECTOR_EXTRACT,
                    VECTOR_INSERT,
                    VECTOR_INTERLEAVE2,
                    VECTOR_DEINTERLEAVE2 -> rearrangements.lower(call);
            default -> {
                Type result = call.result();
                if (!result.isVector() && !result.isStruct()) {
                    yield reductions.lower(call);
                }
                boolean dense = result == call.type(0) && parts.isPacked(result) && !parts.isMask(result);
                yield dense ? arithmetic.intrinsic(call) : NONE;
            }
        };
    }

    private int shuffle(Application shuffle) {
        Type source = shuffle.type(0);
        int[] order = context.body().indices(shuffle.instruction());
        if (parts.isMask(source) && parts.isMask(shuffle.result())) {
            int first = masks.operand(shuffle, 0);
            int second = masks.operand(shuffle, 1, registers.type(first).laneBits());
            return masks.result(shuffle, shuffles.ofRegisters(first, source.lanes(), second, order));
        }
        return shuffles.shuffle(shuffle.result(), source, shuffle.get(0), source, shuffle.get(1), order);
    }

    private int bitcast(Application cast) {
        Type source = cast.type(0);
        Bitcasts bitcasts = scalars.bitcasts;
        if (parts.isMask(source) && cast.result().isInteger()) {
            int mask = masks.operand(cast, 0);
            if (bitcasts.hasSignBits(registers.type(mask))) {
                return bitcasts.signBits(mask, source.lanes());
            }
        }
        return bitcasts.cast(cast.get(0), source, cast.result());
    }

    /** A result that is a struct has two vectors, and each lane gives one value for each. */
    private int laneByLane(Application application) {
        Type result = application.result();
        Type first = result.isStruct() ? result.field(0) : result;
        if (context.function.listener != null) {
            String name = application.opcode().isCall()
                    ? application.intrinsic().nameFor(List.of())
                    : application.opcode().keyword();
            context.function.listener.fellBack("lane by lane: " + name + " " + first);
        }
        int mark = packs.mark();
        for (int lane = 0; lane < first.lanes(); lane++) {
            oneLane.readLane(application, lane);
            packs.push(scalars.lower(oneLane));
        }
        int values = packs.finish(mark);
        if (!result.isStruct()) {
            return context.lanes.assemble(result, values);
        }
        return packs.join(column(values, first, 0), column(values, result.field(1), parts.count(first.element())));
    }

    /** The vector whose lanes each start {@code skipped} parts into a row of {@code rows}. */
    private int column(int rows, Type type, int skipped) {
        int rowLength = packs.count(rows) / type.lanes();
        int mark = packs.mark();
        for (int lane = 0; lane < type.lanes(); lane++) {
            packs.push(packs.slice(rows, lane * rowLength + skipped, parts.count(type.element())));
        }
        return context.lanes.assemble(type, packs.finish(mark));
    }
}
