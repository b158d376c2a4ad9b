package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.Convention.Trait.EVEN_PAIRS;
import static dev.inlay.dsl.Convention.Trait.EXTENDS_TO_WORDS;
import static dev.inlay.dsl.Convention.Trait.INREG_RESULT_ADDRESS_IS_PLAIN;
import static dev.inlay.dsl.Convention.Trait.OWN_DEDICATED_REGISTERS;
import static dev.inlay.dsl.Convention.Trait.QUADS_IN_VECTORS;
import static dev.inlay.dsl.Convention.Trait.SHORT_VECTORS;
import static dev.inlay.dsl.Convention.Trait.SINGLE_LANES_AS_DOUBLES;
import static dev.inlay.dsl.Convention.Trait.SPLIT_WIDE_INTEGERS;
import static dev.inlay.dsl.Convention.Trait.WHOLE_ARRAYS;
import static dev.inlay.dsl.Convention.VaField.FLOAT_END;
import static dev.inlay.dsl.Convention.VaField.FLOAT_OFFSET;
import static dev.inlay.dsl.Convention.VaField.INTEGER_END;
import static dev.inlay.dsl.Convention.VaField.INTEGER_OFFSET;
import static dev.inlay.dsl.Convention.VaField.STACK;

import dev.inlay.dsl.Convention;
import dev.inlay.target.ArgumentPlacer;

/** The calling conventions. */
public interface Conventions {
    @Convention(
            arguments = "x0..x7 v0..v7",
            results = "x0..x7 v0..v7",
            preserved = "x19..x29",
            halfPreserved = "v8..v15",
            stackAlignment = 16,
            exception = "x0 x1",
            resultAddress = "x8",
            nest = "x15",
            swiftSelf = "x20",
            swiftError = "x21",
            swiftAsync = "x22",
            traits = {
                EVEN_PAIRS,
                WHOLE_ARRAYS,
                INREG_RESULT_ADDRESS_IS_PLAIN,
                QUADS_IN_VECTORS,
                SINGLE_LANES_AS_DOUBLES,
                SHORT_VECTORS,
                SPLIT_WIDE_INTEGERS
            },
            vaList = {STACK, INTEGER_END, FLOAT_END, INTEGER_OFFSET, FLOAT_OFFSET})
    record Aapcs64() {}

    @Convention(name = "preserve_most", preserved = "x9..x15 x19..x29", halfPreserved = "v8..v15")
    record PreserveMost() {}

    @Convention(name = "preserve_all", preserved = "x9..x15 x19..x29 v8..v31")
    record PreserveAll() {}

    /** An argument that is a truth value, a byte or a halfword keeps to the registers of AAPCS64. */
    @Convention(name = "preserve_none", preserved = "x29")
    record PreserveNone() implements ArgumentPlacer {
        @Override
        public String argument(Piece piece) {
            boolean narrow = piece.alone() && (piece.bits() == 1 || piece.bits() == 8 || piece.bits() == 16);
            return piece.kind() == Kind.INTEGER && !narrow ? "x20..x28 x0..x7 x10..x14 x9 x15" : "";
        }
    }

    @Convention(
            name = "ghc",
            arguments = "x19..x28 v4 v5",
            preserved = "",
            nest = "x15",
            traits = {
                QUADS_IN_VECTORS,
                SINGLE_LANES_AS_DOUBLES,
                SHORT_VECTORS,
                SPLIT_WIDE_INTEGERS,
                EXTENDS_TO_WORDS,
                OWN_DEDICATED_REGISTERS
            })
    record Ghc() implements ArgumentPlacer {
        @Override
        public String argument(Piece piece) {
            return piece.kind() == Kind.INTEGER || piece.bits() > 64 ? "" : piece.bits() == 64 ? "v12..v15" : "v8..v11";
        }
    }
}
