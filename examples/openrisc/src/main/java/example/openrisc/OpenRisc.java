package example.openrisc;

import static dev.inlay.dsl.Convention.Trait.BYVAL_BY_REFERENCE;
import static dev.inlay.dsl.Convention.Trait.RETURNS_RESULT_ADDRESS;
import static dev.inlay.dsl.Convention.Trait.VARIADICS_ON_STACK;
import static dev.inlay.dsl.Relocation.Data.ABSOLUTE_32;
import static dev.inlay.dsl.Relocation.Data.RELATIVE_32;
import static dev.inlay.dsl.ValueType.I32;

import dev.inlay.dsl.Convention;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Isa;
import dev.inlay.dsl.Registers;
import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.Symbol;

/** OpenRISC 1000 with soft float and absolute addresses, as {@code or1k-elf-gcc -mcmov} sees it. */
@Isa(
        name = "or1k",
        aliases = "openrisc",
        pointerBits = 32,
        bigEndian = true,
        strictAlignment = true,
        dataLayout = "E-m:e-p:32:32-i64:32-f64:32-n32-S32",
        stackPointer = "r1",
        framePointer = "r2",
        frameRecordOffset = -8,
        returnAddress = "r9",
        scratch = "r31",
        elfMachine = 92)
record OpenRisc() {
    @Registers(
            names = "r0..r31",
            types = I32,
            reserved = "r0 r1 r9 r10 r31",
            zero = "r0",
            dwarf = "0..31",
            order = "r11 r12 r3..r8 r13 r15 r17 r19 r21 r23 r25 r27 r29")
    record Gpr() {}

    @Convention(
            arguments = "r3..r8",
            results = "r11 r12",
            preserved = "r2 r14 r16 r18 r20 r22 r24 r26 r28 r30",
            stackAlignment = 4,
            traits = {VARIADICS_ON_STACK, BYVAL_BY_REFERENCE, RETURNS_RESULT_ADDRESS})
    record Abi() {}

    @Immediate(bits = 16, signed = true)
    record Simm16(long value) {}

    @Symbol(offsetBits = 32)
    record Global() {}

    enum Reloc {
        @Relocation(value = 1, data = ABSOLUTE_32)
        WORD,
        @Relocation(value = 4, formula = "S + A", field = "0x0000 {v[15:0]}", range = Relocation.Range.ANY)
        LOW,
        @Relocation(value = 5, formula = "S + A", field = "0x0000 {v[31:16]}")
        HIGH,
        @Relocation(value = 6, formula = "S + A - P", field = "000000 {v[27:2]}", alignment = 4)
        CALL,
        @Relocation(value = 9, data = RELATIVE_32)
        DISTANCE
    }
}
