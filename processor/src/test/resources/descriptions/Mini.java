package mini;

import static dev.inlay.dsl.ValueType.I32;

import dev.inlay.dsl.*;
import dev.inlay.target.Encoder;

/** The start of a target: enough to show each kind of generated code. */
@Isa(name = "mini", pointerBits = 32, dataLayout = "e-p:32:32", stackPointer = "r3", framePointer = "r2", elfMachine = 0)
record Mini() {
    @Registers(names = "r0..r3", types = I32, reserved = "r3", dwarf = "0..3")
    record Gpr(int number) {}

    @Convention(arguments = "r0 r1", results = "r0", preserved = "r2", stackAlignment = 4)
    record Abi() {}

    @Immediate(bits = 8, signed = true)
    record Tiny(long value) {}

    @Instruction(means = "d = add(a, c)", asm = "addi {d}, {a}, {c}", bits = "0001 {d} {a}; {c}")
    record AddConstant(@Def Gpr d, Gpr a, Tiny c) {}

    @Instruction(means = "d = sext8(a)", asm = "extend {d}, {a}", bits = "{escaped(0x0FBE, d, a)}")
    record Extend(@Def Gpr d, Gpr a) {}

    @Rule(match = "sub(a, c)", when = "c != 0x00", emit = "AddConstant(a, -c)")
    record SubtractConstant(Gpr a, long c) {}

    static void escaped(Encoder out, int opcode, int d, int a) {
        out.put(opcode, 2);
        out.put(d << 2 | a);
    }
}
