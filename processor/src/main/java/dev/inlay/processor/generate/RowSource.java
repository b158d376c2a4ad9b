package dev.inlay.processor.generate;

import dev.inlay.dsl.internal.table.Row;
import dev.inlay.dsl.internal.table.RowWriter;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spells a row as a constant expression, which javac folds into the text that {@link RowWriter} gives.
 *
 * <pre>
 * + LOOK_AT_SLOT_2 + OPERANDS_FROM_SLOT_3
 * + IF + CONST_I32 + THEN + AT_ADD_I32_ANY_CONST
 * </pre>
 */
final class RowSource extends RowWriter {
    /** The number of a row or of an expression, which is named later. */
    record Reference(Tag.Unit unit, int number) {}

    /** A name or a literal, perhaps with a reference after it; or, if it has parts, a group. */
    private record Term(String text, @Nullable Reference reference, List<Term> parts, boolean startsLine) {
        Term(String text, @Nullable Reference reference, List<Term> parts) {
            this(text, reference, parts, parts.stream().anyMatch(Term::startsLine));
        }

        Term(String text) {
            this(text, null, List.of());
        }
    }

    /** What is left of 120 columns in a field's initializer. */
    private static final int COLUMNS = 104;

    /** As much of a text as one literal takes: a few numbers of a list, or else some words. */
    private static final Pattern STRETCH =
            Pattern.compile("\\W*+(?:\\d++\\W++){6}(?=\\d)|.{1,72}\\z|.{1,71} |.{1,72}", Pattern.DOTALL);

    private static final int INDEX_LIMIT = 256;
    /** javac recurses to the depth of a sum, so a long one is cut into bracketed runs of this many lines. */
    private static final int LINES_PER_BRACKET = 24;

    /** A short group of words gets one name, since javac takes its time over each {@code +}. */
    private static final int MOST_WORDS_IN_PHRASE = 5;

    private static final String PLUS = " + ";
    private static final String INDENT = "    ";

    private final Vocabulary vocabulary;
    private List<Term> terms = new ArrayList<>();
    /** The last tag or constant, which is not yet among the terms, since a number may join it. */
    private @Nullable Enum<?> pending;

    RowSource(Row row, Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        row(row);
        flush();
    }

    private void flush() {
        if (pending != null) {
            terms.add(new Term(vocabulary.of(pending)));
            pending = null;
        }
    }

    @Override
    public RowWriter tag(Tag tag) {
        return constant(tag);
    }

    @Override
    public RowWriter constant(Enum<?> value) {
        flush();
        pending = value;
        return this;
    }

    @Override
    public RowWriter number(Tag.Unit unit, long value) {
        Enum<?> word = pending;
        pending = null;
        if (word != null && unit == Tag.Unit.INDEX && value >= Table.NONE && value < INDEX_LIMIT) {
            terms.add(new Term(vocabulary.of(word, value)));
            return this;
        }
        String lead = (word == null ? JavaText.literal(" ") : vocabulary.of(word)) + PLUS;
        terms.add(
                switch (unit) {
                    case STATE, MATCH, OPCODE, CHOICE, QUESTION, EXPRESSION ->
                        value == Table.NONE
                                ? new Term(lead + vocabulary.none())
                                : new Term(lead, new Reference(unit, (int) value), List.of());
                    default -> new Term(lead + vocabulary.of(unit, value));
                });
        return this;
    }

    @Override
    public RowWriter text(String value) {
        flush();
        String quoted = new RowWriter().text(value).toString();
        List<Term> pieces = STRETCH.matcher(quoted)
                .results()
                .map(each -> new Term(JavaText.literal(each.group())))
                .toList();
        if (pieces.size() == 1) {
            terms.addAll(pieces);
        } else {
            pieces.forEach(piece -> terms.add(new Term(piece.text, null, List.of(), true)));
        }
        return this;
    }

    @Override
    public RowWriter group(Row part) {
        flush();
        List<Term> outer = terms;
        terms = new ArrayList<>();
        row(part);
        flush();
        List<String> words = terms.stream().map(Term::text).toList();
        if (words.size() > 1
                && words.size() <= MOST_WORDS_IN_PHRASE
                && words.stream().allMatch(vocabulary::has)) {
            terms = List.of(new Term(vocabulary.phrase(words)));
        }
        if (!terms.isEmpty()) {
            outer.add(new Term("", null, terms));
        }
        terms = outer;
        return this;
    }

    /** What follows an empty string to make the row, on as many lines as it needs. */
    List<String> lines(Function<Reference, String> names) {
        List<String> lines = new ArrayList<>();
        addLines(terms, "", "", names, lines);
        boolean cut = lines.size() > 2 * LINES_PER_BRACKET;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            String text = line.stripLeading();
            boolean opens = cut && index % LINES_PER_BRACKET == 0;
            boolean closes = cut && ((index + 1) % LINES_PER_BRACKET == 0 || index + 1 == lines.size());
            lines.set(
                    index,
                    line.substring(0, line.length() - text.length())
                            + "+ "
                            + (opens ? "(" : "")
                            + text
                            + (closes ? ")" : ""));
        }
        return lines;
    }

    /** Fills lines with the terms. Each group starts a line, and is itself broken only if it is too long for one. */
    private static void addLines(
            List<Term> terms, String first, String rest, Function<Reference, String> names, List<String> lines) {
        int start = lines.size();
        boolean open = false;
        for (Term term : terms) {
            String text = flat(term, names);
            String indent = lines.size() == start ? first : rest;
            int last = lines.size() - 1;
            if (open
                    && !term.startsLine
                    && term.parts.isEmpty()
                    && lines.get(last).length() + PLUS.length() + text.length() <= COLUMNS) {
                lines.set(last, lines.get(last) + PLUS + text);
            } else if (term.parts.isEmpty() || !term.startsLine && indent.length() + text.length() <= COLUMNS) {
                lines.add(indent + text);
            } else {
                addLines(term.parts, indent, indent + INDENT, names, lines);
            }
            open = term.parts.isEmpty();
        }
    }

    private static String flat(Term term, Function<Reference, String> names) {
        if (term.parts.isEmpty()) {
            return term.reference == null ? term.text : term.text + names.apply(term.reference);
        }
        StringBuilder text = new StringBuilder();
        for (Term part : term.parts) {
            text.append(text.isEmpty() ? "" : PLUS).append(flat(part, names));
        }
        return text.toString();
    }
}
