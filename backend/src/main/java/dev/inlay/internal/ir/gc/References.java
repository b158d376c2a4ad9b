package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Type;

/** What is a reference, and where a collection can happen. */
final class References {
    static final String LEAF = "gc-leaf-function";

    private static final int ADDRESS_SPACE = 1;

    private References() {}

    static boolean isReference(Type type) {
        return type.scalar().isPointer() && type.scalar().addressSpace() == ADDRESS_SPACE;
    }

    /** Whether a type is a reference, or an aggregate with one somewhere in it. */
    static boolean holdsReference(Type type) {
        if (type.isArray()) {
            return type.length() > 0 && holdsReference(type.element());
        }
        for (int index = 0; type.isStruct() && index < type.fieldCount(); index++) {
            if (holdsReference(type.field(index))) {
                return true;
            }
        }
        return isReference(type);
    }

    /** Whether an instruction is a call that must become a statepoint. A musttail call leaves no frame to describe. */
    static boolean mayCollect(Body body, int instruction) {
        if (!body.opcode(instruction).isCall() || body.has(instruction, Flags.MUSTTAIL)) {
            return false;
        }
        int callee = body.callee(instruction);
        Function function = body.calledFunction(instruction);
        if (function != null && (function.isIntrinsic() || function.attributes().has(LEAF))) {
            return false;
        }
        return !body.signature(instruction).attributes().has(LEAF)
                && !(body.isConstant(callee) && body.constant(callee) instanceof Constant.InlineAsm);
    }
}
