package dev.inlay.targets.arm;

import static dev.inlay.dsl.Relocation.Data.ABSOLUTE_32;
import static dev.inlay.dsl.Relocation.Data.OFFSET_31;
import static dev.inlay.dsl.Relocation.Data.RELATIVE_32;
import static dev.inlay.dsl.Relocation.Data.THREAD_OFFSET_32;
import static dev.inlay.dsl.Relocation.Data.TYPE_REFERENCE;
import static dev.inlay.dsl.Relocation.Range.ANY;

import dev.inlay.dsl.Relocation;

/** The relocations of Arm's ELF supplement that the records use. A function's {@code S} has the Thumb bit. */
public enum Reloc {
    @Relocation(value = 2, data = ABSOLUTE_32)
    ABS32,
    @Relocation(value = 3, data = RELATIVE_32)
    REL32,
    @Relocation(value = 10, formula = "S + A - P", field = Reloc.BRANCH)
    THM_CALL,
    @Relocation(value = 30, formula = "S + A - P", field = Reloc.BRANCH)
    THM_JUMP24,
    @Relocation(value = 41, data = TYPE_REFERENCE, formula = "got(S) + A - P", field = Reloc.WORD)
    TARGET2,
    @Relocation(value = 42, data = OFFSET_31, formula = "S + A - P", field = "0 {v[30:0]}")
    PREL31,
    @Relocation(value = 47, formula = "S + A", field = Reloc.LOWER, range = ANY)
    THM_MOVW_ABS_NC,
    @Relocation(value = 48, formula = "S + A", field = Reloc.UPPER, addendField = Reloc.LOWER, range = ANY)
    THM_MOVT_ABS,
    @Relocation(value = 49, formula = "S + A - P", field = Reloc.LOWER, range = ANY)
    THM_MOVW_PREL_NC,
    @Relocation(value = 50, formula = "S + A - P", field = Reloc.UPPER, addendField = Reloc.LOWER, range = ANY)
    THM_MOVT_PREL,
    @Relocation(value = 96, formula = "got(S) + A - P", field = Reloc.WORD)
    GOT_PREL,
    @Relocation(value = 104, addendField = Reloc.WORD)
    TLS_GD32,
    @Relocation(value = 106, data = THREAD_OFFSET_32)
    TLS_LDO32,
    @Relocation(value = 107, formula = "got(S - TP) + A - P", field = Reloc.WORD)
    TLS_IE32,
    @Relocation(value = 108, formula = "S + A - TP", field = Reloc.WORD)
    TLS_LE32;

    private static final String WORD = "{v[31:0]}";
    private static final String LOWER = "00000 {v[11]} 000000 {v[15:12]}; 0 {v[10:8]} 0000 {v[7:0]}";
    private static final String UPPER = "00000 {v[27]} 000000 {v[31:28]}; 0 {v[26:24]} 0000 {v[23:16]}";
    private static final String BRANCH =
            "00000 {v[24]} {v[21:12]}; 00 {(v ^ ~v >> 1)[23]} 0 {(v ^ ~v >> 2)[22]} {v[11:1]}";
}
