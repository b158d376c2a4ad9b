package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;

/**
 * Rewrites a constrained floating-point intrinsic as the plain operation.
 *
 * <p>If the rounding mode or the exception flags matter, the operands come from volatile loads and the result goes to a
 * volatile store. No later pass can then fold, share, drop or move the operation past a change of the environment.
 */
final class ConstrainedFloats {
    private final Body body;
    private final Editor editor;
    private final int call;

    ConstrainedFloats(Body body, Editor editor, int call) {
        this.body = body;
        this.editor = editor;
        this.call = call;
    }

    int rewrite() {
        IntList arguments = new IntList();
        boolean pinned = false;
        for (int index = 0; index < body.argumentCount(call); index++) {
            int argument = body.argument(call, index);
            String mode = body.isConstant(argument) && body.constant(argument) instanceof Constant.Metadata metadata
                    ? metadata.text()
                    : "";
            if (mode.startsWith("round.") || mode.startsWith("fpexcept.")) {
                pinned |= !mode.equals("round.tonearest") && !mode.equals("fpexcept.ignore");
            } else {
                arguments.add(argument);
            }
        }
        for (int index = 0; pinned && index < arguments.size(); index++) {
            arguments.set(index, pin(arguments.get(index)));
        }
        int result = new NamedOperation(body, editor, call, Intrinsic.CONSTRAINED).build(arguments.toArray());
        return pinned ? pin(result) : result;
    }

    private int pin(int value) {
        Type type = body.type(value);
        if (!type.isSized()) {
            return value;
        }
        int slot = editor.alloca(type);
        body.setFlags(editor.store(value, slot, body.alignment(slot)), Flags.VOLATILE);
        int loaded = editor.load(type, slot, body.alignment(slot));
        body.setFlags(loaded, Flags.VOLATILE);
        return loaded;
    }
}
