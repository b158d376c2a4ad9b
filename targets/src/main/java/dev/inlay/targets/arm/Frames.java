package dev.inlay.targets.arm;

import static dev.inlay.dsl.Instruction.Role.POP_LIST;
import static dev.inlay.dsl.Instruction.Role.POP_LIST_AND_RETURN;
import static dev.inlay.dsl.Instruction.Role.PUSH_LIST;
import static dev.inlay.dsl.ValueType.F64;
import static dev.inlay.dsl.ValueType.I32;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;

/** The lists of registers that prologues push and epilogues pop. */
public interface Frames {
    int LINK = 0x4000;

    enum Words {
        @Case(type = I32)
        WORDS
    }

    enum Doubles {
        @Case(type = F64)
        DOUBLES
    }

    @Immediate(bits = 15, test = "value != 0 && (value & ~0x5FFF) == 0")
    record WithLink(long value) {}

    @Immediate(bits = 13, test = "value > 0 && value <= 0x1FFF")
    record WithoutLink(long value) {}

    /** The first register, then how many there are. */
    @Immediate(
            bits = 9,
            test = "value > 0 && value <= 0xFFFF && Operands.isMask(value >> Operands.trailing(value))",
            encode = "Operands.trailing(value) << 5 | Operands.ones(value)",
            decode = "(1 << (field & 31)) - 1 << (field >> 5)")
    record Run(long value) {}

    @Instruction(role = PUSH_LIST, asm = "push {{{list:Gpr}}}", bits = "0xE92D; 0 {list}")
    @Encoding(when = "(list & 0x1F00) == 0", bits = "1011 010 {list[14]} {list[7:0]}")
    @Encoding(when = "Operands.ones(list) == 1", bits = "0xF84D; {Operands.trailing(list)[3:0]} 0xD04")
    record Push(Words type, WithLink list) {}

    @Instruction(role = POP_LIST, asm = "pop {{{list:Gpr}}}", bits = "0xE8BD; 0 {list}")
    @Encoding(when = "list <= 0xFF", bits = "0xBC {list[7:0]}")
    @Encoding(when = "Operands.ones(list) == 1", bits = "0xF85D; {Operands.trailing(list)[3:0]} 0xB04")
    record Pop(Words type, WithLink list) {}

    @Instruction(role = POP_LIST_AND_RETURN, asm = "pop {{{list:Gpr}, pc}}", bits = "0xE8BD; 100 {list}")
    @Encoding(when = "list <= 0xFF", bits = "0xBD {list[7:0]}")
    record PopAndReturn(Words type, WithoutLink list) {}

    @Instruction(role = PUSH_LIST, asm = "vpush {{{list:Fpr}}}", bits = "0xED2D; {list[8:5]} 0xB 00 {list[4:0]} 0")
    record Vpush(Doubles type, Run list) {}

    @Instruction(role = POP_LIST, asm = "vpop {{{list:Fpr}}}", bits = "0xECBD; {list[8:5]} 0xB 00 {list[4:0]} 0")
    record Vpop(Doubles type, Run list) {}
}
