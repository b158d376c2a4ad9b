package dev.inlay.targets.arm;

import static dev.inlay.dsl.Platform.LongDouble.DOUBLE;

import dev.inlay.dsl.ObjectFiles;
import dev.inlay.dsl.Platform;

/**
 * Cortex-M3, then Armv7-A with the base convention and with the VFP one. The attributes give the architecture (6), its
 * profile (7), Thumb-2 (9), the FPU (10), the stack's alignment (24, 25) and floats in VFP registers (28).
 */
@Platform(
        systems = "thumbv7m",
        convention = "arm_aapcs",
        features = "-aclass,-fp64,+hwdiv",
        longDouble = DOUBLE,
        preamble = {".arch armv7-m", ".thumb"},
        attributes = "6=10 7=77 9=2 24=1 25=1",
        elfFlags = Platforms.SOFT_FLOAT,
        tools = Platforms.TOOLS)
@Platform(
        systems = "eabi gnueabi musleabi",
        convention = "arm_aapcs",
        features = "-fp64",
        longDouble = DOUBLE,
        preamble = {".arch armv7-a", ".thumb"},
        attributes = "6=10 7=65 9=2 24=1 25=1",
        elfFlags = Platforms.SOFT_FLOAT,
        tools = Platforms.TOOLS)
@Platform(
        longDouble = DOUBLE,
        preamble = {".arch armv7-a", ".thumb"},
        attributes = "6=10 7=65 9=2 10=4 24=1 25=1 28=1",
        elfFlags = Platforms.HARD_FLOAT,
        tools = Platforms.TOOLS)
@ObjectFiles(
        functionBit = 1,
        codeMapping = "$t",
        dataMapping = "$d",
        attributeSection = ".ARM.attributes",
        attributeVendor = "aeabi",
        attributeDirective = ".eabi_attribute",
        relocationPrefix = "R_ARM_")
public record Platforms() {
    public static final int SOFT_FLOAT = 0x200;
    public static final int HARD_FLOAT = 0x400;
    public static final String TOOLS = "arm-linux-gnueabihf- arm-linux-gnueabi- arm-none-eabi-";
}
