package dev.inlay.internal.tools.decode;

import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.internal.object.image.Symbol;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A record, and the operands with which it encodes to some bytes.
 *
 * @param operands for each, a register, a constant, a condition, or the address of a label
 * @param referents what each symbol operand names, by its index
 */
public record DecodedInstruction(
        int opcode, OpcodeRow row, long address, int length, long[] operands, Map<Integer, Referent> referents) {
    /**
     * What a symbol operand names: in an object, a symbol and an offset; in linked code, only a number.
     *
     * @param inCell whether the number is the address of a cell that holds the value
     * @param threadLocal whether the value counts from the thread pointer
     */
    public record Referent(@Nullable Symbol symbol, long number, boolean inCell, boolean threadLocal) {}

    public long end() {
        return address + length;
    }

    /** The address that its label stands for, if it has one. */
    public OptionalLong label() {
        return IntStream.range(0, operands.length)
                .filter(index -> row.operands()[index].role() == OpcodeRow.Role.LABEL)
                .mapToLong(index -> operands[index])
                .findFirst();
    }
}
