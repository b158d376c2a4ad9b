package dev.inlay.api;

import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.target.Target;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Finds the target that an ELF file was made for. */
final class TargetMachines {
    private TargetMachines() {}

    /** @throws IllegalArgumentException if it is none of those given */
    static TableMachine of(ElfFile file, List<Target> targets) {
        return targets.stream()
                .map(TableMachine::new)
                .filter(file::isFor)
                // The flags tell apart targets that differ only in their ABI.
                .min(Comparator.comparing(machine -> machine.isa().elfFlags() != file.flags()))
                .orElseThrow(() -> new IllegalArgumentException("the file is not for "
                        + targets.stream().map(each -> each.names().get(0)).collect(Collectors.joining(" or "))));
    }
}
