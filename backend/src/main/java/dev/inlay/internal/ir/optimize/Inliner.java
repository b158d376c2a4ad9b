package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.BodyCopier;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.DebugRecord;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Puts copies of callees in the place of the calls that {@link InlinePolicy} chooses.
 *
 * <pre>
 * %r = call @twice(%x)   ->   %r = add %x, %x
 * </pre>
 *
 * <p>Under an invoke, the callee's calls become invokes too, its landing pads take on the caller's clauses, and where
 * it would resume, it joins the caller's pad.
 */
final class Inliner {
    private final Workspace work;
    private final Body body;
    private final Editor editor;
    private final InlinePolicy policy;
    private final BodyCopier copier = new BodyCopier();
    private final IntList calls = new IntList();
    private final List<Summary> callees = new ArrayList<>();

    /** From a landing pad that a resume joins, to the block that holds what came after its landingpad. */
    private final LongIntMap handlers = new LongIntMap();

    // Of the copy being made.
    private final IntList returns = new IntList();
    private final IntList allocas = new IntList();
    private final BitSet marked = new BitSet();
    private boolean copiesArguments;

    private final IntList operands = new IntList();
    private final IntList targets = new IntList();

    Inliner(Workspace work) {
        this.work = work;
        this.body = work.body;
        this.editor = work.editor;
        this.policy = new InlinePolicy(work);
    }

    /** Begins a function, and with it a budget for growth. */
    void start() {
        policy.start();
    }

    boolean run() {
        chooseCalls();
        if (calls.isEmpty()) {
            return false;
        }
        gatherStaticAllocas();
        handlers.clear();
        for (int index = 0; index < calls.size(); index++) {
            if (body.opcode(calls.get(index)) == Opcode.INVOKE && callees.get(index).traits.exceptionType != null) {
                splitLandingPad(body.target(calls.get(index), 1));
            }
        }
        // From the last, so that no split moves an instruction twice.
        for (int index = calls.size() - 1; index >= 0; index--) {
            inline(calls.get(index), callees.get(index).body, callees.get(index).traits);
        }
        work.settle();
        return true;
    }

    private void chooseCalls() {
        calls.clear();
        callees.clear();
        policy.survey();
        for (int index = 0; index < work.cfg.reachableCount(); index++) {
            for (int at = body.first(work.cfg.reversePostorder(index)); at != NONE; at = body.next(at)) {
                Summary callee = body.opcode(at).isCall() ? policy.choose(at) : null;
                if (callee != null) {
                    calls.add(at);
                    callees.add(callee);
                }
            }
        }
    }

    /** One that stood after a call would leave the entry block, and so become dynamic. */
    private void gatherStaticAllocas() {
        int anchor = NONE;
        for (int at = body.first(Body.ENTRY), next; at != NONE; at = next) {
            next = body.next(at);
            if (body.opcode(at) != Opcode.ALLOCA || !body.isStaticAlloca(at)) {
                anchor = anchor == NONE ? at : anchor;
            } else if (anchor != NONE) {
                body.remove(at);
                body.insertBefore(anchor, at);
            }
        }
    }

    private void splitLandingPad(int pad) {
        if (handlers.get(pad, NONE) == NONE) {
            int exception = body.firstNonPhi(pad);
            handlers.put(pad, work.graph.splitBefore(body.next(exception)));
            editor.appendJump(pad, handlers.get(pad, NONE), exception);
        }
    }

    private void inline(int call, Body callee, BodyTraits traits) {
        int head = body.block(call);
        int pad = body.opcode(call) == Opcode.INVOKE ? body.target(call, 1) : NONE;
        allocas.clear();
        bindArguments(call, callee);
        int stack = traits.hasDynamicAlloca
                ? editor.before(call).call(Intrinsic.STACKSAVE, List.of(Type.PTR), Type.PTR)
                : NONE;
        int tail = pad == NONE ? work.graph.splitBefore(body.next(call)) : continuation(call);
        int first = copier.append(body, callee);
        int end = body.blockCount();
        adopt(call, first, end);
        for (int index = 0; index < allocas.size(); index++) {
            if (!marked.get(allocas.get(index))) {
                mark(Intrinsic.LIFETIME_START, allocas.get(index), body.first(first));
                mark(Intrinsic.LIFETIME_END, allocas.get(index), body.first(tail));
            }
        }
        if (stack != NONE) {
            editor.before(body.first(tail)).call(Intrinsic.STACKRESTORE, List.of(Type.PTR), Type.VOID, stack);
        }
        connectReturns(call, tail);
        for (int block = first; pad != NONE && block < end; block++) {
            unwindTo(block, pad, head);
        }
        editor.appendJump(head, first, call);
        body.remove(call);
    }

    private int continuation(int invoke) {
        int block = body.newBlock();
        editor.appendJump(block, body.target(invoke, 0), invoke);
        work.graph.inherit(block, body.target(invoke, 0), body.block(invoke));
        return block;
    }

    private void bindArguments(int call, Body callee) {
        copier.start(callee);
        copiesArguments = false;
        for (int index = 0; index < callee.parameterCount(); index++) {
            Attributes attributes = callee.function().signature().parameter(index);
            Type copied = attributes.has(Attribute.BYVAL) ? attributes.type() : null;
            int argument = body.argument(call, index);
            copier.bind(index, copied == null ? argument : copyOf(argument, copied, attributes.alignment(), call));
        }
    }

