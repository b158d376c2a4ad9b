package dev.inlay.internal.ir.built;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.source.DebugKeywords;
import dev.inlay.internal.ir.source.LazyDebugInfo;
import dev.inlay.internal.ir.source.MetadataTable;
import dev.inlay.internal.support.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a draft's globals and instructions come from in the user's source. It is empty until a file is named. */
public final class DraftDebugInfo implements MetadataTable {
    /** The {@code DIGlobalVariableExpression} of each variable that is described, and where each global was made. */
    final Map<GlobalValue, DebugNode> variables = new HashMap<>();

    final Map<GlobalValue, Place> places = new HashMap<>();

    private final List<DebugNode> unitVariables = new ArrayList<>();
    private final Map<String, DebugNode> fileNodes = new HashMap<>();

    /** The nodes, by the ids that the model has for them. */
    private final List<DebugNode> numbered = new ArrayList<>();

    private final Map<DebugNode, Integer> ids = new HashMap<>();

    private @Nullable DebugNode unit;
    private String language = "DW_LANG_C";

    public boolean isEmpty() {
        return fileNodes.isEmpty();
    }

    /** The {@code DICompileUnit}. */
    public DebugNode unitNode() {
        if (unit == null) {
            unit = DebugNode.distinct("DICompileUnit")
                    .withKeyword("language", language)
                    .withKeyword("emissionKind", "FullDebug")
                    .with("globals", unitVariables);
        }
        return unit;
    }

    public void setLanguage(String dwarfName, String producer) {
        language = dwarfName;
        unitNode().withKeyword("language", language).with("producer", producer);
    }

    /** The {@code DIFile} of a path. The first one is the unit's. */
    public DebugNode file(String path) {
        DebugNode node = fileNodes.get(path);
        if (node == null) {
            node = DebugNode.of("DIFile").with("filename", path).with("directory", "");
            unitNode().with("file", isEmpty() ? node : null);
            fileNodes.put(path, node);
        }
        return node;
    }

    /** A node's id. Most get one only when a compilation reads them. */
    public synchronized int number(DebugNode node) {
        Integer known = ids.putIfAbsent(node, numbered.size());
        if (known == null) {
            numbered.add(node);
        }
        return known == null ? numbered.size() - 1 : known;
    }

    public synchronized DebugNode node(int id) {
        return numbered.get(id);
    }

    public void place(GlobalValue global, Place place) {
        places.put(global, place);
    }

    /** Gives a variable its {@code DIGlobalVariable}, and says whether it had none. */
    public boolean describe(GlobalValue variable, DebugNode description) {
        DebugNode attached = DebugNode.of("DIGlobalVariableExpression")
                .with("var", description)
                .with("expr", DebugNode.of("DIExpression"));
        return variables.putIfAbsent(variable, attached) == null && unitVariables.add(attached);
    }

    /** What a module that is copied from the draft gets. */
    DebugInfo forModule() {
        return new LazyDebugInfo(this, numbered(number(unitNode())));
    }

    @Override
    public MetadataNode numbered(int id) {
        DebugNode node = node(id);
        List<Object> values = new ArrayList<>();
        for (Object value : node.fields.values()) {
            values.add(asRead(value));
        }
        return new MetadataNode(node.kind, List.copyOf(node.fields.keySet()), values);
    }

    /** A field's value as it would be read from text. */
    private Object asRead(@Nullable Object value) {
        if (value instanceof DebugNode node) {
            return new MetadataNode.Reference(number(node));
        } else if (value instanceof List<?> items) {
            List<Object> values = new ArrayList<>();
            for (Object item : items) {
                values.add(asRead(item));
            }
            return new MetadataNode("", List.of(), values);
        } else if (value instanceof DebugNode.Keyword keyword) {
            return Objects.requireNonNullElse((Object) DebugKeywords.numberOf(keyword.text()), MetadataNode.OTHER);
        }
        return value instanceof Number number
                ? (Object) number.longValue()
                : value == null ? MetadataNode.OTHER : value.toString();
    }

    /** The place of a location. */
    Place describe(int id) {
        DebugNode location = node(id);
        DebugNode file = Objects.requireNonNull(
                Objects.requireNonNull(location.node("scope")).node("file"));
        return new Place(
                Spelling.decoded(file.string("filename")), location.number("line"), location.number("column"), null);
    }
}
