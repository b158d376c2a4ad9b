package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;
import dev.inlay.target.Encoder;
import toy.Toy.*;

class Wrongs {
    record Move() {}
    //^ declaration: names are shared by the whole package, and Toy.Move has this one; rename either

    @Instruction(asm = "", bits = "")
    static class NotRecord {}
    //^ declaration: NotRecord must be a record

    @Immediate(bits = 65)
    //^ declaration: a field has 1 to 64 bits
    record Wide(long value) {}

    @Operand(match = "inner", asm = "")
    record Loop(Loop inner) {}
    //^ declaration: Loop contains itself

    enum More { @Relocation(3) OTHER }
    //^ declaration: all relocations belong in one enum

    @Isa(name = "other", pointerBits = 32, dataLayout = "", stackPointer = "", framePointer = "", elfMachine = 0)
    record Another() {}
    //^ declaration: a package holds one @Isa, and this one has Toy
}
