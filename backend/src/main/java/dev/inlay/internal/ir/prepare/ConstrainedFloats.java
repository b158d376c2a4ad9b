package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.support.IntList;

/**
 * Rewrites a constrained floating-point intrinsic as the plain operation.
 *
 * <pre>
 * r = constrained.fadd(a, b, ...)   becomes   r = pin(strict fadd(pin(a), pin(b)))
 * </pre>
 *
 * <p>Between its pins the operation is never folded, shared, dropped or moved past a change of the environment. That
 * holds for {@code round.tonearest} too, which only says what the mode is at this place.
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
        boolean raises = false;
        for (int index = 0; index < body.argumentCount(call); index++) {
            int argument = body.argument(call, index);
            String mode = body.isConstant(argument) && body.constant(argument) instanceof Constant.Metadata metadata
                    ? metadata.text()
                    : "";
            if (mode.startsWith("round.") || mode.startsWith("fpexcept.")) {
                raises |= mode.startsWith("fpexcept.") && !mode.equals("fpexcept.ignore");
            } else {
                arguments.add(argument);
            }
        }
        NamedOperation operation = new NamedOperation(body, editor, call, Intrinsic.CONSTRAINED);
        if (!raises && operation.word().startsWith("fcmp")) {
            return operation.build(arguments.toArray());
        }
        for (int index = 0; index < arguments.size(); index++) {
            if (body.type(arguments.get(index)).isSized()) {
                arguments.set(index, editor.pin(arguments.get(index)));
            }
        }
        int result = operation.build(arguments.toArray());
        body.setFlags(result, Flags.STRICT | (operation.word().equals("fcmps") ? Flags.SIGNALING : 0));
        return editor.pin(result);
    }
}
