package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;
import dev.inlay.target.Encoder;
import toy.Toy.*;

class Types {
    @Registers(names = "f0..f7", types = F32, dwarf = "8..15")
    record Fpr() {}

    @Instruction(means = "d = fadd(a, b)", asm = "", bits = "")
    //^ type: fadd needs a float, but 'a' is a Gpr, which holds i32; did you mean Fpr? | column 10
    record IntegerForFloat(@Def Fpr d, Gpr a, Fpr b) {}

    @Instruction(means = "d = fsqrt(a)", asm = "", bits = "")
    //^ type: fsqrt gives a float, but 'd' is a Gpr
    record FloatToInteger(@Def Gpr d, Fpr a) {}

    @Instruction(means = "d = abs.i64(a)", asm = "", bits = "")
    //^ type: no choice of the target's types fits this pattern
    record NotHeld(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = abs(a, a)", asm = "", bits = "")
    //^ type: abs takes 1 operand, not 2
    record TooMany(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = select(c, a, a)", asm = "", bits = "")
    //^ type: select needs a comparison; write ne(c, 0)
    record BareCondition(@Def Gpr d, Gpr c, Gpr a) {}

    @Instruction(means = "jump(a)", asm = "", bits = "")
    //^ type: jump needs a @Label component here
    record JumpToRegister(Gpr a) {}

    @Instruction(means = "d = got(a)", asm = "", bits = "")
    //^ type: got needs a @Symbol component, but 'a' is not one
    record RegisterForSymbol(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = fconst(a)", asm = "", bits = "")
    //^ type: 'a' must be a constant
    record RegisterForConstant(@Def Fpr d, Gpr a) {}

    @Instruction(means = "Cond = eq(a, a)", asm = "", bits = "")
    //^ type: expected Cond(a, b), or one case on the left
    record AllFlags(Gpr a) {}

    @Instruction(asm = "x {m + 1}", bits = "")
    //^ type: 'm' is a compound operand and has no one value; name a part
    record WholeOperand(Based m) {}

    @Instruction(asm = "x {written(a)}", bits = "")
    record TooLate(Gpr a) {}
    //^ type: written, zeros, aligned, enabled and orderings are known only while matching

    @Rule(match = "mul(a, c)", when = "fitsSigned(c)", emit = "a")
    //^ type: fitsSigned takes 2 arguments
    record BuiltIn(Gpr a, long c) {}

    static boolean two(long a, long b) { return a < b; }
    static String text(long a) { return ""; }

    @Rule(match = "mul(a, c)", when = "two(c)", emit = "a")
    //^ type: these arguments do not fit two(long,long)
    record Arguments(Gpr a, long c) {}

    @Rule(match = "mul(a, c)", when = "text(c)", emit = "a")
    //^ type: text must return a number, a boolean or a case
    record Returns(Gpr a, long c) {}

    @Symbol record Named(String name) {}
    static void hook(Encoder out, Named s) {}

    @Instruction(asm = "x {s}", bits = "{hook(s)}")
    //^ type: Named may have one component, a number
    record Handle(Named s) {}

    @Rule(match = "a", emit = "a")
    //^ type: a rule cannot match a bare register
    record Bare(Gpr a) {}

    @Rule(match = "abs(a)", emit = "Push(a)")
    //^ type: the last step must give the i32 that the rule matches
    record NoValue(Gpr a) {}

    @Rule(match = "abs(a)", emit = "Move(Push(a))")
    //^ type: Push has no result
    record NoInnerValue(Gpr a) {}

    @Rule(match = "fptosi(a)", emit = "Move(a)")
    //^ type: expected a Gpr, but this value is f32
    record WrongBank(Fpr a) {}

    @Rule(match = "abs(a)", emit = "Alu(1, a, a)")
    //^ type: expected a case of Binary: one of [ADD, SUB, AND, OR, SHL, SHR]
    record NumberForCase(Gpr a) {}

    @Rule(match = "abs(a)", emit = "SetIf(1)")
    //^ type: expected a case of Cond
    record NumberForCondition(Gpr a) {}

    @Rule(match = "abs(a)", emit = "Address(a)")
    //^ type: expected a Memory: a component, or one of its forms applied to its parts
    record RegisterForMemory(Gpr a) {}

    @Rule(match = "abs(a)", emit = "Absolute(a)")
    //^ type: expected a Global
    record RegisterForGlobal(Gpr a) {}

    @Rule(match = "abs(a)", emit = "Constant(a)")
    //^ type: 'a' is not a constant
    record RegisterForImmediate(Gpr a) {}

    @Instruction(when = "op == ADD", asm = "x{op} {d}", bits = "11 {op} {d}")
    record OnlyAdd(Binary op, @Def Gpr d) {}

    @Rule(match = "abs(a)", emit = "OnlyAdd(SUB)")
    //^ type: the condition of OnlyAdd rules out OnlyAdd(SUB)
    record RuledOut(Gpr a) {}
}
