package dev.inlay.internal.ir.gc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Interpreter;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.RandomFlow;
import dev.inlay.internal.ir.Snippet;
import dev.inlay.internal.ir.Statepoints;
import dev.inlay.internal.ir.prepare.Preparer;
import dev.inlay.internal.ir.verify.Verifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class GcPassesTest {
    private static final String REF = "ptr addrspace(1)";
    private static final String GC = "gc \"statepoint-example\"";
    private static final String RUNTIME = """
            declare ptr addrspace(1) @allocate()
            declare void @collect()
            declare i64 @identify(ptr addrspace(1)) "gc-leaf-function"
            declare i32 @personality(...)
            """;
    private static final String STATEPOINT =
            "call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0("
                    + "i64 0, i32 0, ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) [\"gc-live\"(ptr addrspace(1) %p)]";

    private static Body after(Snippet snippet, boolean rewrite, boolean poll) {
        Snippet.Read read = snippet.read();
        Body body = read.reader().newBodyReader().read((Function)
                Objects.requireNonNull(read.module().global("f")));
        new Verifier().verify(body);
        new Preparer().run(body, false);
        new GcPasses(rewrite, poll ? read.reader().newBodyReader() : null).run(body);
        new Verifier().verify(body);
        return body;
    }

    private static List<String> rewritten(String text) {
        return Snippet.lines(after(new Snippet(text.replace("REF", REF) + RUNTIME), true, false)).stream()
                .map(line -> line.replace(REF, "REF"))
                .toList();
    }

    private static Snippet usingAfterStatepoint(String use) {
        return new Snippet("define void @f(" + REF + " %p) " + GC + " {\n%t = " + STATEPOINT + "\n" + use
                + "\nret void\n}\n" + RUNTIME);
    }

    @Test
    void aStaleReferenceIsAnErrorWithBothPositions() {
        assertThat(usingAfterStatepoint("store i8 0, " + REF + " %p").errorOf(snippet -> after(snippet, false, false)))
                .isEqualTo(
                        "3:1: the reference '%p' is used after a statepoint that may have moved its object; use its gc.relocate [2]");
    }

    @Test
    void aStatepointInALoopMakesItsOwnOperandStale() {
        Snippet loop = new Snippet("define void @f(" + REF + " %p) " + GC + " {\nbr label %l\nl:\n%t = " + STATEPOINT
                + "\nbr label %l\n}\n" + RUNTIME);
        assertThat(loop.errorOf(snippet -> after(snippet, false, false)))
                .startsWith("4:1: the reference '%p'")
                .endsWith("[4]");
    }

    @Test
    void aStaleReferenceMayBeComparedWithNull() {
        Body body =
                after(usingAfterStatepoint("%c = icmp eq " + REF + " %p, null\nstore i1 %c, ptr null"), false, false);
        assertThat(Snippet.lines(body)).contains("store i1 %c, ptr null, align 1");
    }

    @Test
    void aFieldAddressIsRecomputedFromItsRelocatedPhi() {
        List<String> lines = rewritten("""
                define i8 @f(REF %a, REF %b, i1 %c) gc "statepoint-example" {
                entry:
                  br i1 %c, label %other, label %join
                other:
                  br label %join
                join:
                  %object = phi REF [ %a, %entry ], [ %b, %other ]
                  %field = getelementptr i8, REF %object, i64 8
                  call void @collect() "statepoint-id"="7"
                  %v = load i8, REF %field
                  ret i8 %v
                }
                """);
        assertThat(lines).anyMatch(line -> line.contains("(i64 7, ") && line.endsWith("[ \"gc-live\"(REF %object) ]"));
        assertThat(lines).contains("%2 = getelementptr i8, REF %1, i64 8", "%v = load i8, REF %2, align 1");
    }

    @Test
    void referencesInAggregatesAreRelocatedOneByOne() {
        assertThat(rewritten("""
                define { i32, REF } @f({ i32, REF } %pair) gc "statepoint-example" {
                entry:
                  call void @collect()
                  ret { i32, REF } %pair
                }
                """))
                .containsSubsequence(
                        "%1 = extractvalue { i32, REF } %pair, 1",
                        "%3 = call REF @llvm.experimental.gc.relocate.p1(token %2, i32 0, i32 0)",
                        "%5 = insertvalue { i32, REF } %4, REF %3, 1");
    }

    @Test
    void eachInvokeOfASharedLandingPadRelocatesOnItsOwnEdge() {
        List<String> lines = rewritten("""
                define void @f(REF %p) gc "statepoint-example" personality ptr @personality {
                entry:
                  invoke void @collect() to label %second unwind label %pad
                second:
                  %q = invoke REF @allocate() to label %done unwind label %pad
                done:
                  store REF %q, REF %p
                  ret void
                pad:
                  %which = phi i8 [ 1, %entry ], [ 2, %second ]
                  %exception = landingpad { ptr, i32 } cleanup
                  store i8 %which, REF %p
                  resume { ptr, i32 } %exception
                }
                """);
        assertThat(lines).filteredOn(line -> line.contains("landingpad")).hasSize(2);
        assertThat(lines).filteredOn(line -> line.contains("gc.relocate")).hasSize(4);
        assertThat(lines).anyMatch(line -> line.startsWith("%exception = phi { ptr, i32 }"));
    }

    @Test
    void anUnusedDeclarationWithTheWrongTypeIsNotCalled() {
        assertThat(rewritten("""
                declare ptr @llvm.experimental.gc.relocate.p1(token, i32, i32)
                define REF @f(REF %p) gc "statepoint-example" {
                entry:
                  call void @collect()
                  ret REF %p
                }
                """)).contains("%1 = call REF @llvm.experimental.gc.relocate.p1(token %0, i32 0, i32 0)");
    }

    @Test
    void pollsNeedADefinition() {
        assertThat(new Snippet("define void @f() " + GC + " {\nret void\n}")
                        .errorOf(snippet -> after(snippet, true, true)))
                .isEqualTo("1:13: placing safepoints needs a definition of 'void @gc.safepoint_poll()' in the module");
    }

    @Test
    void pollsStandAtTheEntryAndOnEachBackEdge() {
        Body body = after(new Snippet("""
                @requested = global i1 false
                define void @gc.safepoint_poll() {
                  %wanted = load volatile i1, ptr @requested
                  br i1 %wanted, label %slow, label %done
                slow:
                  call void @collect()
                  br label %done
                done:
                  ret void
                }
                define void @f(ptr addrspace(1) %list) gc "statepoint-example" {
                entry:
                  br label %loop
                loop:
                  %node = phi ptr addrspace(1) [ %list, %entry ], [ %next, %loop ]
                  %next = load ptr addrspace(1), ptr addrspace(1) %node
                  %end = icmp eq ptr addrspace(1) %next, null
                  br i1 %end, label %done, label %loop
                done:
                  ret void
                }
                """ + RUNTIME), false, true);
        assertThat(Snippet.lines(body))
                .filteredOn(line -> line.contains("gc.statepoint"))
                .hasSize(2)
                .allMatch(line -> line.contains("gc-live"));
    }

    @Test
    void randomProgramsSeeTheSameObjectsWhenEveryCallMovesThem() {
        for (long seed = 0; seed < 200; seed++) {
            RandomFlow flow = new RandomFlow(seed);
            List<String> variables = List.of(variable(flow), variable(flow), variable(flow), variable(flow));
            Snippet snippet = new Snippet(flow.finish(GC, unused -> statement(flow, variables)) + RUNTIME
                    + "define void @gc.safepoint_poll() {\ncall void @collect()\nret void\n}");
            assertThat(new Heap(after(snippet, true, seed % 2 == 0)).run(seed))
                    .as("seed %d", seed)
                    .isEqualTo(new Heap(snippet.body()).run(seed));
        }
    }

    private static String variable(RandomFlow flow) {
        String variable = flow.alloca(REF);
        flow.line("store " + REF + " " + flow.value("call " + REF + " @allocate()") + ", ptr " + variable);
        return variable;
    }

    private static void statement(RandomFlow flow, List<String> variables) {
        String one = flow.value("load " + REF + ", ptr " + flow.pick(variables));
        String other = flow.value("load " + REF + ", ptr " + flow.pick(variables));
        String computed = switch (flow.random.nextInt(5)) {
            case 0 -> flow.value("call " + REF + " @allocate()");
            case 1 -> flow.value("select i1 " + flow.condition() + ", " + REF + " " + one + ", " + REF + " " + other);
            case 2 -> one;
            default -> flow.value("getelementptr i8, " + REF + " " + one + ", i64 " + flow.random.nextInt(1, 9));
        };
        flow.line("store " + REF + " " + computed + ", ptr " + flow.pick(variables));
        flow.line(flow.random.nextBoolean() ? "call void @collect()" : "");
        flow.observe(flow.value("call i64 @identify(" + REF + " " + other + ")"));
    }

    /** A reference is an epoch, an object's number and an offset. Each statepoint starts a new epoch. */
    private static final class Heap implements Interpreter.Calls {
        private static final int OBJECT = 20;
        private static final int EPOCH = 40;

        private final Body body;
        private long epoch;
        private long objects;
        private long result;
        private long[] roots = new long[0];

        Heap(Body body) {
            this.body = body;
        }

        long run(long argument) {
            return new Interpreter(body, this).run(argument);
        }

        @Override
        public long call(Interpreter interpreter, int call) {
            Intrinsic intrinsic = body.intrinsic(call);
            if (intrinsic == Intrinsic.GC_RELOCATE) {
                long base = roots[(int) interpreter.operand(call, 2)];
                long derived = roots[(int) interpreter.operand(call, 3)];
                assertThat(base).isEqualTo(derived >> OBJECT << OBJECT);
                return derived + (1L << EPOCH);
            } else if (intrinsic == Intrinsic.GC_STATEPOINT) {
                Bundle live = body.bundle(call, Bundle.GC_LIVE);
                roots = new long[live == null ? 0 : live.count()];
                Arrays.setAll(
                        roots,
                        index -> current(interpreter.operand(
                                call, Objects.requireNonNull(live).first() + index)));
                epoch++;
                result = perform(body.argument(call, Statepoints.CALLEE));
            } else if (intrinsic == null) {
                return body.argumentCount(call) == 0
                        ? perform(body.callee(call))
                        : current(interpreter.operand(call, 1)) % (1L << EPOCH);
            }
            return result;
        }

        private long current(long reference) {
            assertThat(reference >> EPOCH).isEqualTo(epoch);
            return reference;
        }

        private long perform(int callee) {
            objects +=
                    ((Constant.GlobalRef) body.constant(callee)).global().name().equals("allocate") ? 1 : 0;
            return epoch << EPOCH | objects << OBJECT;
        }
    }
}
