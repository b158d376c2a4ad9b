package dev.inlay.internal.ir.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Snippet;
import java.util.List;
import org.junit.jupiter.api.Test;

class PreparerTest {
    private static List<String> prepared(String text, boolean optimize) {
        return Snippet.lines(new Snippet(text).prepared(optimize));
    }

    @Test
    void unreachableBlocksGoUnlessTheirAddressIsTaken() {
        assertThat(prepared("""
                @label = global ptr blockaddress(@f, %named)
                define i32 @f() {
                entry:
                  br label %join
                dead:
                  %self = add i32 %self, 1
                  br label %join
                named:
                  br label %join
                join:
                  %v = phi i32 [ 1, %entry ], [ %self, %dead ], [ 3, %named ]
                  ret i32 %v
                }""", false))
                .containsExactly(
                        "entry:",
                        "br label %join",
                        "named:",
                        "unreachable",
                        "join:",
                        "%v = phi i32 [ 1, %entry ]",
                        "ret i32 %v");
    }

    @Test
    void anExpressionOnTwoEdgesFromOneBlockIsComputedOnce() {
        assertThat(prepared("""
                @g = global i8 0
                define i64 @f(i1 %c) {
                entry:
                  br i1 %c, label %join, label %join
                join:
                  %v = phi i64 [ ptrtoint (ptr @g to i64), %entry ], [ ptrtoint (ptr @g to i64), %entry ]
                  ret i64 %v
                }""", false))
                .contains("%0 = ptrtoint ptr @g to i64", "%v = phi i64 [ %0, %entry ], [ %0, %entry ]");
    }

    @Test
    void hintsGoAndAnExpectationWeighsItsBranch() {
        Body body = new Snippet("""
                define i64 @f(i64 %x, ptr %p) {
                entry:
                  call void @llvm.assume(i1 true)
                  %e = call i64 @llvm.expect.i64(i64 %x, i64 0)
                  %c = icmp ne i64 %e, 0
                  br i1 %c, label %rare, label %usual
                rare:
                  %size = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 false, i1 true, i1 false)
                  ret i64 %size
                usual:
                  ret i64 %e
                }""").prepared(false);
        assertThat(Snippet.lines(body)).contains("ret i64 -1", "ret i64 %x").noneMatch(line -> line.contains("call"));
        assertThat(body.branchWeights(body.terminator(Body.ENTRY))).containsExactly(1, 2000);
    }

    @Test
    void aShortCircuitSkipsItsPhi() {
        assertThat(prepared("""
                define i32 @f(i1 %a, ptr %p) {
                entry:
                  br i1 %a, label %right, label %join
                right:
                  %b = load i1, ptr %p
                  br label %join
                join:
                  %both = phi i1 [ false, %entry ], [ %b, %right ]
                  br i1 %both, label %yes, label %no
                yes:
                  ret i32 1
                no:
                  ret i32 0
                }""", true))
                .contains("br i1 %a, label %right, label %no", "br i1 %b, label %yes, label %no");
    }

    @Test
    void aPredicatedDivisionDividesByOneInInactiveLanes() {
        assertThat(prepared("""
                define <2 x i8> @f(<2 x i8> %a, <2 x i8> %b, <2 x i1> %m) {
                entry:
                  %q = call <2 x i8> @llvm.vp.udiv.v2i8(<2 x i8> %a, <2 x i8> %b, <2 x i1> %m, i32 2)
                  ret <2 x i8> %q
                }""", false))
                .contains("%0 = select <2 x i1> %m, <2 x i8> %b, <2 x i8> splat (i8 1)", "%1 = udiv <2 x i8> %a, %0");
    }

    @Test
    void aStrictOperationSurvivesWithoutUses() {
        assertThat(prepared("""
                define void @f() {
                  call double @llvm.experimental.constrained.fdiv.f64(double 1.0, double 0.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
                  ret void
                }""", true)).anyMatch(line -> line.matches("%\\d+ = fdiv double %\\d+, %\\d+"));
    }

    @Test
    void anUnknownPredicatedOperationIsRefusedByName() {
        assertThat(new Snippet("""
                define <2 x i8> @f(<2 x i8> %a, <2 x i1> %m) {
                  %q = call <2 x i8> @llvm.vp.frob.v2i8(<2 x i8> %a, <2 x i1> %m, i32 2)
                  ret <2 x i8> %q
                }""").errorOf(snippet -> snippet.prepared(false)))
                .isEqualTo("2:3: @llvm.vp.frob.v2i8 with the type <2 x i8> (<2 x i8>, <2 x i1>, i32) is not supported");
    }
}
