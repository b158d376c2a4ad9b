package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;
import dev.inlay.target.Encoder;

/** A complete two-address machine with flags, which nothing runs. */
@Isa(name = "toy", pointerBits = 32, dataLayout = "e-p:32:32", stackPointer = "r7", framePointer = "r6", elfMachine = 0,
        features = @Feature(name = "count"))
record Toy() {
    @Registers(names = "r0..r7", types = I32, reserved = "r7", dwarf = "0..7", views = @View(name = "b", names = "b0..b7"))
    record Gpr(int number) {}

    @Convention(arguments = "r0..r2", results = "r0 r1", preserved = "r4..r6", stackAlignment = 4)
    record Abi() {}

    enum Reloc {
        @Relocation(value = 1, data = Relocation.Data.ABSOLUTE_32) WORD,
        @Relocation(value = 2, data = Relocation.Data.RELATIVE_32) DISTANCE
    }

    @Immediate(bits = 8, signed = true) record Tiny(long value) {}
    @Immediate(bits = 32, signed = true) record Word(long value) {}
    @Label(bits = 8) record Near() {}
    @Label(bits = 32) record Far() {}
    @Symbol(offsetBits = 32) record Global() {}

    sealed interface Memory {}

    @Operand(match = {"add(base, offset)", "base"}, asm = "[{base} + {offset}]")
    record Based(@Base("offset") Gpr base, Word offset) implements Memory {}

    @Operand(match = "add(base, index)", asm = "[{base} + {index}]")
    record Indexed(Gpr base, Gpr index) implements Memory {}

    static void memory(Encoder out, int register, Memory m) {
        if (m instanceof Based based) {
            out.put(register << 3 | based.base().number());
            out.put(based.offset().value(), 4);
        } else if (m instanceof Indexed indexed) {
            out.put(0x80 | register << 3 | indexed.base().number());
            out.put(indexed.index().number());
        }
    }

    @Flags
    enum Cond {
        @Case(node = "eq", bits = "000") E,
        @Case(node = "ne", bits = "001") NE,
        @Case(node = "slt", bits = "010") L,
        @Case(node = "sge", bits = "011") GE,
        @Case(node = "ult", bits = "100") B,
        @Case(node = "uge", bits = "101") AE
    }

    enum Binary {
        @Case(node = "add", bits = "000") ADD,
        @Case(node = "sub", bits = "001") SUB,
        @Case(node = "and", bits = "010") AND,
        @Case(node = "or", bits = "011") OR,
        @Case(node = "shl", bits = "100") SHL,
        @Case(node = "lshr", bits = "101") SHR
    }

    enum Read {
        @Case(node = "load", bits = "00") LW,
        @Case(node = "uload8", bits = "01") LB,
        @Case(node = "uload16", bits = "10") LH
    }

    enum Write {
        @Case(node = "store", bits = "00") SW,
        @Case(node = "store8", bits = "01") SB,
        @Case(node = "store16", bits = "10") SH
    }

    @Instruction(means = "d = a", asm = "mov {d}, {a}", bits = "0x01; 00 {d} {a}")
    record Move(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = c", asm = "mov {d}, {c}", bits = "00001 {d}; {c}")
    @Encoding(when = "fitsSigned(c, 8)", bits = "00010 {d}; {c[7:0]}")
    record Constant(@Def Gpr d, Word c) {}

    @Instruction(means = "d = 0", asm = "clr {d}", bits = "00011 {d}", clobbers = "flags")
    record Clear(@Def Gpr d) {}

    @Instruction(means = "d = op(a, b)", asm = "{op} {d}, {b}", bits = "00100 {op}; 00 {d} {b}", clobbers = "flags")
    record Alu(Binary op, @Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = op(a, load(m))", asm = "{op} {d}, {m}", bits = "00101 {op}; {memory(d, m)}", clobbers = "flags", cost = 2)
    record AluMemory(Binary op, @Def @Tied("a") Gpr d, Gpr a, Memory m) {}

    @Instruction(means = "d = m", asm = "lea {d}, {m}", bits = "0x02; {memory(d, m)}")
    record Address(@Def Gpr d, Memory m) {}

    @Instruction(means = "d = op(m)", asm = "{op} {d}, {m}", bits = "001100 {op}; {memory(d, m)}", cost = 2)
    record Load(Read op, @Def Gpr d, Memory m) {}

    @Instruction(means = "op(m, v)", asm = "{op} {m}, {v}", bits = "001101 {op}; {memory(v, m)}")
    record Store(Write op, Memory m, Gpr v) {}

    @Instruction(means = "d = symbol(s)", asm = "mov {d}, {s}", bits = "00001 {d}; @WORD(s) 0x00000000")
    record Absolute(@Def Gpr d, Global s) {}

    @Instruction(means = "d = ctpop(a)", asm = "cnt {d}, {a}", bits = "0x03; 00 {d} {a}", requires = "count")
    record Count(@Def Gpr d, Gpr a) {}

    @Instruction(means = "Cond = Cond(a, b)", asm = "cmp {a}, {b}", bits = "0x04; 00 {a} {b}")
    record Compare(Gpr a, Gpr b) {}

    @Instruction(means = "d = cc", asm = "set{cc} {d:b}", bits = "0x05; 00 {cc} {d}")
    record SetIf(Cond cc, @Def Gpr d) {}

    @Instruction(means = "branch(cc, to)", asm = "j{cc} {to}", bits = "01000 {cc}; {to}")
    record Branch(Cond cc, Near to) {}

    @Instruction(means = "jump(to)", asm = "jmp {to}", bits = "0x50; {to}")
    record Jump(Near to) {}

    @Instruction(means = "jump(to)", asm = "jmp {to}", bits = "0x51; {to}")
    record FarJump(Far to) {}

    @Instruction(means = "jump_indirect(a)", asm = "jmp {a}", bits = "01011 {a}")
    record JumpIndirect(Gpr a) {}

    @Instruction(means = "call(a)", asm = "call {a}", bits = "01100 {a}")
    record Call(Gpr a) {}

    @Instruction(role = Instruction.Role.PUSH, asm = "push {a}", bits = "01101 {a}")
    record Push(Gpr a) {}

    @Instruction(role = Instruction.Role.POP, asm = "pop {d}", bits = "01110 {d}")
    record Pop(@Def Gpr d) {}

    @Instruction(means = "return()", asm = "ret", bits = "0x52")
    record Return() {}

    @Instruction(means = "nop()", asm = "nop", bits = "0x00")
    record Nop() {}

    @Instruction(means = "trap()", asm = "trap <&\"é\\>", bits = "0xFF")
    record Trap() {}

    @Rule(match = "mul(a, c)", when = "isPower(c - 1)", emit = "Alu(ADD, Alu(SHL, a, log2(c - 1)), a)")
    record MultiplyByShift(Gpr a, long c) {
        static boolean isPower(long c) { return Long.bitCount(c) == 1; }
        static long log2(long c) { return Long.numberOfTrailingZeros(c); }
    }
}
