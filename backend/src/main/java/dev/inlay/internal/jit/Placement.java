package dev.inlay.internal.jit;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.link.ImageLinker;
import dev.inlay.internal.object.link.LinkFailure;
import dev.inlay.internal.object.link.LinkInput;
import java.util.List;
import java.util.Map;

/**
 * An image that has been linked and copied into pages of its own, which have their final permissions.
 *
 * @param mapping where the pages start, which may be before the program does
 * @param base where the program starts
 */
record Placement(Machine machine, LinkedProgram program, long mapping, long mappedBytes, long base) {
    /** Stands in for the page size where code and constants share a page. */
    private static final int PACKED = 16;

    /** @throws LinkFailure if a symbol is missing, or the image asks for what a loaded module cannot have */
    static Placement of(
            HostProcess process, Pages pages, Machine machine, LinkInput input, ImageLinker.Resolver resolver) {
        boolean packed = fitsOnePage(input, pages.size);
        ImageLinker linker =
                new ImageLinker(machine, List.of(input), ImageLinker.Settings.paged(packed ? PACKED : pages.size));
        long slack = Math.max(0, linker.alignment() - pages.size);
        long bytes = DataLayout.alignUp(Math.max(linker.size(), 1) + slack, pages.size);
        long mapping = pages.map(bytes);
        try {
            long base = DataLayout.alignUp(mapping, linker.alignment());
            LinkedProgram program = linker.link(base, Map.of(), resolver);
            for (LinkedProgram.Placed placed : program.sections()) {
                if (placed.section().has(Section.ALLOCATE)) {
                    process.memory(placed.address(), placed.bytes().length).put(placed.bytes());
                }
            }
            if (packed) {
                pages.protect(mapping, bytes, Pages.READ_EXECUTE);
            } else {
                protect(pages, program, Section.EXECUTE, Pages.READ_EXECUTE);
                protect(pages, program, 0, Pages.READ);
            }
            return new Placement(machine, program, mapping, bytes, base);
        } catch (RuntimeException | Error failure) {
            pages.unmap(mapping, bytes);
            throw failure;
        }
    }

    /** Whether the image is small and has nothing writable. Such modules cost one page, and share a mapping. */
    private static boolean fitsOnePage(LinkInput input, long pageSize) {
        Image image = input.image();
        boolean writable = false;
        long bytes = 0;
        for (Symbol symbol : image.symbols()) {
            if (symbol.type == Symbol.Type.THREAD_LOCAL || symbol.type == Symbol.Type.INDIRECT_FUNCTION) {
                throw new LinkFailure(input.name() + ": " + Spelling.forMessage(symbol.name) + " is "
                        + (symbol.type == Symbol.Type.THREAD_LOCAL ? "thread-local" : "an ifunc")
                        + ", which the JIT does not support");
            }
            writable |= symbol.defined && symbol.chunk == null;
        }
        for (ImageSection each : image.sections()) {
            Section section = each.section();
            if (section.has(Section.WRITE) && section.has(Section.EXECUTE)) {
                throw new LinkFailure(input.name() + ": the section " + Spelling.forMessage(section.name())
                        + " is both writable and executable");
            }
            writable |= section.has(Section.WRITE) && each.size() > 0;
            bytes += section.has(Section.ALLOCATE) ? each.size() : 0;
        }
        return !writable && bytes <= pageSize;
    }

    /** The linker has put the sections that are not writable and have these flags next to each other. */
    private static void protect(Pages pages, LinkedProgram program, int flags, int permissions) {
        long start = Long.MAX_VALUE;
        long end = 0;
        for (LinkedProgram.Placed placed : program.sections()) {
            int access = placed.section().flags() & (Section.ALLOCATE | Section.WRITE | Section.EXECUTE);
            if (access == (Section.ALLOCATE | flags)) {
                start = Math.min(start, placed.address());
                end = placed.address() + placed.size();
            }
        }
        if (start < end) {
            pages.protect(start, end - start, permissions);
        }
    }
}
