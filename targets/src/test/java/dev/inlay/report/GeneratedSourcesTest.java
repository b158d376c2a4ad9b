package dev.inlay.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.dsl.internal.table.Fact;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.Row;
import dev.inlay.dsl.internal.table.RowReader;
import dev.inlay.dsl.internal.table.RowWriter;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.Targets;
import dev.inlay.target.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads the code that the build generated for the shipped targets. */
class GeneratedSourcesTest {
    private static final Pattern BARE_NUMBERS = Pattern.compile("(?<!\\w)(?:\\d\\w*+\\W++){7}\\d");

    @Test
    void noLineHoldsARunOfEightBareNumbers() throws IOException {
        assertThat("+ \"1 580 1 2 2 1092 -1 2\"").containsPattern(BARE_NUMBERS);
        assertThat("+ \" \" + 1 + \" \" + 2, 0x3, 4L, 5, 6, 7, 8").containsPattern(BARE_NUMBERS);
        List<Path> files;
        try (Stream<Path> all = Files.walk(Path.of("target/generated-sources/annotations"))) {
            files = all.filter(file -> file.toString().endsWith(".java")).toList();
        }
        assertThat(files).anyMatch(file -> file.endsWith("X86StatesTable.java"));
        for (Path file : files) {
            assertThat(Files.readAllLines(file).stream()
                            .filter(line -> BARE_NUMBERS.matcher(line).find()))
                    .as(file.toString())
                    .isEmpty();
        }
    }

    /** So no tag is left unread, and what javac folded is what the processor meant. */
    @Test
    void eachRowIsWrittenBackAsItWasRead() throws ReflectiveOperationException {
        for (Target target : Targets.installed(getClass().getClassLoader())) {
            int[] sizes = Header.read(new RowReader(target.row(Table.HEADER.ordinal(), 0)))
                    .sizes();
            for (Table table : Table.values()) {
                for (int row = 0; table.storage() == Table.Storage.JAVA && row < sizes[table.ordinal()]; row++) {
                    String text = target.row(table.ordinal(), row);
                    assertThat(RowWriter.text(read(table, new RowReader(text)))).isEqualTo(text);
                }
            }
        }
    }

    private static Row read(Table table, RowReader in) throws ReflectiveOperationException {
        if (table == Table.FACTS) {
            Fact[] facts = Fact.readAll(in);
            return out -> out.each(facts);
        }
        return (Row) table.rowType().getMethod("read", RowReader.class).invoke(null, in);
    }
}
