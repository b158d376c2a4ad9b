package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.Convention.VaField;
import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.settings.ConventionSettings;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.target.ArgumentPlacer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One calling convention, read from the target's settings. */
public final class Convention {
    /** The argument registers, by bank. */
    final int[][] arguments;

    final int[][] results;
    final int resultLimit;
    final int saveArea;
    final int resultAddress;
    final int floatCount;
    final int swiftError;
    final List<VaField> vaList;

    /** What a caller must expect to lose. */
    final RegisterSet clobbers;

    final RegisterSet halfPreserved;

    /** What a callee must keep, at least in half, which may be more than its callers count on. */
    final RegisterSet preserved;

    /**
     * The register that the allocator sees in place of the scratch register among the {@link #arguments}, or {@link
     * Register#NONE}. Frame lowering copies between the two, last before a call and first on entry.
     */
    final int scratchStandIn;

    public final int stackAlignment;
    public final int redZone;

    /** The registers that hold the exception and the selector at a landing pad. */
    public final int[] exception;

    private final Machine machine;
    private final CallingConvention kind;
    private final int nest;
    private final int swiftSelf;
    private final int swiftAsync;
    private final @Nullable ArgumentPlacer hook;
    private final Map<String, int[]> hookLists = new HashMap<>();
    private long traits;
    private final ConventionSettings own;
    private final ConventionSettings c;
    private @Nullable Convention withoutFloats;

    /** @param own the convention's own declaration, or that of C if it has none */
    Convention(Machine machine, CallingConvention kind, ConventionSettings own, ConventionSettings c) {
        this.machine = machine;
        this.kind = kind;
        this.own = own;
        this.c = c;
        for (Trait trait : (own.traits().isEmpty() ? c : own).traits()) {
            traits |= 1L << trait.ordinal();
        }
        if (own == c && isForTailCalls()) {
            // A copy in the caller's frame would not outlive a tail call.
            traits &= ~(1L << Trait.WIDE_BY_REFERENCE.ordinal() | 1L << Trait.BYVAL_BY_REFERENCE.ordinal());
        }
        ArgumentPlacer ownHook = machine.placer(own.name());
        hook = ownHook != null ? ownHook : machine.placer(c.name());
        results = byBank(stated(own.results(), c.results()));
        int limit = own.resultLimit() != 0 ? own.resultLimit() : c.resultLimit();
        resultLimit = limit != 0 ? limit : Integer.MAX_VALUE;
        saveArea = own.saveArea() != 0 ? own.saveArea() : c.saveArea();
        exception = stated(own.exception(), c.exception());
        ConventionSettings base = has(Trait.OWN_DEDICATED_REGISTERS) ? own : c;
        resultAddress = stated(own.resultAddress(), base.resultAddress());
        floatCount = stated(own.floatCount(), base.floatCount());
        nest = stated(own.nest(), base.nest());
        swiftSelf = stated(own.swiftSelf(), base.swiftSelf());
        swiftAsync = stated(own.swiftAsync(), base.swiftAsync());
        swiftError = stated(own.swiftError(), base.swiftError());
        stackAlignment = c.stackAlignment();
        redZone = has(Trait.NO_RED_ZONE) ? 0 : c.redZone();

        List<VaField> fields = (own.vaList().isEmpty() ? c : own).vaList();
        vaList = fields.isEmpty() ? List.of(VaField.STACK) : fields;

        halfPreserved = RegisterSet.of(own.halfPreserved());
        RegisterSet kept = RegisterSet.of(own.preserved()).union(halfPreserved);
        if (kind == CallingConvention.SWIFT_TAIL) {
            kept = kept.minus(setOf(swiftSelf)).minus(setOf(swiftAsync));
        }
        clobbers = machine.allocatable().union(setOf(machine.returnAddress())).minus(kept);
        preserved = own == c ? kept.union(alsoKept(machine, kind)) : kept;

        int[] carriers = stated(own.arguments(), c.arguments()).clone();
        scratchStandIn = replaceScratch(carriers);
        arguments = byBank(carriers);
    }

    /** Whether {@code tail} calls are guaranteed, whatever the signatures, with or without {@code -tailcallopt}. */
    boolean guaranteesTailCalls(boolean tailCallOpt) {
        return isForTailCalls() || (tailCallOpt && (kind == CallingConvention.FAST || kind == CallingConvention.GHC));
    }

