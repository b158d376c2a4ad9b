package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Statepoints;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.Types;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;

/** Wraps calls in statepoints, and writes their relocates. */
final class StatepointBuilder {
    /** The id that LLVM gives a statepoint whose call names none. */
    private static final long DEFAULT_ID = 0xABCDEF00L;

    private final Body body;
    private final Types types;
    private final IntList operands = new IntList();
    private final IntList targets = new IntList();

    StatepointBuilder(Body body) {
        this.body = body;
        this.types = body.module().types();
    }

    /** Puts a statepoint in the place of a call, and returns it. The call's id goes to the {@code gc.result}, if any. */
    int wrap(int call, IntList live) {
        Signature signature = Statepoints.signature(types, body.signature(call), body.type(body.callee(call)));
        operands.clear();
        addArguments(call, signature.type());
        List<Bundle> bundles = addBundles(call, live);
        targets.clear();
        for (int index = 0; index < body.targetCount(call); index++) {
            targets.add(body.target(call, index));
        }
        int statepoint = body.insert(call, body.opcode(call), Type.TOKEN);
        body.setOperands(statepoint, operands, targets);
        body.setCall(statepoint, signature, bundles);
        body.remove(call);
        if (!body.type(call).isVoid()) {
            becomeResult(call, statepoint);
        }
        return statepoint;
    }

    /** Inserts the relocate of the live values with these indices. */
    int relocate(Editor editor, int token, Type type, int base, int derived) {
        Function relocate = declaration(Intrinsic.GC_RELOCATE, type, Statepoints.relocateType(types, type));
        return editor.call(relocate, token, body.integer(Type.I32, base), body.integer(Type.I32, derived));
    }

    private Function declaration(Intrinsic intrinsic, Type overload, Type type) {
        return body.module().intrinsic(intrinsic.nameFor(List.of(overload)), type);
    }

    private void addArguments(int call, Type type) {
        operands.add(body.valueOf(
                Constant.GlobalRef.of(declaration(Intrinsic.GC_STATEPOINT, body.type(body.callee(call)), type))));
        operands.add(body.integer(Type.I64, Statepoints.idOf(body, call, DEFAULT_ID)));
        operands.add(body.integer(Type.I32, Statepoints.patchBytesOf(body, call)));
        operands.add(body.callee(call));
        operands.add(body.integer(Type.I32, body.argumentCount(call)));
        operands.add(
                body.integer(Type.I32, body.bundle(call, Bundle.GC_TRANSITION) != null ? Statepoints.TRANSITION : 0));
        for (int index = 0; index < body.argumentCount(call); index++) {
            operands.add(body.argument(call, index));
        }
        operands.growTo(operands.size() + Statepoints.TRAILING_ZEROS, body.integer(Type.I32, 0));
    }

    private List<Bundle> addBundles(int call, IntList live) {
        List<Bundle> bundles = new ArrayList<>();
        for (Bundle bundle : body.bundles(call)) {
            if (bundle.tag().equals(Bundle.GC_LIVE)) {
                throw new CompileError(body.position(call), "only a statepoint can have a \"gc-live\" bundle");
            }
            bundles.add(new Bundle(bundle.tag(), operands.size(), bundle.count()));
            for (int index = 0; index < bundle.count(); index++) {
                operands.add(body.operand(call, bundle.first() + index));
            }
        }
        if (!live.isEmpty()) {
            bundles.add(new Bundle(Bundle.GC_LIVE, operands.size(), live.size()));
        }
        for (int index = 0; index < live.size(); index++) {
            operands.add(live.get(index));
        }
        return bundles;
    }

    private void becomeResult(int call, int statepoint) {
        Type type = types.function(body.type(call), List.of(Type.TOKEN), false);
        Signature signature = new Signature(
                type, CallingConvention.C, Attributes.NONE, body.signature(call).result(), List.of());
        body.redefine(call, Opcode.CALL, body.type(call), 2, 0);
        body.setOperand(
                call, 0, body.valueOf(Constant.GlobalRef.of(declaration(Intrinsic.GC_RESULT, body.type(call), type))));
        body.setOperand(call, 1, statepoint);
        body.setCall(call, signature, List.of());
        body.insertBefore(InsertionPoints.afterDefinition(body, statepoint), call);
    }
}
