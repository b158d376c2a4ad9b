package dev.inlay.api.ir;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.built.DebugNode;
import dev.inlay.internal.ir.built.DraftDebugInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A part of the source in which variables are visible: a function, a block in it, or a function that the front end has
 * inlined there. What it makes starts at the {@linkplain IrBuilder#at current location}, which must be set.
 */
public final class DebugScope {
    /** LLVM keeps a column, and the number of a parameter, in 16 bits. */
    private static final int MOST = 0xFFFF;

    final Procedure procedure;

    private final DraftDebugInfo debug;
    private final DebugNode node;
    private final DebugNode subprogram;
    private final @Nullable DebugNode inlinedAt;

    /** A location's file is its scope's, so each other file needs a view of this scope. */
    private final Map<String, DebugNode> views = new HashMap<>();

    private @Nullable SourceLocation latest;
    private int latestId = DebugInfo.NONE;

    private DebugScope(
            Procedure procedure, DebugNode node, String file, DebugNode subprogram, @Nullable DebugNode inlinedAt) {
        this.procedure = procedure;
        this.debug = procedure.builder.draft.debug;
        this.node = node;
        this.subprogram = subprogram;
        this.inlinedAt = inlinedAt;
        views.put(file, node);
    }

    static DebugScope of(Procedure procedure, SourceLocation start) {
        DraftDebugInfo debug = procedure.builder.draft.debug;
        DebugNode subprogram = subprogram(debug, procedure.function.name(), start);
        procedure.function.setDebugId(debug.number(subprogram));
        return new DebugScope(procedure, subprogram, start.file(), subprogram, null);
    }

    /** Gives the scope's function its name and type in the source. A null result stands for none. */
    public DebugScope describe(String name, @Nullable DebugType result, DebugType... parameters) {
        List<@Nullable DebugNode> types = new ArrayList<>();
        types.add(result == null ? null : result.node);
        for (DebugType parameter : parameters) {
            types.add(parameter.node);
        }
        String sourceName = Checks.name(name);
        boolean renamed = inlinedAt == null && !sourceName.equals(procedure.function.name());
        subprogram
                .with("name", sourceName)
                .with("linkageName", renamed ? procedure.function.name() : null)
                .with("type", DebugNode.of("DISubroutineType").with("types", types));
        return this;
    }

    /** Puts the instructions that are added to the function from now on in this scope. */
    public DebugScope enter() {
        procedure.entered = this;
        return this;
    }

    /** A block within this scope. */
    public DebugScope nested() {
        SourceLocation start = procedure.builder.requireLocation();
        DebugNode block = placed(DebugNode.distinct("DILexicalBlock"), start).with("column", column(start));
        return new DebugScope(procedure, block, start.file(), subprogram, inlinedAt);
    }

    /** The body of a function that is defined at {@code definition}, called from this scope and inlined. */
    public DebugScope inlined(String name, SourceLocation definition) {
        DebugNode call = location(DebugNode.distinct("DILocation"), procedure.builder.requireLocation());
        DebugNode callee = subprogram(debug, Checks.name(name), definition);
        return new DebugScope(procedure, callee, definition.file(), callee, call);
    }

    /** A variable of this scope. */
    public DebugVariable variable(String name, DebugType type) {
        SourceLocation start = procedure.builder.requireLocation();
        DebugNode variable = DebugNode.of("DILocalVariable").with("name", Checks.name(name));
        return new DebugVariable(this, placed(variable, start).with("type", type.node), debug.node(locate(start)));
    }

    /** A parameter of the scope's function, counted from 0. */
    public DebugVariable parameter(int index, String name, DebugType type) {
        Checks.require(index >= 0 && index < MOST, "expected an index below " + MOST, index);
        DebugVariable parameter = variable(name, type);
        parameter.node.with("arg", index + 1);
        return parameter;
    }

    /** The id of a location in this scope. */
    int locate(SourceLocation location) {
        if (location != latest) {
            latest = location;
            latestId = debug.number(location(DebugNode.of("DILocation"), location));
        }
        return latestId;
    }

    private DebugNode location(DebugNode empty, SourceLocation location) {
        DebugNode view = views.get(location.file());
        if (view == null) {
            view = DebugNode.of("DILexicalBlockFile")
                    .with("scope", node)
                    .with("file", debug.file(Spelling.raw(location.file())))
                    .with("discriminator", 0);
            views.put(location.file(), view);
        }
        return empty.with("line", location.line())
                .with("column", column(location))
                .with("scope", view)
                .with("inlinedAt", inlinedAt);
    }

    private DebugNode placed(DebugNode member, SourceLocation start) {
        return member.with("scope", node)
                .with("file", debug.file(Spelling.raw(start.file())))
                .with("line", start.line());
    }

    private static int column(SourceLocation location) {
        return location.column() > MOST ? 0 : location.column();
    }

    private static DebugNode subprogram(DraftDebugInfo debug, String name, SourceLocation start) {
        DebugNode file = debug.file(Spelling.raw(start.file()));
        return DebugNode.distinct("DISubprogram")
                .with("name", name)
                .with("scope", file)
                .with("file", file)
                .with("line", start.line())
                .with("type", DebugNode.of("DISubroutineType").with("types", List.of()))
                .with("scopeLine", start.line())
                .withKeyword("spFlags", "DISPFlagDefinition")
                .with("unit", debug.unitNode());
    }
}
