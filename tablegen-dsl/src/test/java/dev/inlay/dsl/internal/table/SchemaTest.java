package dev.inlay.dsl.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaTest {
    enum Operations {
        ADD,
        SUB
    }

    enum Reordered {
        SUB,
        ADD
    }

    enum Extended {
        ADD,
        SUB,
        MUL
    }

    record Plain(int cost, Operations[] operations) {}

    record Renamed(int cost, Operations[] operations) {}

    record Swapped(Operations[] operations, int cost) {}

    record Wider(long cost, Operations[] operations) {}

    record OverReordered(int cost, Reordered[] operations) {}

    record OverExtended(int cost, Extended[] operations) {}

    @interface Inner {
        String name();
    }

    @interface LargerInner {
        String name();

        boolean baseline();
    }

    @interface Outer {
        Inner[] features();
    }

    @interface LargerOuter {
        LargerInner[] features();
    }

    private static int hash(Class<?> type) {
        return new Schema().of(type);
    }

    @Test
    void anyChangeThatAReaderWouldMeetChangesTheHash() {
        assertThat(Stream.of(
                                Plain.class,
                                Swapped.class,
                                Wider.class,
                                OverReordered.class,
                                OverExtended.class,
                                Outer.class,
                                LargerOuter.class)
                        .map(SchemaTest::hash))
                .doesNotHaveDuplicates();
    }

    @Test
    void theNameOfARowDoesNotCount() {
        assertThat(hash(Renamed.class)).isEqualTo(hash(Plain.class));
    }
}
