package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.IntegerFolder;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.verify.Verifier;

/** Removes the intrinsics that are hints, and spells out those that other IR can say. */
final class IntrinsicRewriter {
    /** The call stays as it is. */
    private static final int KEEP = -2;

    private static final int LIKELY_WEIGHT = 2000;

    private final Body body;
    private final Editor editor;
    private boolean lostEdge;
    private boolean unchecked;

    private IntrinsicRewriter(Body body) {
        this.body = body;
        this.editor = new Editor(body);
    }

    /** Says whether an edge was dropped. */
    static boolean run(Body body, boolean answersQuestions) {
        IntrinsicRewriter rewriter = new IntrinsicRewriter(body);
        boolean returnsTwice = false;
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                returnsTwice |= body.returnsTwice(at);
                Intrinsic intrinsic = body.intrinsic(at);
                boolean asks = intrinsic == Intrinsic.IS_CONSTANT || intrinsic == Intrinsic.OBJECTSIZE;
                if (intrinsic != null && (answersQuestions || !asks)) {
                    rewriter.rewrite(at, intrinsic);
                }
            }
        }
        body.applyReplacements();
        if (returnsTwice) {
            rewriter.keepAllocasInMemory();
        }
        if (rewriter.unchecked) {
            Verifier.verifyInstructions(body);
        }
        return rewriter.lostEdge;
    }

    /** No edge shows a second return, so only memory can bring it the stores that came after the first. */
    private void keepAllocasInMemory() {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                if (body.opcode(at) == Opcode.ALLOCA && !body.has(at, Flags.SWIFTERROR)) {
                    editor.before(body.next(at)).pin(at);
                }
            }
        }
    }

    private void rewrite(int call, Intrinsic intrinsic) {
        if (intrinsic == Intrinsic.DONOTHING && body.opcode(call) == Opcode.INVOKE) {
            editor.jump(call, body.target(call, 0));
            lostEdge = true;
            return;
        }
        editor.before(call);
        int result = replacement(call, intrinsic);
        if (result == KEEP) {
            return;
        }
        if (!body.type(call).isVoid()) {
            body.replace(call, result);
        }
        body.remove(call);
    }

    private int replacement(int call, Intrinsic intrinsic) {
        Type type = body.type(call);
        return switch (intrinsic) {
            case ASSUME,
                    VAR_ANNOTATION,
                    DONOTHING,
                    SIDEEFFECT,
                    FAKE_USE,
                    PSEUDOPROBE,
                    NOALIAS_SCOPE_DECL,
                    INVARIANT_END,
                    DBG -> Body.NONE;
            case SSA_COPY,
                    ADJUST_TRAMPOLINE,
                    ANNOTATION,
                    PTR_ANNOTATION,
                    LAUNDER_INVARIANT_GROUP,
                    STRIP_INVARIANT_GROUP -> body.argument(call, 0);
            case EXPECT, EXPECT_WITH_PROBABILITY -> expectation(call, intrinsic);
            case INVARIANT_START -> body.undef(type);
            case IS_CONSTANT -> body.integer(type, isManifest(body.argument(call, 0)) ? 1 : 0);
            case WIDENABLE_CONDITION, ALLOW_RUNTIME_CHECK, ALLOW_UBSAN_CHECK -> body.integer(type, 1);
            case OBJECTSIZE -> new ObjectSizes(body, editor, call).answer();
            case LOAD_RELATIVE -> loadRelative(body.argument(call, 0), body.argument(call, 1), call);
            case GC_RESULT, GC_RELOCATE -> body.isUndef(body.argument(call, 0)) ? body.undef(type) : KEEP;
            case VP_LOAD,
                    VP_STORE,
                    VP_GATHER,
                    VP_SCATTER,
                    VP_STRIDED_LOAD,
                    VP_STRIDED_STORE,
                    VP_SELECT,
                    VP_MERGE,
                    VP_SPLAT,
                    VP_REVERSE,
                    VP_REDUCE,
                    VP -> {
                unchecked = true;
                yield new Predication(body, editor, call).rewrite(intrinsic);
            }
            case CONSTRAINED -> {
                unchecked = true;
                yield new ConstrainedFloats(body, editor, call).rewrite();
            }
            default -> KEEP;
        };
    }

    private boolean isManifest(int value) {
        return body.isConstant(value)
                && !(body.constant(value) instanceof Constant.GlobalRef)
                && !body.constant(value).hasExpression();
    }

    private int loadRelative(int table, int offset, int call) {
        int target = editor.displace(table, editor.load(Type.I32, editor.displace(table, offset), Integer.BYTES));
        return editor.cast(Opcode.ADDRSPACECAST, target, body.type(call));
    }

    /** Gives weights to the block's branch if it tests the expected value, directly or for equality with a constant. */
    private int expectation(int call, Intrinsic intrinsic) {
        int branch = body.terminator(body.block(call));
        int expected = body.argument(call, 1);
        if (intrinsic == Intrinsic.EXPECT
                && body.opcode(branch) == Opcode.COND_BR
                && body.isInt(expected)
                && body.branchWeights(branch) == null) {
            int condition = body.operand(branch, 0);
            if (condition == call) {
                weigh(branch, body.intValue(expected) != 0);
            } else if (body.opcode(condition) == Opcode.ICMP
                    && body.operand(condition, 0) == call
                    && body.isInt(body.operand(condition, 1))) {
                weigh(
                        branch,
                        IntegerFolder.compare(
                                body.predicate(condition), (Constant.Int) body.constant(expected), (Constant.Int)
                                        body.constant(body.operand(condition, 1))));
            }
        }
        return body.argument(call, 0);
    }

    private void weigh(int branch, boolean likely) {
        body.setBranchWeights(branch, likely ? new int[] {LIKELY_WEIGHT, 1} : new int[] {1, LIKELY_WEIGHT});
    }
}
