package dev.inlay.internal.tools.selftest;

import dev.inlay.internal.object.elf.ElfFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the functions of an object that call a routine which the runtime lacks, such as one of the math library. */
final class MissingRoutines {
    private MissingRoutines() {}

    static Set<String> callersIn(ElfFile object, Emulation emulation, Findings findings) throws IOException {
        Map<String, Set<String>> callers = new HashMap<>();
        List<ElfFile.Name> symbols = object.symbols();
        for (ElfFile.Header table : object.sections()) {
            for (ElfFile.Entry entry :
                    table.holdsRelocations() ? object.relocations(table) : List.<ElfFile.Entry>of()) {
                ElfFile.Name callee = symbols.get(entry.symbol());
                if (callee.section() == 0 && !callee.name().isEmpty()) {
                    symbols.stream()
                            .filter(each -> each.section() == table.info()
                                    && Long.compareUnsigned(entry.offset() - each.value(), each.size()) < 0)
                            .forEach(each -> callers.computeIfAbsent(callee.name(), unused -> new HashSet<>())
                                    .add(each.name()));
                }
            }
        }
        Set<String> stranded = new HashSet<>();
        try (ScratchFolder folder = new ScratchFolder()) {
            for (Map.Entry<String, Set<String>> routine : callers.entrySet()) {
                String source = "void routine(void) __asm__(\"%s\"); int main(void) { routine(); }\n"
                        .formatted(routine.getKey());
                if (!emulation
                        .link(folder, List.of(folder.write("main.c", source)))
                        .succeeded()) {
                    findings.list("not checked, since the runtime lacks", routine.getKey());
                    stranded.addAll(routine.getValue());
                }
            }
        }
        return stranded;
    }
}
