package dev.inlay.api;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.elf.ElfImageReader;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.link.LinkInput;
import dev.inlay.internal.tools.program.ProgramLinker;
import dev.inlay.internal.tools.program.SuppliedRoutines;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The inputs of one link, compiled and read, with the target that they share. */
final class LinkSession {
    final TableMachine machine;

    private final Inlay.Builder compiler;
    private final List<LinkInput> inputs = new ArrayList<>();

    /** Each input is a name, and an object's bytes or IR. */
    LinkSession(Inlay.Builder options, List<Map.Entry<String, byte[]>> files) {
        if (files.isEmpty()) {
            throw new LinkException("there are no inputs");
        }
        compiler =
                options.output(Inlay.Output.OBJECT).positionIndependent(false).functionSections(true);
        Inlay inlay = compiler.build();
        TableMachine first = null;
        for (Map.Entry<String, byte[]> file : files) {
            String name = file.getKey();
            try {
                ElfFile object = new ElfFile(
                        ElfFile.isElf(file.getValue())
                                ? file.getValue()
                                : objectOf(inlay.compile(name, file.getValue())));
                first = first == null ? TargetMachines.of(object, inlay.candidates()) : first;
                if (!object.isFor(first) || !object.isObject()) {
                    throw new LinkException(name + ": this is not an object for " + first.name());
                }
                inputs.add(new LinkInput(name, ElfImageReader.read(first, object), false));
            } catch (IllegalArgumentException unreadable) {
                throw new LinkException(name + ": " + unreadable.getMessage());
            }
        }
        machine = requireNonNull(first);
    }

    LinkedProgram link(ProgramLinker.Placement placement, SuppliedRoutines routines) {
        Inlay inlay = compiler.target(machine.name()).dataSections(true).build();
        return ProgramLinker.link(
                machine,
                inputs,
                placement,
                routines,
                (name, ir) -> ElfImageReader.read(machine, new ElfFile(objectOf(inlay.compile(name, ir)))));
    }

    private static byte[] objectOf(Result result) {
        if (!result.succeeded()) {
            throw new LinkException(result.diagnostics());
        }
        return result.bytes();
    }
}
