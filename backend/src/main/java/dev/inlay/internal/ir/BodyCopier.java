package dev.inlay.internal.ir;

import dev.inlay.internal.support.IntList;

/** Copies the blocks of one body to the end of another. The original is only read, so threads may share it. */
public final class BodyCopier {
    private static final int NONE = Body.NONE;

    /** From the values of the original to those of its latest copy. */
    private final IntList copies = new IntList();

    /** Makes {@code to} the same function as {@code from}, without its names and the values that it no longer uses. */
    public void replace(Body to, Body from) {
        to.reset(from.function(), new byte[0]);
        start(from);
        for (int parameter = 0; parameter < from.parameterCount(); parameter++) {
            bind(parameter, parameter);
        }
        append(to, from);
        for (int block = 0; block < from.blockCount(); block++) {
            to.setAddressId(block, from.addressId(block));
        }
    }

    /** Begins a copy. Each parameter must then be {@linkplain #bind bound}. */
    public void start(Body from) {
        copies.reset(from.valueCount(), NONE);
    }

    public void bind(int parameter, int argument) {
        copies.set(parameter, argument);
    }

    /** Adds the blocks in their order, and returns the first. */
    public int append(Body to, Body from) {
        int firstBlock = to.blockCount();
        for (int block = 0; block < from.blockCount(); block++) {
            int copy = to.newBlock();
            for (int at = from.first(block); at != NONE; at = from.next(at)) {
                copies.set(at, to.copy(from, at));
                to.append(copy, copies.get(at));
            }
        }
        for (int block = firstBlock; block < to.blockCount(); block++) {
            for (int at = to.first(block); at != NONE; at = to.next(at)) {
                connect(to, from, at, firstBlock);
            }
        }
        for (int block = 0; !from.records.isEmpty() && block < from.blockCount(); block++) {
            for (int at = from.first(block); at != NONE; at = from.next(at)) {
                copyRecords(to, from, at);
            }
        }
        return firstBlock;
    }

    private void connect(Body to, Body from, int instruction, int firstBlock) {
        for (int index = 0; index < to.operandCount(instruction); index++) {
            int value = to.operand(instruction, index);
            if (copies.get(value) == NONE) {
                copies.set(value, to.valueOf(from.constant(value)));
            }
            to.setOperand(instruction, index, copies.get(value));
        }
        for (int index = 0; index < to.targetCount(instruction); index++) {
            to.setTarget(instruction, index, firstBlock + to.target(instruction, index));
        }
    }

    /** A record whose value is gone still says that the variable has changed. */
    private void copyRecords(Body to, Body from, int original) {
        for (DebugRecord record = from.records.first(original);
                record != null;
                record = from.records.next(original, record)) {
            DebugRecord copy = record.copy();
            for (int index = 0; index < record.operandCount(); index++) {
                int value = record.value(index);
                if (value != NONE && copies.get(value) == NONE) {
                    copy.lose(index);
                } else if (value != NONE) {
                    copy.set(index, to, copies.get(value));
                }
            }
            to.records.add(copies.get(original), copy);
        }
    }
}
