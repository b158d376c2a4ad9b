package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.Convention.VaField;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.settings.ConventionSettings;
import dev.inlay.internal.support.IntList;
import java.util.List;

/** One calling convention, read from the target's settings. */
public final class Convention {
    /** The argument registers, by bank. */
    final int[][] arguments;

    final int[][] results;
    final int resultAddress;
    final int floatCount;
    final int swiftError;
    final List<VaField> vaList;

    /** What a caller must expect to lose. */
    final RegisterSet clobbers;

    final RegisterSet halfPreserved;

    /** What a callee must keep, which may be more than its callers count on. */
    final RegisterSet preserved;

    /** Whether {@code tail} calls are guaranteed, whatever the signatures. */
    final boolean guaranteesTailCalls;

    public final int stackAlignment;
    public final int redZone;
    public final int guardOffset;

    /** The registers that hold the exception and the selector at a landing pad. */
    public final int[] exception;

    private final int nest;
    private final int swiftSelf;
    private final int swiftAsync;
    private long traits;

    /** @param own the convention's own declaration, or that of C if it has none */
    Convention(Machine machine, CallingConvention kind, ConventionSettings own, ConventionSettings c) {
        arguments = byBank(stated(own.arguments(), c.arguments()));
        results = byBank(stated(own.results(), c.results()));
        exception = stated(own.exception(), c.exception());
        resultAddress = stated(own.resultAddress(), c.resultAddress());
        floatCount = stated(own.floatCount(), c.floatCount());
        nest = stated(own.nest(), c.nest());
        swiftSelf = stated(own.swiftSelf(), c.swiftSelf());
        swiftAsync = stated(own.swiftAsync(), c.swiftAsync());
        swiftError = stated(own.swiftError(), c.swiftError());
        stackAlignment = c.stackAlignment();
        redZone = c.redZone();
        guardOffset = c.guardOffset();
        for (Trait trait : (own.traits().isEmpty() ? c : own).traits()) {
            traits |= 1L << trait.ordinal();
        }
        vaList = c.vaList();
        guaranteesTailCalls = kind == CallingConvention.TAIL || kind == CallingConvention.SWIFT_TAIL;

        halfPreserved = RegisterSet.of(own.halfPreserved());
        RegisterSet kept = RegisterSet.of(own.preserved()).union(halfPreserved);
        if (kind == CallingConvention.SWIFT_TAIL) {
            kept = kept.minus(setOf(swiftSelf)).minus(setOf(swiftAsync));
        }
        clobbers = machine.allocatable().union(setOf(machine.returnAddress())).minus(kept);
        preserved = own == c ? kept.union(alsoKept(machine, kind)) : kept;
    }

    boolean has(Trait trait) {
        return (traits >>> trait.ordinal() & 1) != 0;
    }

    /** The register set aside for an argument with these attributes, or {@link Register#NONE}. */
    int dedicated(Attributes attributes) {
        if (attributes.mask() == 0) {
            return Register.NONE;
        } else if (attributes.has(Attribute.SRET)) {
            return resultAddress;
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
