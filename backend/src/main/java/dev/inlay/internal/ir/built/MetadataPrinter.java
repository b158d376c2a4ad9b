package dev.inlay.internal.ir.built;

import dev.inlay.internal.ir.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers metadata nodes as they are mentioned, and writes them after the rest of the module. */
final class MetadataPrinter {
    /** Without this flag LLVM drops debug information. */
    private static final String VERSION_FLAG = "Debug Info Version";

    private static final long VERSION = 3;

    private final StringBuilder out;
    private final Map<DebugNode, Integer> numbers = new HashMap<>();
    private final List<DebugNode> mentioned = new ArrayList<>();

    MetadataPrinter(StringBuilder out) {
        this.out = out;
    }

    /** Writes the value of a field. */
    void value(@Nullable Object value) {
        if (value instanceof DebugNode node) {
            if (numbers.putIfAbsent(node, mentioned.size()) == null) {
                mentioned.add(node);
            }
            out.append('!').append(numbers.get(node));
        } else if (value instanceof List<?> items) {
            out.append("!{");
            for (int index = 0; index < items.size(); index++) {
                out.append(index == 0 ? "" : ", ");
                value(items.get(index));
            }
            out.append('}');
        } else if (value instanceof String text) {
            Spelling.string(out, text);
        } else {
            out.append(value instanceof DebugNode.Keyword keyword ? keyword.text() : value);
        }
    }

    /** Writes the compile unit, every node that has been mentioned, and the module's flags. */
    void finish(Draft draft) {
        Map<String, Object> flags = new LinkedHashMap<>(draft.flags);
        if (!draft.debug.isEmpty()) {
            flags.putIfAbsent(VERSION_FLAG, VERSION);
            out.append("\n!llvm.dbg.cu = ");
            value(List.of(draft.debug.unitNode()));
            out.append('\n');
        }
        for (int number = 0; number < mentioned.size(); number++) {
            node(number, mentioned.get(number));
        }
        if (!flags.isEmpty()) {
            flags(flags, mentioned.size());
        }
    }

    private void node(int number, DebugNode node) {
        out.append('!').append(number).append(node.distinct ? " = distinct !" : " = !");
        out.append(node.kind.isEmpty() ? "{" : node.kind.concat("("));
        String separator = "";
        for (Object item : node.items) {
            out.append(separator).append(item instanceof String ? "!" : item instanceof Long ? "i64 " : "");
            value(item);
            separator = ", ";
        }
        for (Map.Entry<String, Object> field : node.fields.entrySet()) {
            out.append(separator).append(field.getKey()).append(": ");
            value(field.getValue());
            separator = ", ";
        }
        out.append(node.kind.isEmpty() ? "}\n" : ")\n");
    }

    /** The leading 1 makes it an error to link modules that disagree. */
    private void flags(Map<String, Object> flags, int firstNumber) {
        out.append("\n!llvm.module.flags = !{");
        for (int index = 0; index < flags.size(); index++) {
            out.append(index == 0 ? "!" : ", !").append(firstNumber + index);
        }
        out.append("}\n");
        int number = firstNumber;
        for (Map.Entry<String, Object> flag : flags.entrySet()) {
            Spelling.string(out.append('!').append(number++).append(" = !{i32 1, !"), flag.getKey());
            out.append(flag.getValue() instanceof String ? ", !" : ", i32 ");
            value(flag.getValue());
            out.append("}\n");
        }
    }
}
