package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;

@Isa(name = "toy", pointerBits = 16, dataLayout = "", stackPointer = "", framePointer = "", elfMachine = 0)
//^ declaration: pointerBits is 32 or 64
record Narrow() {}
