package dev.inlay.targets.riscv;

import static dev.inlay.dsl.Convention.Trait.BYVAL_BY_REFERENCE;
import static dev.inlay.dsl.Convention.Trait.EVEN_VARIADIC_PAIRS;
import static dev.inlay.dsl.Convention.Trait.FLOATS_OVERFLOW_TO_INTEGERS;
import static dev.inlay.dsl.Convention.Trait.SPLIT_PAIRS;
import static dev.inlay.dsl.Convention.Trait.VARIADIC_FLOATS_AS_INTEGERS;
import static dev.inlay.dsl.Convention.Trait.WIDE_BY_REFERENCE;

import dev.inlay.dsl.Convention;

/** The calling conventions. */
interface Conventions {
    @Convention(
            arguments = "a0..a7 fa0..fa7",
            results = "a0 a1 fa0 fa1",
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
                BYVAL_BY_REFERENCE
            })
    record Lp64d() {}
}
