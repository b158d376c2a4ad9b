package dev.inlay.internal.ir.built;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.support.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a draft's globals and instructions come from in the user's source. It is empty until a file is named. */
public final class DraftDebugInfo implements DebugInfo {
    /** The {@code DIGlobalVariableExpression} of each variable that is described, and where each global was made. */
    final Map<GlobalValue, DebugNode> variables = new HashMap<>();

    final Map<GlobalValue, Place> places = new HashMap<>();

    private final List<DebugNode> unitVariables = new ArrayList<>();
    private final Map<String, DebugNode> fileNodes = new HashMap<>();
    private final Map<DebugNode, File> files = new HashMap<>();

    /** The locations and subprograms, by the ids that the model has for them. */
    private final List<DebugNode> numbered = new ArrayList<>();

    private @Nullable DebugNode unit;
    private String language = "DW_LANG_C";

    public boolean isEmpty() {
        return files.isEmpty();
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
            files.put(node, new File(files.size(), path, ""));
        }
        return node;
    }

    /** Gives a location or a subprogram its id. */
    public int number(DebugNode node) {
        numbered.add(node);
        return numbered.size() - 1;
    }

    public DebugNode node(int id) {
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

    @Override
    public CompileUnit unit() {
        return new CompileUnit(fileOf(unitNode()), unitNode().string("producer"), language);
    }

    @Override
    public Location location(int id) {
        DebugNode node = node(id);
        return new Location(
                fileOf(Objects.requireNonNull(node.node("scope"))), node.number("line"), node.number("column"));
    }

    @Override
    public Subprogram subprogram(int id) {
        DebugNode node = node(id);
        int line = node.number("line");
        return new Subprogram(node.string("name"), node.string("linkageName"), fileOf(node), line, line);
    }

    /** The place of a location. */
    Place describe(int id) {
        Location location = location(id);
        return new Place(Spelling.decoded(location.file().name()), location.line(), location.column(), null);
    }

    private File fileOf(DebugNode scope) {
        return Objects.requireNonNull(files.get(scope.node("file")));
    }
}
