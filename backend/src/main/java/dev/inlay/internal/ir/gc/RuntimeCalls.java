package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the intrinsics that stand for a managed runtime's routines into calls of those, under LLVM's names.
 *
 * <pre>
 * llvm.experimental.deoptimize(x) ["deopt"(s)]         becomes   __llvm_deoptimize(x) ["deopt"(s)]
 * llvm.memcpy.element.unordered.atomic(to, from, n, 8)           __llvm_memcpy_element_unordered_atomic_8(to, from, n)
 * </pre>
 */
final class RuntimeCalls {
    private static final int LARGEST_ELEMENT = 16;
    private static final Attributes LEAF =
            Attributes.quoted(References.LEAF, "").with(Attribute.NOUNWIND);

    private final Body body;
    private final Editor editor;
    private final boolean rewritten;
    private final IntList arguments = new IntList();

    private RuntimeCalls(Body body, boolean rewritten) {
        this.body = body;
        this.editor = new Editor(body);
        this.rewritten = rewritten;
    }

    /** @param rewritten whether the function's calls are going to become statepoints */
    static void run(Body body, boolean rewritten) {
        for (int value = body.valueCount() - 1; value >= 0; value--) {
            Intrinsic intrinsic = body.intrinsic(value);
            if (intrinsic == null || body.block(value) == Body.NONE) {
                continue;
            }
            switch (intrinsic) {
                case DEOPTIMIZE -> new RuntimeCalls(body, rewritten).deoptimize(value);
                case MEMCPY_ELEMENT_UNORDERED_ATOMIC,
                        MEMMOVE_ELEMENT_UNORDERED_ATOMIC,
                        MEMSET_ELEMENT_UNORDERED_ATOMIC -> new RuntimeCalls(body, rewritten).transfer(value, intrinsic);
                case GCREAD, GCWRITE -> new RuntimeCalls(body, rewritten).access(value, intrinsic);
                case GCROOT ->
                    throw new CompileError(
                            body.position(value),
                            "llvm.gcroot is supported only in a function with gc \"shadow-stack\"");
                default -> {}
            }
        }
    }

    /** No strategy that Inlay knows has barriers, so these are plain accesses. */
    private void access(int call, Intrinsic intrinsic) {
        long alignment = body.layout().alignment(Type.PTR);
        editor.before(call);
        if (intrinsic == Intrinsic.GCWRITE) {
            editor.store(body.argument(call, 0), body.argument(call, 2), alignment);
            body.remove(call);
        } else {
            int address = body.argument(call, 1);
            body.redefine(call, Opcode.LOAD, body.type(call), 1, 0);
            body.setOperand(call, 0, address);
            body.setAlignment(call, alignment);
        }
    }

    /** The routine need not return. If it does, a result that fits a register is the function's. */
    private void deoptimize(int call) {
        Type type = body.type(call);
        if (body.bundle(call, Bundle.DEOPT) == null) {
            throw new CompileError(body.position(call), "llvm.experimental.deoptimize needs a \"deopt\" bundle");
        }
        boolean scalar = type.isVoid()
                || (!type.isAggregate()
                        && !type.isVector()
                        && body.layout().bits(type) <= Math.max(body.layout().pointerBits(), Long.SIZE));
        for (int index = 0; index < body.argumentCount(call); index++) {
            arguments.add(body.argument(call, index));
        }
        if (!scalar) {
            editor.before(body.next(call)).call(Intrinsic.TRAP, List.of(), Type.VOID);
            body.replace(call, body.undef(type));
            body.applyReplacements();
        }
        Signature old = body.signature(call);
        becomeCall(call, "__llvm_deoptimize", scalar ? type : Type.VOID, old, true);
    }

    private void transfer(int call, Intrinsic intrinsic) {
        long size = body.intValue(body.argument(call, 3));
        if (size <= 0 || size > LARGEST_ELEMENT || Long.bitCount(size) != 1) {
            throw new CompileError(body.position(call), "an element must have 1, 2, 4, 8 or 16 bytes, not " + size);
        }
        Signature old = body.signature(call);
        boolean fills = intrinsic == Intrinsic.MEMSET_ELEMENT_UNORDERED_ATOMIC;
        boolean collects = rewritten
                && !old.attributes().has(References.LEAF)
                && References.isReference(body.type(body.argument(call, 0)))
                && References.isReference(body.type(body.argument(call, 1)));
        Type word = body.module().types().integer(body.layout().pointerBits());
        editor.before(call);
        for (int index = 0; index < 2; index++) {
            int operand = body.argument(call, index);
            if (collects) {
                addBaseAndOffset(operand, word);
            } else {
                arguments.add(operand);
            }
        }
        arguments.add(editor.resize(Opcode.ZEXT, body.argument(call, 2), word));
        Signature passing = new Signature(
                old.type(),
                old.convention(),
                collects ? old.attributes().keeping(0) : LEAF,
                Attributes.NONE,
                fills ? List.of(Attributes.NONE, Attributes.NONE.with(Attribute.ZEROEXT)) : List.of());
        String name = "__llvm_" + intrinsic.stem().replace('.', '_') + (collects ? "_safepoint_" : "_") + size;
        becomeCall(call, name, Type.VOID, passing, collects);
    }

    /** A routine that may collect must know the objects, to find its way into them again. */
    private void addBaseAndOffset(int reference, Type word) {
        Type type = body.type(reference);
        arguments.add(editor.call(Intrinsic.GC_GET_POINTER_BASE, List.of(type, type), type, reference));
        int offset = editor.call(Intrinsic.GC_GET_POINTER_OFFSET, List.of(type), Type.I64, reference);
        arguments.add(editor.resize(Opcode.SEXT, offset, word));
    }

    /** Makes {@code call} pass the {@link #arguments} to a routine, with the convention and attributes of {@code like}. */
    private void becomeCall(int call, String name, Type result, Signature like, boolean keepsBundles) {
        List<Type> parameters = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            parameters.add(body.type(arguments.get(index)));
        }
        Type type = body.module().types().function(result, parameters, false);
        GlobalValue own = body.module().global(name);
        IntList operands = new IntList();
        operands.add(body.valueOf(
                Constant.GlobalRef.of(own != null ? own : body.module().intrinsic(name, type))));
        for (int index = 0; index < arguments.size(); index++) {
            operands.add(arguments.get(index));
        }
        List<Bundle> bundles = new ArrayList<>();
        for (Bundle bundle : keepsBundles ? body.bundles(call) : List.<Bundle>of()) {
            bundles.add(new Bundle(bundle.tag(), operands.size(), bundle.count()));
            for (int index = 0; index < bundle.count(); index++) {
                operands.add(body.operand(call, bundle.first() + index));
            }
        }
        body.redefine(call, Opcode.CALL, result, 0, 0);
        body.setOperands(call, operands, new IntList());
        body.setCall(
                call,
                new Signature(type, like.convention(), like.attributes(), like.result(), like.parameters()),
                bundles);
    }
}
