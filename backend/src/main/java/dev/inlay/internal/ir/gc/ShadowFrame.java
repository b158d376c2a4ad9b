package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Gathers a verified function's roots in one object, which is on the shadow stack's list until the function returns or
 * an exception leaves it.
 *
 * <pre>
 * r = alloca ptr; gcroot(r)   becomes   e = alloca {next, map, r}; e = {head, map, null}; head = e
 * ...; ret                              ...; head = e.next; ret
 * </pre>
 */
final class ShadowFrame {
    private static final int NONE = Body.NONE;
    private static final int FIRST_ROOT = 2;

    private final Body body;
    private final Editor editor;

    /** The allocas, of which those with metadata come first. */
    private final IntList roots = new IntList();

    private final BitSet isRoot = new BitSet();
    private final List<Constant> metadata = new ArrayList<>();
    private boolean mayUnwind;

    // Made by link.
    private int entry = NONE;
    private int head = NONE;
    private int cleanup = NONE;

    ShadowFrame(Body body) {
        this.body = body;
        this.editor = new Editor(body);
        IntList plain = new IntList();
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                mayUnwind |= throwsPast(at);
                if (body.intrinsic(at) == Intrinsic.GCROOT) {
                    addRoot(at, plain);
                }
            }
        }
        for (int index = 0; index < plain.size(); index++) {
            roots.add(plain.get(index));
        }
    }

    int rootCount() {
        return roots.size();
    }

    List<Constant> metadata() {
        return metadata;
    }

    /** Whether linking adds a landing pad, for which the function needs a personality. */
    boolean mayUnwind() {
        return mayUnwind;
    }

    void link(GlobalValue listHead, GlobalValue map) {
        head = body.valueOf(Constant.GlobalRef.of(listHead));
        dropMarkers();
        push(body.valueOf(Constant.GlobalRef.of(map)));
        IntList tails = new IntList();
        for (int block = 0, count = body.blockCount(); block < count; block++) {
            tails.add(popOnEachExit(block));
        }
        for (int block = 0; block < tails.size(); block++) {
            for (int phi = body.first(block); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
                for (int index = 0; index < body.targetCount(phi); index++) {
                    body.setTarget(phi, index, tails.get(body.target(phi, index)));
                }
            }
        }
        body.applyReplacements();
    }

    private void addRoot(int call, IntList plain) {
        int slot = slotOf(body.argument(call, 0));
        int data = body.argument(call, 1);
        if (body.opcode(slot) != Opcode.ALLOCA
                || !body.isStaticAlloca(slot)
                || body.intValue(body.operand(slot, 0)) != 1
                || !body.isConstant(data)) {
            throw new CompileError(
                    body.position(call), "llvm.gcroot needs an alloca of one value in the entry block, and a constant");
        }
        if (!isRoot.get(slot)) {
            isRoot.set(slot);
            boolean described = !body.constant(data).isZero();
            (described ? roots : plain).add(slot);
            if (described) {
                metadata.add(body.constant(data));
            }
        }
    }

    /** Looks through the cast that IR with typed pointers has. */
    private int slotOf(int address) {
        return body.opcode(address) == Opcode.BITCAST ? body.operand(address, 0) : address;
    }

    private boolean throwsPast(int at) {
        if (body.opcode(at) != Opcode.CALL
                || body.has(at, Flags.MUSTTAIL)
                || body.signature(at).has(Attribute.NOUNWIND)
                || body.function().has(Attribute.NOUNWIND)) {
            return false;
        }
        Function callee = body.calledFunction(at);
        if (body.isConstant(body.callee(at)) && body.constant(body.callee(at)) instanceof Constant.InlineAsm assembly) {
            return assembly.mayUnwind();
        }
        return callee == null || !callee.isIntrinsic();
    }

    /** A root lives as long as its frame. */
    private void dropMarkers() {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                Intrinsic intrinsic = body.intrinsic(at);
                boolean marks = intrinsic == Intrinsic.GCROOT
                        || intrinsic == Intrinsic.LIFETIME_START
                        || intrinsic == Intrinsic.LIFETIME_END;
                if (marks && isRoot.get(slotOf(body.argument(at, 0)))) {
                    body.remove(at);
                }
            }
        }
    }

    private void push(int map) {
        List<Type> fields = new ArrayList<>(List.of(Type.PTR, Type.PTR));
        for (int index = 0; index < roots.size(); index++) {
            fields.add(body.elementType(roots.get(index)));
        }
        Type type = body.module().types().struct(fields, false);
        entry = editor.alloca(type);
        editor.before(InsertionPoints.afterStaticAllocas(body));
        for (int index = 0; index < roots.size(); index++) {
            int root = roots.get(index);
            long offset = body.layout().offsetOf(type, FIRST_ROOT + index);
            if (offset % body.alignment(root) != 0) {
                throw new CompileError(
                        body.position(root), "a root of the shadow stack cannot be aligned beyond its type");
            }
            body.setAlignment(entry, Math.max(body.alignment(entry), body.alignment(root)));
            body.replace(root, editor.offset(entry, offset));
            body.remove(root);
        }
        editor.call(
                Intrinsic.MEMSET,
                List.of(Type.PTR, Type.I64),
                Type.VOID,
                entry,
                body.integer(Type.I8, 0),
                body.integer(Type.I64, body.layout().allocSize(type)),
                body.integer(Type.I1, 0));
        editor.store(map, editor.offset(entry, body.layout().offsetOf(type, 1)), wordAlignment());
        editor.store(editor.load(Type.PTR, head, wordAlignment()), entry, wordAlignment());
        editor.store(entry, head, wordAlignment());
    }

    /** Returns the block that has the terminator now, since each call that may throw ends one. */
    private int popOnEachExit(int block) {
        int tail = block;
        boolean popped = false;
        for (int at = body.first(block), next; at != NONE; at = next) {
            next = body.next(at);
            if (tail != block) {
                body.remove(at);
                body.append(tail, at);
            }
            Opcode opcode = body.opcode(at);
            if (opcode == Opcode.LANDINGPAD) {
                body.setFlags(at, Flags.CLEANUP);
            } else if (!popped && (opcode == Opcode.RET || opcode == Opcode.RESUME || body.has(at, Flags.MUSTTAIL))) {
                pop(at);
                popped = true;
            } else if (opcode == Opcode.CALL) {
                // The callee reaches this frame through the list.
                body.setFlags(at, body.flags(at) & ~Flags.TAIL);
                if (body.returnsTwice(at)) {
                    // A second return skips the frames between, which have not taken themselves off.
                    next = editor.before(next).store(entry, head, wordAlignment());
                }
                tail = throwsPast(at) ? becomeInvoke(at) : tail;
            }
        }
        return tail;
    }

    private void pop(int anchor) {
        editor.before(anchor).store(editor.load(Type.PTR, entry, wordAlignment()), head, wordAlignment());
    }

    /** Returns the new block in which the call goes on. */
    private int becomeInvoke(int call) {
        IntList operands = new IntList();
        for (int index = 0; index < body.operandCount(call); index++) {
            operands.add(body.operand(call, index));
        }
        IntList targets = new IntList();
        targets.add(body.newBlock());
        targets.add(cleanup(call));
        Signature signature = body.signature(call);
        List<Bundle> bundles = body.bundles(call);
        body.redefine(call, Opcode.INVOKE, body.type(call), 0, 0);
        body.setOperands(call, operands, targets);
        body.setCall(call, signature, bundles);
        return targets.get(0);
    }

    private int cleanup(int origin) {
        if (cleanup == NONE) {
            cleanup = body.newBlock();
            int resume = body.create(Opcode.RESUME, Type.VOID, 1, 0);
            body.setOrigin(resume, body.position(origin), body.debugLocation(origin));
            body.append(cleanup, resume);
            int pad = body.insert(
                    resume, Opcode.LANDINGPAD, body.module().types().struct(List.of(Type.PTR, Type.I32), false));
            body.setFlags(pad, Flags.CLEANUP);
            body.setOperand(resume, 0, pad);
            pop(resume);
        }
        return cleanup;
    }

    private long wordAlignment() {
        return body.layout().alignment(Type.PTR);
    }
}
