package dev.inlay.internal.jit;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The process through {@code java.lang.foreign}. This is the only class that needs more than Java 17. */
@SuppressWarnings("restricted")
final class ForeignProcess implements HostProcess {
    private static final int MOST_ARGUMENTS = 6;
    private static final List<ValueLayout> LAYOUTS =
            List.of(JAVA_BYTE, JAVA_SHORT, JAVA_INT, JAVA_LONG, JAVA_FLOAT, JAVA_DOUBLE, ADDRESS);

    private final Linker linker = Linker.nativeLinker();

    /** One handle serves every call of the C library: a callee ignores the registers that it has no parameter for. */
    private final MethodHandle anyCall =
            downcall(MethodType.methodType(long.class, Collections.nCopies(MOST_ARGUMENTS, long.class)));

    ForeignProcess() {
        if (ADDRESS.byteSize() != Long.BYTES) {
            throw new UnsupportedOperationException("its pointers have " + ADDRESS.byteSize() + " bytes");
        }
    }

    @Override
    public long libraryFunction(String name) {
        return linker.defaultLookup().find(name).orElseThrow().address();
    }

    @Override
    public long call(long function, long... arguments) {
        long[] all = Arrays.copyOf(arguments, MOST_ARGUMENTS);
        try {
            return (long) anyCall.invokeExact(
                    MemorySegment.ofAddress(function), all[0], all[1], all[2], all[3], all[4], all[5]);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new AssertionError("C throws no Java exception", checked);
        }
    }

    @Override
    public ByteBuffer memory(long address, int bytes) {
        return MemorySegment.ofAddress(address)
                .reinterpret(bytes)
                .asByteBuffer()
                .order(ByteOrder.nativeOrder());
    }

    @Override
    public MethodHandle downcall(MethodType type) {
        return linker.downcallHandle(descriptor(type));
    }

    @Override
    public boolean isPointer(Class<?> carrier) {
        return carrier == MemorySegment.class;
    }

    @Override
    public Object nullPointer() {
        return MemorySegment.NULL;
    }

    /** A call holds its target's arena open, so the arena cannot be closed under running code. */
    @Override
    public Lifetime newLifetime() {
        Arena arena = Arena.ofShared();
        return new Lifetime() {
            @Override
            public Object target(long address) {
                return MemorySegment.ofAddress(address).reinterpret(arena, null);
            }

            @Override
            public long upcall(MethodHandle callback) {
                return linker.upcallStub(callback, descriptor(callback.type()), arena)
                        .address();
            }

            @Override
            public void end() {
                arena.close();
            }
        };
    }

    private static FunctionDescriptor descriptor(MethodType type) {
        MemoryLayout[] parameters =
                type.parameterList().stream().map(ForeignProcess::layout).toArray(MemoryLayout[]::new);
        return type.returnType() == void.class
                ? FunctionDescriptor.ofVoid(parameters)
                : FunctionDescriptor.of(layout(type.returnType()), parameters);
    }

    private static MemoryLayout layout(Class<?> carrier) {
        return LAYOUTS.stream()
                .filter(layout -> layout.carrier() == carrier)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("C has no type for " + carrier.getName()));
    }
}
