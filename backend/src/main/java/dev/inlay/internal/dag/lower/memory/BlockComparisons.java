package dev.inlay.internal.dag.lower.memory;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import java.util.Map;

/** Does the C library's {@code bcmp} and {@code memcmp} in line, for a few words of a known size. */
public final class BlockComparisons {
    private static final int MOST_WORDS_FOR_EQUALITY = 4;
    private static final int MOST_WORDS_FOR_ORDER = 2;
    private static final int UNALIGNED = Access.aligned(1);

    private final LoweringContext context;
    private final DagBuilder build;
    private final AccessSplitter pieces;

    public BlockComparisons(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.pieces = new AccessSplitter(context);
    }

    /** The result of a call, or {@code NONE} if it is to stay one. */
    public int lower(int call) {
        Body body = context.body();
        Function callee = body.calledFunction(call);
        if (callee == null
                || !(callee.name().equals("bcmp") || callee.name().equals("memcmp"))
                || !isLibraryCall(body, call, callee)) {
            return NONE;
        }
        boolean ordered = callee.name().equals("memcmp");
        long size = body.intValue(body.argument(call, 2));
        int word = build.pointer.bytes();
        if (size < 1
                || size > (long) word * (ordered ? MOST_WORDS_FOR_ORDER : MOST_WORDS_FOR_EQUALITY)
                || !pieces.alignment.allows(word, UNALIGNED)
                || (ordered && !context.machine.bigEndian() && !context.covers(Op.BSWAP, build.pointer))) {
            return NONE;
        }
        int bytes = Integer.highestOneBit((int) Math.min(size, word));
        int result = NONE;
        // From the end, so that the first piece may overlap the second, and an earlier difference decides.
        for (long end = size; end > 0; end -= bytes) {
            int left = piece(call, 0, Math.max(end - bytes, 0), bytes, ordered);
            int right = piece(call, 1, Math.max(end - bytes, 0), bytes, ordered);
            if (ordered) {
                int sign = build.binary(Op.SUB, build.binary(Op.UGT, left, right), build.binary(Op.ULT, left, right));
                result = result == NONE ? sign : build.select(build.binary(Op.EQ, left, right), result, sign);
            } else {
                int difference = build.binary(Op.XOR, left, right);
                result = result == NONE ? difference : build.binary(Op.OR, result, difference);
            }
        }
        return ordered ? result : build.withConstant(Op.NE, result, 0);
    }

    /** Some bytes of one block; if their order matters, as a number in which the first is the most significant. */
    private int piece(int call, int block, long offset, int bytes, boolean ordered) {
        int loaded = pieces.load(bytes, context.offset(context.values.argument(call, block), offset), UNALIGNED);
        return ordered && bytes > 1 && !context.machine.bigEndian() ? build.unary(Op.BSWAP, loaded) : loaded;
    }

    private boolean isLibraryCall(Body body, int call, Function callee) {
        Map<String, String> own = body.function().attributes().strings();
        return context.function.options.optimize
                && !context.function.options.optimizeForSize
                && body.opcode(call) == Opcode.CALL
                && !body.has(call, Flags.MUSTTAIL)
                && body.bundles(call).isEmpty()
                && callee.isDeclaration()
                && !callee.has(Attribute.NOBUILTIN)
                && !body.signature(call).has(Attribute.NOBUILTIN)
                && !own.containsKey("no-builtins")
                && !own.containsKey("no-builtin-".concat(callee.name()))
                && body.type(call) == Type.I32
                && body.argumentCount(call) == 3
                && body.type(body.argument(call, 0)) == Type.PTR
                && body.type(body.argument(call, 1)) == Type.PTR
                && body.isInt(body.argument(call, 2));
    }
}
