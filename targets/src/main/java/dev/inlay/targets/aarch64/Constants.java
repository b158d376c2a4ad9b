package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.target.Encoder;
import dev.inlay.targets.aarch64.AArch64.Gpr;

/** Integer constants. A long one stays a single record, so that it is hoisted and recomputed whole. */
final class Constants {
    private static final int HALF = 16;

    private Constants() {}

    @Immediate(bits = 64, test = "isMove(value, width)")
    record Movable(long value) {}

    @Instruction(means = "d = c", asm = "mov {d}, #{c}", bits = "{build(d, c, width)}")
    record Move(@Def Gpr d, Movable c) {}

    @Instruction(
            means = "d = c",
            when = "patches(c, width) == 1",
            asm = "mov {d}, #{seed(c, width)}; movk {d}, #{half(c, width, 0)}, lsl #{place(c, width, 0)}",
            bits = "{build(d, c, width)}",
            cost = 2)
    record MoveTwo(@Def Gpr d, long c) {}

    @Instruction(
            means = "d = c",
            when = "width == 64 && patches(c, 64) == 2",
            asm = "mov {d}, #{seed(c, 64)}; movk {d}, #{half(c, 64, 0)}, lsl #{place(c, 64, 0)};"
                    + " movk {d}, #{half(c, 64, 1)}, lsl #{place(c, 64, 1)}",
            bits = "{build(d, c, 64)}",
            cost = 3)
    record MoveThree(@Def Gpr d, long c) {}

    @Instruction(
            means = "d = c",
            when = "width == 64 && patches(c, 64) == 3",
            asm = "mov {d}, #{c & 0xFFFF}; movk {d}, #{c >> 16 & 0xFFFF}, lsl #16;"
                    + " movk {d}, #{c >> 32 & 0xFFFF}, lsl #32; movk {d}, #{c >> 48 & 0xFFFF}, lsl #48",
            bits = "{build(d, c, 64)}",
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

    /** Of movz, movn and orr, the assembler takes the first that can make the seed. */
    static void build(Encoder out, int d, long c, int width) {
        long common = (long) (width / Long.SIZE) << 31 | d;
        long seed = seed(c, width);
        if (Immediates.isGroup(seed, HALF, width)) {
            wide(out, common | 0x52800000, seed, Immediates.place(seed, HALF, width));
        } else if (Immediates.isGroup(~seed, HALF, width)) {
            wide(out, common | 0x12800000, ~seed, Immediates.place(~seed, HALF, width));
        } else {
            out.put(common | 0x320003E0 | (long) Immediates.bitmask(seed, width) << 10, 4);
        }
        for (int place = 0; place < width; place += HALF) {
            if ((short) ((c ^ seed) >> place) != 0) {
                wide(out, common | 0x72800000, c, place);
            }
        }
    }

    private static void wide(Encoder out, long opcode, long value, int place) {
        out.put(opcode | (long) place / HALF << 21 | (value >> place & 0xFFFF) << 5, 4);
    }

    private static int halves(long value, int width) {
        int count = 0;
        for (int place = 0; place < width; place += HALF) {
            count += (short) (value >> place) == 0 ? 0 : 1;
        }
        return count;
    }
}
