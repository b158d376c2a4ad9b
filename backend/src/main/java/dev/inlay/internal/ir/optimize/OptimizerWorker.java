package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.BodyCopier;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.prepare.Preparer;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.support.IntList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's share of a {@link ModuleOptimizer}'s work. After it has thrown, it must not be used again. */
public final class OptimizerWorker {
    private final ModuleOptimizer owner;
    private final BodyReader reader;
    private final Workspace work;
    private final FunctionOptimizer passes;
    private final Verifier verifier = new Verifier();
    private final Preparer preparer = new Preparer();
    private final BodyCopier copier = new BodyCopier();
    private final IntList order = new IntList();

    OptimizerWorker(ModuleOptimizer owner, ModuleFacts facts, BodyReader reader) {
        this.owner = owner;
        this.reader = reader;
        work = new Workspace(facts);
        passes = new FunctionOptimizer(work);
    }

    /**
     * Reads and verifies a function, and keeps it without its simple allocas.
     *
     * @throws CompileError if it is faulty
     */
    public void load(Function function) {
        Body body = reader.read(function);
        verifier.verify(body);

        if (!mayOptimize(body)) {
            owner.leave(function, GlobalReferences.ofOpaque(body));
            return;
        }
        preparer.runEarly(body);
        work.cfg.compute(body);

        work.nesting = 0;
        owner.keep(summarize(body, false));
    }

    public void optimize(Function function) {
        Summary before = Objects.requireNonNull(work.facts.summary(function));
        copier.replace(work.body, before.body);
        work.cfg.compute(work.body);

        work.nesting = 0;
        passes.run();
        markTailCalls();
        owner.keep(summarize(work.body, true));
    }

    /** The pass that was running when {@link #optimize} threw. */
    public Pass pass() {
        return passes.running;
    }

    /** A function is left as it is if it asks to be, or if its meaning hangs on what no edge or operand shows. */
    private static boolean mayOptimize(Body body) {
        Function function = body.function();
        if (function.has(Attribute.OPTNONE)
                || function.has(Attribute.NAKED)
                || function.has(Attribute.STRICTFP)
                || ModuleOptimizer.isPoll(function)) {
            return false;
        }
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                Function callee = body.opcode(at).isCall() ? body.calledFunction(at) : null;
                if (body.returnsTwice(at) || (callee != null && pinsFunction(callee.intrinsic()))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean pinsFunction(@Nullable Intrinsic known) {
        if (known == Intrinsic.GC_GET_POINTER_BASE || known == Intrinsic.GC_GET_POINTER_OFFSET) {
            return false;
        }
        return known != null && known.isBetween(Intrinsic.CONSTRAINED, Intrinsic.GCWRITE);
    }

    /** Without a frame of its own that a callee, a collector or an unwinder could see, a function may end in a jump. */
    private void markTailCalls() {
        Body body = work.body;
        Function function = body.function();
        boolean hasFrame = function.gc() != null
                || function.personality() != null
                || function.valueType().isVariadic();
        for (Attributes parameter : function.signature().parameters()) {
            hasFrame |= parameter.has(Attribute.BYVAL);
        }
        order.clear();
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                hasFrame |= body.opcode(at) == Opcode.ALLOCA || BodyTraits.dependsOnFrame(body.intrinsic(at));
            }
            int last = body.previous(body.terminator(block));
            if (last != NONE && body.opcode(last) == Opcode.CALL && body.successorCount(block) <= 1) {
                order.add(last);
            }
        }
        for (int index = 0; !hasFrame && index < order.size(); index++) {
            int call = order.get(index);
            Function callee = body.calledFunction(call);
            boolean isOrdinary = callee != null ? !callee.isIntrinsic() : !body.isConstant(body.callee(call));
            if (isOrdinary
                    && body.signature(call).convention() == CallingConvention.C
                    && body.bundles(call).isEmpty()
                    && !body.has(call, Flags.NOTAIL | Flags.MUSTTAIL)) {
                body.setFlags(call, body.flags(call) | Flags.TAIL);
            }
        }
    }

    /** Copies a body, in reverse postorder, to one that is just large enough. */
    private Summary summarize(Body body, boolean isFinished) {
        order.clear();
        for (int index = 0; index < work.cfg.reachableCount(); index++) {
            order.add(work.cfg.reversePostorder(index));
        }
        int values = body.parameterCount();
        int operands = 0;
        for (int block = 0; block < body.blockCount(); block++) {
            if (!work.cfg.isReachable(block)) {
                order.add(block);
            }
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                values++;
                operands += body.operandCount(at) + body.targetCount(at);
            }
        }
        for (int value = 0; value < body.valueCount(); value++) {
            values += body.isConstant(value) ? 1 : 0;
        }
        body.retainBlocks(order);
        work.cfg.compute(body);
        Body kept = new Body(body.module(), values, operands);
        copier.replace(kept, body);
        return new Summary(kept, GlobalReferences.of(kept), work, isFinished);
    }
}
