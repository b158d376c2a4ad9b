package dev.inlay.internal.ir.print;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import java.util.List;

/** Writes constants. */
final class ConstantPrinter {
    private ConstantPrinter() {}

    static StringBuilder typed(StringBuilder out, Constant constant) {
        return print(Spelling.type(out, constant.type()).append(' '), constant);
    }

    static StringBuilder print(StringBuilder out, Constant constant) {
        if (constant instanceof Constant.Int integer) {
            return integer.type() == Type.I1 ? out.append(!integer.isZero()) : out.append(integer.signedBig());
        } else if (constant instanceof Constant.Fp fp) {
            return floating(out, fp);
        } else if (constant instanceof Constant.GlobalRef reference) {
            return address(out, reference);
        } else if (constant instanceof Constant.Undef undef) {
            return out.append(undef.poison() ? "poison" : "undef");
        } else if (constant instanceof Constant.Aggregate aggregate) {
            return aggregate(out, aggregate);
        } else if (constant instanceof Constant.Bytes bytes) {
            return Spelling.string(out.append('c'), bytes.bytes());
        } else if (constant instanceof Constant.Splat splat) {
            return typed(out.append("splat ("), splat.value()).append(')');
        } else if (constant instanceof Constant.DsoLocalEquivalent local) {
            return out.append("dso_local_equivalent ").append(local.global());
        } else if (constant instanceof Constant.BlockAddress address) {
            String block = address.function().addressedBlocks().get(address.id());
            return Spelling.name(out.append("blockaddress(").append(address.function()), ", %", block)
                    .append(')');
        } else if (constant instanceof Constant.Expr expression) {
            return expression(out, expression);
        } else if (constant instanceof Constant.InlineAsm assembly) {
            return assembly(out, assembly);
        } else if (constant instanceof Constant.Metadata metadata) {
            return Spelling.string(out.append('!'), metadata.text());
        }
        return out.append(
                constant instanceof Constant.Null
                        ? "null"
                        : constant.type() == Type.TOKEN ? "none" : "zeroinitializer");
    }

    private static StringBuilder floating(StringBuilder out, Constant.Fp fp) {
        return switch (fp.type().kind()) {
            case HALF -> Spelling.hex(out.append("0xH"), fp.low(), 4);
            case BFLOAT -> Spelling.hex(out.append("0xR"), fp.low(), 4);
            case FP80 -> Spelling.hex(Spelling.hex(out.append("0xK"), fp.high(), 4), fp.low(), 16);
            case FP128 -> Spelling.hex(Spelling.hex(out.append("0xL"), fp.low(), 16), fp.high(), 16);
            default -> Spelling.floating(out, fp.type() == Type.FLOAT ? Spelling.widen((int) fp.low()) : fp.low());
        };
    }

    private static StringBuilder address(StringBuilder out, Constant.GlobalRef reference) {
        if (reference.offset() == 0) {
            return out.append(reference.global());
        }
        return typed(out.append("getelementptr (i8, "), Constant.GlobalRef.of(reference.global()))
                .append(", i64 ")
                .append(reference.offset())
                .append(')');
    }

    private static StringBuilder aggregate(StringBuilder out, Constant.Aggregate aggregate) {
        Type type = aggregate.type();
        if (!type.isStruct()) {
            return list(out.append(type.isVector() ? '<' : '['), aggregate.elements())
                    .append(type.isVector() ? '>' : ']');
        }
        return list(out.append(type.isPacked() ? "<{ " : "{ "), aggregate.elements())
                .append(type.isPacked() ? " }>" : " }");
    }

    static StringBuilder list(StringBuilder out, List<Constant> constants) {
        for (int index = 0; index < constants.size(); index++) {
            typed(out.append(index == 0 ? "" : ", "), constants.get(index));
        }
        return out;
    }

    private static StringBuilder expression(StringBuilder out, Constant.Expr expression) {
        Predicate predicate = expression.predicate();
        out.append(expression.opcode().keyword())
                .append(predicate == null ? "" : " " + predicate.keyword())
                .append(" (");
        if (expression.elementType() != null) {
            out.append(expression.elementType()).append(", ");
        }
        return list(out, expression.operands())
                .append(expression.opcode().isCast() ? " to " + expression.type() : "")
                .append(')');
    }

    private static StringBuilder assembly(StringBuilder out, Constant.InlineAsm assembly) {
        out.append("asm ")
                .append(assembly.sideEffects() ? "sideeffect " : "")
                .append(assembly.alignStack() ? "alignstack " : "")
                .append(assembly.intelDialect() ? "inteldialect " : "")
                .append(assembly.mayUnwind() ? "unwind " : "");
        return Spelling.string(Spelling.string(out, assembly.text()).append(", "), assembly.constraints());
    }
}
