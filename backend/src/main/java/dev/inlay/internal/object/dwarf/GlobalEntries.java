package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteSink;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the entries of global variables their locations, or their values if they are constants without storage. */
final class GlobalEntries {
    /** A symbol that holds a variable or a fragment of it. */
    private record Storage(DebugSections.Located place, DebugExpression expression) {}

    private final DebugSections sections;
    private final DebugInfo info;
    private final EntityWriter writer;

    GlobalEntries(DebugSections sections, EntityWriter writer) {
        this.sections = sections;
        this.writer = writer;
        info = sections.info;
    }

    void add(List<DebugSections.Located> variables) {
        Map<Die, List<Storage>> stored = new LinkedHashMap<>();
        for (DebugSections.Located variable : variables) {
            for (int id : variable.variable().debugIds()) {
                MetadataNode node = info.node(id);
                Die entry = writer.entities.of(node.field("var"));
                if (entry != null) {
                    stored.putIfAbsent(entry, new ArrayList<>());
                    insert(stored.get(entry), new Storage(variable, expressionOf(node)));
                }
            }
        }
        for (Map.Entry<Die, List<Storage>> each : stored.entrySet()) {
            each.getKey().expression(At.LOCATION, location(each.getValue()));
        }
        for (MetadataNode unit : info.units()) {
            for (Object item : info.resolve(unit.field("globals")).values()) {
                MetadataNode node = info.resolve(item);
                Die entry = writer.entities.of(node.field("var"));
                if (entry != null && stored.putIfAbsent(entry, List.of()) == null) {
                    constant(entry, expressionOf(node), info.resolve(node.field("var")));
                }
            }
        }
    }

    private DebugExpression expressionOf(MetadataNode node) {
        return DebugExpression.of(info.resolve(node.field("expr")));
    }

    private static void insert(List<Storage> sorted, Storage storage) {
        int place = sorted.size();
        while (place > 0 && sorted.get(place - 1).expression.fragmentOffset > storage.expression.fragmentOffset) {
            place--;
        }
        sorted.add(place, storage);
    }

    private void constant(Die entry, DebugExpression expression, MetadataNode variable) {
        boolean isNumber = expression.length() == 3
                && (expression.get(0) == DebugExpression.UNSIGNED || expression.get(0) == DebugExpression.SIGNED);
        if (isNumber && expression.get(2) == DebugExpression.STACK_VALUE && expression.fragmentBits == 0) {
            writer.constant(entry, At.CONSTANT, expression.get(1), variable.field("type"));
        }
    }

    private @Nullable DwarfExpression location(List<Storage> parts) {
        ByteSink out = new ByteSink();
        List<DwarfExpression.Address> addresses = new ArrayList<>();
        long described = 0;
        for (Storage part : parts) {
            DebugExpression expression = part.expression;
            DwarfExpression rest = DwarfExpression.of(expression, sections.pointerBytes * Byte.SIZE);
            boolean threadLocal = part.place.symbol().type == Symbol.Type.THREAD_LOCAL;
            boolean reachable = !threadLocal || sections.machine.threadOffsetRelocation() != null;
            if (rest == null || !reachable || expression.fragmentOffset < described) {
                continue;
            }
            if (expression.fragmentOffset > described) {
                DwarfExpression.piece(out, expression.fragmentOffset - described);
            }
            int constant =
                    sections.pointerBytes == Long.BYTES ? DwarfExpression.CONSTANT_8 : DwarfExpression.CONSTANT_4;
            out.put(threadLocal ? constant : DwarfExpression.ADDRESS);
            addresses.add(new DwarfExpression.Address(out.size(), part.place.symbol()));
            out.fill(0, sections.pointerBytes);
            if (threadLocal) {
                out.put(DwarfExpression.THREAD_ADDRESS);
            }
            out.put(rest.bytes());
            if (expression.fragmentBits == 0) {
                break;
            }
            DwarfExpression.piece(out, expression.fragmentBits);
            described = expression.fragmentOffset + expression.fragmentBits;
        }
        return addresses.isEmpty() ? null : new DwarfExpression(out.toArray(), addresses);
    }
}
