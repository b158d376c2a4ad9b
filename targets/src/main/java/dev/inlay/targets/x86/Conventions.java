package dev.inlay.targets.x86;

import static dev.inlay.dsl.Convention.Trait.BACKFILL;
import static dev.inlay.dsl.Convention.Trait.QUADS_IN_VECTORS;
import static dev.inlay.dsl.Convention.Trait.RETURNS_RESULT_ADDRESS;
import static dev.inlay.dsl.Convention.VaField.FLOAT_OFFSET;
import static dev.inlay.dsl.Convention.VaField.INTEGER_OFFSET;
import static dev.inlay.dsl.Convention.VaField.SAVE_AREA;
import static dev.inlay.dsl.Convention.VaField.STACK;

import dev.inlay.dsl.Convention;

/** The calling conventions. */
interface Conventions {
    @Convention(
            arguments = "rdi rsi rdx rcx r8 r9 xmm0..xmm7",
            results = "rax rdx rcx xmm0..xmm3",
            preserved = "rbx rbp r12..r15",
            stackAlignment = 16,
            redZone = 128,
            exception = "rax rdx",
            floatCount = "rax",
            nest = "r10",
            swiftSelf = "r13",
            swiftAsync = "r14",
            swiftError = "r12",
            guardOffset = 40,
            traits = {BACKFILL, QUADS_IN_VECTORS, RETURNS_RESULT_ADDRESS},
            vaList = {INTEGER_OFFSET, FLOAT_OFFSET, STACK, SAVE_AREA})
    record SystemV() {}

    @Convention(
            name = "preserve_none",
            arguments = "r12..r15 rdi rsi rdx rcx r8 r9 r11 rax xmm0..xmm7",
            results = "rax rdx rcx xmm0..xmm3",
            preserved = "rbp",
            stackAlignment = 16)
    record PreserveNone() {}
}
