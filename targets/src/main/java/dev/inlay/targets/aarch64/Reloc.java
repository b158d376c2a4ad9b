package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.Relocation.Data.ABSOLUTE_32;
import static dev.inlay.dsl.Relocation.Data.ABSOLUTE_64;
import static dev.inlay.dsl.Relocation.Data.RELATIVE_32;
import static dev.inlay.dsl.Relocation.Data.RELATIVE_64;
import static dev.inlay.dsl.Relocation.Range.ANY;
import static dev.inlay.dsl.Relocation.Range.UNSIGNED;

import dev.inlay.dsl.Relocation;

/** The relocations of Arm's ELF supplement that the records use, and those that inline assembly commonly needs. */
public enum Reloc {
    @Relocation(value = 257, data = ABSOLUTE_64)
    ABS64,
    @Relocation(value = 258, data = ABSOLUTE_32)
    ABS32,
    @Relocation(value = 260, data = RELATIVE_64)
    PREL64,
    @Relocation(value = 261, data = RELATIVE_32)
    PREL32,
    @Relocation(value = 274, formula = "S + A - P", field = "0 {v[1:0]} 00000 {v[20:2]} 00000")
    ADR,
    @Relocation(value = 275, formula = "(S + A & ~0xFFF) - (P & ~0xFFF)", field = Reloc.ADRP)
    PAGE,
    @Relocation(value = 277, formula = "S + A", field = Reloc.LOW, range = ANY)
    ADD_LO12,
    @Relocation(value = 278, formula = "S + A", field = Reloc.LOW, range = ANY)
    LDST8_LO12,
    @Relocation(value = 280, formula = "S + A - P", field = "0x00 {v[20:2]} 00000", alignment = 4)
    CONDBR19,
    @Relocation(value = 282, formula = "S + A - P", field = "000000 {v[27:2]}", alignment = 4, stub = Reloc.VENEER)
    JUMP26,
    @Relocation(value = 283, formula = "S + A - P", field = "000000 {v[27:2]}", alignment = 4, stub = Reloc.VENEER)
    CALL26,
    @Relocation(value = 284, formula = "S + A", field = "0x00 000 {v[11:1]} 0x00 00", range = ANY, alignment = 2)
    LDST16_LO12,
    @Relocation(value = 285, formula = "S + A", field = "0x000 {v[11:2]} 0x00 00", range = ANY, alignment = 4)
    LDST32_LO12,
    @Relocation(value = 286, formula = "S + A", field = Reloc.LOW_BY_8, range = ANY, alignment = 8)
    LDST64_LO12,
    @Relocation(value = 299, formula = "S + A", field = "0x000 00 {v[11:4]} 0x00 00", range = ANY, alignment = 16)
    LDST128_LO12,
    @Relocation(value = 311, formula = "(got(S + A) & ~0xFFF) - (P & ~0xFFF)", field = Reloc.ADRP)
    GOT_PAGE,
    @Relocation(value = 312, formula = "got(S + A)", field = Reloc.LOW_BY_8, range = ANY)
    GOT_LO12,
    @Relocation(value = 541, formula = "(got(S + A - TP) & ~0xFFF) - (P & ~0xFFF)", field = Reloc.ADRP)
    GOTTPREL_PAGE,
    @Relocation(value = 542, formula = "got(S + A - TP)", field = Reloc.LOW_BY_8, range = ANY)
    GOTTPREL_LO12,
    @Relocation(value = 549, formula = "S + A - TP", field = "0x00 00 {v[23:12]} 0x00 00", range = UNSIGNED)
    TPREL_HI12,
    @Relocation(value = 551, formula = "S + A - TP", field = Reloc.LOW, range = ANY)
    TPREL_LO12,
    @Relocation(562)
    TLSDESC_PAGE,
    @Relocation(563)
    TLSDESC_LD_LO12,
    @Relocation(564)
    TLSDESC_ADD_LO12,
    @Relocation(569)
    TLSDESC_CALL;

    private static final String ADRP = "0 {v[13:12]} 00000 {v[32:14]} 00000";
    private static final String LOW = "0x00 00 {v[11:0]} 0x00 00";
    private static final String LOW_BY_8 = "0x000 0 {v[11:3]} 0x00 00";
    /** {@code ldr x16, .+8; br x16}. */
    private static final String VENEER = "0x58000050; 0xD61F0200";
}
