package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;
import dev.inlay.target.Encoder;
import toy.Toy.*;

class Waste {
    @Instruction(means = "d = mulhu(a, b)", asm = "mulh {d}, {a}, {b}", bits = "1100010 {d} {a} {b}")
    record High(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "r = mulhu(x, y)", asm = "mulu {r}, {x}, {y}", bits = "1100011 {r} {x} {y}")
    record HighAgain(@Def Gpr r, Gpr x, Gpr y) {}
    //^ duplicate: HighAgain and High both match mulhu.i32(x, y), under the same conditions and at the same cost

    enum Division { @Case(node = "sdiv", bits = "0") DIV, @Case(node = "sdiv", bits = "1") DIVU }

    @Instruction(means = "d = op(a, b)", asm = "{op} {d}, {a}, {b}", bits = "110010 {op} {d} {a} {b}")
    record Divide(Division op, @Def Gpr d, Gpr a, Gpr b) {}
    //^ duplicate: Divide(DIVU) and Divide(DIV) both match sdiv.i32(a, b)

    @Instruction(intrinsic = "llvm.pause()", asm = "pause", bits = "0x71")
    record Pause() {}

    @Instruction(intrinsic = "llvm.pause()", asm = "yield", bits = "0x72")
    //^ duplicate: Pause is llvm.pause already
    record PauseAgain() {}

    @Rule(match = "sub(a, b)", emit = "Move(Alu(SUB, a, b))")
    //^ unreachable: Dearer can never win: Alu(SUB) covers sub.i32(a, b) at a cost of 1, against 2
    record Dearer(Gpr a, Gpr b) {}

    @Instruction(means = "d = and(or(a, b), a)", asm = "x {d}, {a}, {b}", bits = "1100110 {d} {a} {b}", cost = 3)
    record Fused(@Def Gpr d, Gpr a, Gpr b) {}
    //^ unreachable: Fused can never win: Alu(AND) with Alu(OR) covers and.i32(or.i32(a, b), a) at a cost of 2, against 3

    @Instruction(means = "d = udiv(a, c)", asm = "x {d}, {a}, {c}", bits = "0x73; 00 {d} {a}; {c}")
    record WideDivisor(@Def Gpr d, Gpr a, Word c) {}

    @Instruction(means = "d = udiv(a, c)", asm = "y {d}, {a}, {c}", bits = "0x74; 00 {d} {a}; {c}", cost = 2)
    record NarrowDivisor(@Def Gpr d, Gpr a, Tiny c) {}
    //^ unreachable: NarrowDivisor can never win: WideDivisor covers

    @Instruction(asm = "halt", bits = "0x75")
    record Orphan() {}
    //^ unreachable: nothing emits Orphan; give it a 'means', or use it in a rule

    @Rule(match = "abs(a)", when = "width == 64", emit = "a")
    //^ unreachable: nothing emits Never; check that its condition can hold
    record Never(Gpr a) {}

    /** This wins where its feature is on, so nothing is wrong with it or with the record that it beats. */
    @Instruction(means = "d = mulhu(a, b)", asm = "fast {d}, {a}, {b}", bits = "1100111 {d} {a} {b}", cost = 0, requires = "count")
    record Fast(@Def Gpr d, Gpr a, Gpr b) {}
}
