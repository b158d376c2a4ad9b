package dev.inlay.api.jit;

import dev.inlay.api.Diagnostic;
import dev.inlay.api.gc.StackMaps;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.jit.CallHandles;
import dev.inlay.internal.jit.ImageLoader;
import dev.inlay.internal.jit.LoadedImage;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.link.LinkFailure;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A module in this process's memory. Any number of threads may share it. Once it is closed, its methods and its
 * handles throw {@link IllegalStateException}.
 */
public final class JitModule implements AutoCloseable {
    /**
     * A run of memory.
     *
     * @param address where it starts
     * @param size its bytes
     */
    public record Region(long address, long size) {}

    private final ImageLoader loader;
    private final LoadedImage image;
    private final List<Diagnostic> warnings;

    JitModule(ImageLoader loader, LoadedImage image, List<Diagnostic> warnings) {
        this.loader = loader;
        this.image = image;
        this.warnings = warnings;
    }

    /** What the compiler had to say about a module that it accepted. */
    public List<Diagnostic> warnings() {
        return warnings;
    }

    /**
     * The address of a function or variable that the module exports. It is valid until the module is closed.
     *
     * @throws IllegalArgumentException if there is none of that name
     */
    public long address(String name) {
        loader.requireOpen(image);
        long address = image.addressOf(Spelling.raw(name));
        if (address == 0) {
            throw new IllegalArgumentException("the module " + image.name + " exports no '" + name + "'");
        }
        return address;
    }

    /**
     * A handle that calls an exported function. Its type follows the function's: {@code i1} to {@code i64} are {@code
     * boolean}, {@code byte}, {@code short}, {@code int} and {@code long}, and a pointer is a {@code long}.
     *
     * @throws IllegalArgumentException if there is no such function, or Java cannot call it
     */
    public MethodHandle handle(String name) {
        return downcall(name, null);
    }

    /**
     * A handle of the type that the caller expects, in which a pointer may be a {@code MemorySegment} too.
     *
     * @throws IllegalArgumentException if there is no such function, or it has another type
     */
    public MethodHandle handle(String name, MethodType type) {
        return downcall(name, type);
    }

    /** Where a section lies, such as {@code .text} or {@code .llvm_stackmaps}; empty if the module has none. */
    public Optional<Region> section(String name) {
        loader.requireOpen(image);
        return Optional.ofNullable(image.program().section(Spelling.raw(name)))
                .filter(placed -> placed.section().has(Section.ALLOCATE))
                .map(placed -> new Region(placed.address(), placed.size()));
    }

    /** The records of the module's statepoints, stack maps and patchpoints, with each function's address in memory. */
    public StackMaps stackMaps() {
        loader.requireOpen(image);
        LinkedProgram.Placed section = image.program().section(".llvm_stackmaps");
        if (section == null) {
            return new StackMaps(List.of());
        }
        Map<Long, String> names = new HashMap<>();
        for (LinkedProgram.Located located : image.program().symbols()) {
            if (located.symbol().type == Symbol.Type.FUNCTION) {
                names.putIfAbsent(located.address(), Spelling.decoded(located.symbol().name));
            }
        }
        List<StackMaps.Function> functions = new ArrayList<>();
        for (StackMaps.Function each : StackMaps.ofSection(
                        ByteBuffer.wrap(section.bytes()).order(ByteOrder.nativeOrder()))
                .functions()) {
            functions.add(new StackMaps.Function(
                    names.getOrDefault(each.address(), ""), each.address(), each.stackSize(), each.sites()));
        }
        return new StackMaps(functions);
    }

    /** The addresses that the stack map records with an id point to; for a patchpoint, that of its first byte. */
    public List<Long> sites(long id) {
        return stackMaps().functions().stream()
                .flatMap(function -> function.sites().stream()
                        .filter(site -> site.id() == id)
                        .map(site -> function.address() + site.offset()))
                .toList();
    }

    /**
     * Overwrites some of the module's code, such as a patchpoint's bytes. Other threads may be running the module
     * meanwhile, but none may be stopped within those bytes or be due to return into them.
     *
     * @throws IllegalArgumentException if the bytes do not lie in the module's code
     * @throws JitException if the system has no memory for it
     */
    public void patch(long address, byte[] code) {
        boolean inside = image.program().sections().stream()
                .anyMatch(placed -> placed.section().has(Section.EXECUTE)
                        && address >= placed.address()
                        && address <= placed.address() + placed.size() - code.length);
        if (!inside || code.length == 0) {
            throw new IllegalArgumentException("the " + code.length + " bytes at 0x" + Long.toHexString(address)
                    + " are not code of the module " + image.name);
        }
        try {
            loader.patch(image, address, code);
        } catch (LinkFailure failure) {
            throw new JitException(String.valueOf(failure.getMessage()));
        }
    }

    /**
     * Ends the handles, and hides the symbols from later modules. The destructors run and the memory is freed as soon as
     * no open module is linked to this one. A second call does nothing.
     *
     * @throws IllegalStateException while one of the module's handles is being called
     */
    @Override
    public void close() {
        loader.close(image);
    }

    private MethodHandle downcall(String name, @Nullable MethodType type) {
        long address = address(name);
        Signature signature = image.signatureOf(Spelling.raw(name));
        try {
            if (signature == null) {
                throw new IllegalArgumentException("it is not a function of the IR");
            }
            return loader.downcall(image, address, signature, type != null ? type : CallHandles.typeOf(signature));
        } catch (IllegalArgumentException unfit) {
            throw new IllegalArgumentException("no handle for '" + name + "': " + unfit.getMessage(), unfit);
        }
    }
}
