package dev.inlay.conventions;

import dev.inlay.conventions.RandomSignature.Argument;
import dev.inlay.testing.Platform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A callee of a random signature and a caller for it, which each compiler compiles under names of its own. The caller
 * calls its own callee or the other compiler's, as the driver says, and holds values in registers meanwhile. It may go
 * by way of a relay, which makes the call as a tail call.
 */
final class CallCase {
    private static final int RESULT = 40;
    private static final int HELD = 41;
    private static final int HELD_OF_EACH_KIND = 12;
    private static final Shape HELD_VECTOR = new Shape("<2 x i64>", 0, Collections.nCopies(2, Shape.WORD));

    final int number;

    private final Platform platform;
    private final RandomSignature signature;
    private final @Nullable RandomSignature relay;
    private final boolean mustTail;
    private final boolean direct;
    private final boolean holds;

    CallCase(Platform platform, long seed, int number) {
        this.platform = platform;
        this.number = number;
        Random random = new Random(seed);
        List<String> conventions = RandomSignature.conventions(platform);
        String convention = conventions.get(random.nextInt(conventions.size()));
        signature = RandomSignature.of(random, platform, convention);
        direct = random.nextBoolean();
        holds = random.nextBoolean();
        boolean relays = random.nextInt(convention.contains("tail") || convention.equals("fastcc") ? 2 : 5) == 0;
        RandomSignature other = RandomSignature.of(random, platform, convention);
        // With -tailcallopt, a target whose callees never pop refuses a tail call that needs more stack.
        boolean alike = platform == Platform.RISCV64 && convention.equals("fastcc");
        mustTail = alike
                || (convention.equals("ccc")
                        && random.nextBoolean()
                        && !signature.toString().contains("swift"));
        List<Argument> arguments = mustTail ? signature.arguments() : other.arguments();
        boolean plain =
                !signature.isVariadic() && !hasResultAddress(signature.arguments()) && !hasResultAddress(arguments);
        relay = relays && plain
                ? new RandomSignature(convention, signature.result(), arguments, arguments.size())
                : null;
    }

    /** The functions of one compiler's half, which declares the other's callee with a linkage. */
    String text(String own, String other, String linkage) {
        PrimitiveIterator.OfInt places = IntStream.range(0, Integer.MAX_VALUE).iterator();
        // The va_arg of llc does not follow AAPCS64, where unnamed arguments go just as named ones do.
        int named = platform == Platform.AARCH64 ? signature.arguments().size() : signature.named();
        return "declare " + linkage + " " + signature.head() + " " + name(other, "callee") + signature.parameters(named)
                + "\n"
                + callee(own, named, places)
                + (relay == null ? "" : relay(relay, own, other, places))
                + caller(own, other, places);
    }

    String convention() {
        return signature.convention();
    }

    String name(String compiler, String role) {
        return "@" + compiler + "_" + role + "_" + number;
    }

    @Override
    public String toString() {
        return "case " + number + ": " + signature + (relay == null ? "" : ", from a relay of " + relay.arguments());
    }

    private String callee(String own, int named, PrimitiveIterator.OfInt places) {
        FunctionText out = new FunctionText(
                signature.head() + " " + name(own, "callee") + signature.parameters(named) + " nounwind", places);
        // Functions of GHC have no frame in llc, and so cannot call.
        if (!signature.convention().equals("ghccc")) {
            out.line("call void @scribble()");
        }
        List<Argument> arguments = signature.arguments();
        if (named < arguments.size()) {
            out.line("%%list = alloca [4 x i64]\ncall void @llvm.va_start.p0(ptr %%list)");
        }
        for (int index = 0; index < arguments.size(); index++) {
            Argument argument = arguments.get(index);
            String value = index < named ? "%p" + index : out.value("va_arg ptr %%list, %s", argument);
            out.record("seen", index, argument, value);
        }
        Argument result = signature.result();
        String value = result == null ? "" : out.make(result);
        if (result != null) {
            out.record("sent", RESULT, result, value);
        }
        out.line("ret %s %s", signature.resultType(), value);
        return out.finish();
    }

