package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which calls of one function to inline: those that may be, that pay, and that its growth leaves room for. */
final class InlinePolicy {
    // The most that a call site may grow by, in the units of InlineCost.
    private static final int USUAL = 45;
    private static final int HINTED_OR_IN_LOOP = 65;
    private static final int IN_LOOP_WITH_FEW_CALLS = 130;
    private static final int FOR_SIZE = 8;
    private static final int LAST_CALL = 3000;

    /** A callee with no more calls than this adds little to the module, even if all are inlined. */
    private static final int FEW_CALLS = 4;

    /** In a function of more blocks, such as an interpreter, being in a loop says little of how often a call runs. */
    private static final int SMALL_CALLER = 200;

    /** A last call is no reason to inline a body that has had its passes run this many times in others already. */
    private static final int DEEPEST_NESTING = 8;

    private static final int MOST_STACK_BYTES = 2048;
    private static final int MOST_STACK_BYTES_AT_LAST_CALL = 1 << 16;

    /** The values that one function may gain beyond a multiple of its own, and that it may gain when it is told to. */
    private static final int GROWTH = 20_000;

    private static final int GROWTH_FACTOR = 4;
    private static final int FORCED_GROWTH = 200_000;

    /** Attributes that must hold for the caller if they do for the callee. */
    private static final long DEMANDS =
            Attribute.NULL_POINTER_IS_VALID.mask() | Attribute.NOIMPLICITFLOAT.mask() | Attribute.NOREDZONE.mask();

    /** Quoted attributes in which the two may differ. Any other may ask for something that only its function would get. */
    private static final Set<String> HARMLESS = Set.of(
            "target-cpu", "target-features", "tune-cpu", "min-legal-vector-width", "alloc-family", "gc-leaf-function");

    private final Workspace work;
    private final Body body;
    private final InlineCost cost;
    private final BitSet warm = new BitSet();
    private final BitSet returning = new BitSet();
    private long room;
    /** Whether the call that was weighed last pays because its callee then goes. */
    private boolean isLastCall;

    InlinePolicy(Workspace work) {
        this.work = work;
        this.body = work.body;
        this.cost = new InlineCost(work);
    }

    void start() {
        room = GROWTH + (long) GROWTH_FACTOR * body.valueCount();
    }

    /** The callee to put in the place of a call, if any. The blocks must have been {@linkplain #survey surveyed}. */
    @Nullable
    Summary choose(int call) {
        Summary summary = work.facts.summary(body.calledFunction(call));
        if (summary == null || !isAllowed(call, summary) || !pays(call, summary) || !suitsCaller(call, summary)) {
            return null;
        }
        if (isLastCall) {
            work.nesting = Math.max(work.nesting, summary.nesting + 1);
        }
        room -= summary.body.valueCount();
        if (summary.traits.exceptionType != null) {
            body.function().setPersonality(Objects.requireNonNull(summary.personality));
        }
        return summary;
    }

    private boolean isAllowed(int call, Summary summary) {
        Function callee = summary.body.function();
        Signature site = body.signature(call);
        return summary.traits.isMovable
                && callee != body.function()
                && work.facts.isDefinitive(callee)
                && site.type() == callee.valueType()
                && site.convention() == callee.signature().convention()
                && !site.has(Attribute.NOINLINE)
                && !callee.has(Attribute.NOINLINE)
                && !BodyTraits.isGuaranteedTailCall(body, call)
                && body.bundles(call).isEmpty();
    }

    private boolean suitsCaller(int call, Summary summary) {
        Function caller = body.function();
        Function callee = summary.body.function();
        return (callee.attributes().mask() & DEMANDS & ~caller.attributes().mask()) == 0
                && protection(callee) <= protection(caller)
                && meetsQuotedAttributes(summary)
                && suitsCollector(call, summary)
                && suitsHandlers(call, summary);
    }

    private boolean meetsQuotedAttributes(Summary summary) {
        Function caller = body.function();
        Function callee = summary.body.function();
        if (!agree(caller, callee, "target-cpu") || !agree(caller, callee, "target-features")) {
            if (summary.traits.needsOwnFeatures || !work.facts.host.hasFeaturesOf(caller, callee)) {
                return false;
            }
        }
        for (Map.Entry<String, String> demand : callee.attributes().strings().entrySet()) {
            if (!HARMLESS.contains(demand.getKey()) && !agree(caller, callee, demand.getKey())) {
                return false;
            }
        }
        return true;
    }

    private static boolean agree(Function caller, Function callee, String attribute) {
        return Objects.equals(
                caller.attributes().string(attribute), callee.attributes().string(attribute));
    }

