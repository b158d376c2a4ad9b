package dev.inlay.internal.tools.simulate;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.tools.decode.DecodedInstruction;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Describes each instruction as it runs, with the registers and the memory that it changed. */
final class ExecutionTrace implements SimulatedProcessor.Watcher {
    private static final int CHANGES_COLUMN = 64;

    private final SimulatedProcessor processor;
    private final Consumer<String> listener;
    private final long[] before;
    private final StringBuilder stores = new StringBuilder();
    private final Map<Long, String> texts = new HashMap<>();

    ExecutionTrace(SimulatedProcessor processor, Consumer<String> listener) {
        this.processor = processor;
        this.listener = listener;
        before = new long[processor.slots.ofRegister(Register.FIRST_VIRTUAL)];
    }

    @Override
    public void before(long[] slots) {
        System.arraycopy(slots, 0, before, 0, before.length);
        stores.setLength(0);
    }

    @Override
    public void stored(long address, int bytes, long value) {
        Spelling.hex(stores.append(" [0x").append(Long.toHexString(address)).append("]=0x"), value, 2 * bytes);
    }

    @Override
    public void after(DecodedInstruction instruction, long[] slots) {
        StringBuilder changes = new StringBuilder();
        for (Bank bank : processor.machine.banks()) {
            for (int number = 0; number < bank.size(); number++) {
                int register = Register.physical(bank.index(), number);
                int first = processor.slots.ofRegister(register);
                int end = first + Slots.wordsOf(bank);
                if (!Arrays.equals(before, first, end, slots, first, end)) {
                    changes.append(' ')
                            .append(bank.text(register, bank.widest()))
                            .append('=')
                            .append(hex(slots, first, end));
                }
            }
        }
        changes.append(stores)
                .append(
                        (instruction.row().traits() & OpcodeRow.WRITES_FLAGS) != 0
                                        && instruction.row().flow() != Op.CALL
                                ? " flags"
                                : "");
        String text = texts.computeIfAbsent(
                instruction.address(), address -> processor.place(address) + ": " + processor.text(instruction));
        listener.accept(
                changes.length() == 0
                        ? text
                        : text + " ".repeat(Math.max(1, CHANGES_COLUMN - text.length())) + changes);
    }

    private static String hex(long[] slots, int first, int end) {
        StringBuilder digits = new StringBuilder();
        for (int slot = end - 1; slot >= first; slot--) {
            Spelling.hex(digits, slots[slot], 2 * Long.BYTES);
        }
        return "0x" + new BigInteger(digits.toString(), 16).toString(16);
    }
}
