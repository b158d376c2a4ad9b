package dev.inlay.internal.jit;

import dev.inlay.internal.driver.Loadable;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.link.ImageLinker;
import dev.inlay.internal.object.link.LinkFailure;
import dev.inlay.internal.object.link.LinkInput;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Loads and unloads the images of one JIT. Any number of threads may share it; it holds no lock while the user's
 * resolver or a module's constructors run. Names have a character for each byte.
 */
public final class ImageLoader {
    private final HostProcess process;
    private final ImageLinker.Resolver resolver;
    private final SharedLibraries libraries;
    private final Pages pages;
    private final CallHandles handles;
    private final RuntimeRegistry registry;
    private final HostProcess.Lifetime callbacks;
    private final LoadedSymbols symbols = new LoadedSymbols();
    private final AtomicLong nextNumber = new AtomicLong();

    /** @param debuggerStub the code that a debugger stops in, if one is to be told of each image */
    public ImageLoader(
            HostProcess process,
            ImageLinker.Resolver resolver,
            List<String> libraryNames,
            @Nullable Loadable debuggerStub,
            boolean perfMap) {
        this.process = process;
        this.resolver = resolver;
        libraries = new SharedLibraries(process, libraryNames);
        pages = new Pages(process, libraries);
        handles = new CallHandles(process);
        GdbInterface debugger =
                debuggerStub == null ? null : new GdbInterface(process, libraries, debuggerStub, pages.size);
        registry = new RuntimeRegistry(process, libraries, debugger, perfMap);
        callbacks = process.newLifetime();
    }

    /**
     * Puts an image in memory, runs its constructors and offers its symbols to later images.
     *
     * @param announced whether the debugger and the profiler hear of it, if they listen
     * @throws LinkFailure if it cannot be linked, and then leaves nothing behind
     */
    public LoadedImage load(String name, Loadable compiled, boolean announced) {
        symbols.requireOpen();
        List<LoadedImage> needed = new ArrayList<>();
        LoadedImage image;
        try {
            Map<String, LinkedProgram.Located> shared = shareWeakVariables(compiled, needed);
            LinkInput input = new LinkInput(name, wantedPart(compiled.image()), false);
            Placement placement =
                    Placement.of(process, pages, compiled.machine(), input, symbol -> resolve(symbol, needed));
            image = new LoadedImage(name, nextNumber.getAndIncrement(), placement, needed, signatures(compiled));
            image.exports.putAll(shared);
        } catch (RuntimeException | Error failure) {
            release(needed);
            throw failure;
        }
        try {
            registry.add(image, announced);
            rethrowFromCallback();
            symbols.publish(image);
        } catch (RuntimeException | Error failure) {
            release(List.of(image));
            throw failure;
        }
        return image;
    }

    /** Gives later images a symbol. */
    public void define(String name, long address) {
        symbols.define(name, nextNumber.getAndIncrement(), address);
    }

    /** The address that an image which is loaded now would get for a name; null if there is none. */
    public @Nullable Long find(String name) {
        symbols.requireOpen();
        return resolve(name, null);
    }

    /** The address of a C function that calls {@code callback}, valid until this loader is closed. */
    public long upcall(MethodHandle callback) {
        symbols.requireOpen();
        return callbacks.upcall(handles.upcall(callback));
    }

    public MethodHandle downcall(LoadedImage image, long address, Signature signature, MethodType type) {
        MethodHandle general = handles.downcall(signature, type);
        synchronized (image) {
            requireOpen(image);
            if (image.lifetime == null) {
                image.lifetime = process.newLifetime();
            }
            return general.bindTo(image.lifetime.target(address));
        }
    }

    public void patch(LoadedImage image, long address, byte[] code) {
        synchronized (image) {
            requireOpen(image);
            pages.patch(address, code);
        }
    }

    /** @throws IllegalStateException if the image has been closed */
    public void requireOpen(LoadedImage image) {
        synchronized (image) {
            if (image.closed) {
                throw new IllegalStateException("the module " + image.name + " has been closed");
            }
        }
    }

