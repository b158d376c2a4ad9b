package dev.inlay.targets.riscv;

import static dev.inlay.dsl.Relocation.Data.ABSOLUTE_32;
import static dev.inlay.dsl.Relocation.Data.ABSOLUTE_64;
import static dev.inlay.dsl.Relocation.Data.RELATIVE_32;
import static dev.inlay.dsl.Relocation.Range.ANY;

import dev.inlay.dsl.Relocation;

/** The relocations of the psABI that the records use, and those that GNU as adds to a module with inline assembly. */
public enum Reloc {
    @Relocation(value = 1, data = ABSOLUTE_32)
    WORD,
    @Relocation(value = 2, data = ABSOLUTE_64)
    DOUBLEWORD,
    /** The stub is {@code auipc t1, 0; ld t1, 16(t1); jr t1}. */
    @Relocation(
            value = 19,
            formula = "S + A - P",
            field = Reloc.UPPER + ";" + Reloc.I_TYPE,
            stub = "0x00000317; 0x01033303; 0x00030067; 0x00000013")
    CALL_PLT,
    @Relocation(value = 20, formula = "got(S) + A - P", field = Reloc.UPPER)
    GOT_HI20,
    @Relocation(value = 21, formula = "got(S - TP) + A - P", field = Reloc.UPPER)
    TLS_GOT_HI20,
    @Relocation(22)
    TLS_GD_HI20,
    @Relocation(value = 23, formula = "S + A - P", field = Reloc.UPPER)
    PCREL_HI20,
    @Relocation(value = 24, formula = "at(S + A)", field = Reloc.I_TYPE, range = ANY)
    PCREL_LO12_I,
    @Relocation(value = 25, formula = "at(S + A)", field = Reloc.S_TYPE, range = ANY)
    PCREL_LO12_S,
    @Relocation(value = 29, formula = "S + A - TP", field = Reloc.UPPER)
    TPREL_HI20,
    @Relocation(value = 30, formula = "S + A - TP", field = Reloc.I_TYPE, range = ANY)
    TPREL_LO12_I,
    @Relocation(value = 57, data = RELATIVE_32)
    PCREL_WORD,

    @Relocation(
            value = 16,
            formula = "S + A - P",
            field = "{v[12]} {v[10:5]} 0x000 0 {v[4:1]} {v[11]} 0000000",
            alignment = 2)
    BRANCH,
    @Relocation(value = 17, formula = "S + A - P", field = "{v[20]} {v[10:1]} {v[11]} {v[19:12]} 0x000", alignment = 2)
    JAL,
    @Relocation(value = 26, formula = "S + A", field = Reloc.UPPER)
    HI20,
    @Relocation(value = 27, formula = "S + A", field = Reloc.I_TYPE, range = ANY)
    LO12_I,
    @Relocation(value = 28, formula = "S + A", field = Reloc.S_TYPE, range = ANY)
    LO12_S,
    @Relocation(
            value = 44,
            formula = "S + A - P",
            field = "000 {v[8]} {v[4:3]} 000 {v[7:6]} {v[2:1]} {v[5]} 00",
            alignment = 2)
    RVC_BRANCH,
    @Relocation(
            value = 45,
            formula = "S + A - P",
            field = "000 {v[11]} {v[4]} {v[9:8]} {v[10]} {v[6]} {v[7]} {v[3:1]} {v[5]} 00",
            alignment = 2)
    RVC_JUMP,
    @Relocation(value = 34, formula = "F + S + A", field = "{v[15:0]}", range = ANY)
    ADD16,
    @Relocation(value = 35, formula = "F + S + A", field = "{v[31:0]}", range = ANY)
    ADD32,
    @Relocation(value = 36, formula = "F + S + A", field = "{v[63:0]}", range = ANY)
    ADD64,
    @Relocation(value = 37, formula = "F - S - A", field = "{v[7:0]}", range = ANY)
    SUB8,
    @Relocation(value = 38, formula = "F - S - A", field = "{v[15:0]}", range = ANY)
    SUB16,
    @Relocation(value = 39, formula = "F - S - A", field = "{v[31:0]}", range = ANY)
    SUB32,
    @Relocation(value = 40, formula = "F - S - A", field = "{v[63:0]}", range = ANY)
    SUB64,
    @Relocation(value = 54, formula = "S + A", field = "{v[7:0]}", range = ANY)
    SET8,
    @Relocation(value = 55, formula = "S + A", field = "{v[15:0]}", range = ANY)
    SET16,
    @Relocation(value = 56, formula = "S + A", field = "{v[31:0]}", range = ANY)
    SET32,
    @Relocation(value = 52, formula = "F - S - A", field = "00 {v[5:0]}", range = ANY)
    SUB6,
    @Relocation(value = 53, formula = "S + A", field = "00 {v[5:0]}", range = ANY)
    SET6;

    /** The lower part is signed, so the upper one is rounded. */
    private static final String UPPER = "{(v + 0x800)[31:12]} 0x000";

    private static final String I_TYPE = "{v[11:0]} 0x00000";
    private static final String S_TYPE = "{v[11:5]} 0x000 0 {v[4:0]} 0000000";
}
