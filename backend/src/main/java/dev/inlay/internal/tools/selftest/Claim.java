package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** That something computes what a term does, wherever the term is defined. */
record Claim(Term term, List<Equation> equations) {
    /** A value that the term has, such as its result or the address that it stores to, and what stands for it. */
    record Equation(Term expected, Term actual) {}

    /** Compares values; or, for an effect, each of its operands. Gives nothing if the effects differ in kind. */
    static Optional<Claim> of(Term expected, Term actual) {
        if (expected.type != ValueType.VOID) {
            return Optional.of(new Claim(expected, List.of(new Equation(expected, actual))));
        }
        if (expected.op.isStore() && actual.op.isStore() && expected.accessBytes() == actual.accessBytes()) {
            Term stored = storedBy(expected);
            return Optional.of(new Claim(
                    expected,
                    List.of(
                            new Equation(expected.operand(0), actual.operand(0)),
                            new Equation(stored, storedBy(actual).readAs(stored.type)))));
        }
        List<Equation> equations = IntStream.range(0, expected.op == actual.op ? expected.operands.size() : 0)
                .mapToObj(index -> new Equation(expected.operand(index), actual.operand(index)))
                .toList();
        return expected.op == actual.op && !expected.op.isStore()
                ? Optional.of(new Claim(expected, equations))
                : Optional.empty();
    }

    private static Term storedBy(Term store) {
        Term value = store.operand(1);
        return store.op == Op.STORE
                ? value
                : Term.of(store.op == Op.STORE8 ? Op.SEXT8 : Op.SEXT16, ValueType.I32, value);
    }

    /** Tries some draws of inputs, and describes the first that refutes the claim. */
    Optional<String> refute(int draws, Random random, boolean bigEndian) {
        Samples samples = new Samples(term, random);
        int done = 0;
        for (int attempt = 0; attempt < 8 * draws && done < draws; attempt++) {
            Interpreter interpreter = new Interpreter(samples, bigEndian);
            interpreter.valueOf(term);
            if (!interpreter.isDefined()) {
                continue;
            }
            done++;
            for (Equation each : equations) {
                long[] actual = interpreter.valueOf(each.actual);
                if (!interpreter.allows(each.expected, actual)) {
                    return Optional.of(interpreter.describe(term) + " needs "
                            + LaneValues.text(each.expected.type, interpreter.valueOf(each.expected)) + ", but gets "
                            + LaneValues.text(each.expected.type, actual));
                }
            }
        }
        return Optional.empty();
    }
}