    /** Ends the image's handles and withdraws its symbols. Its memory goes when no other image needs it. */
    public void close(LoadedImage image) {
        synchronized (image) {
            if (image.closed) {
                return;
            }
            try {
                if (image.lifetime != null) {
                    image.lifetime.end();
                }
            } catch (IllegalStateException inUse) {
                throw new IllegalStateException("the module " + image.name + " cannot be closed while it runs", inUse);
            }
            image.closed = true;
        }
        symbols.withdraw(image);
        release(List.of(image));
        rethrowFromCallback();
    }

    /** Closes every image, the latest first. */
    public synchronized void close() {
        if (symbols.isClosed()) {
            return;
        }
        while (!symbols.closeIfEmpty()) {
            symbols.openImages().forEach(this::close);
        }
        callbacks.end();
        registry.close();
    }

    private @Nullable Long resolve(String name, @Nullable List<LoadedImage> needed) {
        Long address = symbols.find(name, needed);
        address = address != null ? address : resolver.addressOf(name);
        if (address != null) {
            return address;
        }
        long shared = libraries.find(name);
        return shared == 0 ? null : shared;
    }

    /** A weak variable that an earlier image has is that one, as it would be if both were linked into a program. */
    private Map<String, LinkedProgram.Located> shareWeakVariables(Loadable compiled, List<LoadedImage> needed) {
        Map<String, LinkedProgram.Located> shared = new HashMap<>();
        for (Symbol symbol : compiled.image().symbols()) {
            boolean yields = symbol.defined
                    && (symbol.binding == Symbol.Binding.WEAK || symbol.chunk == null)
                    && compiled.module().global(symbol.name) instanceof GlobalVariable;
            Long earlier = yields ? symbols.find(symbol.name, needed) : null;
            if (earlier != null) {
                symbol.defined = false;
                symbol.chunk = null;
                shared.put(symbol.name, new LinkedProgram.Located(symbol, earlier, null));
            }
        }
        return shared;
    }

    /** Only a debugger reads the sections that are not loaded. */
    private Image wantedPart(Image image) {
        List<ImageSection> sections = new ArrayList<>();
        for (ImageSection section : image.sections()) {
            if (section.section().has(Section.ALLOCATE) || registry.tellsDebugger()) {
                sections.add(section);
            }
        }
        return new Image(image.sourceName(), sections, image.symbols());
    }

    private static Map<String, Signature> signatures(Loadable compiled) {
        Map<String, Signature> signatures = new HashMap<>();
        for (GlobalValue global : compiled.module().globals()) {
            GlobalValue named = global;
            while (named instanceof GlobalAlias alias && alias.target().offset() == 0) {
                named = alias.target().global();
            }
            if (named instanceof Function function
                    && !global.isDeclaration()
                    && !global.linkage().isLocal()) {
                signatures.put(global.name(), withoutAlias(function.signature(), compiled.machine()));
            }
        }
        return signatures;
    }

    /** Names the C convention as such. Reading its settings is slow, so the usual case does without. */
    private static Signature withoutAlias(Signature own, Machine machine) {
        boolean isAlias = own.convention() != CallingConvention.C
                && Objects.requireNonNull(machine.convention("c"))
                        .aliases()
                        .contains(own.convention().name());
        return isAlias ? own.withConvention(CallingConvention.C) : own;
    }

    /** Takes one holder from each image, and unloads those that have none left. */
    private void release(List<LoadedImage> images) {
        Deque<LoadedImage> rest = new ArrayDeque<>(images);
        while (!rest.isEmpty()) {
            LoadedImage image = rest.pop();
            if (symbols.release(image)) {
                registry.remove(image);
                pages.unmap(image.placement.mapping(), image.placement.mappedBytes());
                rest.addAll(image.needed);
            }
        }
    }

    /** A constructor or destructor may have called Java. */
    private void rethrowFromCallback() {
        try {
            handles.rethrow();
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new IllegalStateException("a callback threw " + checked, checked);
        }
    }
}
