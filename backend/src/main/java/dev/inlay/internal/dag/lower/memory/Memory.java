package dev.inlay.internal.dag.lower.memory;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import java.util.Objects;

/** Loads and stores values of any type. */
public final class Memory {
    /** Address spaces from here on are segments, or have pointers of other widths. */
    private static final int FIRST_SPECIAL_ADDRESS_SPACE = 256;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Packs packs;
    private final Parts parts;
    private final Integers integers;
    private final Bitcasts bitcasts;
    private final AccessSplitter pieces;

    public Memory(LoweringContext context, Integers integers, Bitcasts bitcasts) {
        this.context = context;
        this.build = context.build;
        this.packs = context.packs;
        this.parts = context.parts;
        this.integers = integers;
        this.bitcasts = bitcasts;
        this.pieces = new AccessSplitter(context);
    }

    /** The {@link Access} of a load, a store or an atomic instruction. */
    public int access(int instruction) {
        Body body = context.body();
        return segmentOf(body.operandType(instruction, body.opcode(instruction) == Opcode.STORE ? 1 : 0))
                | Access.aligned(body.alignment(instruction))
                | (body.has(instruction, Flags.VOLATILE) ? Access.VOLATILE : 0)
                | (body.has(instruction, Flags.INVARIANT) ? Access.INVARIANT : 0)
                | (body.ordering(instruction) != Ordering.NOT_ATOMIC ? Access.ATOMIC : 0);
    }

    /** What the {@link Access} through a pointer must say of its address space. */
    public int segmentOf(Type pointer) {
        int space = pointer.addressSpace();
        if (space >= FIRST_SPECIAL_ADDRESS_SPACE && Segments.exists(context, space)) {
            return Access.inSegment(space);
        }
        checkAddressSpace(pointer);
        return 0;
    }

    /** The node of a pointer value, outside any segment, through which memory is about to be accessed. */
    public int address(int pointer) {
        checkAddressSpace(context.body().type(pointer));
        return context.values.get(pointer);
    }

    public void checkAddressSpace(Type pointer) {
        if (pointer.addressSpace() >= FIRST_SPECIAL_ADDRESS_SPACE || parts.bits(pointer) != parts.word.bits()) {
            throw context.error("memory in address space " + pointer.addressSpace() + " is not supported");
        }
    }

    public int load(Type type, int address, int access) {
        if (isMadeOfMembers(type)) {
            int mark = packs.mark();
            for (int index = 0, count = memberCount(type); index < count; index++) {
                long offset = offsetOf(type, index);
                packs.push(load(type.member(index), context.offset(address, offset), Access.at(access, offset)));
            }
            return packs.finish(mark);
        }
        if (isInOwnRegisters(type, access)) {
            return type.isVector()
                    ? loadRegisters(type, address, access)
                    : build.load(Op.LOAD, parts.type(type, 0), address, access);
        }
        if (isStacked(type, access)) {
            return context.stacked.load(StackOperation.LOAD, address);
        }
        return bitcasts.fromInteger(type, loadInteger((int) context.layout().bits(type), address, access));
    }

    public void store(Type type, int value, int address, int access) {
        if (isMadeOfMembers(type)) {
            for (int index = 0, count = memberCount(type); index < count; index++) {
                long offset = offsetOf(type, index);
                int member = parts.member(type, value, index);
                store(type.member(index), member, context.offset(address, offset), Access.at(access, offset));
            }
        } else if (isStacked(type, access) && context.stacked.sourceOf(value) != Dag.NONE) {
            context.stacked.store(StackOperation.STORE, value, address);
        } else if (!isInOwnRegisters(type, access)) {
            storeInteger((int) context.layout().bits(type), bitcasts.toInteger(type, value), address, access);
        } else if (type.isVector()) {
            storeRegisters(type, value, address, access);
        } else {
            build.store(Op.STORE, address, value, access);
        }
    }

