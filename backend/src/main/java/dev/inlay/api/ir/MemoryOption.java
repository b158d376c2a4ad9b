package dev.inlay.api.ir;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.built.DraftBody;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How memory is accessed or reserved, as in {@code block.load(I32, address, VOLATILE, aligned(1))}. */
public final class MemoryOption {
    /** The access is never removed, merged, or reordered with another such. */
    public static final MemoryOption VOLATILE =
            flag("volatile", Flags.VOLATILE, Opcode.LOAD, Opcode.STORE, Opcode.CMPXCHG, Opcode.ATOMICRMW);

    /** The loaded memory never changes. */
    public static final MemoryOption INVARIANT = flag("invariant", Flags.INVARIANT, Opcode.LOAD);

    /** The compare-and-exchange may fail though the values are equal. */
    public static final MemoryOption WEAK = flag("weak", Flags.WEAK, Opcode.CMPXCHG);

    /** The atomic access or fence is ordered only with signal handlers of the same thread. */
    public static final MemoryOption SINGLE_THREAD = flag(
            "single-threaded",
            Flags.SINGLE_THREAD,
            Opcode.LOAD,
            Opcode.STORE,
            Opcode.CMPXCHG,
            Opcode.ATOMICRMW,
            Opcode.FENCE);

    /** The stack slot holds a Swift error. */
    public static final MemoryOption SWIFT_ERROR = flag("swifterror", Flags.SWIFTERROR, Opcode.ALLOCA);

    private final String name;
    private final List<Opcode> suited;
    private final int flags;
    private final long alignment;
    private final Ordering ordering;
    private final @Nullable AliasClass aliasClass;

    private MemoryOption(
            String name,
            int flags,
            long alignment,
            Ordering ordering,
            @Nullable AliasClass aliasClass,
            Opcode... suited) {
        this.aliasClass = aliasClass;
        this.name = name;
        this.suited = List.of(suited);
        this.flags = flags;
        this.alignment = alignment;
        this.ordering = ordering;
    }

    /** The address is a multiple of this power of two, in place of its type's alignment. With 1 it may be any. */
    public static MemoryOption aligned(long bytes) {
        return new MemoryOption(
                "aligned",
                0,
                Checks.alignment(bytes),
                Ordering.NOT_ATOMIC,
                null,
                Opcode.LOAD,
                Opcode.STORE,
                Opcode.CMPXCHG,
                Opcode.ATOMICRMW,
                Opcode.ALLOCA);
    }

    /** The load or store is atomic. Unless it is said otherwise, its address is a multiple of its size. */
    public static MemoryOption atomic(MemoryOrder order) {
        return new MemoryOption("given an order by an option", 0, 0, order.model(), null, Opcode.LOAD, Opcode.STORE);
    }

    /** The load or store touches only memory of one kind, which helps {@code -O3} to keep other memory in registers. */
    public static MemoryOption within(AliasClass kind) {
        return new MemoryOption("within a class", 0, 0, Ordering.NOT_ATOMIC, kind, Opcode.LOAD, Opcode.STORE);
    }

    /** Gives a new instruction its options. What they leave unsaid is settled when the target is known. */
    static void apply(MemoryOption[] options, DraftBody draft, int instruction) {
        Body body = draft.body;
        Opcode opcode = body.opcode(instruction);
        int flags = opcode == Opcode.FENCE ? 0 : Flags.UNSTATED_ALIGNMENT;
        for (MemoryOption option : options) {
            if (!option.suited.contains(opcode)) {
                throw new IllegalArgumentException("this " + opcode.keyword() + " cannot be " + option.name);
            }
            flags |= option.flags;
            if (option.alignment != 0) {
                flags &= ~Flags.UNSTATED_ALIGNMENT;
                body.setAlignment(instruction, option.alignment);
            }
            if (option.aliasClass != null) {
                body.setAccessTag(instruction, option.aliasClass.tag);
                draft.aliasTags.put(instruction, option.aliasClass.tagNode);
            }
            if (option.ordering != Ordering.NOT_ATOMIC) {
                body.setOrdering(instruction, option.ordering, Ordering.NOT_ATOMIC);
            }
        }
        Checks.require(
                (flags & Flags.SINGLE_THREAD) == 0 || body.ordering(instruction) != Ordering.NOT_ATOMIC,
                "expected an atomic access for SINGLE_THREAD",
                "a plain one");
        body.setFlags(instruction, flags);
    }

    private static MemoryOption flag(String name, int flag, Opcode... suited) {
        return new MemoryOption(name, flag, 0, Ordering.NOT_ATOMIC, null, suited);
    }
}
