package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;
import dev.inlay.target.Encoder;
import toy.Toy.*;

class Names {
    @Instruction(means = "d = smn(a, b)", asm = "", bits = "")
    //^ name: unknown operation 'smn'; did you mean 'smin'? | column 5
    record NoOperation(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = smin.i23(a, b)", asm = "", bits = "")
    //^ name: unknown type 'i23'; did you mean 'i32'?
    record NoType(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = smin(left, rigth)", asm = "", bits = "")
    //^ name: unknown component 'rigth'; did you mean 'right'?
    record NoComponent(@Def Gpr d, Gpr left, Gpr right) {}

    @Instruction(means = "resutl = abs(a)", asm = "", bits = "")
    //^ name: unknown result 'resutl'; did you mean 'result'?
    record NoResult(@Def Gpr result, Gpr a) {}

    @Instruction(means = "Cond.OV = saddo(a, b)", asm = "", bits = "")
    //^ name: unknown case 'OV'; expected one of E, NE, L, GE, B, AE
    record NoCase(Gpr a, Gpr b) {}

    @Instruction(asm = "x", bits = "0x99", requires = "cuont")
    //^ name: unknown feature 'cuont'; did you mean 'count'?
    record NoFeature() {}

    @Instruction(asm = "x", bits = "0x99", clobbers = "r8")
    //^ register: unknown register 'r8'; did you mean 'r0'?
    record NoRegister() {}

    @Instruction(asm = "x {sorce}", bits = "")
    //^ name: unknown name 'sorce'; did you mean 'source'?
    record NoName(Gpr source) {}

    @Instruction(asm = "x {m.bse}", bits = "")
    //^ name: unknown part of Based 'bse'; did you mean 'base'?
    record NoPart(Based m) {}

    @Instruction(asm = "x {s}", bits = "@WORDS(s) 0x00")
    //^ name: unknown relocation 'WORDS'; did you mean 'WORD'?
    record NoRelocation(Global s) {}

    @Instruction(asm = "", bits = "")
    record NoPartner(@Def @Tied("inptu") Gpr d, Gpr input) {}
    //^ name: unknown component 'inptu'; did you mean 'input'?

    @Rule(match = "sext8(a)", emit = "Move(a)")
    @Rule(match = "abs(a)",
            emit = "Mvoe(a)")
    //^ name: unknown instruction 'Mvoe'; did you mean 'Move'?
    record NoInstruction(Gpr a) {}

    @Rule(match = "mul(a, c)", when = "isOd(c)", emit = "a")
    //^ name: unknown static method 'isOd'; did you mean 'isOdd'?
    record NoMethod(Gpr a, long c) {
        static boolean isOdd(long c) { return c % 2 != 0; }
    }

    @Rule(match = "mul(a, c)", when = "isOdd(c)", emit = "a")
    //^ name: isOdd is private, so the generated code cannot call it
    record Hidden(Gpr a, long c) {
        private static boolean isOdd(long c) { return c % 2 != 0; }
    }

    @Rule(match = "abs(a)", when = "written(1)", emit = "a")
    //^ name: expected one of the components [a]
    record NothingWritten(Gpr a) {}

    enum Again { LW }

    @Rule(match = "mul(a, c)", when = "LW == c", emit = "a")
    //^ name: several enums have 'LW'; write it as in Again.LW
    record Vague(Gpr a, long c) {}

    @Flags
    enum Carry {
        @Case(opposite = "CLEER", bits = "1") SET,
        //^ name: unknown case 'CLEER'; did you mean 'CLEAR'?
        @Case(bits = "0") CLEAR
    }

    @Instruction(asm = "x{c}", bits = "1111111 {c}")
    record NoOpposite(Carry c) {}
}
