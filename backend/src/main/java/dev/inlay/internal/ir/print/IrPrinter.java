package dev.inlay.internal.ir.print;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Spelling;

/** Writes one body, whole or an instruction at a time. Each character of the text is one byte, as in the model's names. */
public final class IrPrinter {
    private final Body body;
    private final Names names;
    private final StringBuilder out = new StringBuilder();

    /** A printer that is valid until the body changes. */
    public IrPrinter(Body body) {
        this.body = body;
        this.names = new Names(body);
    }

    /** The function's definition. */
    public static String print(Body body) {
        IrPrinter printer = new IrPrinter(body);
        StringBuilder text = new StringBuilder(printer.header()).append(" {\n");
        for (int block = 0; block < body.blockCount(); block++) {
            text.append(printer.label(block)).append(":\n");
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                text.append("  ").append(printer.instruction(at)).append('\n');
            }
        }
        return text.append("}\n").toString();
    }

    /** The start of the definition, up to its brace. */
    public String header() {
        return GlobalPrinter.header(body.function(), names);
    }

    /** A value with its type. */
    public String operand(int value) {
        out.setLength(0);
        typed("", value);
        return out.toString();
    }

    /** A block's name, without sigil or colon. */
    public String label(int block) {
        return names.block(block);
    }

    /** One instruction, on one line. */
    public String instruction(int at) {
        Opcode opcode = body.opcode(at);
        out.setLength(0);
        if (!body.type(at).isVoid()) {
            value("", at).append(" = ");
        }
        int tail = body.flags(at) & (Flags.TAIL | Flags.MUSTTAIL | Flags.NOTAIL);
        Flags.spell(out, tail).append(opcode.keyword()).append(' ');
        if ((opcode == Opcode.LOAD || opcode == Opcode.STORE) && body.ordering(at) != Ordering.NOT_ATOMIC) {
            out.append("atomic ");
        }
        Flags.spell(out, body.flags(at) & Flags.WEAK);
        Flags.spell(out, body.flags(at) & ~(tail | Flags.WEAK)).setLength(out.length() - 1);
        operands(at, opcode);
        return out.toString();
    }

    private void operands(int at, Opcode opcode) {
        switch (opcode) {
            case CALL, INVOKE, CALLBR -> call(at);
            case RET, BR, COND_BR, SWITCH, INDIRECTBR -> branch(at, opcode);
            case ALLOCA, LOAD, STORE, FENCE, CMPXCHG, ATOMICRMW -> memory(at, opcode);
            case PHI -> phi(at);
            case LANDINGPAD -> landingPad(at);
            case ICMP, FCMP -> pair(" " + body.predicate(at).keyword() + " ", at);
            case GETELEMENTPTR -> all(" " + body.elementType(at) + ", ", at);
            case VA_ARG -> all(" ", at).append(", ").append(body.type(at));
            case SHUFFLEVECTOR -> shuffle(at);
            case EXTRACTVALUE, INSERTVALUE -> {
                all(" ", at);
                for (int index : body.indices(at)) {
                    out.append(", ").append(index);
                }
            }
            default -> {
                if (opcode.isIntegerBinary() || opcode.isFloatBinary()) {
                    pair(" ", at);
                } else {
                    all(" ", at).append(opcode.isCast() ? " to " + body.type(at) : "");
                }
            }
        }
    }

    private void branch(int at, Opcode opcode) {
        switch (opcode) {
            case RET -> all(" ", at).append(body.operandCount(at) == 0 ? " void" : "");
            case BR -> targets(" ", at, 0);
            case COND_BR -> {
                all(" ", at);
                targets(", ", at, 0);
            }
            case INDIRECTBR -> {
                all(" ", at).append(", [");
                targets("", at, 0).append(']');
            }
            default -> {
                for (int index = 0; index < body.operandCount(at); index++) {
                    typed(" ", body.operand(at, index));
                    target(", ", at, index).append(index == 0 ? " [" : "");
                }
                out.append(" ]");
            }
        }
    }

    private void memory(int at, Opcode opcode) {
        switch (opcode) {
            case ALLOCA -> {
                out.append(body.has(at, Flags.SWIFTERROR) ? " swifterror " : " ")
                        .append(body.elementType(at));
                if (!body.isInt(body.operand(at, 0)) || body.intValue(body.operand(at, 0)) != 1) {
                    all(", ", at);
                }
            }
            case LOAD -> all(" " + body.type(at) + ", ", at);
            case ATOMICRMW -> all(" " + Spelling.keyword(body.atomicOperation(at)) + " ", at);
            default -> all(" ", at);
        }
        out.append(body.has(at, Flags.SINGLE_THREAD) ? " syncscope(\"singlethread\")" : "");
        ordering(body.ordering(at));
        ordering(body.failureOrdering(at));
        if (opcode != Opcode.FENCE && !body.has(at, Flags.UNSTATED_ALIGNMENT)) {
            out.append(", align ").append(body.alignment(at));
        } else if ((opcode == Opcode.LOAD || opcode == Opcode.STORE) && body.ordering(at) != Ordering.NOT_ATOMIC) {
            // LLVM insists on an alignment here.
            out.append(", align ").append(body.defaultAlignment(at));
        }
    }

    private void ordering(Ordering ordering) {
        if (ordering != Ordering.NOT_ATOMIC) {
            out.append(' ').append(Spelling.keyword(ordering));
        }
    }

    private void phi(int at) {
        out.append(' ').append(body.type(at));
        for (int index = 0; index < body.operandCount(at); index++) {
            value(index == 0 ? " [ " : ", [ ", body.operand(at, index))
                    .append(", %")
                    .append(label(body.target(at, index)))
                    .append(" ]");
        }
    }

    private void landingPad(int at) {
        out.append(' ').append(body.type(at)).append(body.has(at, Flags.CLEANUP) ? " cleanup" : "");
        for (int index = 0; index < body.operandCount(at); index++) {
            typed(body.operandType(at, index).isArray() ? " filter " : " catch ", body.operand(at, index));
        }
    }

    private void shuffle(int at) {
        int[] mask = body.indices(at);
        all(" ", at).append(", <").append(mask.length).append(" x i32> <");
        for (int lane = 0; lane < mask.length; lane++) {
            out.append(lane == 0 ? "i32 " : ", i32 ").append(mask[lane] < 0 ? "poison" : Integer.toString(mask[lane]));
        }
        out.append('>');
    }

    private void call(int at) {
        Signature signature = body.signature(at);
        AttributePrinter.result(out, signature, signature.type().isVariadic() ? signature.type() : body.type(at));
        value("", body.callee(at)).append('(');
        for (int index = 0; index < body.argumentCount(at); index++) {
            argument(at, index);
        }
        boolean forwards = body.has(at, Flags.MUSTTAIL) && signature.type().isVariadic();
        out.append(!forwards ? ")" : body.argumentCount(at) == 0 ? "...)" : ", ...)");
        Function callee = body.calledFunction(at);
        AttributePrinter.ofFunction(
                out,
                callee == null ? signature.attributes() : signature.attributes().without(callee.attributes()));
        bundles(at);
        if (body.opcode(at) == Opcode.INVOKE) {
            target(" to ", at, 0);
            target(" unwind ", at, 1);
        } else if (body.opcode(at) == Opcode.CALLBR) {
            target(" to ", at, 0).append(" [");
            targets("", at, 1).append(']');
        }
    }

    private void bundles(int call) {
        String separator = " [ ";
        for (Bundle bundle : body.bundles(call)) {
            Spelling.string(out.append(separator), bundle.tag()).append('(');
            for (int index = 0; index < bundle.count(); index++) {
                typed(index == 0 ? "" : ", ", body.operand(call, bundle.first() + index));
            }
            out.append(')');
            separator = ", ";
        }
        out.append(body.bundles(call).isEmpty() ? "" : " ]");
    }

    private void argument(int call, int index) {
        int value = body.argument(call, index);
        out.append(index == 0 ? "" : ", ").append(body.type(value));
        AttributePrinter.ofValue(out, body.signature(call).parameter(index));
        Intrinsic intrinsic = body.intrinsic(call);
        boolean register = index == 0
                && intrinsic != null
                && intrinsic.isBetween(Intrinsic.READ_REGISTER, Intrinsic.WRITE_REGISTER);
        value(register ? " !{" : " ", value).append(register ? "}" : "");
    }

    private StringBuilder all(String prefix, int at) {
        for (int index = 0; index < body.operandCount(at); index++) {
            typed(index == 0 ? prefix : ", ", body.operand(at, index));
        }
        return out;
    }

    private void pair(String prefix, int at) {
        typed(prefix, body.operand(at, 0));
        value(", ", body.operand(at, 1));
    }

    private void typed(String prefix, int value) {
        out.append(prefix).append(body.type(value));
        value(" ", value);
    }

    private StringBuilder value(String prefix, int value) {
        out.append(prefix);
        return body.isConstant(value)
                ? ConstantPrinter.print(out, body.constant(value))
                : out.append('%').append(names.value(value));
    }

    private StringBuilder targets(String prefix, int at, int first) {
        for (int index = first; index < body.targetCount(at); index++) {
            target(index == first ? prefix : ", ", at, index);
        }
        return out;
    }

    private StringBuilder target(String prefix, int at, int index) {
        return out.append(prefix).append("label %").append(label(body.target(at, index)));
    }
}
