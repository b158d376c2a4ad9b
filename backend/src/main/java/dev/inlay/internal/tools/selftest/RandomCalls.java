package dev.inlay.internal.tools.selftest;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes calls between IR and C over random signatures. They hold only scalars, since how a structure reads in IR is
 * the front end's choice. The callee, on either side, stores its arguments in {@code seen}, and C compares them.
 */
final class RandomCalls {
    private static final int SIGNATURES = 12;
    private static final int MOST_ARGUMENTS = 20;

    private enum Scalar {
        CHAR("signed char", "i8", " signext"),
        SHORT("unsigned short", "i16", " zeroext"),
        INT("int", "i32", " signext"),
        LONG("long long", "i64", ""),
        DOUBLE("double", "double", ""),
        FLOAT("float", "float", "");

        final String c;
        final String ir;

        /** What a sender promises. No receiver here relies on it, since not every ABI asks for it. */
        final String extension;

        Scalar(String c, String ir, String extension) {
            this.c = c;
            this.ir = ir;
            this.extension = extension;
        }
    }

    /** A constant, spelled alike in both languages. */
    private record Argument(Scalar type, String value) {}

    private record Signature(Argument result, List<Argument> arguments, int named) {
        boolean isVariadic() {
            return named < arguments.size();
        }

        String list(int count, IntFunction<String> each) {
            return IntStream.range(0, count).mapToObj(each).collect(Collectors.joining(", "));
        }

        String parameters(IntFunction<String> each) {
            return "(" + list(named, each) + (isVariadic() ? ", ...)" : ")");
        }

        Scalar type(int index) {
            return arguments.get(index).type;
        }

        @Override
        public String toString() {
            return result.type.c + " f(" + list(arguments.size(), at -> (at == named ? "... " : "") + type(at).c) + ")";
        }
    }

    private final Random random = new Random(0);
    private final StringBuilder ir = new StringBuilder("""
            @seen = external dso_local global [0 x i64]
            declare void @llvm.va_start.p0(ptr)
            """);
    private final StringBuilder c = new StringBuilder("""
            #include <stdarg.h>
            union { signed char CHAR; unsigned short SHORT; int INT; long long LONG; double DOUBLE; float FLOAT; } seen[32];
            static void forget(void) { for (int at = 0; at < 32; at++) ((volatile long long *)seen)[at] = 0; }
            """);
    private final List<Suite.Probe> probes = new ArrayList<>();

    private RandomCalls() {}

    static Suite suite() {
        RandomCalls calls = new RandomCalls();
        for (int round = 0; round < 2 * SIGNATURES; round++) {
            Signature signature = calls.draw(round % SIGNATURES, round >= SIGNATURES);
            calls.addCallOfC(signature);
            calls.addCallFromC(signature, round % 2 == 0);
        }
        return new Suite(calls.ir.toString(), calls.c.toString(), calls.probes);
    }

    /** The first rounds are short or of one type, so that a fault shows in a simple call. */
    private Signature draw(int round, boolean variadic) {
        List<Scalar> promoted = List.of(Scalar.INT, Scalar.LONG, Scalar.DOUBLE);
        List<Scalar> all = variadic ? promoted : List.of(Scalar.values());
        List<Scalar> types = round >= 1 && round <= promoted.size() ? List.of(promoted.get(round - 1)) : all;
        int count = round == 0 ? 2 : MOST_ARGUMENTS - (types.size() == 1 ? 0 : random.nextInt(MOST_ARGUMENTS / 2));
        List<Argument> arguments = IntStream.range(0, count)
                .mapToObj(unused -> draw(types.get(random.nextInt(types.size()))))
                .toList();
        return new Signature(
                draw(all.get(round % all.size())),
                arguments,
                variadic ? 1 + random.nextInt(Math.min(count - 1, 3)) : count);
    }

    private Argument draw(Scalar type) {
        return new Argument(
                type,
                switch (type) {
                    case CHAR -> Integer.toString(-1 - random.nextInt(Byte.MAX_VALUE));
                    case SHORT -> Integer.toString(0x8000 + random.nextInt(0x8000));
                    case INT -> Integer.toString(random.nextInt() | 1);
                    case LONG -> Long.toString(random.nextLong() | 1);
                    case DOUBLE -> String.format(Locale.ROOT, "%d.5", random.nextLong() >> 12);
                    case FLOAT -> String.format(Locale.ROOT, "%d.5", random.nextInt() >> 10);
                });
    }