    /** Loads an integer whose sign is about to be extended, which costs nothing if the load does it. */
    public int loadSigned(Type type, int address, int access) {
        if ((type == Type.I8 || type == Type.I16)
                && Access.segment(access) == 0
                && pieces.alignment.allows(type.bits() / Byte.SIZE, access)) {
            return build.load(type == Type.I8 ? Op.SLOAD8 : Op.SLOAD16, ValueType.I32, address, access);
        }
        return load(type, address, access);
    }

    /** Whether the members each have their own parts and their own bytes. */
    private boolean isMadeOfMembers(Type type) {
        return type.isAggregate()
                || (type.isVector() && !parts.isPacked(type) && parts.bits(type.element()) % Byte.SIZE == 0);
    }

    private int memberCount(Type type) {
        return parts.count(type) == 0 ? 0 : (int) type.length();
    }

    private long offsetOf(Type type, int member) {
        DataLayout layout = context.layout();
        return type.isVector() ? member * layout.storeSize(type.element()) : layout.offsetOf(type, member);
    }

    /** Whether a type moves to and from float or vector registers directly, rather than as an integer. */
    private boolean isInOwnRegisters(Type type, int access) {
        return (parts.isHeldFloat(type) || (parts.isPacked(type) && !parts.isMask(type)))
                && Access.segment(access) == 0
                && Access.alignment(access)
                        >= Objects.requireNonNull(context.machine.bank(parts.type(type, 0)))
                                .alignment()
                && pieces.alignment.allows(parts.type(type, 0).bytes(), access);
    }

    private boolean isStacked(Type type, int access) {
        return context.stacked.holds(type) && Access.isPlain(access) && Access.segment(access) == 0;
    }

    private int loadInteger(int bits, int address, int access) {
        ValueType type = parts.integerType(bits);
        int size = (bits + Byte.SIZE - 1) / Byte.SIZE;
        int mark = packs.mark();
        for (int done = 0; done < size; done += type.bytes()) {
            int bytes = Math.min(type.bytes(), size - done);
            int offset = pieces.offsetOf(done, bytes, size);
            packs.push(pieces.loadInteger(type, bytes, context.offset(address, offset), Access.at(access, offset)));
        }
        return packs.finish(mark);
    }

    private void storeInteger(int bits, int value, int address, int access) {
        int wordBytes = parts.integerType(bits).bytes();
        int size = (bits + Byte.SIZE - 1) / Byte.SIZE;
        int clean = bits % Byte.SIZE == 0 ? value : integers.extend(bits, value, false);
        for (int done = 0; done < size; done += wordBytes) {
            int bytes = Math.min(wordBytes, size - done);
            int offset = pieces.offsetOf(done, bytes, size);
            int part = packs.get(clean, done / wordBytes);
            pieces.storeInteger(part, bytes, context.offset(address, offset), Access.at(access, offset));
        }
    }

    private int loadRegisters(Type type, int address, int access) {
        ValueType register = parts.register(type);
        long size = context.layout().storeSize(type);
        int mark = packs.mark();
        for (long done = 0; done < size; done += register.bytes()) {
            int bytes = (int) Math.min(register.bytes(), size - done);
            packs.push(pieces.loadVector(register, bytes, context.offset(address, done), Access.at(access, done)));
        }
        return packs.finish(mark);
    }

    private void storeRegisters(Type type, int value, int address, int access) {
        int registerBytes = parts.register(type).bytes();
        long size = context.layout().storeSize(type);
        int mark = packs.mark();
        for (int index = 0; index < packs.count(value); index++) {
            long done = (long) index * registerBytes;
            int bytes = (int) Math.min(registerBytes, size - done);
            pieces.storeVector(packs.get(value, index), bytes, context.offset(address, done), Access.at(access, done));
            packs.push(context.dag.last(build.block()));
        }
        context.suggestWide(packs.finish(mark));
    }
}
