package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import java.util.List;
import java.util.Objects;

/** The plain operation that is named within the name of an intrinsic, such as the {@code add} of {@code llvm.vp.add.v4i32}. */
final class NamedOperation {
    private final Body body;
    private final Editor editor;
    private final int call;

    /** What follows the family's stem, type suffixes included. */
    private final String rest;

    NamedOperation(Body body, Editor editor, int call, Intrinsic family) {
        this.body = body;
        this.editor = editor;
        this.call = call;
        String name = Objects.requireNonNull(body.calledFunction(call)).name();
        this.rest = name.substring(
                Math.min(name.indexOf(family.stem()) + family.stem().length() + 1, name.length()));
    }

    /** The first word of the operation's name. */
    String word() {
        int dot = rest.indexOf('.');
        return dot < 0 ? rest : rest.substring(0, dot);
    }

    /** Builds the operation on {@code arguments}. The caller must have the result verified. */
    int build(int... arguments) {
        int result = arguments.length == 0 ? Body.NONE : instructionOrCall(arguments);
        if (result == Body.NONE || body.type(result) != body.type(call)) {
            throw unsupported();
        }
        body.setFlags(result, body.flags(call) & Flags.FAST);
        return result;
    }

    CompileError unsupported() {
        return new CompileError(
                body.position(call),
                body.calledFunction(call) + " with the type "
                        + body.signature(call).type() + " is not supported");
    }

    private int instructionOrCall(int[] arguments) {
        Type type = body.type(call);
        Type first = body.type(arguments[0]);
        String word = word();
        if (word.equals("icmp") || word.equals("fcmp") || word.equals("fcmps")) {
            return arguments.length == 3 && first == body.type(arguments[1])
                    ? comparison(word.charAt(0) == 'f', arguments)
                    : Body.NONE;
        }
        for (Opcode opcode : Opcode.values()) {
            if (opcode.keyword().equals(word)) {
                boolean binary = (opcode.isIntegerBinary() || opcode.isFloatBinary())
                        && arguments.length == 2
                        && body.type(arguments[1]) == type;
                if ((opcode.isCast() && arguments.length == 1 && !(opcode == Opcode.TRUNC && first == type))
                        || (first == type && (binary || (opcode == Opcode.FNEG && arguments.length == 1)))) {
                    return body.insert(call, opcode, type, arguments);
                }
            }
        }
        Intrinsic plain = Intrinsic.named("llvm.".concat(rest));
        return plain == null || !plain.isArithmetic()
                ? Body.NONE
                : editor.call(plain, overloads(plain, arguments), type, arguments);
    }

    private List<Type> overloads(Intrinsic plain, int[] arguments) {
        Type first = body.type(arguments[0]);
        if (plain == Intrinsic.POWI || plain == Intrinsic.LDEXP) {
            return List.of(first, body.type(arguments[arguments.length - 1]));
        }
        return first == body.type(call) || plain == Intrinsic.IS_FPCLASS
                ? List.of(first)
                : List.of(body.type(call), first);
    }

    private int comparison(boolean floating, int[] arguments) {
        if (body.isConstant(arguments[2]) && body.constant(arguments[2]) instanceof Constant.Metadata condition) {
            for (Predicate predicate : Predicate.values()) {
                if (predicate.isFloat() == floating && predicate.keyword().equals(condition.text())) {
                    return editor.compare(predicate, arguments[0], arguments[1]);
                }
            }
        }
        return Body.NONE;
    }
}