    /** The same convention with only its integer registers for arguments and results. */
    Convention withoutFloats() {
        if (withoutFloats == null) {
            withoutFloats = new Convention(machine, kind, own, c);
            for (int bank = 0; bank < arguments.length; bank++) {
                if (bank != Register.bank(machine.stackPointer())) {
                    withoutFloats.arguments[bank] = new int[0];
                    withoutFloats.results[bank] = new int[0];
                }
            }
        }
        return withoutFloats;
    }

    boolean keepsFramePointer() {
        return !clobbers.contains(machine.framePointer());
    }

    boolean hasHook() {
        return hook != null;
    }

    /** The registers that the target's hook lists for a piece. */
    int[] preferred(ArgumentPlacer.Piece piece, boolean forResult) {
        String text = hook == null ? "" : forResult ? hook.result(piece) : hook.argument(piece);
        int[] registers = hookLists.get(text);
        if (registers == null) {
            List<String> names = NameList.expand(text);
            registers = new int[names.size()];
            for (int index = 0; index < registers.length; index++) {
                registers[index] = machine.register(names.get(index));
                if (registers[index] == Register.NONE || !machine.allocatable().contains(registers[index])) {
                    throw new CompileError(
                            CompileError.NO_POSITION,
                            "the placer of " + kind.keyword() + " names '" + names.get(index)
                                    + "', which is no allocatable register of " + machine.name());
                }
            }
            hookLists.put(text, registers);
        }
        return registers;
    }

    boolean has(Trait trait) {
        return (traits >>> trait.ordinal() & 1) != 0;
    }

    /** The register set aside for an argument with these attributes, or {@link Register#NONE}. */
    int dedicated(Attributes attributes) {
        if (attributes.mask() == 0) {
            return Register.NONE;
        } else if (attributes.has(Attribute.SRET)) {
            boolean plain = attributes.has(Attribute.INREG) && has(Trait.INREG_RESULT_ADDRESS_IS_PLAIN);
            return plain ? Register.NONE : resultAddress;
        } else if (attributes.has(Attribute.NEST)) {
            return nest;
        } else if (attributes.has(Attribute.SWIFTSELF)) {
            return swiftSelf;
        } else if (attributes.has(Attribute.SWIFTASYNC)) {
            return swiftAsync;
        }
        return attributes.has(Attribute.SWIFTERROR) ? swiftError : Register.NONE;
    }

    static RegisterSet setOf(int register) {
        return register == Register.NONE ? RegisterSet.EMPTY : RegisterSet.of(register);
    }

    private boolean isForTailCalls() {
        return kind == CallingConvention.TAIL || kind == CallingConvention.SWIFT_TAIL;
    }

    /** Puts a stand-in in the place of the scratch register, if that is among some, and gives it. */
    private int replaceScratch(int[] registers) {
        for (int index = 0; index < registers.length; index++) {
            if (registers[index] == machine.scratch()) {
                RegisterSet free = clobbers.minus(RegisterSet.of(registers)).minus(setOf(machine.returnAddress()));
                registers[index] = free.next(Register.physical(Register.bank(machine.scratch()), 0));
                return registers[index];
            }
        }
        return Register.NONE;
    }

    /**
     * Which few registers such a convention leaves to the linker's stubs is not known here. So its callees keep them
     * all and its callers count on none, which agrees with any other compiler's choice.
     */
    private static RegisterSet alsoKept(Machine machine, CallingConvention kind) {
        RegisterSet all = machine.allocatable().minus(setOf(machine.returnAddress()));
        if (kind == CallingConvention.PRESERVE_ALL) {
            return all;
        }
        long[] masks = new long[Register.MAX_BANKS];
        if (kind == CallingConvention.PRESERVE_MOST || kind == CallingConvention.CXX_FAST_TLS) {
            int bank = Register.bank(machine.stackPointer());
            masks[bank] = all.mask(bank);
        }
        return RegisterSet.ofMasks(masks);
    }

    private static int[] stated(int[] own, int[] inherited) {
        return own.length == 0 ? inherited : own;
    }

    private static int stated(int own, int inherited) {
        return own == Register.NONE ? inherited : own;
    }

    private static int[][] byBank(int[] registers) {
        int[][] banks = new int[Register.MAX_BANKS][];
        IntList members = new IntList();
        for (int bank = 0; bank < banks.length; bank++) {
            members.clear();
            for (int register : registers) {
                if (Register.bank(register) == bank) {
                    members.add(register);
                }
            }
            banks[bank] = members.toArray();
        }
        return banks;
    }
}
