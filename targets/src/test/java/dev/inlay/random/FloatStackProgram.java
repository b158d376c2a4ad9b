package dev.inlay.random;

import java.util.Random;

/**
 * A random function of many {@code long double} variables, as IR and as C. Its blocks jump to each other in any order
 * until a counter runs out, and then it prints every variable.
 */
final class FloatStackProgram {
    private static final int BLOCKS = 7;
    private static final int STEPS = 60;

    /** Each predicate, then its meaning in C. */
    private static final String[] PREDICATES = {
        "olt x<y",
        "ole x<=y",
        "ogt x>y",
        "oge x>=y",
        "oeq x==y",
        "une x!=y",
        "one x<y||x>y",
        "ord x==x&&y==y",
        "ult !(x>=y)",
        "ule !(x>y)",
        "ugt !(x<=y)",
        "uge !(x<y)",
        "ueq !(x<y||x>y)",
        "uno x!=x||y!=y"
    };

    /** What both forms call. */
    static final String RUNTIME = """
            #include <stdio.h>
            void show(long double x) { x == x ? printf("%La\\n", x) : puts("nan"); }
            long double mean(long double x, long double y) { return (x + y) / 2; }
            """;

    private final Random random;
    private final int variables;
    private final StringBuilder ir = new StringBuilder();
    private final StringBuilder c = new StringBuilder();
    private int temporaries;

