package dev.inlay.api;

import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.target.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names the DWARF register numbers of an ELF file's machine. */
final class RegisterNames {
    private RegisterNames() {}

    static Map<Integer, String> of(byte[] file, List<Target> targets) {
        ElfFile elf = new ElfFile(file);
        Map<Integer, String> names = new HashMap<>();
        for (Target target : targets) {
            Machine machine = new TableMachine(target);
            if (!elf.isFor(machine)) {
                continue;
            }
            for (Bank bank : machine.banks()) {
                for (int number = 0; number < bank.size(); number++) {
                    int register = Register.physical(bank.index(), number);
                    names.putIfAbsent(bank.dwarfNumber(register), bank.text(register, bank.widest()));
                }
            }
        }
        return Map.copyOf(names);
    }
}
