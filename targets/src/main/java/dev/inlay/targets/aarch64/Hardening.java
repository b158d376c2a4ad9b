package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.Instruction.Role.AUTHENTICATE_RETURN;
import static dev.inlay.dsl.Instruction.Role.AUTHENTICATE_RETURN_SECOND_KEY;
import static dev.inlay.dsl.Instruction.Role.CALL_TARGET;
import static dev.inlay.dsl.Instruction.Role.JUMP_TARGET;
import static dev.inlay.dsl.Instruction.Role.SIGN_RETURN;
import static dev.inlay.dsl.Instruction.Role.SIGN_RETURN_SECOND_KEY;
import static dev.inlay.dsl.Request.Kind.ATTRIBUTE;
import static dev.inlay.dsl.Request.Kind.MODULE_FLAG;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Protections;
import dev.inlay.dsl.Request;
import dev.inlay.targets.aarch64.AArch64.Gpr;

/** Branch target identification, signed return addresses and the sanitizer's traps. Armv8.0 runs the hints as nops. */
@Protections(
        landingMarks = "branch-target-enforcement",
        property = 0xC0000000,
        propertyBits = "branch-target-enforcement sign-return-address guarded-control-stack",
        signedRule = 0x2D,
        secondKeyDirective = ".cfi_b_key_frame",
        secondKeyAugmentation = "B")
@Request(kind = ATTRIBUTE, names = "branch-target-enforcement", reason = "bti marks where indirect branches land")
@Request(kind = ATTRIBUTE, names = "sign-return-address", reason = "the return address is signed, with either key")
@Request(
        kind = MODULE_FLAG,
        names = "branch-target-enforcement sign-return-address guarded-control-stack",
        reason = "the object says that it has the protection")
public interface Hardening {
    @Instruction(asm = "bti c", bits = "0xD503245F", role = CALL_TARGET)
    record BtiCall() {}

    @Instruction(asm = "bti j", bits = "0xD503249F", role = JUMP_TARGET)
    record BtiJump() {}

    @Instruction(asm = "paciasp", bits = "0xD503233F", role = SIGN_RETURN)
    record Paciasp() {}

    @Instruction(asm = "autiasp", bits = "0xD50323BF", role = AUTHENTICATE_RETURN)
    record Autiasp() {}

    @Instruction(asm = "pacibsp", bits = "0xD503237F", role = SIGN_RETURN_SECOND_KEY)
    record Pacibsp() {}

    @Instruction(asm = "autibsp", bits = "0xD50323FF", role = AUTHENTICATE_RETURN_SECOND_KEY)
    record Autibsp() {}

    /** Takes the signature off a saved return address. */
    @Instruction(
            intrinsic = "d = llvm.returnaddress(a)",
            asm = "mov x30, {a}; xpaclri; mov {d}, x30",
            bits = "0xAA 000 {a} 0x03FE; 0xD50320FF; 0xAA1E 00000011111 {d}",
            clobbers = "x30",
            cost = 3)
    record Strip(@Def Gpr d, Gpr a) {}

    @Immediate(bits = 8)
    record CheckKind(long value) {}

    @Instruction(
            intrinsic = "llvm.ubsantrap(kind)",
            asm = "brk #{0x5500 + kind}",
            bits = "11010100001 0x55 {kind} 00000")
    record SanitizerTrap(CheckKind kind) {}
}
