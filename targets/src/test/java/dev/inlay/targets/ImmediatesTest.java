package dev.inlay.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.targets.aarch64.Constants;
import dev.inlay.targets.aarch64.Immediates;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ImmediatesTest {
    /** Every bitmask with its fields, by the architecture's definition: a run of ones, rotated, then repeated. */
    private static Map<Long, Integer> bitmasks() {
        Map<Long, Integer> all = new HashMap<>();
        for (int size = 2; size <= 64; size *= 2) {
            for (int ones = 1; ones < size; ones++) {
                long pattern = 0;
                for (int start = 0; start < 64; start += size) {
                    pattern |= ((1L << ones) - 1) << start;
                }
                int sizeBits = size == 64 ? 0x1000 : 64 - 2 * size;
                for (int rotation = 0; rotation < size; rotation++) {
                    all.put(Long.rotateRight(pattern, rotation), sizeBits | (rotation << 6) | (ones - 1));
                }
            }
        }
        return all;
    }

    @Test
    void encodesEveryBitmaskAndNoNeighbourOfOne() {
        Map<Long, Integer> all = bitmasks();
        assertThat(all).hasSize(5334);
        all.forEach((value, fields) -> {
            assertThat(Immediates.bitmask(value, 64)).as("%x", value).isEqualTo(fields);
            assertThat(Immediates.isBitmask(value, 32))
                    .isEqualTo(all.containsKey(Integer.toUnsignedLong(value.intValue()) * 0x1_0000_0001L));
            for (int bit = 0; bit < 64; bit++) {
                long near = value ^ (1L << bit);
                assertThat(Immediates.isBitmask(near, 64)).isEqualTo(all.containsKey(near));
            }
        });
    }

    @Test
    void patchesTurnTheSeedIntoTheConstant() {
        Random random = new Random(1);
        long[] halves = {0, 0xFFFF, 0xAAAA, 0x8000, 0x1234};
        for (int trial = 0; trial < 5000; trial++) {
            int width = random.nextBoolean() ? 32 : 64;
            long constant = 0;
            for (int place = 0; place < 64; place += 16) {
                constant |= halves[random.nextInt(halves.length)] << place;
            }
            constant = width == 32 ? (int) constant : constant;

            long built = Constants.seed(constant, width);
            assertThat(Constants.isMove(built, width)).isTrue();
            assertThat(Constants.patches(constant, width)).isLessThan(width / 16);
            for (int patch = 0; patch < Constants.patches(constant, width); patch++) {
                int place = Constants.place(constant, width, patch);
                built = (built & ~(0xFFFFL << place)) | (Constants.half(constant, width, patch) << place);
            }
            assertThat(Immediates.low(built, width)).isEqualTo(Immediates.low(constant, width));
        }
    }

    @Test
    void spellsEveryShortFloatExactly() {
        for (int field = 0; field < 256; field++) {
            double magnitude = Math.scalb(1 + (field & 15) / 16.0, (((field >> 4) & 7) ^ 4) - 3);
            double value = field < 128 ? magnitude : -magnitude;
            long bits = Double.doubleToRawLongBits(value);
            assertThat(Immediates.isShortFloat(bits, 64)).isTrue();
            assertThat(Immediates.isShortFloat(bits + 1, 64)).isFalse();
            assertThat(Immediates.shortFloat(Float.floatToRawIntBits((float) value), 32))
                    .isEqualTo(field);
            assertThat(Double.parseDouble(Immediates.digits(bits, 64) + "e-" + Immediates.decimals(bits, 64)))
                    .isEqualTo(value);
        }
    }
}
