package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;
import dev.inlay.target.Encoder;
import toy.Toy.*;

class Operands {
    @Instruction(asm = "", bits = "")
    record Foreign(String s) {}
    //^ operand: 's' must be a long, an enum of this package, or a record of it

    @Instruction(asm = "", bits = "")
    record WrittenConstant(@Def Tiny c) {}
    //^ operand: 'c' is not a register, so @Def, @Tied, @Fixed, @Within, @Follows, @Base and @NotZero do not apply

    @Instruction(asm = "", bits = "")
    record FixedElsewhere(@Fixed("f0") Gpr a) {}
    //^ operand: 'a' is a Gpr, but f0 is not

    @Instruction(asm = "", bits = "")
    record ClassElsewhere(@Within("r0 f0") Gpr a) {}
    //^ operand: 'a' is a Gpr, but f0 is not

    @Instruction(asm = "", bits = "")
    record TiedInClass(@Def @Tied("a") @Within("r0 r1") Gpr d, Gpr a) {}
    //^ operand: 'd' has its register from @Fixed or @Tied, so @Within and @Follows do not apply

    @Instruction(asm = "", bits = "")
    record FollowsLater(@Follows("b") Gpr a, Gpr b) {}
    //^ operand: 'a' must follow an earlier register of its own bank

    @Instruction(asm = "", bits = "")
    record FollowedTwice(Gpr a, @Follows("a") Gpr b, @Follows("a") Gpr c) {}
    //^ operand: 'c' is the second to follow 'a'

    @Instruction(role = Instruction.Role.PUSH, asm = "x {a}", bits = "10100 {a}")
    record PushesLow(@Within("r0 r1") Gpr a) {}
    //^ operand: the role PUSH must take any register of its bank

    @Instruction(asm = "", bits = "")
    record TiedInput(@Tied("b") Gpr a, Gpr b) {}
    //^ operand: 'a' must be a @Def, and be tied to an input of its own bank

    @Instruction(asm = "", bits = "")
    record RegisterOffset(@Base("b") Gpr a, Gpr b) {}
    //^ operand: 'a' must name a constant in @Base

    @Instruction(means = "d = abs(a)", asm = "", bits = "")
    //^ operand: 'd' is assigned, so mark it @Def
    record Unmarked(Gpr d, Gpr a) {}

    @Instruction(means = "d = abs(d)", asm = "", bits = "")
    //^ operand: 'd' is not an input value
    record ReadsResult(@Def Gpr d) {}

    @Instruction(means = "d = abs(s)", asm = "", bits = "")
    //^ operand: 's' is not an input value; write symbol(s)
    record BareSymbol(@Def Gpr d, Global s) {}

    @Instruction(means = "d = abs(op)", asm = "", bits = "")
    //^ operand: expected the name of an operand
    record CaseAsValue(Binary op, @Def Gpr d) {}

    @Instruction(means = "d = abs(a)", asm = "x {d}, {a}, {b}", bits = "1000001 {d} {a} {b}")
    record Unbound(@Def Gpr d, Gpr a, Gpr b) {}
    //^ operand: the pattern gives 'b' no value; name it there, or mark it @Def if it is a temporary

    @Instruction(intrinsic = "a = llvm.one(a)", asm = "x {a}", bits = "10001 {a}")
    //^ operand: expected a @Def component
    record IntrinsicResult(Gpr a) {}

    @Instruction(intrinsic = "llvm.two(d)", asm = "x {d}", bits = "10010 {d}")
    //^ operand: expected an input component
    record IntrinsicInput(@Def Gpr d) {}

    @Instruction(role = Instruction.Role.POP, asm = "x {a}", bits = "10011 {a}")
    record PopsInput(Gpr a) {}
    //^ operand: the role POP takes the operands (@Def register)

    @Rule(match = "bswap(a)", emit = "Move(a)")
    record Unused(Gpr a, long c) {}
    //^ operand: no pattern of Unused names 'c'; match it or remove it

    @Rule(match = "abs(a)", emit = "Alu(ADD, a, b)")
    //^ operand: the rule's pattern gives 'b' no value
    record UnboundInRule(Gpr a, Gpr b) {}

    @Rule(match = "abs(a)", emit = "Alu(ADD, a)")
    //^ operand: Alu takes [op, a, b], but has 2 arguments
    record TooFew(Gpr a) {}

    @Rule(match = "abs(a)", emit = "x, y = Move(a); x")
    //^ operand: this step has too few results for these names: 1
    record TooManyNames(Gpr a) {}

    @Rule(match = "abs(a)", emit = "Constant(1 << 31)")
    //^ operand: the constant for 'c' does not fit Word
    record Overflows(Gpr a) {}

    @Rule(match = "abs(a)", emit = "Move(r0)")
    //^ register: r0 may be allocated, so a rule cannot name it; use @Fixed
    record Allocatable(Gpr a) {}

    @Rule(match = "smin(x, y)", emit = "SetIf(x)")
    record TwoConditions(Cond x, Cond y) {}
    //^ operand: the flags hold one comparison at a time, but this pattern reads two

    @Rule(match = "smax(a, b)", when = "b > 0", emit = "a")
    record RegisterInCondition(Gpr a, Gpr b) {}
    //^ operand: 'b' is not a constant, so a condition of matching cannot read it

    @Rule(match = "bitreverse(a)", when = "aligned(a, 4)", emit = "a")
    record NoAccess(Gpr a) {}
    //^ operand: an alignment or an ordering needs the address of an access, which 'a' is not

    static final String EIGHT = "smin(a, smin(a, smin(a, smin(a, smin(a, smin(a, smin(a, smin(a, ";

    @Rule(match = EIGHT + EIGHT + "a))))))))))))))))", emit = "a")
    record Large(Gpr a) {}
    //^ operand: a pattern has at most 32 nodes

    static final String MOVES = "Move(a); Move(a); Move(a); Move(a); Move(a); Move(a); Move(a); Move(a); ";

    @Rule(match = "abs(a)", emit = MOVES + MOVES + MOVES + MOVES + "Move(a)")
    record Lengthy(Gpr a) {}
    //^ operand: a rule writes at most 32 registers
}
