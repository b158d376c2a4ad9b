package dev.inlay.internal.ir.print;

import dev.inlay.internal.ir.Comdat;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalValue.Linkage;
import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes variables, aliases and the headers of functions, each as one line without its ending. */
public final class GlobalPrinter {
    private GlobalPrinter() {}

    public static String print(GlobalVariable variable) {
        Constant initializer = variable.initializer();
        StringBuilder out = new StringBuilder().append(variable).append(" =");
        out.append(initializer == null && variable.linkage() == Linkage.EXTERNAL ? " external" : "");
        dataSymbol(out, variable);
        if (variable.type() != Type.PTR) {
            out.append(" addrspace(").append(variable.type().addressSpace()).append(')');
        }
        out.append(variable.isConstant() ? " constant " : " global ").append(variable.valueType());
        if (initializer != null) {
            ConstantPrinter.print(out.append(' '), initializer);
        }
        return placement(out, variable, ", ").toString();
    }

    public static String print(GlobalAlias alias) {
        StringBuilder out = dataSymbol(new StringBuilder().append(alias).append(" ="), alias);
        out.append(alias.isIfunc() ? " ifunc " : " alias ").append(alias.valueType());
        // Here a constant expression stands without its type.
        return (alias.target().offset() == 0
                        ? ConstantPrinter.typed(out.append(", "), alias.target())
                        : ConstantPrinter.print(out.append(", "), alias.target()))
                .toString();
    }

    public static String declaration(Function function) {
        return header(function, null);
    }

    /** The global's metadata of these kinds, each after a separator. */
    public static String metadata(GlobalValue global, Set<String> kinds, String separator) {
        StringBuilder out = new StringBuilder();
        for (String kind : kinds) {
            List<Constant> items = global.metadata(kind);
            if (items != null) {
                ConstantPrinter.list(
                                out.append(separator).append('!').append(kind).append(" !{"), items)
                        .append('}');
            }
        }
        return out.toString();
    }

    /** The start of a definition up to its brace, or without names, a declaration. */
    static String header(Function function, @Nullable Names names) {
        Signature signature = function.signature();
        Type type = signature.type();
        StringBuilder out = linkage(new StringBuilder(names == null ? "declare" : "define"), function);
        AttributePrinter.result(out, signature, type.returnType())
                .append(function)
                .append('(');
        for (int index = 0; index < type.parameterCount(); index++) {
            AttributePrinter.ofValue(
                    out.append(index == 0 ? "" : ", ").append(type.parameter(index)), signature.parameter(index));
            out.append(names == null ? "" : " %".concat(names.value(index)));
        }
        out.append(!type.isVariadic() ? ")" : type.parameterCount() == 0 ? "...)" : ", ...)");
        out.append(function.hasUnnamedAddr() ? " unnamed_addr" : "");
        placement(AttributePrinter.ofFunction(out, function.attributes()), function, " ");
        String strategy = function.gc();
        if (strategy != null) {
            Spelling.string(out.append(" gc "), strategy);
        }
        data(out, " prefix ", function.prefix());
        data(out, " prologue ", function.prologue());
        data(out, " personality ", function.personality());
        return out.toString();
    }

    private static void data(StringBuilder out, String keyword, @Nullable Constant constant) {
        if (constant != null) {
            ConstantPrinter.typed(out.append(keyword), constant);
        }
    }

    private static StringBuilder linkage(StringBuilder out, GlobalValue global) {
        if (global.linkage() != Linkage.EXTERNAL) {
            out.append(' ').append(Spelling.keyword(global.linkage()));
        }
        out.append(global.isDsoLocal() && !global.linkage().isLocal() ? " dso_local" : "");
        if (global.visibility() != Visibility.DEFAULT) {
            out.append(' ').append(Spelling.keyword(global.visibility()));
        }
        return out;
    }

    private static StringBuilder dataSymbol(StringBuilder out, GlobalValue global) {
        String threadLocal = switch (global.tlsModel()) {
            case NONE -> "";
            case GENERAL_DYNAMIC -> " thread_local";
            case LOCAL_DYNAMIC -> " thread_local(localdynamic)";
            case INITIAL_EXEC -> " thread_local(initialexec)";
            case LOCAL_EXEC -> " thread_local(localexec)";
        };
        return linkage(out, global).append(threadLocal).append(global.hasUnnamedAddr() ? " unnamed_addr" : "");
    }

    private static StringBuilder placement(StringBuilder out, GlobalValue global, String separator) {
        String section = global.section();
        if (section != null) {
            Spelling.string(out.append(separator).append("section "), section);
        }
        Comdat comdat = global.comdat();
        if (comdat != null) {
            Spelling.name(out.append(separator), "comdat($", comdat.name()).append(')');
        }
        if (global.alignment() != 0) {
            out.append(separator).append("align ").append(global.alignment());
        }
        return out;
    }
}
