package dev.inlay.internal.dag.lower.memory;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.KnownBits;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.Loop;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.support.IntList;

/** Copies and fills blocks of memory: in line when they are small, and otherwise through the C library. */
public final class MemoryIntrinsics {
    private static final int MOST_PIECES = 8;
    private static final int MOST_PIECES_FOR_SIZE = 4;

    /** The most pieces of a transfer that may not call the library. A longer one is a loop. */
    private static final int MOST_FORCED_PIECES = 64;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Dag dag;
    private final Integers integers;
    private final Memory memory;
    private final AccessSplitter pieces;
    private final ValueType word;

    // The pieces of the transfer in hand.
    private final IntList offsets = new IntList();
    private final IntList sizes = new IntList();
    private final IntList loaded = new IntList();

    public MemoryIntrinsics(LoweringContext context, Integers integers, Memory memory) {
        this.context = context;
        this.build = context.build;
        this.dag = context.dag;
        this.integers = integers;
        this.memory = memory;
        this.pieces = new AccessSplitter(context);
        this.word = context.parts.word;
    }

    /** Copies between blocks that do not overlap. It calls nothing, so it may stand among a call's arguments. */
    public void copy(int destination, int source, long bytes, long alignment) {
        int access = Access.aligned(alignment);
        copy(Intrinsic.MEMCPY_INLINE, destination, source, build.constant(word, bytes), access, access);
    }

    /** Sets a block to zeros. */
    public void clear(int destination, long bytes, int access) {
        fill(Intrinsic.MEMSET, destination, build.constant(ValueType.I32, 0), build.constant(word, bytes), access);
    }

    /** Lowers a call of {@code memcpy}, {@code memmove}, {@code memset} or one of their inline forms. */
    public void lower(Application call) {
        Intrinsic intrinsic = call.intrinsic();
        int size = integers.resize(call.get(2), call.bits(2), word.bits(), false);

        if (intrinsic == Intrinsic.MEMSET || intrinsic == Intrinsic.MEMSET_INLINE) {
            fill(intrinsic, call.get(0), call.get(1), size, access(call, 0));
        } else {

            copy(intrinsic, call.get(0), call.get(1), size, access(call, 0), access(call, 1));
        }
    }

    private int access(Application call, int pointer) {
        return memory.segmentOf(call.type(pointer))
                | Access.aligned(call.alignment(pointer))
                | (call.immediate(3) != 0 ? Access.VOLATILE : 0);
    }

    private void copy(Intrinsic kind, int destination, int source, int size, int writing, int reading) {
        // The library cannot reach into a segment.
        int segment = Access.inSegment(Access.segment(writing | reading));
        boolean forced = kind == Intrinsic.MEMCPY_INLINE || segment != 0;
        int weaker = segment | (Access.alignment(writing) < Access.alignment(reading) ? writing : reading);
        if (cut(size, weaker, forced)) {
            // Blocks that may overlap are read whole before any of them is written.
            int batch = kind == Intrinsic.MEMMOVE ? sizes.size() : 2;
            for (int first = 0; first < sizes.size(); first += batch) {
                copyPieces(first, Math.min(first + batch, sizes.size()), destination, source, writing, reading);
            }
        } else if (forced && kind == Intrinsic.MEMMOVE) {
            throw context.error("a long or variable memmove is not supported in a segment");
        } else if (forced) {
            transferInLoop(destination, source, NONE, size, widestPiece(weaker), writing, reading);
        } else {
            callLibrary(kind == Intrinsic.MEMMOVE ? "memmove" : "memcpy", destination, Type.PTR, source, size);
        }
    }

    private void copyPieces(int first, int end, int destination, int source, int writing, int reading) {
        loaded.clear();
        for (int index = first; index < end; index++) {
            int offset = offsets.get(index);
            loaded.add(pieces.load(sizes.get(index), context.offset(source, offset), Access.at(reading, offset)));
        }
        for (int index = first; index < end; index++) {
            storePiece(index, loaded.get(index - first), destination, writing);
        }
    }

