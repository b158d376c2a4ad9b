package dev.inlay.targets.x86;

import dev.inlay.dsl.Rule;
import dev.inlay.targets.x86.Operands.Width;
import dev.inlay.targets.x86.X86.Gpr;

/** Products with a constant that one or two quick instructions give sooner than {@code imul}. */
public interface ConstantProducts {
    /** The product of {@code a} and the factor of {@code c} that one {@code lea} can multiply by. */
    String PARTIAL = "t = Lea(Indexed(a, a, log2(factor(c) - 1), 0)); ";

    @Rule(match = "mul(a, c)", when = "isScaledSum(c)", emit = "Lea(Indexed(a, a, log2(c - 1), 0))")
    @Rule(
            match = "mul(a, c)",
            when = "isScaledSum(rest(c))",
            emit = PARTIAL + "Lea(Indexed(t, t, log2(rest(c) - 1), 0))")
    record ByLea(Gpr a, long c) {}

    @Rule(match = "mul.w(a, c)", when = "isShift(rest(c))", emit = PARTIAL + "ShiftConstant(SHL, w, t, log2(rest(c)))")
    @Rule(
            match = "mul.w(a, c)",
            when = "c > 9 && isShift(c - 1)",
            emit = "Alu(ADD, w, ShiftConstant(SHL, w, a, log2(c - 1)), InGpr(a))")
    @Rule(
            match = "mul.w(a, c)",
            when = "c > 3 && isShift(c + 1)",
            emit = "Alu(SUB, w, ShiftConstant(SHL, w, a, log2(c + 1)), InGpr(a))")
    record ByShift(Width w, Gpr a, long c) {}

    /** An element of an array of structs. */
    @Rule(
            match = "add(b, mul(a, c))",
            when = "isShift(rest(c)) && rest(c) <= 8",
            emit = PARTIAL + "Lea(Indexed(b, t, log2(rest(c)), 0))")
    record Element(Gpr a, Gpr b, long c) {}

    static boolean isScaledSum(long c) {
        return c == 3 || c == 5 || c == 9;
    }

    static boolean isShift(long c) {
        return c > 1 && c <= Integer.MAX_VALUE && Long.bitCount(c) == 1;
    }

    static long factor(long c) {
        return c % 9 == 0 ? 9 : c % 5 == 0 ? 5 : 3;
    }

    /** What is left of {@code c} without its {@link #factor}; 0 if it has none. */
    static long rest(long c) {
        return c % factor(c) == 0 ? c / factor(c) : 0;
    }

    static long log2(long c) {
        return Long.numberOfTrailingZeros(c);
    }
}
