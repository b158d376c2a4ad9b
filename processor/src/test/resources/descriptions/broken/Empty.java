package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;

@Isa(name = "toy", pointerBits = 32, dataLayout = "", stackPointer = "r1", framePointer = "r0", elfMachine = 0)
//^ declaration: a target needs a @Convention named c
//^ incomplete: toy lacks const.i32, load.i32, store.i32, add.i32, and.i32, or.i32, | record Copy
record Empty() {
    @Registers(names = "r0 r1", types = I32, reserved = "r1", dwarf = "0 1")
    record Gpr() {}
}
