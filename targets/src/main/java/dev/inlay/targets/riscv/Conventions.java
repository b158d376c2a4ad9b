package dev.inlay.targets.riscv;

import static dev.inlay.dsl.Convention.Trait.BYVAL_BY_REFERENCE;
import static dev.inlay.dsl.Convention.Trait.CALLER_ALWAYS_POPS;
import static dev.inlay.dsl.Convention.Trait.EVEN_VARIADIC_PAIRS;
import static dev.inlay.dsl.Convention.Trait.FLOATS_OVERFLOW_TO_INTEGERS;
import static dev.inlay.dsl.Convention.Trait.HALF_LANES_AS_INTEGERS;
import static dev.inlay.dsl.Convention.Trait.NAN_BOXING;
import static dev.inlay.dsl.Convention.Trait.OWN_DEDICATED_REGISTERS;
import static dev.inlay.dsl.Convention.Trait.PACKED_FLOATS;
import static dev.inlay.dsl.Convention.Trait.SINGLE_BFLOATS_AS_FLOATS;
import static dev.inlay.dsl.Convention.Trait.SPLIT_PAIRS;
import static dev.inlay.dsl.Convention.Trait.SPLIT_WIDE_INTEGERS;
import static dev.inlay.dsl.Convention.Trait.VARIADIC_FLOATS_AS_INTEGERS;
import static dev.inlay.dsl.Convention.Trait.WIDE_BY_REFERENCE;

import dev.inlay.dsl.Convention;
import dev.inlay.target.ArgumentPlacer;

/** The calling conventions. */
public interface Conventions {
    @Convention(
            arguments = "a0..a7 fa0..fa7",
            results = "a0 a1 fa0 fa1",
            resultLimit = 2,
            preserved = "s0..s11 fs0..fs11",
            stackAlignment = 16,
            exception = "a0 a1",
            nest = "t2",
            traits = {
                FLOATS_OVERFLOW_TO_INTEGERS,
                VARIADIC_FLOATS_AS_INTEGERS,
                EVEN_VARIADIC_PAIRS,
                SPLIT_PAIRS,
                WIDE_BY_REFERENCE,
                BYVAL_BY_REFERENCE,
                NAN_BOXING,
                HALF_LANES_AS_INTEGERS,
                SINGLE_BFLOATS_AS_FLOATS
            })
    record Standard() {}

    @Convention(
            name = "fast",
            arguments = "a0..a7 t3..t6 fa0..fa7 ft0..ft11",
            preserved = "s0..s11 fs0..fs11",
            traits = {
                SPLIT_WIDE_INTEGERS,
                PACKED_FLOATS,
                BYVAL_BY_REFERENCE,
                NAN_BOXING,
                HALF_LANES_AS_INTEGERS,
                SINGLE_BFLOATS_AS_FLOATS,
                OWN_DEDICATED_REGISTERS,
                CALLER_ALWAYS_POPS
            })
    record Fast() {}

    @Convention(name = "preserve_most", preserved = "t0 a0..a7 t4..t6 s0..s11")
    record PreserveMost() {}

    @Convention(
            name = "ghc",
            arguments = "s1..s11 fs0..fs5",
            preserved = "",
            traits = {
                SPLIT_WIDE_INTEGERS,
                BYVAL_BY_REFERENCE,
                NAN_BOXING,
                HALF_LANES_AS_INTEGERS,
                SINGLE_BFLOATS_AS_FLOATS,
                OWN_DEDICATED_REGISTERS
            })
    record Ghc() implements ArgumentPlacer {
        @Override
        public String argument(Piece piece) {
            return piece.kind() == Kind.FLOAT && piece.bits() == 64 ? "fs6..fs11" : "";
        }
    }
}
