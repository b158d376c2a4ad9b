package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * Follows the address of each static alloca, a <em>slot</em>, through constant offsets to the instructions that use it.
 * A slot <em>escapes</em> if anything but a simple access within its bounds sees its address.
 */
final class AllocaUses {
    static final int NONE = Body.NONE;

    private static final int MAX_SLOT_BYTES = 1 << 20;
    private static final int MAX_TRANSFER_BYTES = 128;
    private static final int MAX_TRANSFER_WEIGHT = 32;

    /** How much further to go in a function with a collector, which cannot see the references that stay in a slot. */
    private static final int COLLECTED_FACTOR = 32;

    /** Loads and stores of scalars and vectors, in reverse postorder. */
    final IntList accesses = new IntList();

    /** Copies, fills, and loads and stores of aggregates. */
    final IntList transfers = new IntList();

    /** Address arithmetic and lifetime markers, which go when their slot does. */
    final IntList companions = new IntList();

    private final Body body;
    private final IntList allocas = new IntList();
    private final IntList sizes = new IntList();
    private final BitSet escaped = new BitSet();

    // By value.
    private final IntList slots = new IntList();
    private final IntList offsets = new IntList();

    AllocaUses(Body body) {
        this.body = body;
    }

    /** Says whether any slot does not escape. */
    boolean analyse(Cfg cfg) {
        findSlots();
        if (allocas.isEmpty()) {
            return false;
        }
        for (int index = 0; index < cfg.reachableCount(); index++) {
            for (int at = body.firstNonPhi(cfg.reversePostorder(index)); at != NONE; at = body.next(at)) {
                visit(at);
            }
        }
        for (int block = 0; block < body.blockCount(); block++) {
            for (int phi = body.first(block); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
                visit(phi);
            }
        }
        return escaped.nextClearBit(0) < allocas.size();
    }

    int slotCount() {
        return allocas.size();
    }

    int alloca(int slot) {
        return allocas.get(slot);
    }

    int size(int slot) {
        return sizes.get(slot);
    }

    boolean escapes(int slot) {
        return escaped.get(slot);
    }

    void escape(int slot) {
        escaped.set(slot);
    }

    /** The slot that a value points into, unless that escapes; otherwise {@link #NONE}. */
    int slotOf(int address) {
        int slot = address < slots.size() ? slots.get(address) : NONE;
        return slot == NONE || escaped.get(slot) ? NONE : slot;
    }

    int offsetOf(int address) {
        return offsets.get(address);
    }

    /** The address of a load or store. */
    int addressOf(int access) {
        return body.operand(access, body.opcode(access) == Opcode.LOAD ? 0 : 1);
    }

    /** The type that a load or store moves. */
    Type typeOf(int access) {
        return body.opcode(access) == Opcode.LOAD ? body.type(access) : body.operandType(access, 0);
    }

    private void findSlots() {
        allocas.clear();
        sizes.clear();
        escaped.clear();
        accesses.clear();
        transfers.clear();
        companions.clear();
        for (int at = body.first(Body.ENTRY); at != NONE; at = body.next(at)) {
            if (body.opcode(at) == Opcode.ALLOCA && body.isStaticAlloca(at) && !body.has(at, Flags.SWIFTERROR)) {
                long count = body.intValue(body.operand(at, 0));
                long size = body.layout().allocSize(body.elementType(at));
                if (count > 0 && size <= MAX_SLOT_BYTES / count) {
                    allocas.add(at);
                    sizes.add((int) (size * count));
                }
            }
        }
        slots.reset(allocas.isEmpty() ? 0 : body.valueCount(), NONE);
        offsets.reset(slots.size(), 0);
        for (int slot = 0; slot < allocas.size(); slot++) {
            slots.set(allocas.get(slot), slot);
            companions.add(allocas.get(slot));
        }
    }

    private void visit(int user) {
        for (int index = body.operandCount(user) - 1; index >= 0; index--) {
            int address = body.operand(user, index);
            if (slotOf(address) != NONE && !follow(user, index, address)) {
                escape(slots.get(address));
            }
        }
    }

    /** Records one use of a slot's address, and says whether it is harmless. */
    private boolean follow(int user, int index, int address) {
        return switch (body.opcode(user)) {
            case LOAD -> access(user, address);
            case STORE -> index == 1 && access(user, address);
            case BITCAST -> derive(user, address, 0);
            case GETELEMENTPTR -> derive(user, address, GepArithmetic.constantOffset(body, user));
            case CALL -> index > 0 && index <= body.argumentCount(user) && call(user, address);
            default -> false;
        };
    }

    private boolean derive(int pointer, int base, long distance) {
        if (!body.type(pointer).isPointer() || distance < -MAX_SLOT_BYTES || distance > MAX_SLOT_BYTES) {
            return false;
        }
        slots.set(pointer, slots.get(base));
        offsets.set(pointer, offsets.get(base) + (int) distance);
        companions.add(pointer);
        return fits(pointer, 0);
    }

    private boolean access(int access, int address) {
        Type type = typeOf(access);
        if (!body.isSimpleAccess(access) || !fits(address, body.layout().storeSize(type))) {
            return false;
        }
        (type.isAggregate() ? transfers : accesses).add(access);
        return !type.isAggregate() || type.weight() <= limit(MAX_TRANSFER_WEIGHT);
    }

    private boolean call(int call, int address) {
        Intrinsic intrinsic = body.intrinsic(call);
        if (intrinsic == Intrinsic.LIFETIME_START || intrinsic == Intrinsic.LIFETIME_END) {
            companions.add(call);
            return true;
        }
        if (intrinsic != Intrinsic.MEMCPY && intrinsic != Intrinsic.MEMMOVE && intrinsic != Intrinsic.MEMSET) {
            return false;
        }
        int length = body.argument(call, 2);
        boolean isVolatile = body.intValue(body.argument(call, 3)) != 0;
        if (isVolatile
                || !body.isInt(length)
                || body.intValue(length) > limit(MAX_TRANSFER_BYTES)
                || !fits(address, body.intValue(length))) {
            return false;
        }
        if (transfers.isEmpty() || transfers.last() != call) {
            transfers.add(call);
        }
        return true;
    }

    private int limit(int usual) {
        return body.function().gc() == null ? usual : usual * COLLECTED_FACTOR;
    }

    private boolean fits(int address, long bytes) {
        int offset = offsets.get(address);
        return offset >= 0 && bytes >= 0 && offset + bytes <= sizes.get(slots.get(address));
    }
}
