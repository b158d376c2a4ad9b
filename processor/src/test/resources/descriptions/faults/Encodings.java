package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;
import dev.inlay.target.Encoder;
import toy.Toy.*;

class Encodings {
    @Instruction(asm = "x {a:h}", bits = "")
    //^ template: unknown view of Gpr 'h'; expected one of b
    record NoView(Gpr a) {}

    @Instruction(asm = "x {c:b}", bits = "")
    //^ template: only a register has views
    record ViewOfConstant(Tiny c) {}

    @Instruction(asm = "x {c.1}", bits = "")
    //^ template: only a case has numbered pieces
    record PieceOfConstant(Tiny c) {}

    @Instruction(asm = "{op.1}", bits = "")
    //^ template: the text of ADD has no piece 1
    record NoPiece(Binary op) {}

    @Instruction(means = "d = umin(a, b)", asm = "min {d}, {a}", bits = "1000010 {d} {a} {b}")
    //^ template: the text never prints 'b'; add {b}, or mark it @Fixed or @Tied
    record Unprinted(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = umax(a, b)", asm = "max {d}, {a}, {b}", bits = "1000011 {d} {a} {a}")
    //^ encoding: the encoding never holds 'b'; add {b}
    record Unencoded(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "call(s)", asm = "call {s}", bits = "0x60; 0x00000000")
    //^ encoding: the encoding never holds 's'; add a relocation
    record Unrelocated(Global s) {}

    @Instruction(means = "d = ashr(a, c)", asm = "sar {d}, {a}, {c}", bits = "100 {d} {a} {c[7:5]} {c[3:0]}")
    //^ encoding: 'c' has 8 bits, but the encoding leaves out bit 4
    record LostBit(@Def Gpr d, Gpr a, Tiny c) {}

    @Instruction(asm = "x {a}", bits = "0x00; 0110 {a}")
    //^ encoding: this word has 7 bits (4 + 3), but must fill 1 to 8 whole bytes | column 7
    record Ragged(Gpr a) {}

    @Instruction(asm = "{op}", bits = "0000 {op[3:0]}")
    //^ encoding: 'op' has 3 bits, so no bit 3
    record BeyondCase(Binary op) {}

    @Instruction(asm = "x {c}", bits = "{c}")
    //^ encoding: this value has no width of its own; take a slice, such as [7:0]
    record Unsized(long c) {}

    @Instruction(asm = "x {s}", bits = "{s[31:0]}")
    //^ encoding: the linker fills in a symbol; write @RELOCATION(s) and zeros
    record SymbolAsField(Global s) {}

    @Instruction(asm = "x {s}", bits = "@WORD() 0x00")
    //^ encoding: a relocation takes a symbol and perhaps an addend
    record EmptyRelocation(Global s) {}

    @Instruction(asm = "x {a}", bits = "@WORD(a) 0x00")
    //^ encoding: 'a' is not a @Symbol component
    record RelocatedRegister(Gpr a) {}

    @Flags
    enum Uneven { @Case(bits = "0") ONE, @Case(bits = "10") TWO }

    @Instruction(asm = "x{c}", bits = "0000000 {c}")
    //^ encoding: the cases of Uneven must all have as many bits
    record UnevenCases(Uneven c) {}

    enum Overlong { @Case(bits = "0xFFFFFFFFFFFFFFFF 1") LONG }
    //^ encoding: a case has at most 64 bits

    @Format(when = "r < 4", bits = "")
    @Format(bits = "0xF0")
    record Prefix(long r) {}

    @Instruction(asm = "x {a}", bits = "{Prefix(a, 1)}; 00000 {a}")
    //^ type: Prefix takes (r)
    record TooManyArguments(Gpr a) {}

    @Format(when = "r < 4", bits = "0xF1")
    //^ encoding: the last format of a record must always apply; add one without 'when'
    record Partial(long r) {}

    @Instruction(asm = "x {a}", bits = "{Partial(a)}; 00000 {a}")
    record UsesPartial(Gpr a) {}

    @Format(bits = "0xF2; {Endless(r)}")
    //^ encoding: Endless contains itself
    record Endless(long r) {}

    @Instruction(asm = "x {a}", bits = "{Endless(a)}")
    record UsesEndless(Gpr a) {}

    @Format(when = "has(m.index)", bits = "00 {m.base} {m.index}")
    @Format(bits = "10000 {m.base}; {m.offset[15:0]}")
    record Place(Memory m) {}

    @Instruction(asm = "x {c}", bits = "{Place(c)}")
    //^ type: this is not a form of Memory
    record NoPlace(Tiny c) {}

    @Instruction(means = "prefetch(m)", asm = "fetch {m}", bits = "0x71; {Place(m)}")
    //^ encoding: 'm.offset' has 32 bits, but the encoding leaves out bit 16
    record ShortOffset(Memory m) {}

    @Instruction(means = "d = sext16(a)", asm = "swap {d}, {a}", bits = "{Prefix(d)}; 0x72; 00 {d} {a}")
    record Swap(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = bitreverse(a)", asm = "flip {d}, {a}", bits = "{Prefix(d)}; 0x72; 00 {d} {a}")
    //^ ambiguous: SwapCopied has the same bits as Swap
    record SwapCopied(@Def Gpr d, Gpr a) {}

    enum Rotation { @Case(node = "rotl", bits = "0") ROL, @Case(node = "rotr", bits = "0") ROR }

    @Instruction(means = "d = op(a, b)", asm = "{op} {d}, {a}, {b}", bits = "110000 {op} {d} {a} {b}")
    //^ ambiguous: Rotate(ROR) has the same bits as Rotate(ROL)
    record Rotate(Rotation op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = ctlz(a)", asm = "clz {d}, {a}", bits = "0x70; 00 {d} {a}")
    record Leading(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = cttz(a)", asm = "ctz {d}, {a}", bits = "0x70; 00 {d} {a}")
    //^ ambiguous: Copied has the same bits as Leading
    record Copied(@Def Gpr d, Gpr a) {}
}
