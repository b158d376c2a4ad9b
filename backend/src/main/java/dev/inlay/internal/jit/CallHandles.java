package dev.inlay.internal.jit;

import static java.lang.invoke.MethodType.methodType;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes the method handles through which Java and compiled code call each other. An exception cannot pass through
 * compiled code, so a callback's waits, and is thrown when the thread is back in Java.
 */
public final class CallHandles {
    /** The attributes that put an argument where C would not. */
    private static final long UNLIKE_C = Attribute.BYVAL.mask()
            | Attribute.SRET.mask()
            | Attribute.NEST.mask()
            | Attribute.INREG.mask()
            | Attribute.SWIFTSELF.mask()
            | Attribute.SWIFTERROR.mask()
            | Attribute.SWIFTASYNC.mask();

    private final HostProcess process;

    /** By the type in Java and the type in C. A new one costs milliseconds, and binding it to a target next to nothing. */
    private final Map<List<MethodType>, MethodHandle> downcalls = new ConcurrentHashMap<>();

    private final Map<Thread, Throwable> waiting = new ConcurrentHashMap<>();

    private final MethodHandle keep = own("keep", methodType(void.class, Throwable.class));
    private final MethodHandle rethrow = own("rethrow", methodType(void.class));

    CallHandles(HostProcess process) {
        this.process = process;
    }

    /**
     * The type by which Java calls a function: a pointer is a {@code long}.
     *
     * @throws IllegalArgumentException if Java cannot call it
     */
    public static MethodType typeOf(Signature signature) {
        Type type = signature.type();
        if (signature.convention() != CallingConvention.C || type.isVariadic()) {
            throw new IllegalArgumentException("it is variadic, or does not have the C convention");
        }
        Class<?>[] parameters = new Class<?>[type.parameterCount()];
        for (int index = 0; index < parameters.length; index++) {
            if ((signature.parameter(index).mask() & UNLIKE_C) != 0) {
                throw new IllegalArgumentException("its parameter " + index + " is not passed as a plain value");
            }
            parameters[index] = carrier(type.parameter(index));
        }
        return methodType(carrier(type.returnType()), parameters);
    }

    /**
     * A handle that takes a {@linkplain HostProcess.Lifetime#target target}, and then the parameters of {@code wanted}.
     *
     * @throws IllegalArgumentException if that is not the function's type, with pointers in either form
     */
    MethodHandle downcall(Signature signature, MethodType wanted) {
        MethodType plain = typeOf(signature);
        Type type = signature.type();
        boolean fits =
                wanted.parameterCount() == plain.parameterCount() && carries(wanted.returnType(), type.returnType());
        MethodType passed = wanted;
        for (int index = 0; fits && index < wanted.parameterCount(); index++) {
            fits = carries(wanted.parameterType(index), type.parameter(index));
            if (signature.parameter(index).has(Attribute.ZEROEXT) && type.parameter(index) != Type.I1) {
                passed = passed.changeParameterType(index, long.class);
            }
        }
        if (!fits) {
            throw new IllegalArgumentException("its type is " + plain + ", not " + wanted);
        }
        List<MethodType> key = List.of(wanted, passed);
        MethodHandle known = downcalls.get(key);
        if (known == null) {
            known = newDowncall(wanted, passed);
            downcalls.put(key, known);
        }
        return known;
    }

    /** {@code callback} as C can call it. If it throws, the caller gets zero. */
    MethodHandle upcall(MethodHandle callback) {
        MethodType type = callback.type();
        MethodHandle zero = process.isPointer(type.returnType())
                ? MethodHandles.constant(type.returnType(), process.nullPointer())
                : MethodHandles.empty(methodType(type.returnType()));
        MethodHandle guarded =
                MethodHandles.catchException(callback, Throwable.class, MethodHandles.filterReturnValue(keep, zero));
        return MethodHandles.explicitCastArguments(guarded, withoutBooleans(type));
    }

    /** Throws what a callback on this thread has thrown since the last time. */
    void rethrow() throws Throwable {
        Throwable thrown = waiting.isEmpty() ? null : waiting.remove(Thread.currentThread());
        if (thrown != null) {
            throw thrown;
        }
    }

    /** The first exception counts, since the later ones may only follow from its zero. */
    void keep(Throwable thrown) {
        waiting.putIfAbsent(Thread.currentThread(), thrown);
    }

    private MethodHandle newDowncall(MethodType wanted, MethodType passed) {
        MethodHandle handle = process.downcall(withoutBooleans(passed));
        Class<?> target = handle.type().parameterType(0);
        handle = MethodHandles.explicitCastArguments(handle, passed.insertParameterTypes(0, target));
        for (int index = 0; index < wanted.parameterCount(); index++) {
            if (wanted.parameterType(index) != passed.parameterType(index)) {
                handle = MethodHandles.filterArguments(handle, index + 1, toUnsignedLong(wanted.parameterType(index)));
            }
        }
        Class<?> result = wanted.returnType();
        return MethodHandles.filterReturnValue(
                handle,
                result == void.class ? rethrow : MethodHandles.foldArguments(MethodHandles.identity(result), rethrow));
    }

    /** Only the low bit of an {@code i1} counts, which is also all that an explicit cast to boolean reads. */
    private static MethodType withoutBooleans(MethodType type) {
        MethodType plain = type.returnType() == boolean.class ? type.changeReturnType(int.class) : type;
        for (int index = 0; index < type.parameterCount(); index++) {
            plain = type.parameterType(index) == boolean.class ? plain.changeParameterType(index, int.class) : plain;
        }
        return plain;
    }

    private boolean carries(Class<?> carrier, Type type) {
        return carrier == carrier(type) || (type.isPointer() && process.isPointer(carrier));
    }

    private static Class<?> carrier(Type type) {
        Class<?> carrier = switch (type.kind()) {
            case VOID -> void.class;
            case FLOAT -> float.class;
            case DOUBLE -> double.class;
            case POINTER -> long.class;
            case INTEGER ->
                switch (type.bits()) {
                    case 1 -> boolean.class;
                    case Byte.SIZE -> byte.class;
                    case Short.SIZE -> short.class;
                    case Integer.SIZE -> int.class;
                    case Long.SIZE -> long.class;
                    default -> null;
                };
            default -> null;
        };
        if (carrier == null) {
            throw new IllegalArgumentException("Java has no type for " + type + "; pass it in memory");
        }
        return carrier;
    }

    private static MethodHandle toUnsignedLong(Class<?> narrow) {
        try {
            return MethodHandles.publicLookup()
                    .findStatic(
                            methodType(narrow).wrap().returnType(), "toUnsignedLong", methodType(long.class, narrow));
        } catch (ReflectiveOperationException absent) {
            throw new LinkageError("no unsigned conversion from " + narrow, absent);
        }
    }

    private MethodHandle own(String name, MethodType type) {
        try {
            return MethodHandles.lookup().bind(this, name, type);
        } catch (ReflectiveOperationException absent) {
            throw new LinkageError(name, absent);
        }
    }
}
