package dev.inlay.internal.object.format;

import dev.inlay.dsl.Relocation;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongList;
import java.util.ArrayList;
import java.util.List;

/** One section's relocations: the fixups that remain once every piece has its place. */
final class Relocations {
    private final Machine machine;
    private final SymbolTable table;
    private final LongList offsets = new LongList();
    private final IntList types = new IntList();
    private final List<Symbol> symbols = new ArrayList<>();
    private final LongList addends = new LongList();

    /** Fills in what is known already, and enters the symbols that the rest needs into the table. */
    Relocations(Machine machine, SymbolTable table, ElfSection section) {
        this.machine = machine;
        this.table = table;
        for (SectionChunk piece : section.pieces) {
            for (Fixup fixup : piece.fixups) {
                if (fixup instanceof Fixup.OfCode code) {
                    add(piece.offset + code.offset(), code.type(), code.symbol(), code.addend(), code.exact());
                } else {
                    resolve(piece, (Fixup.OfData) fixup);
                }
            }
        }
    }

    boolean isEmpty() {
        return offsets.isEmpty();
    }

    /** The entries, once the symbols have their indexes. */
    ByteSink entries() {
        ElfWords out = new ElfWords(machine);
        for (int index = 0; index < offsets.size(); index++) {
            out.address(offsets.get(index));
            out.address((long) symbols.get(index).tableIndex << (out.isWide() ? 32 : 8) | types.get(index));
            out.address(addends.get(index));
        }
        return out.bytes;
    }

    private void resolve(SectionChunk piece, Fixup.OfData word) {
        long place = piece.offset + word.offset();
        Symbol from = word.from();
        if (from == null) {
            add(place, type(word, false), word.symbol(), word.addend(), false);
            return;
        }
        SectionChunk origin = from.piece;
        SectionChunk target = word.symbol().piece;
        if (origin != null && target != null && origin.home() == target.home() && !mayMove(word.symbol(), target)) {
            fill(piece, word, target.offset + word.symbol().offset - origin.offset - from.offset + word.addend());
        } else if (origin != null && origin.home() == piece.home()) {
            add(place, type(word, true), word.symbol(), word.addend() + place - origin.offset - from.offset, false);
        } else {
            throw new CompileError(
                    word.position(),
                    "no relocation subtracts this address: it must lie in the section of the other address or of "
                            + "the variable that holds the difference");
        }
    }

    /** Whether the linker may put something else in a symbol's place. */
    private static boolean mayMove(Symbol symbol, SectionChunk piece) {
        return symbol.binding == Symbol.Binding.WEAK
                || symbol.type == Symbol.Type.INDIRECT_FUNCTION
                || piece.section.has(Section.MERGE);
    }

    private void fill(SectionChunk piece, Fixup.OfData word, long value) {
        for (int index = 0; index < word.width(); index++) {
            int place = machine.bigEndian() ? word.width() - 1 - index : index;
            piece.bytes[word.offset() + place] = (byte) (value >> Byte.SIZE * index);
        }
    }

    private int type(Fixup.OfData word, boolean relative) {
        int type = -1;
        if (word.width() == 4) {
            type = machine.relocation(relative ? Relocation.Data.RELATIVE_32 : Relocation.Data.ABSOLUTE_32);
        } else if (word.width() == 8) {
            type = machine.relocation(relative ? Relocation.Data.RELATIVE_64 : Relocation.Data.ABSOLUTE_64);
        }
        if (type < 0) {
            throw new CompileError(
                    word.position(),
                    machine.name() + " has no relocation for " + (relative ? "a distance" : "an address") + " of "
                            + word.width() * Byte.SIZE + " bits");
        }
        return type;
    }

    /** A label becomes an offset into its section, unless the linker takes that section apart. */
    private void add(long place, int type, Symbol symbol, long addend, boolean exact) {
        SectionChunk piece = symbol.piece;
        if (symbol.isLocal() && piece == null) {
            throw new IllegalStateException("the symbol " + symbol.name + " is used and never defined");
        }
        boolean bySection =
                piece != null && symbol.binding == Symbol.Binding.LABEL && !exact && !piece.section.has(Section.MERGE);
        Symbol named = piece != null && bySection ? startOf(piece.home()) : symbol;
        table.include(named);
        offsets.add(place);
        types.add(type);
        symbols.add(named);
        addends.add(piece != null && bySection ? addend + piece.offset + symbol.offset : addend);
    }

    private static Symbol startOf(ElfSection section) {
        if (section.symbol == null) {
            section.symbol = Symbol.label(Symbol.NONE, "section");
            section.symbol.piece = section.pieces.get(0);
        }
        return section.symbol;
    }
}
