package dev.inlay.targets.x86;

import static dev.inlay.dsl.Instruction.Role.CALL_TARGET;
import static dev.inlay.dsl.Request.Kind.MODULE_FLAG;

import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Protections;
import dev.inlay.dsl.Request;

/** Control-flow enforcement, and the sanitizer's traps. */
@Protections(
        landingMarks = "cf-protection-branch",
        property = 0xC0000002,
        propertyBits = "cf-protection-branch cf-protection-return")
@Request(kind = MODULE_FLAG, names = "cf-protection-branch", reason = "endbr64 marks where indirect branches land")
@Request(
        kind = MODULE_FLAG,
        names = "cf-protection-return",
        reason = "the object says that it runs with a shadow stack")
public interface Hardening {
    @Instruction(asm = "endbr64", bits = "0xF3; 0x0F; 0x1E; 0xFA", role = CALL_TARGET)
    record EndBranch() {}

    @Immediate(bits = 8)
    record CheckKind(long value) {}

    /** {@code ud1l kind(%eax), %eax}, as bytes because an assembler would drop a displacement of zero. */
    @Instruction(
            intrinsic = "llvm.ubsantrap(kind)",
            asm = ".byte 0x67, 0x0f, 0xb9, 0x40, {kind}",
            bits = "0x67; 0x0F; 0xB9; 0x40; {kind}")
    record SanitizerTrap(CheckKind kind) {}
}
