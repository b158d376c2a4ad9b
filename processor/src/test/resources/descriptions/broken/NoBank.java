package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;

@Isa(name = "toy", pointerBits = 64, dataLayout = "", stackPointer = "", framePointer = "", elfMachine = 0)
//^ register: one bank must hold [i32, i64]; declare it with @Registers
record NoBank() {}
