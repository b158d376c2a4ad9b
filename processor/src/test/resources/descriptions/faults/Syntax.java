package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;
import dev.inlay.target.Encoder;
import toy.Toy.*;

class Syntax {
    @Instruction(means = "d = add(a b)", asm = "", bits = "")
    //^ syntax: expected ',' or ')', but found 'b' | d = add(a b) | ^ column 11
    record LostComma(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = add(a, b) c", asm = "", bits = "")
    //^ syntax: expected ';', but found 'c' | column 15
    record Trailing(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = ", asm = "", bits = "")
    //^ syntax: expected a name or a number, but found the end
    record Cut(@Def Gpr d) {}

    @Instruction(means = "d = a + b", asm = "", bits = "")
    //^ syntax: a pattern has no operators; write add(a, b) | column 7
    record Infix(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "q, r = sdiv(a, b)", asm = "", bits = "")
    //^ syntax: give each result a statement of its own
    record TwoTargets(@Def Gpr q, @Def Gpr r, Gpr a, Gpr b) {}

    @Rule(match = "mul(a, c)", when = "c 1", emit = "a")
    //^ syntax: expected an operator, but found '1'
    record LostOperator(Gpr a, long c) {}

    @Rule(match = "mul(a, 0x1FFFFFFFFFFFFFFFF)", emit = "a")
    //^ syntax: is not a number of at most 64 bits
    record Huge(Gpr a) {}

    @Instruction(asm = "x {a}}", bits = "")
    //^ syntax: '}' closes nothing; write '}}' for a brace | column 6
    record StrayBrace(Gpr a) {}

    @Instruction(asm = "x {a", bits = "")
    //^ syntax: expected '}', but found the end
    record OpenBrace(Gpr a) {}

    @Instruction(asm = "x {a}", bits = "01101 a")
    //^ syntax: 'a' is neither binary nor hexadecimal; an operand goes in braces
    record BareOperand(Gpr a) {}

    @Instruction(asm = "x {a}", bits = "01101 {a[0:2]}")
    //^ syntax: a slice is [high:low]
    record Backwards(Gpr a) {}

    @Instruction(intrinsic = "d = llvm.clock", asm = "x {d}", bits = "11111 {d}")
    //^ syntax: expected a call, as in d = llvm.name(a, b)
    record NoCall(@Def Gpr d) {}
}
