package dev.inlay.api.gc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class StackMapsTest {
    private static final String TABLE = """
            03000000 00000001 00000001 00000001
            0000000000001000 0000000000000020 0000000000000001
            0000000100000000
            0000000000000007 00000010 0000 0005
            01 00 0004 0003 0000 00000000
            02 00 0008 0006 0000 fffffff0
            03 00 0008 0007 0000 00000018
            04 00 0008 0000 0000 ffffffff
            05 00 0008 0000 0000 00000000
            00000000
            0000 0001 0011 00 10
            """.replaceAll("\\s", "");

    private static final StackMaps.Function FUNCTION = new StackMaps.Function(
            "",
            0x1000,
            32,
            List.of(new StackMaps.Site(
                    7,
                    16,
                    List.of(
                            new StackMaps.Register(3, 4),
                            new StackMaps.Direct(6, -16),
                            new StackMaps.Indirect(7, 24, 8),
                            new StackMaps.Constant(-1),
                            new StackMaps.Constant(1L << 32)),
                    List.of(new StackMaps.LiveOut(17, 16)))));

    @Test
    void readsEveryKindOfLocation() {
        assertThat(read(TABLE).functions()).containsExactly(FUNCTION);
    }

    @Test
    void readsTablesThatALinkerJoined() {
        assertThat(read(TABLE + "00".repeat(8) + TABLE).functions()).containsExactly(FUNCTION, FUNCTION);
    }

    @Test
    void refusesATableCutAnywhere() {
        for (int length = 2; length < TABLE.length(); length += 2) {
            String cut = TABLE.substring(0, length);
            assertThatIllegalArgumentException().isThrownBy(() -> read(cut)).withMessageContaining("cut short");
        }
    }

    @Test
    void refusesOtherVersionsAndFiles() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("02" + TABLE.substring(2)))
                .withMessage("the stack map section has version 2, not 3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StackMaps.ofElf(new byte[100]))
                .withMessage("not an ELF file");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StackMaps.ofElf(HexFormat.of().parseHex("7f454c460201")))
                .withMessage("the ELF file is cut short or damaged");
    }

    private static StackMaps read(String hex) {
        return StackMaps.ofSection(ByteBuffer.wrap(HexFormat.of().parseHex(hex)));
    }
}
