package dev.inlay.internal.dag.lower.operation;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.floating.Floats;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.memory.BlockComparisons;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.memory.MemoryIntrinsics;
import dev.inlay.internal.dag.lower.memory.Trampolines;
import dev.inlay.internal.dag.lower.scalar.Scalars;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.dag.lower.value.ValueMap;
import dev.inlay.internal.dag.lower.vector.Vectors;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.Type;
import org.jspecify.annotations.Nullable;

/** Lowers pure instructions, plain loads and stores, and the intrinsics on values and memory. */
public final class Operations {
    /** From this many parts on, an aggregate of zeros is stored as a block. */
    private static final int PARTS_OF_A_BLOCK = 8;

    public final Integers integers;
    public final Floats floats;
    public final Bitcasts bits;
    public final Memory memory;
    public final MemoryIntrinsics transfers;

    private final LoweringContext context;
    private final ValueMap values;
    private final Scalars scalars;
    private final BlockComparisons comparisons;
    private final Application application;

    /** Made on first use, so that scalar programs never load its classes. */
    private @Nullable Vectors vectors;

    public Operations(LoweringContext context) {
        this.context = context;
        this.values = context.values;
        this.scalars = new Scalars(context);
        this.integers = scalars.integers;
        this.floats = scalars.floats;
        this.bits = scalars.bitcasts;
        this.memory = scalars.memory;
        this.transfers = new MemoryIntrinsics(context, integers, memory);
        this.comparisons = new BlockComparisons(context);
        this.application = new Application(context);
    }

    /** Starts on a function. */
    public void begin() {
        if (vectors != null) {
            vectors.begin();
        }
    }

    /**
     * Lowers an instruction and defines its value; or gives false, if it is not of this package's kinds. It may end
     * the current block and go on in a new one.
     */
    public boolean lower(int instruction) {
        Body body = context.body();
        Opcode opcode = body.opcode(instruction);
        int result = switch (opcode) {
            case LOAD -> body.ordering(instruction) == Ordering.NOT_ATOMIC ? load(instruction) : NONE;
            case STORE -> body.ordering(instruction) == Ordering.NOT_ATOMIC ? store(instruction) : NONE;
            case EXTRACTVALUE, INSERTVALUE -> member(instruction);
            case FREEZE -> new Freezer(context).freeze(body.type(instruction), values.operand(instruction, 0));
            case CALL, INVOKE -> intrinsic(instruction);
            default -> opcode.isPure() && opcode != Opcode.PHI ? compute(instruction) : NONE;
        };
        if (result != NONE) {
            values.define(instruction, result);
        }
        return result != NONE;
    }

    private int compute(int instruction) {
        Opcode opcode = context.body().opcode(instruction);
        if ((opcode == Opcode.FADD || opcode == Opcode.FSUB) && context.body().has(instruction, Flags.CONTRACT)) {
            int fused = Contraction.lower(context, instruction);
            if (fused != NONE) {
                return fused;
            }
        }
        application.read(instruction);
        boolean onVectors = application.result().isVector()
                || application.type(0).isVector()
                || (application.opcode().isCall()
                        && application.type(application.count() - 1).isVector());
        return onVectors ? vectors().lower(application) : scalars.lower(application);
    }

    private Vectors vectors() {
        if (vectors == null) {
            vectors = new Vectors(context, scalars);
        }
        return vectors;
    }

    private int load(int load) {
        Body body = context.body();
        int address = values.operand(load, 0);
        int user = body.next(load);
        Opcode use = body.opcode(user);
        boolean signed = use == Opcode.SEXT
                || use == Opcode.SITOFP
                || (use == Opcode.ICMP && body.predicate(user).isSigned());
        return signed && body.operand(user, 0) == load
                ? memory.loadSigned(body.type(load), address, memory.access(load))
                : memory.load(body.type(load), address, memory.access(load));
    }

    private int store(int store) {
        Body body = context.body();
        int value = body.operand(store, 0);
        Type type = body.type(value);
        int address = values.operand(store, 1);
        if (body.isUndef(value) && body.isSimpleAccess(store)) {
            return Packs.EMPTY;
        }
        long size = type.isAggregate() ? context.layout().storeSize(type) : 0;
        if (size >= (long) PARTS_OF_A_BLOCK * context.parts.word.bytes()
                && body.isConstant(value)
                && body.constant(value).isZero()) {
            transfers.clear(address, size, memory.access(store));
        } else {
            memory.store(type, values.get(value), address, memory.access(store));
        }
        return Packs.EMPTY;
    }

    private int member(int instruction) {
        Body body = context.body();
        int aggregate = values.operand(instruction, 0);
        Type type = body.operandType(instruction, 0);
        int first = 0;
        for (int index : body.indices(instruction)) {
            first += context.parts.first(type, index);
            type = type.member(index);
        }
        if (body.opcode(instruction) == Opcode.EXTRACTVALUE) {
            return context.packs.slice(aggregate, first, context.parts.count(type));
        }
        return context.packs.replace(aggregate, first, values.operand(instruction, 1));
    }

    private int intrinsic(int call) {
        Intrinsic intrinsic = context.body().intrinsic(call);
        if (intrinsic == null) {
            return comparisons.lower(call);
        }
        if (Scalars.handles(intrinsic) || intrinsic.isBetween(Intrinsic.VECTOR_REDUCE_ADD, Intrinsic.MASKED_SCATTER)) {
            return compute(call);
        }
        switch (intrinsic) {
            case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE -> {
                application.read(call);
                transfers.lower(application);
            }
            case PREFETCH -> prefetch(call);
            case CLEAR_CACHE -> clearCache(values.argument(call, 0), values.argument(call, 1));
            case INIT_TRAMPOLINE -> clearCache(values.argument(call, 0), Trampolines.write(context, memory, call));
            default -> {
                return NONE;
            }
        }
        return Packs.EMPTY;
    }

    private void clearCache(int start, int end) {
        TargetIntrinsics records = new TargetIntrinsics(context);
        if (records.has("llvm.clear_cache")) {
            records.call("llvm.clear_cache", start, end);
        } else {
            context.call("__clear_cache", Type.VOID, Type.PTR, start, end);
        }
    }

    /** A hint, which is dropped if it is about code or the target has no use for it. */
    private void prefetch(int call) {
        Body body = context.body();
        if (context.covers(Op.PREFETCH, ValueType.VOID) && body.intValue(body.argument(call, 3)) != 0) {
            context.build.effect(Op.PREFETCH, ValueType.VOID, 0, memory.address(body.argument(call, 0)), NONE, NONE);
        }
    }
}
