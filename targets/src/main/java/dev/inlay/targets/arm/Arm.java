package dev.inlay.targets.arm;

import static dev.inlay.dsl.ValueType.F32;
import static dev.inlay.dsl.ValueType.F64;
import static dev.inlay.dsl.ValueType.I32;

import dev.inlay.dsl.Feature;
import dev.inlay.dsl.InlineAssembly;
import dev.inlay.dsl.InlineAssembly.Letter;
import dev.inlay.dsl.InlineAssembly.Modifier;
import dev.inlay.dsl.Isa;
import dev.inlay.dsl.Registers;
import dev.inlay.dsl.View;

@Isa(
        name = "arm",
        aliases = "thumbv7 thumbv7a thumbv7m armv7 armv7a",
        abi = "aapcs-linux",
        pointerBits = 32,
        dataLayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
        stackPointer = "sp",
        framePointer = "r11",
        returnAddress = "lr",
        scratch = "r12",
        copiesStackPointer = true,
        keptConstantCost = 4,
        features = {
            @Feature(name = "aclass", baseline = true),
            @Feature(name = "fp64", baseline = true, directive = ".fpu vfpv3-d16"),
            @Feature(name = "vfp3d16", baseline = true),
            @Feature(name = "hwdiv", reported = "idivt", directive = ".arch_extension idiv"),
            @Feature(name = "strict-align", strictAlignment = true)
        },
        assumes = "thumb2",
        functionAlignment = 2,
        comment = "@",
        preamble = {".syntax unified"},
        elfMachine = 40,
        elfFlags = Arm.EABI_VERSION_5,
        implicitAddends = true,
        threadDataOffset = 8,
        threadOffsetDirective = ".word {}(tlsldo)")
public record Arm() {
    public static final int EABI_VERSION_5 = 0x5000000;
    public static final int SP = 13;

    @Registers(
            names = "r0..r12 sp lr pc",
            types = I32,
            reserved = "r12 sp pc",
            order = "r0..r7 lr r8..r11",
            dwarf = "0..15",
            pairAlignment = 4)
    public record Gpr() {}

    /** A float lies in the lower half of a register. Only arguments and results use the upper one. */
    @Registers(
            names = "d0..d15",
            types = {F32, F64},
            dwarf = "256..271",
            requires = "fp64",
            alignment = 4,
            views = {
                @View(name = "s", names = "s0 s2 s4 s6 s8 s10 s12 s14 s16 s18 s20 s22 s24 s26 s28 s30", types = F32),
                @View(name = "upper", names = "s1 s3 s5 s7 s9 s11 s13 s15 s17 s19 s21 s23 s25 s27 s29 s31"),
                @View(name = "P", names = "d0..d15")
            })
    public record Fpr() {}

    @InlineAssembly(
            constraints = {
                @Letter(name = "r", bank = "r0"),
                @Letter(name = "l", registers = "r0..r7"),
                @Letter(name = "h", registers = "r8..r11"),
                @Letter(name = "w t", bank = "d0"),
                @Letter(name = "x", registers = "d0..d7"),
                @Letter(name = "I K L M"),
                @Letter(name = "J", least = -4095, greatest = 4095),
                @Letter(name = "j", least = 0, greatest = 0xFFFF)
            },
            memory = "Q",
            address = "[$0]",
            immediatePrefix = "#",
            modifiers = @Modifier(name = "c", bare = true),
            aliases = {"fp=r11", "ip=r12", "r13=sp", "r14=lr"},
            move = "mov.w $0, #$1",
            copy = "mov $0, $1",
            jump = "b $0")
    public record Assembly() {}

    /** Whether a 16-bit instruction can name each of some registers, whose numbers are joined by {@code |}. */
    public static boolean low(long registers) {
        return registers < 8;
    }
}
