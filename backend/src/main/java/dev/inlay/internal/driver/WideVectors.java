package dev.inlay.internal.driver;

import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;

/** Refuses the calls into other modules for which a feature prescribes vector registers that Inlay does not have. */
final class WideVectors {
    private WideVectors() {}

    static void check(Body body, String feature) {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                Function callee = body.opcode(at).isCall() ? body.calledFunction(at) : null;
                if (callee != null && callee.isDeclaration() && !callee.isIntrinsic()) {
                    check(body, at, body.type(at), feature);
                    for (int index = 0; index < body.argumentCount(at); index++) {
                        check(body, at, body.type(body.argument(at, index)), feature);
                    }
                }
            }
        }
    }

    private static void check(Body body, int call, Type type, String feature) {
        if (type.isVector() && body.module().layout().bits(type) > Parts.VECTOR_BITS) {
            throw new CompileError(
                    body.position(call),
                    "with +" + feature + ", passing " + type
                            + " to or from another module is not supported; pass its address");
        }
    }
}
