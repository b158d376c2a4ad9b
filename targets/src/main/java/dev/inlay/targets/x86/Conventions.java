package dev.inlay.targets.x86;

import static dev.inlay.dsl.Convention.Trait.BACKFILL;
import static dev.inlay.dsl.Convention.Trait.BYVAL_BY_REFERENCE;
import static dev.inlay.dsl.Convention.Trait.EXTENDS_TO_WORDS;
import static dev.inlay.dsl.Convention.Trait.FLOAT_RESULTS_OVERFLOW_TO_EXTENDED;
import static dev.inlay.dsl.Convention.Trait.NO_RED_ZONE;
import static dev.inlay.dsl.Convention.Trait.OWN_DEDICATED_REGISTERS;
import static dev.inlay.dsl.Convention.Trait.QUADS_IN_VECTORS;
import static dev.inlay.dsl.Convention.Trait.RETURNS_RESULT_ADDRESS;
import static dev.inlay.dsl.Convention.Trait.SHARED_POSITIONS;
import static dev.inlay.dsl.Convention.Trait.SPLIT_WIDE_INTEGERS;
import static dev.inlay.dsl.Convention.Trait.VARIADIC_FLOATS_IN_BOTH_BANKS;
import static dev.inlay.dsl.Convention.Trait.VECTORS_BY_REFERENCE;
import static dev.inlay.dsl.Convention.Trait.WHOLE_PAIRS;
import static dev.inlay.dsl.Convention.VaField.FLOAT_OFFSET;
import static dev.inlay.dsl.Convention.VaField.INTEGER_OFFSET;
import static dev.inlay.dsl.Convention.VaField.SAVE_AREA;
import static dev.inlay.dsl.Convention.VaField.STACK;

import dev.inlay.dsl.Convention;
import dev.inlay.target.ArgumentPlacer;

/** The calling conventions. */
public interface Conventions {
    String KEPT = "rbx rbp r12..r15";

    @Convention(
            aliases = "x86_64_sysv",
            arguments = "rdi rsi rdx rcx r8 r9 xmm0..xmm7",
            results = "rax rdx rcx xmm0 xmm1",
            preserved = KEPT,
            stackAlignment = 16,
            redZone = 128,
            exception = "rax rdx",
            floatCount = "rax",
            nest = "r10",
            swiftSelf = "r13",
            swiftAsync = "r14",
            swiftError = "r12",
            traits = {
                BACKFILL,
                QUADS_IN_VECTORS,
                RETURNS_RESULT_ADDRESS,
                SPLIT_WIDE_INTEGERS,
                WHOLE_PAIRS,
                FLOAT_RESULTS_OVERFLOW_TO_EXTENDED
            },
            vaList = {INTEGER_OFFSET, FLOAT_OFFSET, STACK, SAVE_AREA})
    record SystemV() implements ArgumentPlacer {
        @Override
        public String result(Piece piece) {
            return piece.kind() == Kind.VECTOR ? "xmm0..xmm3" : "";
        }
    }

    @Convention(name = "cold", preserved = KEPT + " rcx rdx rsi rdi r8..r11 xmm0..xmm15")
    record Cold() {}

    @Convention(name = "preserve_most", preserved = KEPT + " rax rcx rdx rsi rdi r8..r10")
    record PreserveMost() {}

    @Convention(name = "preserve_all", preserved = KEPT + " rax rcx rdx rsi rdi r8..r10 xmm0..xmm15")
    record PreserveAll() {}

    /** Narrow integers keep to the registers of System V. */
    @Convention(name = "preserve_none", preserved = "rbp")
    record PreserveNone() implements ArgumentPlacer {
        @Override
        public String argument(Piece piece) {
            return piece.kind() == Kind.INTEGER && piece.bits() > 16 ? "r12..r15 rdi rsi rdx rcx r8 r9 r11 rax" : "";
        }

        @Override
        public String result(Piece piece) {
            return new SystemV().result(piece);
        }
    }

    @Convention(
            name = "swift",
            results = "rax rdx rcx r8 xmm0..xmm3",
            preserved = KEPT,
            resultAddress = "rax",
            traits = {BACKFILL, QUADS_IN_VECTORS, SPLIT_WIDE_INTEGERS, WHOLE_PAIRS, FLOAT_RESULTS_OVERFLOW_TO_EXTENDED})
    record Swift() {}

    @Convention(
            name = "ghc",
            arguments = "r13 rbp r12 rbx r14 rsi rdi r8 r9 r15 xmm1..xmm6",
            preserved = "",
            traits = {
                QUADS_IN_VECTORS,
                RETURNS_RESULT_ADDRESS,
                SPLIT_WIDE_INTEGERS,
                FLOAT_RESULTS_OVERFLOW_TO_EXTENDED,
                EXTENDS_TO_WORDS,
                OWN_DEDICATED_REGISTERS
            })
    record Ghc() {}

    @Convention(
            name = "win64",
            arguments = "rcx rdx r8 r9 xmm0..xmm3",
            preserved = KEPT + " rsi rdi xmm6..xmm15",
            saveArea = 32,
            nest = "r10",
            swiftSelf = "r13",
            swiftAsync = "r14",
            swiftError = "r12",
            traits = {
                SHARED_POSITIONS,
                VARIADIC_FLOATS_IN_BOTH_BANKS,
                VECTORS_BY_REFERENCE,
                BYVAL_BY_REFERENCE,
                QUADS_IN_VECTORS,
                RETURNS_RESULT_ADDRESS,
                SPLIT_WIDE_INTEGERS,
                FLOAT_RESULTS_OVERFLOW_TO_EXTENDED,
                OWN_DEDICATED_REGISTERS,
                NO_RED_ZONE
            },
            vaList = STACK)
    record Microsoft() {}
}
