package dev.inlay.api;

import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.target.Target;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Names the DWARF register numbers of an ELF file's machine. */
final class RegisterNames {
    private static final int ELF_MAGIC = 0x7f454c46;
    private static final int ELF_BYTE_ORDER = 5;
    private static final int ELF_MACHINE = 18;

    private RegisterNames() {}

    static Map<Integer, String> of(byte[] file, List<Target> targets) {
        ByteBuffer header = ByteBuffer.wrap(file);
        if (file.length < ELF_MACHINE + Character.BYTES || header.getInt(0) != ELF_MAGIC) {
            throw new IllegalArgumentException("not an ELF file");
        }
        header.order(file[ELF_BYTE_ORDER] == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        Map<Integer, String> names = new HashMap<>();
        for (Target target : targets) {
            Machine machine = new TableMachine(target);
            if (machine.isa().elfMachine() != header.getChar(ELF_MACHINE)) {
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
