package dev.inlay.processor.opcode;

import dev.inlay.dsl.internal.table.Choice;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.RowWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parts of encodings whose words depend on the operands, each numbered once for all opcodes. */
public final class Choices {
    /** The layouts that each format gave for each list of arguments. */
    final Map<String, Layout[]> expansions = new HashMap<>();

    private final List<Choice> all = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    public List<Choice> all() {
        return all;
    }

    int number(Choice choice) {
        return numbers.computeIfAbsent(new RowWriter().rows(choice.layouts()).toString(), unused -> {
            all.add(choice);
            return all.size() - 1;
        });
    }

    /** The words of a layout when each choice falls to its last alternative, which serves any operands. */
    public List<Layout.Word> general(Layout layout) {
        List<Layout.Word> words = new ArrayList<>();
        for (Layout.Word word : layout.words()) {
            if (word.isChoice()) {
                Layout[] alternatives = all.get(word.choice()).layouts();
                words.addAll(general(alternatives[alternatives.length - 1]));
            } else {
                words.add(word);
            }
        }
        return words;
    }
}
