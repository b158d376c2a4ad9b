package dev.inlay.targets.arm;

import dev.inlay.dsl.UnwindIndex;
import dev.inlay.target.UnwindEncoder;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** Frames in the byte code of the exception handling ABI, which moves a virtual stack pointer and pops from it. */
@UnwindIndex(index = ".ARM.exidx", table = ".ARM.extab", resume = "__gxx_personality_v0=__cxa_end_cleanup")
public record Unwinding() implements UnwindEncoder {
    private static final int FIRST_DOUBLE = 256;
    private static final int SHORT_FORM = 0x80;
    private static final int LONG_FORM = 0x81;
    private static final int LOWER = 0x40;
    private static final int POP_HIGH = 0x80;
    private static final int FROM_REGISTER = 0x90;
    private static final int POP_RANGE_AND_LINK = 0xA8;
    private static final int FINISH = 0xB0;
    private static final int POP_ARGUMENTS = 0xB1;
    private static final int RAISE_FAR = 0xB2;
    private static final int POP_DOUBLES = 0xC9;

    @Override
    public int[] encode(Frame frame, boolean hasPersonality) {
        byte[] code = byteCode(frame);
        boolean brief = !hasPersonality && code.length < Integer.BYTES;
        int words = (code.length + (brief || hasPersonality ? 1 : 2) + 3) / Integer.BYTES;
        ByteBuffer packed = ByteBuffer.allocate(words * Integer.BYTES);
        if (!hasPersonality) {
            packed.put((byte) (brief ? SHORT_FORM : LONG_FORM));
        }
        if (!brief) {
            packed.put((byte) (words - 1));
        }
        for (packed.put(code); packed.hasRemaining(); ) {
            packed.put((byte) FINISH);
        }
        // In the long form, a zero ends the list of handlers, of which there are none.
        int[] entry = new int[brief || hasPersonality ? words : words + 1];
        packed.flip().asIntBuffer().get(entry, 0, words);
        return entry;
    }

    private static byte[] byteCode(Frame frame) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (frame.baseRegister() != Arm.SP) {
            out.write(FROM_REGISTER | frame.baseRegister());
        }
        long depth = frame.saved().isEmpty() ? 0 : frame.saved().get(0).depth();
        move(out, frame.baseDepth() - depth);
        int core = 0;
        int doubles = 0;
        for (Saved saved : frame.saved()) {
            if (saved.register() < FIRST_DOUBLE) {
                core |= 1 << saved.register();
            } else {
                doubles |= 1 << saved.register() - FIRST_DOUBLE;
            }
        }
        if (doubles != 0) {
            out.write(POP_DOUBLES);
            out.write(Integer.numberOfTrailingZeros(doubles) << 4 | Integer.bitCount(doubles) - 1);
        }
        popCore(out, core);
        move(out, depth - 4L * Integer.bitCount(core) - 8L * Integer.bitCount(doubles));
        return out.toByteArray();
    }

    private static void popCore(ByteArrayOutputStream out, int list) {
        if ((list & 0xF) != 0) {
            out.write(POP_ARGUMENTS);
            out.write(list & 0xF);
        }
        int range = (list ^ Frames.LINK) >> 4;
        if (range > 0 && range <= 0xFF && Operands.isMask(range)) {
            out.write(POP_RANGE_AND_LINK | Integer.bitCount(range) - 1);
        } else if (list >> 4 != 0) {
            out.write(POP_HIGH | list >> 12);
            out.write(list >> 4);
        }
    }

    private static void move(ByteArrayOutputStream out, long bytes) {
        if (bytes > 0x200) {
            out.write(RAISE_FAR);
            long rest = bytes - 0x204 >> 2;
            for (; rest > 0x7F; rest >>= 7) {
                out.write((int) rest | 0x80);
            }
            out.write((int) rest);
            return;
        }
        for (long rest = Math.abs(bytes); rest > 0; rest -= 0x100) {
            out.write((bytes < 0 ? LOWER : 0) | (int) Math.min(rest, 0x100) - 4 >> 2);
        }
    }
}
