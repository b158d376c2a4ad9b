package dev.inlay.processor.generate;

import dev.inlay.dsl.internal.table.DecoderRow;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.opcode.Opcode;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Indexes the opcodes by the fixed bits that their encodings start with, so that a decoder tries only a few. */
final class DecoderTable {
    /** With this many fixed bits, few opcodes are left, and following more choices would only grow the table. */
    private static final int ENOUGH_BITS = 16;

    /** The start of an encoding. The loose bits are those that relocations fill. */
    private record Prefix(int bytes, long mask, long bits, long loose) {}

    private final ExpandedTarget built;
    private final boolean bigEndian;
    private final Map<Long, Set<DecoderRow.Entry>> byMask = new TreeMap<>();

    private DecoderTable(ExpandedTarget built) {
        this.built = built;
        bigEndian = built.target().isa.flag("bigEndian");
    }

    static List<DecoderRow> rows(ExpandedTarget built) {
        DecoderTable table = new DecoderTable(built);
        for (Opcode opcode : built.opcodes().all()) {
            for (Layout layout : opcode.layouts) {
                table.extend(opcode, new Prefix(0, 0, 0, 0), List.of(layout.words()));
            }
        }
        return table.byMask.entrySet().stream()
                .map(row -> new DecoderRow(
                        row.getKey(),
                        row.getValue().stream()
                                .sorted(Comparator.comparingLong(DecoderRow.Entry::bits))
                                .toArray(DecoderRow.Entry[]::new)))
                .toList();
    }

    private void extend(Opcode opcode, Prefix prefix, List<Layout.Word> words) {
        Layout.Word word = words.isEmpty() || prefix.bytes >= DecoderRow.WINDOW ? null : words.get(0);
        if (word == null || (word.isChoice() && Long.bitCount(prefix.mask) >= ENOUGH_BITS)) {
            long mask = prefix.mask & ~prefix.loose;
            byMask.computeIfAbsent(mask, unused -> new LinkedHashSet<>())
                    .add(new DecoderRow.Entry(prefix.bits & mask, opcode.number, notZero(opcode)));
        } else if (word.isChoice()) {
            for (Layout layout :
                    built.opcodes().choices().all().get(word.choice()).layouts()) {
                extend(
                        opcode,
                        prefix,
                        Stream.concat(Stream.of(layout.words()), words.stream().skip(1))
                                .toList());
            }
        } else if (!word.isHook()) {
            extend(opcode, append(prefix, word), words.subList(1, words.size()));
        }
    }

    private Prefix append(Prefix prefix, Layout.Word word) {
        long loose = prefix.loose;
        for (Layout.Fixup fixup : word.fixups()) {
            for (Description.Relocation relocation : built.target().relocations.values()) {
                if (relocation.number() == fixup.type()) {
                    loose |= filledBy(relocation.row().field(), prefix.bytes)
                            | filledBy(relocation.row().addendField(), prefix.bytes);
                }
            }
        }
        return new Prefix(
                prefix.bytes + word.bytes(),
                prefix.mask | inWindow(word.fixedMask(), word.bytes(), prefix.bytes),
                prefix.bits | inWindow(word.bits(), word.bytes(), prefix.bytes),
                loose);
    }

    private long filledBy(RelocationRow.Word[] field, int start) {
        long filled = 0;
        int at = start;
        for (RelocationRow.Word word : field) {
            filled |= inWindow(word.mask(), word.bytes(), at);
            at += word.bytes();
        }
        return filled;
    }

    private long inWindow(long word, int bytes, int at) {
        long ordered = bigEndian ? Long.reverseBytes(word) >>> -Byte.SIZE * bytes : word;
        return at < DecoderRow.WINDOW ? ordered << Byte.SIZE * at : 0;
    }

    private static int notZero(Opcode opcode) {
        return IntStream.range(0, opcode.operands.size())
                .map(index -> opcode.operands.get(index).component().notZero() ? 1 << index : 0)
                .sum();
    }
}
