package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.aarch64.AArch64.Gpr;

/** Integer constants. A long one stays a single record, so that it is hoisted and recomputed whole. */
public interface Constants {
    int HALF = 16;
    int MOVE_BITS = 23;
    int INSERT_BITS = 18;
    long MOVN = 0b00_101L << INSERT_BITS;
    long MOVZ = 0b10_101L << INSERT_BITS;
    long ORR = 0b01_100L << INSERT_BITS;

    String MOVE = "{width == 64} {c[22:21]} 100 {c[20:0]} {d}";
    String INSERT = "; {width == 64} 11 100101 ";

    /** The field holds the bits that tell one move from another, and above them those of each insertion. */
    @Immediate(
            bits = 23,
            test = "isMove(value, width)",
            encode = "move(value, width)",
            decode = "valueOf(field, 0, width)")
    record Movable(long value) {}

    @Immediate(
            bits = 41,
            test = "patches(value, width) == 1",
            encode = "field(value, width)",
            decode = "valueOf(field, 1, width)")
    record PatchedOnce(long value) {}

    @Immediate(
            bits = 59,
            test = "patches(value, width) == 2",
            encode = "field(value, width)",
            decode = "valueOf(field, 2, width)")
    record PatchedTwice(long value) {}

    @Instruction(means = "d = c", asm = "mov {d}, #{c}", bits = MOVE)
    record Move(@Def Gpr d, Movable c) {}

    @Instruction(
            means = "d = c",
            asm = "mov {d}, #{seed(c, width)}; movk {d}, #{half(c, width, 0)}, lsl #{place(c, width, 0)}",
            bits = MOVE + INSERT + "{c[40:23]} {d}",
            cost = 2)
    record MoveTwo(@Def Gpr d, PatchedOnce c) {}

    @Instruction(
            means = "d = c",
            when = "width == 64",
            asm = "mov {d}, #{seed(c, 64)}; movk {d}, #{half(c, 64, 0)}, lsl #{place(c, 64, 0)};"
                    + " movk {d}, #{half(c, 64, 1)}, lsl #{place(c, 64, 1)}",
            bits = MOVE + INSERT + "{c[40:23]} {d}" + INSERT + "{c[58:41]} {d}",
            cost = 3)
    record MoveThree(@Def Gpr d, PatchedTwice c) {}

    @Instruction(
            means = "d = c",
            when = "width == 64 && patches(c, 64) == 3",
            asm = "mov {d}, #{c & 0xFFFF}; movk {d}, #{c >> 16 & 0xFFFF}, lsl #16;"
                    + " movk {d}, #{c >> 32 & 0xFFFF}, lsl #32; movk {d}, #{c >> 48 & 0xFFFF}, lsl #48",
            bits = "1 10 100101 00 {c[15:0]} {d}" + INSERT + "01 {c[31:16]} {d}" + INSERT + "10 {c[47:32]} {d}" + INSERT
                    + "11 {c[63:48]} {d}",
            cost = 4)
    record MoveFour(@Def Gpr d, long c) {}

    static boolean isMove(long c, int width) {
        return Immediates.isGroup(c, HALF, width)
                || Immediates.isGroup(~c, HALF, width)
                || Immediates.isBitmask(c, width);
    }

    /** The value of one move that has the most halfwords in common with the constant. */
    static long seed(long c, int width) {
        if (isMove(c, width)) {
            return c;
        }
        long zeros = c & 0xFFFFL << Immediates.place(c, HALF, width);
        long ones = c | ~(0xFFFFL << Immediates.place(~c, HALF, width));
        long best = halves(c ^ ones, width) < halves(c ^ zeros, width) ? ones : zeros;
        // The multipliers that divide by a constant tend to repeat, but for their ends.
        long repeated = Immediates.replicated(c >> HALF, HALF);
        if (Immediates.isBitmask(repeated, width) && halves(c ^ repeated, width) < halves(c ^ best, width)) {
            best = repeated;
        }
        return Immediates.low(best, width);
    }

    /** How many halfwords are inserted into the seed. */
    static int patches(long c, int width) {
        return halves(c ^ seed(c, width), width);
    }

    static int place(long c, int width, int patch) {
        long wrong = c ^ seed(c, width);
        for (int done = 0; done < patch; done++) {
            wrong &= ~(0xFFFFL << Immediates.place(wrong, HALF, width));
        }
        return Immediates.place(wrong, HALF, width);
    }

    static long half(long c, int width, int patch) {
        return c >> place(c, width, patch) & 0xFFFF;
    }

    /** Of movz, movn and orr with the zero register, the assembler takes the first that can make the value. */
    static long move(long c, int width) {
        if (Immediates.isGroup(c, HALF, width)) {
            return MOVZ | wide(c, Immediates.place(c, HALF, width));
        }
        return Immediates.isGroup(~c, HALF, width)
                ? MOVN | wide(~c, Immediates.place(~c, HALF, width))
                : ORR | (long) Immediates.bitmask(c, width) << 5 | 0b11111;
    }

    static long field(long c, int width) {
        long seed = seed(c, width);
        long field = move(seed, width);
        for (int place = 0, at = MOVE_BITS; place < width; place += HALF) {
            if ((short) ((c ^ seed) >> place) != 0) {
                field |= wide(c, place) << at;
                at += INSERT_BITS;
            }
        }
        return field;
    }

    static long valueOf(long field, int patches, int width) {
        long kind = field & 0b11_111L << INSERT_BITS;
        long value = kind == ORR ? Immediates.bitmaskOf(field >> 5 & 0x1FFF, width) : inserted(0, field);
        value = kind == MOVN ? ~value : value;
        for (int patch = 0; patch < patches; patch++) {
            value = inserted(value, field >> MOVE_BITS + patch * INSERT_BITS);
        }
        return Immediates.extended(value, width);
    }

    /** A halfword of a value, below the number of its place. */
    private static long wide(long value, int place) {
        return (long) place / HALF << HALF | value >> place & 0xFFFF;
    }

    private static long inserted(long value, long wide) {
        long place = (wide >> HALF & 3) * HALF;
        return value & ~(0xFFFFL << place) | (wide & 0xFFFF) << place;
    }

    private static int halves(long value, int width) {
        int count = 0;
        for (int place = 0; place < width; place += HALF) {
            count += (short) (value >> place) == 0 ? 0 : 1;
        }
        return count;
    }
}
