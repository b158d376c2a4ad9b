package dev.inlay.internal.machine;

import dev.inlay.dsl.internal.table.Choice;
import dev.inlay.dsl.internal.table.DecoderRow;
import dev.inlay.dsl.internal.table.Fact;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.IntrinsicRow;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Origin;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.dsl.internal.table.RowReader;
import dev.inlay.dsl.internal.table.Schema;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.support.CompileError;
import dev.inlay.target.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A target's rows, each read when it is first needed. Rows are immutable, so threads may race to read one. */
public final class Tables {
    private static final Fact[] NO_FACTS = {};

    private record Facts(Fact[] list) {}

    private final Target target;
    private final Header header;
    private final @Nullable State[] states;
    private final @Nullable Match[] matches;
    private final @Nullable Choice[] choices;
    private final @Nullable Facts[] facts;
    private final @Nullable RelocationRow[] relocations;
    private final @Nullable IntrinsicRow[] intrinsics;
    private final Map<Table, String[]> resources = new HashMap<>();
    private final int[] roots = new int[State.keyLimit()];

    Tables(Target target) {
        if (!isBuiltIn(target) && target.format() != Schema.HASH) {
            throw new CompileError(
                    CompileError.NO_POSITION, "the target '" + target.names().get(0) + "' " + Targets.STALE);
        }
        this.target = target;
        header = Header.read(row(Table.HEADER, 0));
        states = new State[size(Table.STATES)];
        matches = new Match[size(Table.MATCHES)];
        choices = new Choice[size(Table.CHOICES)];
        facts = new Facts[size(Table.FACTS)];
        relocations = new RelocationRow[size(Table.RELOCATIONS)];
        intrinsics = new IntrinsicRow[size(Table.INTRINSICS)];
        State root = state(header.goals()[Header.REGISTER_GOAL].state());
        for (int edge = 0; edge < root.keys().length; edge++) {
            roots[root.keys()[edge]] = root.targets()[edge] + 1;
        }
    }

    /** Inlay's own targets, in its own jar, were built with it. That spares start-up the reflection behind the hash. */
    private static boolean isBuiltIn(Target target) {
        Class<?> type = target.getClass();
        return type.getProtectionDomain() == Table.class.getProtectionDomain()
                && type.getName().startsWith("dev.inlay.");
    }

    public Target target() {
        return target;
    }

    public Header header() {
        return header;
    }

    public int size(Table table) {
        return header.sizes()[table.ordinal()];
    }

    /** Where the first state of the register goal leads for a key, or {@link Table#NONE}. */
    public int root(int key) {
        return roots[key] - 1;
    }

    public State state(int number) {
        State state = states[number];
        if (state == null) {
            state = State.read(row(Table.STATES, number));
            states[number] = state;
        }
        return state;
    }

    public Match match(int number) {
        Match match = matches[number];
        if (match == null) {
            match = Match.read(row(Table.MATCHES, number));
            matches[number] = match;
        }
        return match;
    }

    public Origin origin(int match) {
        return Origin.read(row(Table.ORIGINS, match));
    }

    public Meaning.Tree shape(int match) {
        return Meaning.Tree.read(row(Table.SHAPES, match));
    }

    public OpcodeRow opcode(int number) {
        return OpcodeRow.read(row(Table.OPCODES, number));
    }

    public Choice choice(int number) {
        Choice choice = choices[number];
        if (choice == null) {
            choice = Choice.read(row(Table.CHOICES, number));
            choices[number] = choice;
        }
        return choice;
    }

    /** What an opcode does, for each choice of types that it serves. */
    public List<Meaning> meanings(int opcode) {
        return Meaning.readAll(row(Table.MEANINGS, opcode));
    }

    public DecoderRow decoder(int number) {
        return DecoderRow.read(row(Table.DECODER, number));
    }

    public IntrinsicRow intrinsic(int number) {
        IntrinsicRow intrinsic = intrinsics[number];
        if (intrinsic == null) {
            intrinsic = IntrinsicRow.read(row(Table.INTRINSICS, number));
            intrinsics[number] = intrinsic;
        }
        return intrinsic;
    }

    /** The number of the intrinsic with a name, or {@link Table#NONE}. */
    int findIntrinsic(String name) {
        int low = 0;
        int high = intrinsics.length;
        while (low < high) {
            int middle = low + high >>> 1;
            int order = intrinsic(middle).name().compareTo(name);
            if (order == 0) {
                return middle;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Table.NONE;
    }

    RelocationRow relocation(int number) {
        for (int index = 0; index < relocations.length; index++) {
            if (header.relocations()[index] == number) {
                RelocationRow relocation = relocations[index];
                if (relocation == null) {
                    relocation = RelocationRow.read(row(Table.RELOCATIONS, index));
                    relocations[index] = relocation;
                }
                return relocation;
            }
        }
        return RelocationRow.opaque(Integer.toString(number), number);
    }

    Fact[] facts(int key) {
        int index = Arrays.binarySearch(header.factKeys(), key);
        if (index < 0) {
            return NO_FACTS;
        }
        Facts found = facts[index];
        if (found == null) {
            found = new Facts(Fact.readAll(row(Table.FACTS, index)));
            facts[index] = found;
        }
        return found.list;
    }

    private RowReader row(Table table, int number) {
        return new RowReader(
                table.storage() == Table.Storage.JAVA ? target.row(table.ordinal(), number) : resource(table)[number]);
    }

    private synchronized String[] resource(Table table) {
        String[] rows = resources.get(table);
        if (rows == null) {
            try (InputStream in = target.open(table.ordinal())) {
                rows = new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            resources.put(table, rows);
        }
        return rows;
    }
}