    private void fill(Intrinsic kind, int destination, int value, int size, int access) {
        boolean forced = kind == Intrinsic.MEMSET_INLINE || Access.segment(access) != 0;
        if (cut(size, access, forced)) {
            for (int index = 0; index < sizes.size(); index++) {
                storePiece(index, repeated(value, sizes.get(index)), destination, access);
            }
        } else if (forced) {
            transferInLoop(destination, NONE, value, size, widestPiece(access), access, access);
        } else {
            callLibrary("memset", destination, Type.I32, build.extendInPlace(value, Byte.SIZE, false), size);
        }
    }

    private void storePiece(int index, int value, int destination, int access) {
        int offset = offsets.get(index);
        pieces.store(value, sizes.get(index), context.offset(destination, offset), Access.at(access, offset));
    }

    /** A value with one byte in each of its first {@code bytes}. */
    private int repeated(int value, int bytes) {
        ValueType type = AccessSplitter.carrier(bytes);
        if (bytes == 1) {
            return value;
        }
        if (type.isVector()) {
            return build.convert(Op.SPLAT, type, value);
        }
        int clean = build.resize(build.extendInPlace(value, Byte.SIZE, false), type, false);
        return build.withConstant(Op.MUL, clean, bytes == 2 ? 0x0101 : 0x0101010101010101L);
    }

    /** Cuts a transfer into {@link #offsets} and {@link #sizes}, if its size is known and small enough. */
    private boolean cut(int size, int access, boolean forced) {
        int budget = forced
                ? MOST_FORCED_PIECES
                : context.function.options.optimizeForSize ? MOST_PIECES_FOR_SIZE : MOST_PIECES;
        int widest = widestPiece(access);
        if (!dag.isConstant(size) || dag.payload(size) < 0 || dag.payload(size) > (long) budget * widest) {
            return false;
        }
        int total = (int) dag.payload(size);
        offsets.clear();
        sizes.clear();
        for (int done = 0; done < total; done += sizes.last()) {
            int left = total - done;
            int covering = Integer.highestOneBit(2 * left - 1);
            // An odd tail is one access that overlaps the piece before it.
            boolean overlaps = done > 0
                    && left < widest
                    && Access.isPlain(access)
                    && pieces.alignment.allows(covering, Access.aligned(1));
            offsets.add(overlaps ? total - covering : done);
            sizes.add(overlaps ? covering : Integer.highestOneBit(Math.min(left, widest)));
        }
        return true;
    }

    private int widestPiece(int access) {
        boolean vectors = context.parts.holdsVectors()
                && Access.segment(access) == 0
                && !context.body().function().has(Attribute.NOIMPLICITFLOAT);
        return pieces.alignment.largest(vectors ? ValueType.V16I8.bytes() : word.bytes(), access);
    }

    /** Copies from {@code source} or, if there is none, fills with {@code value}. */
    private void transferInLoop(
            int destination, int source, int value, int size, int widest, int writing, int reading) {
        int step = (int) Long.lowestOneBit(KnownBits.ones(dag, size) | widest);
        int filler = source == NONE ? repeated(value, step) : NONE;
        Loop loop = new Loop(context);
        int done = loop.variable(build.constant(word, 0));
        loop.enterWhile(build.binary(Op.NE, done, size));
        int piece = source == NONE
                ? filler
                : pieces.load(step, build.binary(Op.ADD, source, done), Access.at(reading, step));
        pieces.store(piece, step, build.binary(Op.ADD, destination, done), Access.at(writing, step));
        loop.update(done, context.offset(done, step));
        loop.end();
    }

    private void callLibrary(String name, int destination, Type secondType, int second, int size) {
        Type[] parameters = {Type.PTR, secondType, context.types().integer(word.bits())};
        context.linkage.callLibrary(name, Type.VOID, parameters, new int[] {destination, second, size});
    }
}
