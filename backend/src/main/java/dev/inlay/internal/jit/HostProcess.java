package dev.inlay.internal.jit;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;

/** The little that the JIT needs of the foreign-function API, in terms that Java 17 has. Any thread may use it. */
public interface HostProcess {
    /** The first release in which the foreign-function API is final. */
    int LEAST_JDK = 22;

    /** Decides how long native code may be entered. */
    interface Lifetime {
        /** The first argument of a {@link #downcall} handle, for the function at an address. */
        Object target(long address);

        /** The address of a C function that calls {@code callback}, which must not throw. */
        long upcall(MethodHandle callback);

        /**
         * Makes the targets throw, and frees the upcalls.
         *
         * @throws IllegalStateException while a call of a target is running
         */
        void end();
    }

    /**
     * This process.
     *
     * @throws UnsupportedOperationException with what is missing, if code cannot be loaded here
     */
    static HostProcess current() {
        String system = System.getProperty("os.name");
        if (!system.equals("Linux")) {
            throw new UnsupportedOperationException("the JIT needs Linux, but this is " + system);
        }
        int jdk = Runtime.version().feature();
        if (jdk < LEAST_JDK) {
            throw new UnsupportedOperationException("the JIT needs JDK " + LEAST_JDK
                    + " or later for its foreign-function API, but this is JDK " + jdk);
        }
        try {
            return Class.forName("dev.inlay.internal.jit.ForeignProcess")
                    .asSubclass(HostProcess.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ClassNotFoundException absent) {
            throw new UnsupportedOperationException(
                    "this Inlay was built without the JIT; build it again with JDK " + LEAST_JDK
                            + " or later, or name one with -Djit.jdk=DIRECTORY",
                    absent);
        } catch (ReflectiveOperationException refused) {
            throw new UnsupportedOperationException(
                    "the JIT needs native access to a 64-bit process (java --enable-native-access=ALL-UNNAMED): "
                            + refused.getCause(),
                    refused);
        }
    }

    /** The address of a function that the C library is sure to have. */
    long libraryFunction(String name);

    /** Calls a C function with up to six integers or pointers. Of a narrower result, only the low bits count. */
    long call(long function, long... arguments);

    /** Memory as it is, in the machine's byte order. */
    ByteBuffer memory(long address, int bytes);

    /** A handle that takes a {@linkplain Lifetime#target target}, and then the arguments of a C function of this type. */
    MethodHandle downcall(MethodType type);

    /** Whether a class other than {@code long} can stand for a pointer. */
    boolean isPointer(Class<?> carrier);

    /** The null pointer, as an instance of that class. */
    Object nullPointer();

    Lifetime newLifetime();
}
