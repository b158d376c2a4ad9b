package dev.inlay.internal.ir.verify;

import static dev.inlay.internal.ir.verify.Faults.require;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Statepoints;
import dev.inlay.internal.ir.Type;

/** Checks the form of statepoints, patchpoints and the calls that take a statepoint's token. */
final class StatepointRules {
    private static final int PATCHABLE_BYTES = 1;
    private static final int PATCHPOINT_ARGUMENTS = 4;
    private static final int ALL_FLAGS = 3;

    private StatepointRules() {}

    static void check(Body body, Cfg cfg, int call, Intrinsic intrinsic) {
        if (intrinsic == Intrinsic.GC_RESULT || intrinsic == Intrinsic.GC_RELOCATE) {
            projection(body, cfg, call, intrinsic);
            return;
        }
        CallRules.requireRange(body, call, PATCHABLE_BYTES, 0, Limits.PATCHABLE_BYTES);
        if (intrinsic == Intrinsic.PATCHPOINT) {
            CallRules.requireRange(
                    body, call, Statepoints.ARGUMENT_COUNT, 0, (long) body.argumentCount(call) - PATCHPOINT_ARGUMENTS);
        } else if (intrinsic == Intrinsic.GC_STATEPOINT) {
            statepoint(body, call);
        }
    }

    private static void statepoint(Body body, int call) {
        Type callee = body.signature(call).parameter(Statepoints.CALLEE).type();
        if (callee == null || !callee.isFunction()) {
            throw Faults.at(body, call, "the callee of a statepoint needs 'elementtype' with its function type");
        }
        require(body.function().gc() != null, body, call, "a statepoint needs a function with a 'gc' strategy");
        CallRules.requireRange(body, call, Statepoints.FLAGS, 0, ALL_FLAGS);
        long count = body.intValue(body.argument(call, Statepoints.ARGUMENT_COUNT));
        require(
                callee.isVariadic() ? count >= callee.parameterCount() : count == callee.parameterCount(),
                body,
                call,
                "the statepoint's number of arguments does not fit its callee");
        require(
                body.argumentCount(call) == Statepoints.FIRST_ARGUMENT + count + Statepoints.TRAILING_ZEROS
                        && endsInZeros(body, call),
                body,
                call,
                "the callee's arguments must be followed by 'i32 0, i32 0'; other values go in operand bundles");
        require(
                callee.returnType().isVoid() || callee.returnType().isSized(),
                body,
                call,
                "the callee's result has no size");
        Faults.requireLight(callee.returnType(), body.position(call));
        for (int index = 0; index < count; index++) {
            int operand = Statepoints.FIRST_ARGUMENT + index + 1;
            Type type = body.operandType(call, operand);
            Faults.requireOperand(
                    type.isSized() && (index >= callee.parameterCount() || type == callee.parameter(index)),
                    body,
                    call,
                    operand,
                    "an argument of the callee's parameter type");
        }
    }

    private static boolean endsInZeros(Body body, int call) {
        int zero = body.integer(Type.I32, 0);
        return body.argument(call, body.argumentCount(call) - 1) == zero
                && body.argument(call, body.argumentCount(call) - 2) == zero;
    }

    private static void projection(Body body, Cfg cfg, int call, Intrinsic intrinsic) {
        int token = body.argument(call, 0);
        if (body.isUndef(token) || !cfg.isReachable(body.block(call))) {
            return;
        }
        int statepoint = Statepoints.of(body, cfg, call);
        require(
                statepoint != Body.NONE,
                body,
                call,
                "expected the token of a statepoint, or of a landing pad that only one statepoint unwinds to");
        if (intrinsic == Intrinsic.GC_RESULT) {
            Type callee =
                    body.signature(statepoint).parameter(Statepoints.CALLEE).type();
            require(
                    token == statepoint
                            && callee != null
                            && callee.isFunction()
                            && callee.returnType() == body.type(call),
                    body,
                    call,
                    "gc.result must have the type that the statepoint's callee returns");
            return;
        }
        Bundle live = body.bundle(statepoint, Bundle.GC_LIVE);
        if (live == null || live.count() == 0) {
            throw Faults.at(body, call, "the statepoint has no \"gc-live\" values to relocate");
        }
        for (int argument = 1; argument <= 2; argument++) {
            CallRules.requireRange(body, call, argument, 0, live.count() - 1L);
            Type root = body.operandType(statepoint, live.first() + (int) body.intValue(body.argument(call, argument)));
            require(
                    root.scalar().isPointer() && (argument == 1 || root == body.type(call)),
                    body,
                    call,
                    "gc.relocate must name pointers, and have the type of the derived one");
        }
    }
}
