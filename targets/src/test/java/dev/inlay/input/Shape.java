package dev.inlay.input;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A family of inputs that grows with a number, as generated code does. Each defines {@code i64 @run(i64 %x, ptr %p)}.
 * In a template, a line that starts with {@code *} repeats for each {@code $i} below {@code $n}, where {@code $j} is
 * {@code $i + 1} and {@code $r} counts down. {@code <<text>>} repeats in the same way, with commas between.
 */
record Shape(String name, String template) {
    static final List<Shape> ALL = List.of(
            body("chain", """
                    *%m$i = mul i64 %v$i, 7$j  %v$j = xor i64 %m$i, $i
                    ret i64 %v$n"""),
            body("sums", """
                    *%a$i = add i64 %v$i, $j  %v$j = add i64 %a$i, %x
                    ret i64 %v$n"""),
            body("addresses", """
                    %a0 = getelementptr i8, ptr %p, i64 0
                    *%a$j = getelementptr i8, ptr %a$i, i64 %x  %l$i = load i8, ptr %a$j
                    *%w$i = zext i8 %l$i to i64  %v$j = add i64 %v$i, %w$i
                    ret i64 %v$n"""),
            body("stores", """
                    *%a$i = getelementptr i8, ptr %p, i64 $r  store i8 $i, ptr %a$i
                    %v = load i64, ptr %p  ret i64 %v"""),
            body("loads", """
                    *%a$i = getelementptr i8, ptr %p, i64 $i  %l$i = load i64, ptr %a$i, align 1
                    *%v$j = sub i64 %l$r, %v$i
                    ret i64 %v$n"""),
            body("insertions", """
                    %a0 = insertvalue [$n x i64] zeroinitializer, i64 %x, 0
                    *%a$j = insertvalue [$n x i64] %a$i, i64 $j, $r
                    %old = extractvalue [$n x i64] %a2, 0  %new = extractvalue [$n x i64] %a$n, 0
                    %v = sub i64 %new, %old  ret i64 %v"""),
            body("versions", """
                    %a0 = insertvalue [$n x i64] zeroinitializer, i64 %x, 0
                    *%a$j = insertvalue [$n x i64] %a$i, i64 $j, $r
                    *%old$i = extractvalue [$n x i64] %a$i, $r  %new$i = extractvalue [$n x i64] %a$j, $r
                    *%w$i = sub i64 %new$i, %old$i  %m$i = mul i64 %v$i, 3  %v$j = add i64 %m$i, %w$i
                    ret i64 %v$n"""),
            body("scopes", """
                    *%a$i = alloca [4096 x i8]
                    br label %b0
                    *b$i: call void @llvm.lifetime.start.p0(ptr %a$i)  store i64 %v$i, ptr %a$i  %v$j = call i64 @peek(ptr %a$i)  call void @llvm.lifetime.end.p0(ptr %a$i)  br label %b$j
                    b$n: ret i64 %v$n"""),
            body("selects", """
                    *%c$i = icmp ult i64 %v$i, 9$i  %a$i = mul i64 %v$i, 5  %v$j = select i1 %c$i, i64 %a$i, i64 $j
                    ret i64 %v$n"""),
            body("conditions", """
                    %c0 = icmp ne i64 %x, -1
                    *%t$i = icmp ne i64 %x, 1$j  %c$j = and i1 %c$i, %t$i
                    br i1 %c$n, label %yes, label %no
                    yes: ret i64 1
                    no: ret i64 2"""),
            body("liveAcrossBlocks", """
                    *%l$i = call i64 @step(i64 $i)
                    br label %b0
                    *b$i: %c$i = icmp ult i64 %l$i, %x  br i1 %c$i, label %t$i, label %b$j  t$i: store i64 %l$i, ptr %p  br label %b$j
                    b$n:
                    *%v$j = add i64 %v$i, %l$r
                    ret i64 %v$n"""),
            body("rotatingPhis", """
                    br label %loop
                    loop: %count = phi i64 [0, %entry], [%next, %loop]  %a$n = phi i64 [%x, %entry], [%a0, %loop]
                    *%a$i = phi i64 [$i, %entry], [%a$j, %loop]
                    %next = add i64 %count, 1  %more = icmp ult i64 %next, 9  br i1 %more, label %loop, label %done
                    done: ret i64 %a0"""),
            body("loopsInARow", """
                    br label %b0
                    *b$i: br label %h$i  h$i: %k$i = phi i64 [0, %b$i], [%n$i, %h$i]  %s$i = phi i64 [%v$i, %b$i], [%v$j, %h$i] \
                    %a$i = getelementptr i64, ptr %p, i64 %k$i  store i64 %s$i, ptr %a$i  %v$j = mul i64 %s$i, 100000000000$i1 \
                    %n$i = add i64 %k$i, 1  %c$i = icmp ult i64 %n$i, 3  br i1 %c$i, label %h$i, label %b$j
                    b$n: ret i64 %v$n"""),
            body("nestedLoops", """
                    br label %h0
                    *h$i: %v$j = add i64 %v$i, $j  br label %h$j
                    h$n: br label %l0
                    *l$i: %c$i = icmp eq i64 %v$r, 0  br i1 %c$i, label %h$r, label %l$j
                    l$n: ret i64 %v$n"""),
            body("irreducible", """
                    %c = icmp eq i64 %x, 0  br i1 %c, label %b$n, label %b0
                    *b$i: %s$i = call i64 @step(i64 $i)  %c$i = icmp eq i64 %s$i, %x  br i1 %c$i, label %b$r, label %b$j
                    b$n: br i1 %c, label %b0, label %done
                    done: ret i64 %v0"""),
            body("allocas", """
                    *%a$i = alloca i64  store i64 $i, ptr %a$i
                    br label %b0
                    *b$i: %l$i = load i64, ptr %a$r  %c$i = icmp ult i64 %l$i, 1$i  br i1 %c$i, label %t$i, label %b$j \
                    t$i: store i64 %x, ptr %a$i  br label %b$j
                    b$n: %v = load i64, ptr %a0  ret i64 %v"""),
            body("escapingSlots", """
                    *%a$i = alloca i64
                    *call void @llvm.lifetime.start.p0(ptr %a$i)  store i64 %v$i, ptr %a$i  %v$j = call i64 @peek(ptr %a$i)
                    *call void @llvm.lifetime.end.p0(ptr %a$i)
                    ret i64 %v$n"""),
            body("floatConstants", """
                    %f0 = uitofp i64 %x to double
                    *%f$j = fadd double %f$i, $i.25
                    %v = bitcast double %f$n to i64  ret i64 %v"""),
            body("dispatch", """
                    br label %loop
                    loop: %state = phi i64 [0, %entry], <<[$j, %b$i]>>  %sum = phi i64 [%x, %entry], <<[%s$i, %b$i]>>
                    switch i64 %state, label %done [
                    *i64 $i, label %b$i
                    ]
                    *b$i: %s$i = mul i64 %sum, $j1  br label %loop
                    done: ret i64 %sum"""),
            body("computedGoto", """
                    br label %loop
                    loop: %to = phi ptr [blockaddress(@run, %b0), %entry], <<[blockaddress(@run, %b$j), %b$i]>>
                    indirectbr ptr %to, [<<label %b$i>>, label %b$n]
                    *b$i: store i64 $i, ptr %p  br label %loop
                    b$n: %v = load i64, ptr %p  ret i64 %v"""),
            body("invokes", """
                    br label %b0
                    *b$i: %v$j = invoke i64 @step(i64 %v$i) to label %b$j unwind label %pad
                    b$n: ret i64 %v$n
                    pad: %last = phi i64 <<[%v$i, %b$i]>>  %thrown = landingpad {ptr, i32} cleanup  ret i64 %last"""),
            body("arguments", """
                    %v = call i64 @many(<<i64 $i>>)  ret i64 %v
                    }
                    define i64 @many(<<i64 %a$i>>) {
                    %v0 = add i64 0, 0
                    *%v$j = sub i64 %a$r, %v$i
                    ret i64 %v$n"""),
            body("deepCalls", """
                    %v = call i64 @step0(i64 %x, ptr %p)  ret i64 %v
                    }
                    *define internal i64 @step$i(i64 %x, ptr %p) { %m = mul i64 %x, 7$j  store i64 %m, ptr %p \
                    %v = call i64 @step$j(i64 %m, ptr %p)  %w = xor i64 %v, %x  ret i64 %w }
                    define internal i64 @step$n(i64 %x, ptr %p) {
                    ret i64 %x"""),
            body("wideCalls", """
                    *%v$j = call i64 @step$i(i64 %v$i)
                    ret i64 %v$n
                    }
                    *define internal i64 @step$i(i64 %x) { %c = icmp ult i64 %x, 9$i  br i1 %c, label %a, label %b \
                    a: %v = call i64 @step(i64 %x)  ret i64 %v  b: ret i64 $j }
                    define void @stepUnused() {
                    ret void"""),
            body("recursiveCalls", """
                    %v = call i64 @step0(i64 5)  ret i64 %v
                    }
                    *define internal i64 @step$i(i64 %x) { %c = icmp eq i64 %x, 0  br i1 %c, label %a, label %b  a: ret i64 $j \
                    b: %y = sub i64 %x, 1  %v = call i64 @step$j(i64 %y)  %w = call i64 @step$r(i64 %y)  %s = add i64 %v, %w  ret i64 %s }
                    define internal i64 @step$n(i64 %x) {
                    %v = call i64 @step0(i64 %x)  ret i64 %v"""),
            body("globals", """
                    *%l$i = load i64, ptr @g$i  %v$j = add i64 %v$i, %l$i  store i64 %v$j, ptr @g$r
                    ret i64 %v$n
                    }
                    *@g$i = global i64 $i
                    define void @unused() { ret void"""));

