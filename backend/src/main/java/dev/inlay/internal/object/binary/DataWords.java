package dev.inlay.internal.object.binary;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteWords;
import dev.inlay.internal.support.CompileError;

/** Words of data that hold addresses, or distances between them. */
final class DataWords {
    private DataWords() {}

    /** Fills a difference in if both its ends lie in one section, and otherwise leaves a fixup. */
    static void resolve(Machine machine, ImageFragment.Difference word) {
        SectionChunk chunk = word.chunk();
        SectionChunk origin = word.from().chunk;
        SectionChunk target = word.symbol().chunk;
        long addend = word.addend() - word.from().sectionOffset();
        if (origin != null && target != null && origin.home() == target.home() && !mayMove(word.symbol(), target)) {
            long distance = word.symbol().sectionOffset() + addend;
            ByteWords.set(chunk.bytes, word.offset(), distance, word.width(), machine.bigEndian());
        } else if (origin != null && origin.home() == chunk.home()) {
            RelocationRow relocation = relocation(machine, word.width(), true, word.position());
            long place = chunk.offset() + word.offset();
            chunk.home()
                    .fixups()
                    .add(new Fixup(chunk, word.offset(), relocation, word.symbol(), addend + place, false));
        } else {
            throw new CompileError(
                    word.position(),
                    "no relocation subtracts this address: it must lie in the section of the other address or of "
                            + "the variable that holds the difference");
        }
    }

    /** Whether the linker may put something else in a symbol's place. */
    private static boolean mayMove(Symbol symbol, SectionChunk chunk) {
        return symbol.binding == Symbol.Binding.WEAK
                || symbol.type == Symbol.Type.INDIRECT_FUNCTION
                || chunk.section.has(Section.MERGE);
    }

    static RelocationRow relocation(Machine machine, int width, boolean relative, int position) {
        int number = -1;
        if (width == 4) {
            number = machine.relocation(relative ? Relocation.Data.RELATIVE_32 : Relocation.Data.ABSOLUTE_32);
        } else if (width == 8) {
            number = machine.relocation(relative ? Relocation.Data.RELATIVE_64 : Relocation.Data.ABSOLUTE_64);
        }
        if (number < 0) {
            throw new CompileError(
                    position,
                    machine.name() + " has no relocation for " + (relative ? "a distance" : "an address") + " of "
                            + width * Byte.SIZE + " bits");
        }
        return machine.relocationNumbered(number);
    }
}
