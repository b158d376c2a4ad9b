package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;
import java.util.ArrayList;
import java.util.List;

/** Makes the entries of one function's scopes and variables, with what only its code can tell: where they are. */
final class ScopeEntries {
    private static final DwarfExpression FRAME_BASE =
            new DwarfExpression(new byte[] {(byte) DwarfExpression.CALL_FRAME_ADDRESS});

    /** The subprogram of each inlined call. */
    final IntList inlined = new IntList();

    private final Declarations declarations;
    private final ScopeTree scopes;
    private final CodePoints points;
    private final AddressLists lists;

    /** The scopes with several ranges. Their lists come last, so that each section is entered once. */
    private final List<SourceScope> scattered = new ArrayList<>();

    private final List<Die> scatteredEntries = new ArrayList<>();

    ScopeEntries(DebugSections sections, ScopeTree scopes, CodePoints points, AddressLists lists) {
        this.declarations = sections.declarations;
        this.scopes = scopes;
        this.points = points;
        this.lists = lists;
    }

    Die build() {
        Die root = new Die(Tag.SUBPROGRAM).expression(At.FRAME_BASE, FRAME_BASE);
        span(root, points.code);
        retain(scopes.root);
        fill(root, scopes.root);
        for (int index = 0; index < scattered.size(); index++) {
            scatteredEntries
                    .get(index)
                    .put(At.RANGES, Die.Form.SECTION_OFFSET, lists.ranges(scattered.get(index).ranges));
        }
        return root;
    }

    /** Adds the variables that are gone. An inlined call inherits its locals, but needs all its parameters for their order. */
    private void retain(SourceScope body) {
        for (Object item : declarations.of(body.source).retained()) {
            if (item instanceof MetadataNode.Reference reference
                    && (body.call == null || declarations.of(reference.id()).argument() > 0)) {
                scopes.variableIn(reference.id(), body.call);
            }
        }
    }

    private void fill(Die entry, SourceScope scope) {
        entry.source = scope.source;
        LongList order = new LongList();
        for (int index = 0; index < scope.variables.size(); index++) {
            int argument = scope.variables.get(index).declaration.argument();
            order.add(LongIntMap.pair(argument > 0 ? argument : Integer.MAX_VALUE, index));
        }
        order.sort();
        for (int index = 0; index < order.size(); index++) {
            entry.add(variable(scope.variables.get((int) order.get(index))));
        }
        addChildren(entry, scope);
    }

    private void addChildren(Die entry, SourceScope scope) {
        for (SourceScope child : scope.children) {
            SourceScope.Call call = child.call;
            if (call == null && child.variables.isEmpty()) {
                addChildren(entry, child);
                continue;
            }
            Die inner = entry.add(new Die(call == null ? Tag.LEXICAL_BLOCK : Tag.INLINED_SUBROUTINE));
            if (call != null) {
                inlined.add(child.source);
                inner.put(At.CALL_FILE, Die.Form.FILE, call.location().file());
                inner.unsigned(At.CALL_LINE, call.location().line())
                        .nonZero(At.CALL_COLUMN, call.location().column());
                retain(child);
            }
            if (child.ranges.size() == 2) {
                span(inner, new Die.Span(points.label(child.ranges.get(0)), points.label(child.ranges.get(1))));
            } else {
                scattered.add(child);
                scatteredEntries.add(inner);
            }
            fill(inner, child);
        }
    }

    private Die variable(SourceVariable variable) {
        Die entry = new Die(variable.declaration.argument() > 0 ? Tag.PARAMETER : Tag.VARIABLE);
        entry.source = variable.source;
        if (variable.isSettled()) {
            entry.expression(
                    At.LOCATION, new DwarfExpression(variable.stays.get(0).location()));
        } else if (!variable.stays.isEmpty()) {
            entry.put(At.LOCATION, Die.Form.SECTION_OFFSET, lists.locations(variable.stays));
        }
        return entry;
    }

    private static void span(Die entry, Die.Span code) {
        entry.put(At.LOW_PC, Die.Form.ADDRESS, code.start()).put(At.HIGH_PC, Die.Form.LENGTH, code);
    }
}
