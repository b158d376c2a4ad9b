package dev.inlay.api;

import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.tools.decode.Disassembly;
import dev.inlay.target.Target;
import java.util.List;

/**
 * Prints machine code in its target's own syntax, as {@code inlay disassemble} does. Bytes that no record describes are
 * shown as data. It is immutable, and any number of threads may share one.
 *
 * <pre>{@code
 * String text = Disassembler.of(Inlay.builder().build()).file(Files.readAllBytes(Path.of("main.o")));
 * }</pre>
 */
public final class Disassembler {
    private final List<Target> targets;

    private Disassembler(List<Target> targets) {
        this.targets = targets;
    }

    /**
     * A disassembler for a compiler's target, or for all that it sees if it names none.
     *
     * @throws IllegalArgumentException if there is no target of that name
     */
    public static Disassembler of(Inlay compiler) {
        return new Disassembler(compiler.candidates());
    }

    /** Whether some bytes are an ELF file, and so for {@link #file}. */
    public static boolean isElf(byte[] bytes) {
        return ElfFile.isElf(bytes);
    }

    /**
     * The code of an ELF object or program, with its symbols and relocations.
     *
     * @throws IllegalArgumentException if the file is not ELF, is damaged, or is for another target
     */
    public String file(byte[] elf) {
        ElfFile file = new ElfFile(elf);
        return Disassembly.ofElf(TargetMachines.of(file, targets), file);
    }

    /**
     * Bare code, as it would lie at an address.
     *
     * @throws IllegalArgumentException if the compiler names no target
     */
    public String bytes(byte[] code, long address) {
        if (targets.size() != 1) {
            throw new IllegalArgumentException("bare bytes do not say which target they are for; name one");
        }
        return Disassembly.ofBytes(new TableMachine(targets.get(0)), code, address);
    }
}