    private static Shape body(String name, String instructions) {
        return new Shape(name, """
                declare i32 @__gcc_personality_v0(...)
                define i64 @step(i64 %x) { %m = mul i64 %x, 1000003  %v = add i64 %m, 17  ret i64 %v }
                define i64 @peek(ptr %p) { %x = load i64, ptr %p  %v = add i64 %x, 3  ret i64 %v }
                define i64 @run(i64 %x, ptr %p) personality ptr @__gcc_personality_v0 {
                entry: %v0 = add i64 %x, 2
                """ + instructions + "\n}\n");
    }

    /** The IR at size {@code n}. */
    String text(int n) {
        StringBuilder text = new StringBuilder();
        for (String line : template.replace("$n", Integer.toString(n)).lines().toList()) {
            if (line.startsWith("*")) {
                text.append(repeat(line.substring(1), n, "\n"));
            } else {
                String[] parts = line.split("<<|>>", -1);
                for (int index = 0; index < parts.length; index++) {
                    text.append(index % 2 == 0 ? parts[index] : repeat(parts[index], n, ", "));
                }
            }
            text.append('\n');
        }
        return text.toString();
    }

    private static String repeat(String text, int n, String separator) {
        IntFunction<String> copy = i -> text.replace("$i", Integer.toString(i))
                .replace("$j", Integer.toString(i + 1))
                .replace("$r", Integer.toString(n - 1 - i));
        return IntStream.range(0, n).mapToObj(copy).collect(Collectors.joining(separator));
    }

    @Override
    public String toString() {
        return name;
    }
}
