package dev.inlay.targets.x86;

import static dev.inlay.dsl.Relocation.Data.ABSOLUTE_32;
import static dev.inlay.dsl.Relocation.Data.ABSOLUTE_64;
import static dev.inlay.dsl.Relocation.Data.RELATIVE_32;
import static dev.inlay.dsl.Relocation.Data.RELATIVE_64;
import static dev.inlay.dsl.Relocation.Data.THREAD_OFFSET_64;
import static dev.inlay.dsl.Relocation.Range.UNSIGNED;

import dev.inlay.dsl.Relocation;

/** The relocations of the System V psABI that the records use, and those that inline assembly commonly needs. */
public enum Reloc {
    @Relocation(value = 1, data = ABSOLUTE_64)
    QUAD,
    @Relocation(value = 2, data = RELATIVE_32)
    PC32,
    /** The stub is {@code jmp *2(%rip)}. */
    @Relocation(value = 4, formula = "S + A - P", field = Reloc.WORD, stub = "0xFF; 0x25; 0x00000002; 0xCCCC")
    PLT32,
    @Relocation(value = 9, formula = "got(S) + A - P", field = Reloc.WORD)
    GOTPCREL,
    @Relocation(value = 10, data = ABSOLUTE_32, formula = "S + A", field = Reloc.WORD, range = UNSIGNED)
    LONG,
    @Relocation(value = 11, formula = "S + A", field = Reloc.WORD)
    SIGNED_LONG,
    @Relocation(value = 17, data = THREAD_OFFSET_64)
    DTPOFF64,
    @Relocation(19)
    TLSGD,
    @Relocation(value = 22, formula = "got(S - TP) + A - P", field = Reloc.WORD)
    GOTTPOFF,
    @Relocation(value = 23, formula = "S + A - TP", field = Reloc.WORD)
    TPOFF32,
    @Relocation(value = 24, data = RELATIVE_64)
    PC64,
    @Relocation(value = 41, formula = "got(S) + A - P", field = Reloc.WORD)
    GOTPCRELX,
    @Relocation(value = 42, formula = "got(S) + A - P", field = Reloc.WORD)
    REX_GOTPCRELX;

    private static final String WORD = "{v[31:0]}";
}
