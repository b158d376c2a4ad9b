package dev.inlay.internal.tools.selftest;

import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.settings.ConventionSettings;
import dev.inlay.internal.object.elf.ElfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Asks the assembler for each register's DWARF number, and the C compiler whether a callee preserves it. */
final class RegisterChecks {
    /** Marks a place in the unwind table. No register's number holds these bytes. */
    private static final byte[] MARK = {-2, -3, -4};

    /** Asks a tool about some registers, and says whether it knew them all. */
    private interface Question {
        boolean ask(List<Integer> registers) throws IOException;
    }

    private final TableMachine machine;
    private final Toolchain tools;
    private final ScratchFolder folder;
    private final Findings findings;

    RegisterChecks(TableMachine machine, Toolchain tools, ScratchFolder folder, Findings findings) {
        this.machine = machine;
        this.tools = tools;
        this.folder = folder;
        this.findings = findings;
    }

    void checkDwarfNumbers() throws IOException {
        askOfEachBank("DWARF numbers", true, registers -> {
            String rules = registers.stream()
                    .map(register -> ".cfi_escape 0xfe, 0xfd, 0xfc\n.cfi_undefined " + nameOf(register) + "\n")
                    .collect(Collectors.joining());
            Optional<ElfFile> file =
                    tools.tryAssemble(Listing.preamble(machine) + ".text\n.cfi_startproc\n" + rules + ".cfi_endproc\n");
            List<Integer> numbers = file.map(RegisterChecks::numbersIn).orElse(List.of());
            for (int index = 0; index < numbers.size() && numbers.size() == registers.size(); index++) {
                int register = registers.get(index);
                if (numbers.get(index) != machine.dwarfNumber(register)) {
                    findings.fail(
                            "DWARF numbers",
                            "DWARF numbers: %s has %d, but the assembler gives it %d"
                                    .formatted(nameOf(register), machine.dwarfNumber(register), numbers.get(index)));
                }
            }
            return numbers.size() == registers.size();
        });
    }

    /** After each mark stand the rule's opcode and its register, in at most two bytes of LEB128. */
    private static List<Integer> numbersIn(ElfFile file) {
        List<Integer> numbers = new ArrayList<>();
        for (ElfFile.Header section : file.sections()) {
            byte[] table = section.name().endsWith("_frame") && !section.holdsRelocations()
                    ? file.contents(section)
                    : new byte[0];
            for (int at = MARK.length; at + 1 < table.length; at++) {
                if (Arrays.equals(table, at - MARK.length, at, MARK, 0, MARK.length)) {
                    numbers.add(table[at + 1] >= 0 ? table[at + 1] : (table[at + 1] & 0x7F) | table[at + 2] << 7);
                }
            }
        }
        return numbers;
    }

    /** A function that says it overwrites a register is longer than an empty one just if it must save that. */
    void checkPreserved(Emulation emulation) throws IOException {
        ConventionSettings c = Objects.requireNonNull(machine.convention("c"));
        List<Integer> claimed = IntStream.concat(IntStream.of(c.preserved()), IntStream.of(c.halfPreserved()))
                .boxed()
                .toList();
        askOfEachBank("preserved registers", false, registers -> {
            String source = registers.stream()
                    .map(register -> "void uses_%d(void) { __asm__ volatile(\"\" ::: \"%s\"); }\n"
                            .formatted(register, nameOf(register)))
                    .collect(Collectors.joining(
                            "",
                            "void uses_none(void) { __asm__ volatile(\"\"); }\n",
                            "int main(void) { return 0; }\n"));
            if (!emulation.link(folder, List.of(folder.write("main.c", source))).succeeded()) {
                return false;
            }
            Map<String, Long> sizes = new HashMap<>();
            new ElfFile(Files.readAllBytes(Path.of(folder.path(Emulation.PROGRAM))))
                    .symbols()
                    .forEach(symbol -> sizes.put(symbol.name(), symbol.size()));
            long empty = sizes.getOrDefault("uses_none", 0L);
            for (int register : registers) {
                boolean saved = sizes.getOrDefault("uses_" + register, 0L) > empty;
                if (empty == 0) {
                    findings.list(
                            "preserved registers not checked, since the program has no symbols", nameOf(register));
                } else if (saved != claimed.contains(register)) {
                    findings.fail(
                            "preserved registers",
                            "preserved registers: C %s %s, but the convention says that a callee %s"
                                    .formatted(
                                            saved ? "preserves" : "overwrites",
                                            nameOf(register),
                                            saved ? "need not" : "preserves it"));
                }
            }
            return true;
        });
    }

    /** A tool that does not know a bank's first register is taken to know none of them. */
    private void askOfEachBank(String subject, boolean withFrames, Question question) throws IOException {
        // A C compiler has rules of its own for these, whatever inline assembly says of them.
        List<Integer> ofFrames = List.of(machine.stackPointer(), machine.framePointer(), machine.returnAddress());
        for (Bank bank : machine.banks()) {
            List<Integer> registers = IntStream.range(0, bank.size())
                    .map(number -> Register.physical(bank.index(), number))
                    .filter(register -> ofFrames.contains(register)
                            ? withFrames
                            : machine.allocatable().contains(register))
                    .boxed()
                    .toList();
            if (registers.isEmpty() || question.ask(registers)) {
                continue;
            }
            if (question.ask(registers.subList(0, 1))) {
                askByHalves(subject, registers, question);
            } else {
                findings.list(subject + " not checked, since no tool knows their names", bank.name());
            }
        }
    }

    private void askByHalves(String subject, List<Integer> unknown, Question question) throws IOException {
        if (unknown.size() == 1) {
            findings.list(subject + " not checked, since no tool knows their names", nameOf(unknown.get(0)));
            return;
        }
        for (List<Integer> half :
                List.of(unknown.subList(0, unknown.size() / 2), unknown.subList(unknown.size() / 2, unknown.size()))) {
            if (!question.ask(half)) {
                askByHalves(subject, half, question);
            }
        }
    }

    private String nameOf(int register) {
        Bank bank = machine.banks().get(Register.bank(register));
        return bank.text(register, bank.widest());
    }
}
