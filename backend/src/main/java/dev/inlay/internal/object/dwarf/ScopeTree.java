package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the instances of scopes and variables that one function's locations name. */
final class ScopeTree {
    /** A location, and the call that its subprogram is inlined at. It has no scope if that leads to another function. */
    record Position(DebugInfo.Location location, @Nullable SourceScope scope, SourceScope.@Nullable Call call) {}

    private static final int NONE = DebugInfo.NONE;

    final SourceScope root;

    private final DebugInfo info;
    private final Declarations declarations;

    // Each is found by a node and the number of a call.
    private final Index<Position> positions = new Index<>();
    private final Index<SourceScope> scopes = new Index<>();
    private final Index<SourceScope.Call> calls = new Index<>();
    private final Index<SourceVariable> variables = new Index<>();

    private static final class Index<T> {
        private final LongIntMap places = new LongIntMap();
        private final List<T> items = new ArrayList<>();

        @Nullable
        T get(int id, SourceScope.@Nullable Call call) {
            int place = places.get(key(id, call), NONE);
            return place == NONE ? null : items.get(place);
        }

        T put(int id, SourceScope.@Nullable Call call, T item) {
            places.put(key(id, call), items.size());
            items.add(item);
            return item;
        }

        private static long key(int id, SourceScope.@Nullable Call call) {
            return LongIntMap.pair(call == null ? NONE : call.number(), id);
        }
    }

    ScopeTree(DebugSections sections, int subprogram) {
        info = sections.info;
        declarations = sections.declarations;
        root = scopes.put(subprogram, null, new SourceScope(subprogram, null, null));
    }

    /** Null if the id is no location's. */
    @Nullable
    Position position(int location) {
        return position(location, null, 0);
    }

    /** The variable that a record names, or null if it is none of this function's. */
    @Nullable
    SourceVariable variable(int id, int location) {
        Position position = position(location);
        return position == null ? null : variableIn(id, position.call);
    }

    @Nullable
    SourceVariable variableIn(int id, SourceScope.@Nullable Call call) {
        SourceVariable variable = variables.get(id, call);
        if (variable == null) {
            Declarations.Declaration declaration = declarations.of(id);
            SourceScope scope =
                    declaration.kind() == Declarations.Kind.VARIABLE ? scope(declaration.scope(), call, 0) : null;
            if (scope != null) {
                variable = variables.put(id, call, new SourceVariable(id, declaration, scope));
                scope.variables.add(variable);
            }
        }
        return variable;
    }

    /** @param outer the call at which the optimiser has inlined the function that the location belongs to */
    private @Nullable Position position(int id, SourceScope.@Nullable Call outer, int depth) {
        Position known = positions.get(id, outer);
        if (known != null || id == NONE || depth > Declarations.MAX_DEPTH) {
            return known;
        }
        if (info.inlinedAt(id) != NONE) {
            Position inner = position(info.beforeInlining(id), call(info.inlinedAt(id), outer, depth + 1), depth + 1);
            return inner == null ? null : positions.put(id, outer, inner);
        }
        MetadataNode node = info.node(info.beforeInlining(id));
        if (!node.kind().equals("DILocation")) {
            return null;
        }
        int scope = node.reference("scope");
        int inlinedAt = node.reference("inlinedAt");
        SourceScope.Call call = inlinedAt == NONE ? outer : call(inlinedAt, outer, depth + 1);
        DebugInfo.Location location =
                new DebugInfo.Location(declarations.of(scope).file(), node.number("line"), node.number("column"));
        return positions.put(id, outer, new Position(location, scope(scope, call, 0), call));
    }

    private SourceScope.@Nullable Call call(int location, SourceScope.@Nullable Call outer, int depth) {
        SourceScope.Call known = calls.get(location, outer);
        Position position = known != null ? null : position(location, outer, depth);
        if (position == null || position.scope == null) {
            return known;
        }
        return calls.put(location, outer, new SourceScope.Call(calls.items.size(), position.scope, position.location));
    }

    private @Nullable SourceScope scope(int id, SourceScope.@Nullable Call call, int depth) {
        SourceScope known = scopes.get(id, call);
        if (known != null || depth > Declarations.MAX_DEPTH) {
            return known;
        }
        Declarations.Declaration declaration = declarations.of(id);
        SourceScope.Call own = declaration.kind() == Declarations.Kind.SUBPROGRAM ? call : null;
        SourceScope parent = switch (declaration.kind()) {
            case SUBPROGRAM -> call == null ? null : call.caller();
            case BLOCK, FILE_CHANGE -> scope(declaration.scope(), call, depth + 1);
            default -> null;
        };
        if (parent == null || parent.depth > Declarations.MAX_DEPTH) {
            return null;
        }
        return scopes.put(
                id,
                call,
                declaration.kind() == Declarations.Kind.FILE_CHANGE ? parent : new SourceScope(id, parent, own));
    }
}
