package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongList;

/**
 * The stack map record of a site: a call, or a {@link Pseudo#STACK_MAP}, which has no code but its padding. A function
 * that has one needs a frame as if it made a call.
 *
 * <p>A location is a constant or one of the site's operands, numbered with its uses first and then its results. After
 * allocation, the operand's kind says whether it is a register, a spill slot, a slot's address or a constant.
 */
public final class StackMapRecord implements Site.Detail {
    /** Where the record points, and what {@link #patchBytes} means. */
    public enum Kind {
        /** It points at the site, and that many bytes of no-ops follow. */
        STACKMAP,
        /** It points at the site; no-ops after the call, if there is one, bring the site to that many bytes. */
        PATCHPOINT,
        /** It points after the site, which is either a call or that many bytes of no-ops. */
        STATEPOINT
    }

    private static final int CONSTANT = 0;
    private static final int ADDRESS = -1;
    private static final int OPERAND_BITS = Integer.SIZE;

    public final Kind kind;
    public final long id;
    public final int patchBytes;

    /** Where the site stands in the source, for the error that its bytes are too few. */
    public final int position;

    /** The registers that code patched into a patchpoint must preserve. */
    public RegisterSet liveOuts = RegisterSet.EMPTY;

    private final LongList values = new LongList();
    private final IntList sizes = new IntList();

    public StackMapRecord(Kind kind, long id, int patchBytes, int position) {
        this.kind = kind;
        this.id = id;
        this.patchBytes = patchBytes;
        this.position = position;
    }

    public void addConstant(long value) {
        values.add(value);
        sizes.add(CONSTANT);
    }

    public void addOperand(int siteOperand, int bytes) {
        values.add(siteOperand);
        sizes.add(bytes);
    }

    /** Adds the stack object whose address is an operand. */
    public void addObject(int siteOperand) {
        addOperand(siteOperand, ADDRESS);
    }

    public boolean isObject(int location) {
        return sizes.get(location) == ADDRESS;
    }

    /** Adds the word at an offset in the stack object whose address is an operand. */
    public void addSlotWord(int siteOperand, long offset, int bytes) {
        values.add((offset + 1) << OPERAND_BITS | siteOperand);
        sizes.add(bytes);
    }

    /** The offset of a {@linkplain #addSlotWord word in a slot}; -1 if the location is the operand itself. */
    public long slotOffset(int location) {
        return (values.get(location) >> OPERAND_BITS) - 1;
    }

    public int locationCount() {
        return values.size();
    }

    public boolean isConstant(int location) {
        return sizes.get(location) == CONSTANT;
    }

    public long constant(int location) {
        return values.get(location);
    }

    public int siteOperand(int location) {
        return (int) values.get(location);
    }

    public void setSiteOperand(int location, int siteOperand) {
        values.set(location, siteOperand);
    }

    /** The size of the value in an operand. */
    public int bytes(int location) {
        return sizes.get(location);
    }
}
