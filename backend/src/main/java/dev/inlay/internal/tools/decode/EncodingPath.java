package dev.inlay.internal.tools.decode;

import dev.inlay.dsl.internal.table.DecoderRow;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.support.ByteWords;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way through an opcode's layouts and choices whose fixed bits agree with some bytes.
 *
 * @param readings what the bytes hold in each field
 * @param conditions what must hold of the operands for the encoder to go this way
 * @param features those that the layouts on the way need
 */
record EncodingPath(
        DecoderRow.Entry entry,
        OpcodeRow row,
        int length,
        int fixedBits,
        boolean relocated,
        long features,
        List<Reading> readings,
        List<Value> conditions) {
    record Reading(Layout.Field field, long bits) {}

    /** Finds the paths for the bytes between two offsets. */
    static final class Finder {
        /** The words that are still to come, with those of the enclosing layouts behind them. */
        private record Rest(
                Layout.Word[] words, int index, @Nullable Rest outer) {}

        final List<EncodingPath> found = new ArrayList<>();

        private final TableMachine machine;
        private final byte[] bytes;
        private final List<Reading> readings = new ArrayList<>();
        private final List<Layout> layouts = new ArrayList<>();
        private final DecoderRow.Entry entry;
        private final OpcodeRow row;

        Finder(TableMachine machine, byte[] bytes, DecoderRow.Entry entry, OpcodeRow row) {
            this.machine = machine;
            this.bytes = bytes;
            this.entry = entry;
            this.row = row;
            choose(row.layouts(), null, 0, 0, false);
        }

        private void choose(Layout[] alternatives, @Nullable Rest outer, int at, int fixedBits, boolean relocated) {
            for (Layout layout : alternatives) {
                int count = readings.size();
                layouts.add(layout);
                walk(new Rest(layout.words(), 0, outer), at, fixedBits, relocated);
                layouts.remove(layouts.size() - 1);
                readings.subList(count, readings.size()).clear();
            }
        }

        /** From a relocation on, fixed bits may have been overwritten; encoding the result checks them instead. */
        private void walk(@Nullable Rest rest, int at, int fixedBits, boolean relocated) {
            if (rest == null) {
                long features = layouts.stream().mapToLong(Layout::features).reduce(0, (some, more) -> some | more);
                found.add(new EncodingPath(
                        entry,
                        row,
                        at,
                        fixedBits,
                        relocated,
                        features,
                        List.copyOf(readings),
                        layouts.stream().map(Layout::condition).toList()));
                return;
            }
            if (rest.index == rest.words.length) {
                walk(rest.outer, at, fixedBits, relocated);
                return;
            }
            Layout.Word word = rest.words[rest.index];
            Rest after = new Rest(rest.words, rest.index + 1, rest.outer);
            if (word.isChoice()) {
                choose(machine.tables().choice(word.choice()).layouts(), after, at, fixedBits, relocated);
            } else if (!word.isHook() && at + word.bytes() <= bytes.length) {
                long changed = ByteWords.get(bytes, at, word.bytes(), machine.bigEndian()) ^ word.bits();
                boolean loose = relocated || word.fixups().length > 0;
                if (loose || (changed & word.fixedMask()) == 0) {
                    for (Layout.Field field : word.fields()) {
                        readings.add(new Reading(field, changed >> field.position() & -1L >>> -field.width()));
                    }
                    walk(after, at + word.bytes(), fixedBits + (loose ? 0 : Long.bitCount(word.fixedMask())), loose);
                }
            }
        }
    }
}
