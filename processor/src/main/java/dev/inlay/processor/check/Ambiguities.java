package dev.inlay.processor.check;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.dsl.internal.table.RowWriter;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.pattern.Clause;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Problems;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds opcodes that have the same bits although they are different instructions. An alias is not one: it has the
 * same text, means the same, or works on other types.
 */
final class Ambiguities {
    private Ambiguities() {}

    static void run(List<Opcode> opcodes, Problems problems) {
        Map<String, List<Opcode>> byBits = new HashMap<>();
        Set<String> blamed = new HashSet<>();
        for (Opcode opcode : opcodes) {
            List<String> kinds =
                    opcode.operands.stream().map(leaf -> leaf.kind().name()).toList();
            RowWriter conditions = new RowWriter();
            for (int index = 0; index < opcode.layouts.length; index++) {
                Layout layout = opcode.layouts[index];
                // An earlier encoding may take all the operands for which a shorter one would be wrong.
                boolean own = index == opcode.layouts.length - 1;
                String when = own ? "" : conditions.row(layout.condition()).toString();
                String bits = when + ":" + new RowWriter().rows(layout.words());
                List<Opcode> alike = byBits.computeIfAbsent(kinds + bits, unused -> new ArrayList<>());
                for (Opcode earlier : alike) {
                    if (conflict(earlier, opcode)
                            && blamed.add(opcode.declaration().name())) {
                        problems.add(complaint(earlier, opcode));
                    }
                }
                alike.add(opcode);
            }
        }
    }

    private static Problem complaint(Opcode earlier, Opcode opcode) {
        String message =
                "%s has the same bits as %s, but is another instruction; check its opcode and that each case is encoded"
                        .formatted(opcode.variant.name(), earlier.variant.name());
        return opcode.declaration().ownEncoding().text().problem(Tag.AMBIGUOUS, message);
    }

    private static boolean conflict(Opcode first, Opcode second) {
        if (fixedText(first).equals(fixedText(second))) {
            return false;
        }
        if (first.declaration().name().equals(second.declaration().name())) {
            return !first.variant.cases().equals(second.variant.cases())
                    && Collections.disjoint(meanings(first), meanings(second));
        }
        return Collections.disjoint(meanings(first), meanings(second))
                && !Collections.disjoint(signatures(first), signatures(second));
    }

    private static List<String> fixedText(Opcode opcode) {
        return Stream.of(opcode.text).map(Piece::text).toList();
    }

    private static List<String> meanings(Opcode opcode) {
        return opcode.clauses()
                .map(clause -> clause.tree().skeleton(new ArrayList<>()))
                .toList();
    }

    /** The types of the nodes of each meaning, which tell an addition from a subtraction no more than its bits do. */
    private static List<List<ValueType>> signatures(Opcode opcode) {
        return opcode.clauses()
                .map(Clause::tree)
                .map(tree -> tree.preorder().stream().map(each -> each.type()).toList())
                .toList();
    }
}