    private int copyOf(int object, Type type, long alignment, int call) {
        int slot = editor.alloca(type);
        body.setAlignment(slot, Math.max(body.alignment(slot), alignment));
        int bytes = body.integer(editor.integerFor(Type.PTR), body.layout().allocSize(type));
        List<Type> overloads = List.of(Type.PTR, body.type(object), body.type(bytes));
        int copy = editor.before(call)
                .call(Intrinsic.MEMCPY, overloads, Type.VOID, slot, object, bytes, body.integer(Type.I1, 0));
        List<Attributes> aligned =
                List.of(Attributes.NONE.withAlignment(body.alignment(slot)), Attributes.NONE.withAlignment(alignment));
        body.setCall(
                copy,
                new Signature(
                        body.signature(copy).type(), CallingConvention.C, Attributes.NONE, Attributes.NONE, aligned),
                List.of());
        copiesArguments = true;
        return editor.cast(Opcode.ADDRSPACECAST, slot, body.type(object));
    }

    /** Gives the copied instructions their place in the caller's source and frame. */
    private void adopt(int call, int first, int end) {
        returns.clear();
        marked.clear();
        InlinedLocations locations = work.facts.locations;
        // A tail call touches no alloca of its own function, but may touch those of the new one.
        int keptFlags = body.has(call, Flags.TAIL) && !copiesArguments ? -1 : ~Flags.TAIL;
        for (int block = first; block < end; block++) {
            for (int at = body.first(block), next; at != NONE; at = next) {
                next = body.next(at);
                body.setFlags(at, body.flags(at) & keptFlags);
                if (locations != null) {
                    body.setOrigin(
                            at, body.position(at), locations.inline(body.debugLocation(at), body.debugLocation(call)));
                    for (DebugRecord record = body.records.first(at);
                            record != null;
                            record = body.records.next(at, record)) {
                        record.location = locations.inline(record.location, body.debugLocation(call));
                    }
                }
                if (body.opcode(at) == Opcode.RET) {
                    returns.add(at);
                } else if (AliasAnalysis.isLifetimeMarker(body, at)) {
                    marked.set(body.argument(at, 0));
                } else if (body.opcode(at) == Opcode.ALLOCA && block == first && body.isInt(body.operand(at, 0))) {
                    body.remove(at);
                    body.prepend(Body.ENTRY, at);
                    allocas.add(at);
                }
            }
        }
    }

    /** Markers let the frames of several inlined calls share their room. */
    private void mark(Intrinsic marker, int alloca, int before) {
        editor.before(before).call(marker, List.of(body.type(alloca)), Type.VOID, alloca);
    }

    private void connectReturns(int call, int tail) {
        boolean yields = !body.type(call).isVoid();
        if (yields && returns.size() <= 1) {
            body.replace(call, returns.isEmpty() ? body.undef(body.type(call)) : body.operand(returns.get(0), 0));
        }
        for (int index = 0; index < returns.size(); index++) {
            if (yields && returns.size() > 1) {
                work.variables.assign(call, body.operand(returns.get(index), 0), returns.get(index));
            }
            editor.jump(returns.get(index), tail);
        }
    }

    /** Sends the exceptions of a copied block to the landing pad that the invoke in {@code head} had. */
    private void unwindTo(int block, int pad, int head) {
        int outer = body.firstNonPhi(pad);
        for (int at = body.terminator(block), previous; at != NONE; at = previous) {
            previous = body.previous(at);
            Opcode opcode = body.opcode(at);
            if (opcode == Opcode.RESUME) {
                join(at, pad, head);
            } else if (opcode == Opcode.LANDINGPAD) {
                operands.clear();
                targets.clear();
                addOperands(at);
                addOperands(outer);
                body.setOperands(at, operands, targets);
                body.setFlags(at, body.flags(at) | body.flags(outer) & Flags.CLEANUP);
            } else if (opcode == Opcode.CALL && (work.effects.of(at) & CallEffects.THROWS) != 0) {
                makeInvoke(at, work.graph.splitBefore(body.next(at)), pad);
                work.graph.inherit(block, pad, head);
            }
        }
    }

    private void join(int resume, int pad, int head) {
        int exception = body.firstNonPhi(pad);
        for (int phi = body.first(pad); phi != exception; phi = body.next(phi)) {
            work.variables.assign(phi, work.graph.incoming(phi, head), resume);
        }
        work.variables.assign(exception, body.operand(resume, 0), resume);
        editor.jump(resume, handlers.get(pad, NONE));
    }

    private void makeInvoke(int call, int normal, int pad) {
        Signature signature = body.signature(call);
        int flags = body.flags(call) & Flags.FAST;
        operands.clear();
        addOperands(call);
        targets.clear();
        targets.add(normal);
        targets.add(pad);
        body.redefine(call, Opcode.INVOKE, body.type(call), 0, 0);
        body.setOperands(call, operands, targets);
        body.setCall(call, signature, List.of());
        body.setFlags(call, flags);
    }

    private void addOperands(int instruction) {
        for (int index = 0; index < body.operandCount(instruction); index++) {
            operands.add(body.operand(instruction, index));
        }
    }
}