    FloatStackProgram(long seed, String name) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        variables = 2 + random.nextInt(12);
        ir.append("define void @%s() {\n%%fuel = alloca i32\nstore i32 %d, ptr %%fuel\n".formatted(name, STEPS));
        c.append("void %s(void) {\nint fuel = %d;\n".formatted(name, STEPS));
        for (int variable = 0; variable < variables; variable++) {
            ir.append("%%v%d = alloca x86_fp80\n".formatted(variable));
            c.append("long double v%d;\n".formatted(variable));
            constant(variable);
        }
        ir.append("br label %b0\n");
        for (int block = 0; block < BLOCKS; block++) {
            block(block);
        }
        ir.append("done:\n");
        c.append("done:\n");
        for (int variable = 0; variable < variables; variable++) {
            ir.append("call void @show(x86_fp80 %s)\n".formatted(read(variable)));
            c.append("show(v%d);\n".formatted(variable));
        }
        ir.append("ret void\n}\n");
        c.append("}\n");
    }

    String ir() {
        return ir.toString();
    }

    String c() {
        return c.toString();
    }

    private void block(int block) {
        ir.append("b%d:\n".formatted(block));
        c.append("b%d:\n".formatted(block));
        for (int count = random.nextInt(7); count > 0; count--) {
            statement(variable(), variable(), variable());
        }
        String fuel = emit("sub i32 %s, 1", emit("load i32, ptr %%fuel"));
        ir.append("store i32 %s, ptr %%fuel\n".formatted(fuel));
        ir.append("br i1 %s, label %%done, label %%on%d\non%2$d:\n".formatted(emit("icmp eq i32 %s, 0", fuel), block));
        c.append("if (--fuel == 0) goto done;\n");
        if (random.nextInt(4) == 0) {
            table(fuel);
            return;
        }
        int taken = random.nextInt(BLOCKS);
        int other = random.nextInt(BLOCKS);
        c.append("if ");
        ir.append("br i1 %s, label %%b%d, label %%b%d\n".formatted(condition(), taken, other));
        c.append(" goto b%d; else goto b%d;\n".formatted(taken, other));
    }

    private void table(String fuel) {
        ir.append("switch i32 %s, label %%b0 [\n".formatted(emit("and i32 %s, 7", fuel)));
        c.append("switch (fuel & 7) { default: goto b0;\n");
        for (int label = 0; label < 7; label++) {
            int target = random.nextInt(BLOCKS);
            ir.append("i32 %d, label %%b%d\n".formatted(label, target));
            c.append("case %d: goto b%d;\n".formatted(label, target));
        }
        ir.append("]\n");
        c.append("}\n");
    }

    private void statement(int to, int left, int right) {
        String x = read(left);
        String y = read(right);
        int kind = random.nextInt(16);
        switch (kind) {
            case 0, 1 -> assign(to, x, "v" + left);
            case 2 -> constant(to);
            case 3 -> assign(to, emit("fneg x86_fp80 %s", x), "-v" + left);
            case 4 ->
                assign(
                        to,
                        emit("call x86_fp80 @llvm.sqrt(x86_fp80 %s)", emit("call x86_fp80 @llvm.fabs(x86_fp80 %s)", x)),
                        "__builtin_sqrtl(__builtin_fabsl(v%d))".formatted(left));
            case 5 -> {
                String type = random.nextBoolean() ? "float" : "double";
                String narrow = emit("fptrunc x86_fp80 %s to %s", x, type);
                assign(to, emit("fpext %s %s to x86_fp80", type, narrow), "(%s) v%d".formatted(type, left));
            }
            case 6 -> {
                c.append("v%d = ".formatted(to));
                write(to, emit("select i1 %s, x86_fp80 %s, x86_fp80 %s", condition(), x, y));
                c.append(" ? v%d : v%d;\n".formatted(left, right));
            }
            case 7 ->
                assign(
                        to,
                        emit("call x86_fp80 @mean(x86_fp80 %s, x86_fp80 %s)", x, y),
                        "mean(v%d, v%d)".formatted(left, right));
            case 8 -> {
                String bits = emit("and i80 %s, -4096", emit("bitcast x86_fp80 %s to i80", x));
                assign(
                        to,
                        emit("bitcast i80 %s to x86_fp80", bits),
                        "({ union { long double f; long i; } u = {v%d}; u.i &= -4096; u.f; })".formatted(left));
            }
            case 9 -> {
                write(left, y);
                write(right, x);
                c.append("{ long double t = v%d; v%1$d = v%d; v%2$d = t; }\n".formatted(left, right));
            }
            default -> {
                int operator = random.nextInt(4);
                String name = new String[] {"fadd", "fsub", "fmul", "fdiv"}[operator];
                assign(
                        to,
                        emit("%s x86_fp80 %s, %s", name, x, y),
                        "v%d %c v%d".formatted(left, "+-*/".charAt(operator), right));
            }
        }
    }

    /** Writes a comparison in C, and gives its value in the IR. */
    private String condition() {
        String[] predicate = PREDICATES[random.nextInt(PREDICATES.length)].split(" ");
        int left = variable();
        int right = variable();
        c.append("(%s)".formatted(predicate[1].replace("x", "v" + left).replace("y", "v" + right)));
        return emit("fcmp %s x86_fp80 %s, %s", predicate[0], read(left), read(right));
    }

    /** Half of them are also doubles. */
    private void constant(int to) {
        long significand = (random.nextLong() | Long.MIN_VALUE) & (random.nextBoolean() ? -1L : -1L << 11);
        int exponent = random.nextInt(5) - 2;
        boolean negative = random.nextBoolean();
        assign(
                to,
                "0xK%04X%016X".formatted((negative ? 0xBFFF : 0x3FFF) + exponent, significand),
                "%s0x%Xp%dL".formatted(negative ? "-" : "", significand, exponent - 63));
    }

    private int variable() {
        return random.nextInt(variables);
    }

    private void assign(int to, String value, String expression) {
        write(to, value);
        c.append("v%d = %s;\n".formatted(to, expression));
    }

    private void write(int to, String value) {
        ir.append("store x86_fp80 %s, ptr %%v%d\n".formatted(value, to));
    }

    private String read(int variable) {
        return emit("load x86_fp80, ptr %%v%d", variable);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The project does not depend on Error Prone's annotations.
    private String emit(String format, Object... arguments) {
        String name = "%t" + temporaries++;
        ir.append(name).append(" = ").append(format.formatted(arguments)).append('\n');
        return name;
    }
}
