package dev.inlay.internal.object.output;

import dev.inlay.dsl.Relocation;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteSink;
import org.jspecify.annotations.Nullable;

/** What an assembler can be told. A fragment starts by entering a section. */
public interface Output {
    /** Finds what a function's symbol operands name. */
    interface Referents {
        Symbol referent(int symbol);
    }

    /** Gives everything said since the last call. */
    Fragment take();

    /** Sets the place in the source that errors in what follows point to. */
    void at(int position);

    void enter(Section section);

    /** Pads to a multiple of a power of two: with instructions that do nothing in code, otherwise with zeros. */
    void align(long alignment);

    void define(Symbol symbol);

    void setSize(Symbol symbol, long size);

    /** Defines a symbol by one that is no alias itself. */
    void alias(Symbol symbol, Symbol target, long offset);

    /** Leaves it to the linker to allocate a zeroed variable. */
    void common(Symbol symbol, long size, long alignment);

    /** Appends one byte for each character. */
    void bytes(String bytes);

    default void bytes(ByteSink bytes) {
        bytes(bytes.toString());
    }

    void zeros(long count);

    /** Appends the low 1, 2, 4 or 8 bytes of a value. */
    void word(long value, int width);

    void address(Symbol symbol, long addend, int width);

    /** Appends a word with the target's {@code threadOffsetRelocation}, which it must have. */
    void threadOffset(Symbol symbol);

    /** Appends {@code to - from + addend}. Without {@code from}, the distance counts from the word itself. */
    void distance(Symbol to, @Nullable Symbol from, long addend, int width);

    /** Appends a word of 32 bits that the target's relocation for such data fills in. */
    void relocated(Relocation.Data data, Symbol symbol);

    /** Starts a function at the label {@code start}, and its entry in {@code .eh_frame} if it is to have one. */
    void beginFunction(Symbol start, boolean withRules);

    /** Starts the function's laid-out instructions. */
    void beginCode(MachineCode code, Referents referents);

    /** Names the cell that holds the personality routine's address, and the table that the routine reads. */
    void handlers(Symbol personalityCell, Symbol table);

    void block(int block);

    /** A label for one of the current function's blocks, whether or not it has started. */
    Symbol labelOf(int block);

    void instruction(int instruction);

    /** Appends exactly this many bytes of instructions that do nothing. */
    void nops(int count);

    /** Appends a symbol's name to the user's own assembly text. */
    void spell(Symbol symbol, ByteSink text);

    /** Appends the user's own assembly text. */
    void assembly(ByteSink text);

    /** Changes the unwind rules from here on; the register is given by its DWARF number. */
    void unwind(Pseudo.Unwind rule, int register, long offset);

    /** Says where the instructions that follow come from. */
    void line(DebugInfo.Location location, boolean endsPrologue);

    /** Ends a function and gives it its size. */
    void endFunction(Symbol function);
}