    private void addCallOfC(Signature signature) {
        int number = probes.size();
        Scalar result = signature.result.type;
        c.append("%s callee_%d%s {\n"
                .formatted(result.c, number, signature.parameters(at -> signature.type(at).c + " a" + at)));
        for (int at = 0; at < signature.named; at++) {
            // Widening shows whether the caller extended as this compiler expects.
            c.append("  seen[%d].LONG = 0; if ((long long)a%1$d == (long long)%s) seen[%1$d].%s = a%1$d;\n"
                    .formatted(at, signature.arguments.get(at).value, signature.type(at)));
        }
        if (signature.isVariadic()) {
            c.append("  va_list list; va_start(list, a%d);\n%s"
                    .formatted(signature.named - 1, readsOf(signature, "list")));
        }
        c.append("  return %s;\n}\nvoid caller_%d(void);\n".formatted(signature.result.value, number));
        String type = signature.parameters(at -> signature.type(at).ir);
        ir.append("""
                declare %1$s @callee_%2$d%3$s
                define void @caller_%2$d() nounwind {
                  %%r = call %1$s %3$s @callee_%2$d(%4$s)
                  store %1$s %%r, ptr %5$s
                  ret void
                }
                """.formatted(
                        result.ir,
                        number,
                        type,
                        signature.list(
                                signature.arguments.size(),
                                at -> signature.type(at).ir + signature.type(at).extension + " "
                                        + signature.arguments.get(at).value),
                        cell(signature.arguments.size())));
        addProbe(signature, "calling C's ", "caller_%d();".formatted(number));
    }

    /** A variadic callee reads its list itself, or hands it to C. */
    private void addCallFromC(Signature signature, boolean handsOver) {
        int number = probes.size();
        Scalar result = signature.result.type;
        ir.append("define%s %s @callee_%d%s nounwind {\n"
                .formatted(
                        result.extension,
                        result.ir,
                        number,
                        signature.parameters(at -> signature.type(at).ir + " %a" + at)));
        boolean handed = signature.isVariadic() && handsOver;
        if (signature.isVariadic()) {
            ir.append("  %list = alloca [8 x i64]\n  call void @llvm.va_start.p0(ptr %list)\n");
        }
        for (int at = 0; at < (handed ? signature.named : signature.arguments.size()); at++) {
            ir.append(
                    at < signature.named
                            ? ""
                            : "  %%a%d = va_arg ptr %%list, %s\n".formatted(at, signature.type(at).ir));
            ir.append("  store %s %%a%d, ptr %s\n".formatted(signature.type(at).ir, at, cell(at)));
        }
        ir.append(handed ? "  call void @reader_%d(ptr %%list)\n".formatted(number) : "");
        ir.append("  ret %s %s\n}\n".formatted(result.ir, signature.result.value));
        if (handed) {
            ir.append("declare void @reader_%d(ptr)\n".formatted(number));
            c.append("void reader_%d(va_list *list) {\n%s}\n".formatted(number, readsOf(signature, "*list")));
        }
        c.append("%s callee_%d%s;\n".formatted(result.c, number, signature.parameters(at -> signature.type(at).c)));
        addProbe(
                signature,
                handed ? "handing C the va_list of " : "C calling ",
                "seen[%d].%s = callee_%d(%s);"
                        .formatted(
                                signature.arguments.size(),
                                result,
                                number,
                                signature.list(
                                        signature.arguments.size(),
                                        at -> "(" + signature.type(at).c + ")" + signature.arguments.get(at).value)));
    }

    private static String readsOf(Signature signature, String list) {
        return IntStream.range(signature.named, signature.arguments.size())
                .mapToObj(at -> "  seen[%d].%s = va_arg(%s, %s);\n"
                        .formatted(at, signature.type(at), list, signature.type(at).c))
                .collect(Collectors.joining());
    }

    private static String cell(int index) {
        return "getelementptr (i64, ptr @seen, i32 " + index + ")";
    }

    private void addProbe(Signature signature, String direction, String call) {
        c.append("int probe_%d(void) {\n  forget();\n  %s\n".formatted(probes.size(), call));
        List<Argument> values = new ArrayList<>(signature.arguments);
        values.add(signature.result);
        for (int at = 0; at < values.size(); at++) {
            c.append("  if (seen[%d].%s != %s) return %d;\n"
                    .formatted(
                            at,
                            values.get(at).type,
                            values.get(at).value,
                            at < signature.arguments.size() ? at + 1 : Suite.WRONG_RESULT));
        }
        c.append("  return 0;\n}\n");
        probes.add(new Suite.Probe(
                signature.isVariadic() ? "variadic calls" : "arguments and results", direction + signature));
    }
}