    private static int protection(Function function) {
        return function.has(Attribute.SSPREQ)
                ? 3
                : function.has(Attribute.SSPSTRONG) ? 2 : function.has(Attribute.SSP) ? 1 : 0;
    }

    /** Code that had no safepoints must get none, and a copy of an argument would hide its references. */
    private boolean suitsCollector(int call, Summary summary) {
        Function caller = body.function();
        Function callee = summary.body.function();
        if (caller.gc() == null || (callee.gc() != null && !callee.gc().equals(caller.gc()))) {
            return callee.gc() == null;
        }
        for (Attributes parameter : callee.signature().parameters()) {
            if (parameter.has(Attribute.BYVAL)) {
                return false;
            }
        }
        boolean isLeaf = callee.attributes().has("gc-leaf-function")
                || body.signature(call).attributes().has("gc-leaf-function");
        boolean hasSafepoints = callee.gc() != null && !isLeaf;
        return hasSafepoints
                ? !caller.attributes().has("gc-leaf-function")
                : !summary.traits.makesCalls && !summary.traits.hasCycle;
    }

    private boolean suitsHandlers(int call, Summary summary) {
        Type exception = summary.traits.exceptionType;
        if (exception == null) {
            return true;
        }
        if (body.opcode(call) == Opcode.INVOKE && body.type(body.firstNonPhi(body.target(call, 1))) != exception) {
            return false;
        }
        return summary.personality instanceof Constant.GlobalRef wanted
                && (body.function().personality() == null
                        || (body.function().personality() instanceof Constant.GlobalRef own
                                && own.global() == wanted.global()));
    }

    private boolean pays(int call, Summary summary) {
        Function callee = summary.body.function();
        BodyTraits traits = summary.traits;
        isLastCall = false;
        if (body.signature(call).has(Attribute.ALWAYSINLINE) || callee.has(Attribute.ALWAYSINLINE)) {
            return room + FORCED_GROWTH >= summary.body.valueCount();
        }
        int saved = InlineCost.CALL + body.argumentCount(call);
        if (!work.facts.host.runs(Pass.INLINE)
                || work.facts.breaksCycle(callee)
                || traits.hasDynamicAlloca
                || traits.stackBytes > MOST_STACK_BYTES_AT_LAST_CALL) {
            return false;
        }
        boolean fits = room >= summary.body.valueCount();
        boolean cold =
                callee.has(Attribute.COLD) || body.signature(call).has(Attribute.COLD) || !warm.get(body.block(call));
        isLastCall = fits
                && !cold
                && summary.isFinished
                && summary.nesting < DEEPEST_NESTING
                && traits.size <= LAST_CALL
                && work.facts.isOnlyCalledBy(callee, body.function());
        int limit = saved + (cold || !fits ? 0 : allowance(call, callee));
        return isLastCall || (traits.stackBytes <= MOST_STACK_BYTES && cost.isWithin(limit, call, summary));
    }

    private int allowance(int call, Function callee) {
        if (body.function().has(Attribute.OPTSIZE) || body.function().has(Attribute.MINSIZE)) {
            return body.function().has(Attribute.MINSIZE) ? 0 : FOR_SIZE;
        }
        boolean repeats = work.loops.isInLoop(body.block(call)) && body.blockCount() <= SMALL_CALLER;
        if (repeats && work.facts.callCount(callee) <= FEW_CALLS) {
            return IN_LOOP_WITH_FEW_CALLS;
        }
        return repeats || callee.has(Attribute.INLINEHINT) ? HINTED_OR_IN_LOOP : USUAL;
    }

    /** Finds the loops, and the warm blocks: those that are reached without unwinding, and need not end in a failure. */
    void survey() {
        Cfg cfg = work.cfg;
        work.loops.compute();
        returning.clear();
        for (int index = cfg.reachableCount() - 1; index >= 0; index--) {
            int block = cfg.reversePostorder(index);
            returning.set(block, body.opcode(body.terminator(block)) == Opcode.RET || work.loops.isInLoop(block));
            for (int edge = 0; edge < normalEdges(block); edge++) {
                returning.set(block, returning.get(block) || returning.get(body.successor(block, edge)));
            }
        }
        warm.clear();
        warm.set(Body.ENTRY);
        for (int index = 0; index < cfg.reachableCount(); index++) {
            int block = cfg.reversePostorder(index);
            for (int edge = 0; warm.get(block) && edge < normalEdges(block); edge++) {
                // Where all paths end in a failure or an exit, that says nothing of any one.
                if (returning.get(body.successor(block, edge)) || !returning.get(block)) {
                    warm.set(body.successor(block, edge));
                }
            }
        }
    }

    private int normalEdges(int block) {
        return body.opcode(body.terminator(block)) == Opcode.INVOKE ? 1 : body.successorCount(block);
    }
}
