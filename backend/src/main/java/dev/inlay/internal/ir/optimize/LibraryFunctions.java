package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Type;

/** What the C standard says of the few library functions that stand most in the optimiser's way. */
final class LibraryFunctions {
    private static final int LONGEST_STRING = 1 << 12;

    private LibraryFunctions() {}

    /** Whether a call only reads the strings or blocks that it is given, keeps no pointer, and returns a number. */
    static boolean onlyReadsArguments(Body body, int call, Function callee) {
        if (callee.hasBody() || !body.type(call).isInteger()) {
            return false;
        }
        int arguments = switch (callee.name()) {
            case "strlen" -> 1;
            case "strcmp" -> 2;
            case "strncmp", "memcmp" -> 3;
            default -> 0;
        };
        Attributes caller = body.function().attributes();
        return arguments > 0
                && arguments == body.argumentCount(call)
                && body.operandType(call, 1) == Type.PTR
                && !body.signature(call).has(Attribute.NOBUILTIN)
                && !callee.has(Attribute.NOBUILTIN)
                && !caller.has("no-builtins")
                && !caller.has("no-builtin-".concat(callee.name()));
    }

    /** The result of a {@code strlen} of a constant, or {@link Body#NONE}. */
    static int length(Body body, int call, ModuleFacts facts) {
        Function callee = body.calledFunction(call);
        if (callee == null
                || body.argumentCount(call) != 1
                || !onlyReadsArguments(body, call, callee)
                || body.has(call, Flags.MUSTTAIL)) {
            return NONE;
        }
        int string = body.argument(call, 0);
        if (body.isConstant(string)
                && body.constant(string) instanceof Constant.GlobalRef address
                && address.global() instanceof GlobalVariable variable
                && variable.isConstant()
                && !variable.isExternallyInitialized()
                && facts.isDefinitive(variable)
                && variable.initializer() instanceof Constant.Bytes text
                && text.bytes().length() <= LONGEST_STRING
                && address.offset() == (char) address.offset()) {
            int end = text.bytes().indexOf(0, (int) address.offset());
            return end < 0 ? NONE : body.integer(body.type(call), end - address.offset());
        }
        return NONE;
    }
}
