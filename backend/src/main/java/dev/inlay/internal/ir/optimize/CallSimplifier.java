package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.rewrite.Peepholes;
import dev.inlay.internal.support.IntList;
import java.util.List;

/**
 * Simplifies calls by what they can do.
 *
 * <pre>
 * invoke @nounwind() to %a unwind %b   ->   call @nounwind(); br %a
 * call @noreturn(); ...                ->   call @noreturn(); unreachable
 * call @llvm.memcpy(%to, %from, 8)     ->   store (load i64 %from), %to
 * </pre>
 */
final class CallSimplifier {
    private final Workspace work;
    private final Body body;
    private final Editor editor;
    private final Peepholes peepholes;

    private final IntList operands = new IntList();

    CallSimplifier(Workspace work, Peepholes peepholes) {
        this.work = work;
        this.body = work.body;
        this.editor = work.editor;
        this.peepholes = peepholes;
    }

    /** The value that takes a call's place; the call itself if it just goes; or {@link Body#NONE}. */
    int simplify(int call) {
        int effects = work.effects.of(call);
        if (body.opcode(call) == Opcode.INVOKE) {
            if ((effects & CallEffects.THROWS) != 0) {
                return NONE;
            }
            makeCall(call);
        }
        // A tail call that never returns may be a loop, which must not start to fill the stack.
        if ((effects & CallEffects.RETURNS) == 0 && !body.has(call, Flags.TAIL | Flags.MUSTTAIL)) {
            endBlockAt(body.next(call));
            return NONE;
        }
        Intrinsic intrinsic = body.intrinsic(call);
        if (intrinsic == Intrinsic.IS_CONSTANT && body.isInt(body.argument(call, 0))) {
            return body.integer(body.type(call), 1);
        }

        if (AliasAnalysis.isTransfer(body, call)) {
            return transfer(call, intrinsic == Intrinsic.MEMSET);
        }
        int length = LibraryFunctions.length(body, call, work.facts);
        if (length != NONE) {
            return length;
        }
        boolean unused = body.type(call).isVoid() || peepholes.wasUnused(call);
        return unused && work.effects.isRemovable(call) ? call : NONE;
    }

    /** Whether no access through a pointer can be valid. */
    boolean isInvalid(int pointer) {
        boolean isNull = body.isConstant(pointer) && body.constant(pointer) instanceof Constant.Null;
        return isNull && body.type(pointer) == Type.PTR && !body.function().has(Attribute.NULL_POINTER_IS_VALID);
    }

    /** Makes an instruction {@code unreachable}, and removes those after it. */
    void endBlockAt(int at) {
        int block = body.block(at);
        while (body.terminator(block) != at) {
            forget(body.terminator(block));
            body.remove(body.terminator(block));
        }
        forget(at);
        body.redefine(at, Opcode.UNREACHABLE, Type.VOID, 0, 0);
    }

    private void forget(int instruction) {
        if (!body.type(instruction).isVoid()) {
            body.replace(instruction, body.undef(body.type(instruction)));
        }
    }

    private void makeCall(int invoke) {
        Signature signature = body.signature(invoke);
        List<Bundle> bundles = body.bundles(invoke);
        int normal = body.target(invoke, 0);
        operands.clear();
        for (int index = 0; index < body.operandCount(invoke); index++) {
            operands.add(body.operand(invoke, index));
        }
        body.redefine(invoke, Opcode.CALL, body.type(invoke), 0, 0);
        body.setOperands(invoke, operands, new IntList());
        body.setCall(invoke, signature, bundles);
        editor.appendJump(body.block(invoke), normal, invoke);
    }

    private int transfer(int call, boolean fills) {
        int length = body.argument(call, 2);
        long bytes = body.isInt(length) ? body.intValue(length) : -1;
        if (bytes == 0) {
            return call;
        }
        // With a collector, the bytes may be a reference.
        if (fills
                || Long.bitCount(bytes) != 1
                || bytes * Byte.SIZE > body.layout().pointerBits()
                || bytes < 0
                || body.function().gc() != null) {
            return NONE;
        }
        Type type = body.module().types().integer((int) bytes * Byte.SIZE);
        int value = editor.before(call).load(type, body.argument(call, 1), alignment(call, 1));
        editor.store(value, body.argument(call, 0), alignment(call, 0));
        return call;
    }

    private long alignment(int call, int argument) {
        return Math.max(body.signature(call).parameter(argument).alignment(), 1);
    }
}
