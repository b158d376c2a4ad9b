package dev.inlay.internal.tools.program;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.link.ImageLinker;
import dev.inlay.internal.object.link.LinkFailure;
import dev.inlay.internal.object.link.LinkInput;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Links a whole program, adding a stack and whichever supplied routines it turns out to need. */
public final class ProgramLinker {
    /** Compiles the supplied routines, each into a section of its own. */
    public interface Compiler {
        Image compile(String name, String ir);
    }

    /**
     * Where things go.
     *
     * @param starts the addresses of sections, by name
     * @param defined symbols that stand for plain addresses, such as a device's
     */
    public record Placement(
            long base,
            Map<String, Long> starts,
            Map<String, Long> defined,
            long stackSize,
            ImageLinker.Settings settings) {}

    /** What errors and maps call the module of supplied routines. */
    public static final String SUPPLIED = "(supplied)";

    private static final String STACK_TOP = "__stack_top";
    private static final int STACK_ALIGNMENT = 16;

    private ProgramLinker() {}

    /** @throws LinkFailure if a symbol is missing or doubled, or an address cannot be used */
    public static LinkedProgram link(
            Machine machine,
            List<LinkInput> inputs,
            Placement placement,
            SuppliedRoutines routines,
            Compiler compiler) {
        String entry = placement.settings.entry();
        List<LinkInput> all = new ArrayList<>(inputs);
        if (!placement.defined.containsKey(STACK_TOP)) {
            all.add(stack(placement));
        }
        int given = all.size();
        Set<String> supplied = new HashSet<>();
        // Compiling one routine may call for another, as a float's product does for an integer's.
        while (true) {
            ImageLinker linker = new ImageLinker(machine, all, placement.settings);
            List<String> wanted = new ArrayList<>(linker.missing());
            wanted.addAll(linker.defines(entry) ? List.of() : List.of(entry));
            wanted.removeIf(name -> placement.defined.containsKey(name) || !routines.offers(name));
            if (!supplied.addAll(wanted)) {
                check(linker, placement);
                return linker.link(placement.base, placement.starts, placement.defined::get);
            }
            all.subList(given, all.size()).clear();
            all.add(new LinkInput(SUPPLIED, compiler.compile(SUPPLIED, routines.module(supplied)), true));
        }
    }

    private static void check(ImageLinker linker, Placement placement) {
        if (!linker.defines(placement.settings.entry())) {
            throw new LinkFailure(
                    "the entry point " + Spelling.forMessage(placement.settings.entry()) + " is not defined");
        }
        for (String name : placement.defined.keySet()) {
            if (linker.defines(name)) {
                throw new LinkFailure(Spelling.forMessage(name) + " is defined twice: by an input and as an address");
            }
        }
    }

    private static LinkInput stack(Placement placement) {
        SectionChunk room = new SectionChunk(
                new Section(ImageLinker.STACK, Section.Kind.ZEROS, Section.ALLOCATE | Section.WRITE, 0, null));
        room.alignment = Math.max(STACK_ALIGNMENT, placement.settings.pageSize());
        room.trailingZeros = DataLayout.alignUp(placement.stackSize, STACK_ALIGNMENT);
        ImageSection section = new ImageSection(room.section);
        section.add(room);
        Symbol top = Symbol.implicit(STACK_TOP, Symbol.Binding.GLOBAL, Symbol.Type.NONE, Visibility.DEFAULT);
        top.define(room, section.size());
        return new LinkInput(SUPPLIED, new Image("", List.of(section), List.of(top)), true);
    }
}
