package dev.inlay.targets.riscv;

import static dev.inlay.dsl.Request.Kind.FEATURE;
import static dev.inlay.dsl.Request.Kind.PROCESSOR;
import static dev.inlay.dsl.Request.Verdict.REFUSED;

import dev.inlay.dsl.Request;

/** The processors that LLVM knows, with those of their features that make a difference to Inlay. */
@Request(kind = PROCESSOR, names = """
        andes-45-series andes-ax25 andes-ax45 andes-nx45 generic generic-ooo generic-rv64 rocket
        rocket-rv64 sifive-7-series sifive-s54 sifive-s76 sifive-u54 sifive-u74 syntacore-scr4-rv64
        syntacore-scr5-rv64
        """)
@Request(kind = PROCESSOR, names = "mips-p8700 sifive-p550", implies = "zba zbb")
@Request(kind = PROCESSOR, names = "andes-ax45mpv", implies = "v")
@Request(kind = PROCESSOR, names = "sifive-x280", implies = "zba zbb v")
@Request(kind = PROCESSOR, names = "sifive-x390", implies = "b v experimental-zicfilp")
@Request(kind = PROCESSOR, names = "veyron-v1 xiangshan-nanhu", implies = "b zbc")
@Request(kind = PROCESSOR, names = "syntacore-scr7 xiangshan-kunminghu", implies = "b zbc v")
@Request(kind = PROCESSOR, names = "sifive-p450", implies = "b unaligned-scalar-mem")
@Request(
        kind = PROCESSOR,
        names = "sifive-p470 sifive-p670 sifive-p870 tt-ascalon-d8",
        implies = "b v unaligned-scalar-mem")
@Request(kind = PROCESSOR, names = "spacemit-x60", implies = "b zbc v unaligned-scalar-mem")
@Request(kind = PROCESSOR, names = "sifive-s21 sifive-s51 syntacore-scr3-rv64", implies = "-f -d")
@Request(kind = PROCESSOR, verdict = REFUSED, reason = "it runs only 32-bit code", names = """
        andes-a25 andes-a45 andes-n45 generic-rv32 rocket-rv32 rp2350-hazard3 sifive-e20 sifive-e21 sifive-e24
        sifive-e31 sifive-e34 sifive-e76 syntacore-scr1-base syntacore-scr1-max syntacore-scr3-rv32
        syntacore-scr4-rv32 syntacore-scr5-rv32
        """)
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "32bit rvi20u32 experimental-rvm23u32",
        reason = "the target has 32 registers of 64 bits")
public record Processors() {}
