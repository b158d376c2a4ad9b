package dev.inlay.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.Evaluator;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.Tables;
import dev.inlay.target.Target;
import dev.inlay.targets.aarch64.AArch64Target;
import dev.inlay.targets.riscv.RiscV64Target;
import dev.inlay.targets.x86.X86Target;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a decoder needs of the shipped targets: declared bits, and a way back from each field. */
class EncodingsTest {
    /** Small numbers, runs of ones, and short floats of both sizes. */
    private static final long[] SAMPLES = LongStream.concat(
                    LongStream.rangeClosed(-66, 66),
                    LongStream.range(0, Long.SIZE)
                            .flatMap(shift -> LongStream.of(1, 7, -1, 0xFF, 0x3F, 0x407, 0xC02, 0x0101010101010101L)
                                    .map(run -> run << shift)))
            .distinct()
            .toArray();

    private static final class OneOperand extends Evaluator {
        private long operand;

        OneOperand(Target target) {
            super(target);
        }

        long of(Value value, long given) {
            operand = given;
            return evaluate(value);
        }

        @Override
        protected long variable(Value value) {
            return operand;
        }
    }

    static Stream<Target> targets() {
        return Stream.of(new X86Target(), new AArch64Target(), new RiscV64Target());
    }

    private static List<OpcodeRow> opcodes(Tables tables) {
        return IntStream.range(0, tables.size(Table.OPCODES))
                .mapToObj(tables::opcode)
                .toList();
    }

    private static Stream<Layout.Word> words(Tables tables, Layout[] layouts) {
        return Stream.of(layouts)
                .flatMap(layout -> Stream.of(layout.words()))
                .flatMap(word -> word.isChoice()
                        ? words(tables, tables.choice(word.choice()).layouts())
                        : Stream.of(word));
    }

    @Test
    void noOpcodeOfX86UsesAHook() {
        Tables tables = new TableMachine(new X86Target()).tables();

        assertThat(opcodes(tables))
                .hasSizeGreaterThan(1000)
                .filteredOn(row -> words(tables, row.layouts()).anyMatch(Layout.Word::isHook))
                .extracting(OpcodeRow::name)
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void decodingAnImmediateUndoesEncodingIt(Target target) {
        Tables tables = new TableMachine(target).tables();
        OneOperand evaluator = new OneOperand(target);
        int checked = 0;
        for (OpcodeRow row : opcodes(tables)) {
            List<Layout.Field> fields = words(tables, row.layouts())
                    .flatMap(word -> Stream.of(word.fields()))
                    .toList();
            for (int index = 0; index < row.operands().length; index++) {
                int number = index;
                OpcodeRow.Operand operand = row.operands()[index];
                List<Layout.Field> own =
                        fields.stream().filter(each -> each.operand() == number).toList();
                if (operand.role() != OpcodeRow.Role.IMMEDIATE || own.isEmpty()) {
                    continue;
                }
                Value encode = own.get(0).value();
                long mask = own.stream()
                        .mapToLong(each -> -1L >>> -each.width() << each.low())
                        .reduce(0, (some, more) -> some | more);
                for (long value : SAMPLES) {
                    boolean narrow = operand.type().bits() == Integer.SIZE && value != (int) value;
                    // Where the instruction holds the constant as it is, it may leave out bits that do not matter.
                    boolean cut =
                            encode.kind() == Value.Kind.OPERAND && (value & ~mask) != 0 && Long.bitCount(mask) < 32;
                    if (!narrow && !cut && evaluator.of(operand.fits(), value) != 0) {
                        long field = evaluator.of(encode, value) & mask;
                        assertThat(evaluator.of(operand.decode(), field))
                                .as("%s, from the field %x", row.name(), field)
                                .isEqualTo(value);
                        checked++;
                    }
                }
            }
        }
        assertThat(checked).isGreaterThan(1000);
    }
}