    private String relay(RandomSignature mine, String own, String other, PrimitiveIterator.OfInt places) {
        FunctionText out = new FunctionText(
                mine.head() + " " + name(own, "relay") + mine.parameters(mine.named()) + " nounwind", places);
        String arguments = arguments(out, signature, true);
        for (String callee : callees(out, own, other)) {
            enter(out, callee);
            String value = call(out, mustTail ? "musttail call" : "tail call", signature, callee, arguments);
            out.line("ret %s %s", signature.resultType(), value);
        }
        return out.finish();
    }

    private String caller(String own, String other, PrimitiveIterator.OfInt places) {
        FunctionText out = new FunctionText("void " + name(own, "caller") + "() nounwind", places);
        List<Argument> kinds = new ArrayList<>();
        List<String> held = new ArrayList<>();
        for (int index = 0; holds && index < 2 * HELD_OF_EACH_KIND; index++) {
            Shape floats = platform == Platform.RISCV64 || index % 4 == 1 ? Shape.DOUBLE : HELD_VECTOR;
            Shape shape = index % 2 == 0 ? Shape.WORD : floats;
            kinds.add(Argument.plain(shape));
            held.add(out.value(
                    "load volatile %s, ptr getelementptr ([2 x i64], ptr @originals, i64 %d)", shape.text(), index));
        }
        RandomSignature called = relay == null ? signature : relay;
        String arguments = arguments(out, called, relay == null);
        for (String callee : relay == null ? callees(out, own, other) : List.of(name(own, "relay"))) {
            if (relay == null) {
                enter(out, callee);
            }
            String value = call(out, "call", called, callee, arguments);
            if (signature.result() != null) {
                out.record("seen", RESULT, signature.result(), value);
            }
            for (int index = 0; index < held.size(); index++) {
                out.line(
                        "store volatile %s %s, ptr getelementptr ([2 x i64], ptr @held, i64 %d)",
                        kinds.get(index), held.get(index), index);
            }
            out.line("store volatile i64 %d, ptr getelementptr (i64, ptr @seen, i64 %d)\nret void", held.size(), HELD);
        }
        return out.finish();
    }

    private static String arguments(FunctionText out, RandomSignature called, boolean recorded) {
        List<String> arguments = new ArrayList<>();
        for (Argument argument : called.arguments()) {
            String value = out.make(argument);
            if (recorded) {
                out.record("sent", arguments.size(), argument, value);
            }
            arguments.add(argument + " " + value);
        }
        return String.join(", ", arguments);
    }

    /** One callee that is computed, or two that are named and each have a block. */
    private List<String> callees(FunctionText out, String own, String other) {
        String crosses = out.value("icmp ne i32 %s, 0", out.value("load volatile i32, ptr @crosses"));
        List<String> both = List.of(name(other, "callee"), name(own, "callee"));
        if (!direct) {
            return List.of(out.value("select i1 %s, ptr %s, ptr %s", crosses, both.get(0), both.get(1)));
        }
        out.line(
                "br i1 %s, label %%%s, label %%%s",
                crosses, both.get(0).substring(1), both.get(1).substring(1));
        return both;
    }

    private void enter(FunctionText out, String callee) {
        if (direct) {
            out.line("%s:", callee.substring(1));
        }
    }

    private static String call(FunctionText out, String how, RandomSignature called, String callee, String arguments) {
        String text = "%s %s%s %s(%s)".formatted(how, called.head(), called.calleeType(), callee, arguments);
        if (called.result() != null) {
            return out.value("%s", text);
        }
        out.line("%s", text);
        return "";
    }

    private static boolean hasResultAddress(List<Argument> arguments) {
        return !arguments.isEmpty() && arguments.get(0).attributes().startsWith("sret");
    }
}
