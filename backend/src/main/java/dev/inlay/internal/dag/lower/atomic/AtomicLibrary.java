package dev.inlay.internal.dag.lower.atomic;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;
import java.util.Arrays;

/** The routines of {@code libatomic} that take any size, and so take their values through memory. */
final class AtomicLibrary {
    /** C's {@code memory_order_seq_cst}. */
    private static final int SEQUENTIAL = 5;

    private final LoweringContext context;
    private final Memory memory;

    AtomicLibrary(LoweringContext context, Operations operations) {
        this.context = context;
        this.memory = operations.memory;
    }

    int load(Type type, int address) {
        int cell = context.temporary(bytes(type));
        call("__atomic_load", type, address, cell);
        return read(type, cell);
    }

    void store(Type type, int value, int address) {
        call("__atomic_store", type, address, holding(type, value));
    }

    /** Gives the old value, which a failure leaves in place of the expected one. */
    int compareExchange(Type type, int address, int expected, int desired) {
        int cell = holding(type, expected);
        call("__atomic_compare_exchange", type, address, cell, holding(type, desired));
        return read(type, cell);
    }

    /** Passes the size, the address, the cells, and an ordering for each cell. */
    private void call(String name, Type type, int address, int... cells) {
        int[] arguments = new int[2 + 2 * cells.length];
        Type[] parameters = new Type[arguments.length];
        Arrays.fill(parameters, 0, 2 + cells.length, Type.PTR);
        Arrays.fill(parameters, 2 + cells.length, parameters.length, Type.I32);
        Arrays.fill(arguments, context.build.constant(ValueType.I32, SEQUENTIAL));
        arguments[0] = context.build.constant(context.build.pointer, bytes(type));
        arguments[1] = address;
        System.arraycopy(cells, 0, arguments, 2, cells.length);
        context.linkage.callLibrary(name, Type.VOID, parameters, arguments);
    }

    private int holding(Type type, int value) {
        int cell = context.temporary(bytes(type));
        memory.store(type, value, cell, context.temporaryAccess(bytes(type)));
        return cell;
    }

    private int read(Type type, int cell) {
        return memory.load(type, cell, context.temporaryAccess(bytes(type)));
    }

    private long bytes(Type type) {
        return context.layout().storeSize(type);
    }
}
