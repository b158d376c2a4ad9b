package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.Convention.Trait.EVEN_PAIRS;
import static dev.inlay.dsl.Convention.Trait.QUADS_IN_VECTORS;
import static dev.inlay.dsl.Convention.Trait.SINGLE_LANES_AS_DOUBLES;
import static dev.inlay.dsl.Convention.Trait.WHOLE_ARRAYS;
import static dev.inlay.dsl.Convention.VaField.FLOAT_END;
import static dev.inlay.dsl.Convention.VaField.FLOAT_OFFSET;
import static dev.inlay.dsl.Convention.VaField.INTEGER_END;
import static dev.inlay.dsl.Convention.VaField.INTEGER_OFFSET;
import static dev.inlay.dsl.Convention.VaField.STACK;

import dev.inlay.dsl.Convention;

/** The calling conventions. */
interface Conventions {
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
            traits = {EVEN_PAIRS, WHOLE_ARRAYS, QUADS_IN_VECTORS, SINGLE_LANES_AS_DOUBLES},
            vaList = {STACK, INTEGER_END, FLOAT_END, INTEGER_OFFSET, FLOAT_OFFSET})
    record Aapcs64() {}

    @Convention(
            name = "preserve_most",
            arguments = "x0..x7 v0..v7",
            results = "x0..x7 v0..v7",
            preserved = "x9..x15 x19..x29",
            halfPreserved = "v8..v15",
            stackAlignment = 16)
    record PreserveMost() {}

    @Convention(
            name = "preserve_none",
            arguments = "x20..x28 x0..x7 x10..x14 x9 x15 v0..v7",
            results = "x0..x7 v0..v7",
            preserved = "x29",
            stackAlignment = 16)
    record PreserveNone() {}
}
