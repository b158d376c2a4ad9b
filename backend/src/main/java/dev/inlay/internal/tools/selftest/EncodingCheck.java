package dev.inlay.internal.tools.selftest;

import dev.inlay.internal.machine.CodeSink;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.OperandNames;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.image.FixupField;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.text.SystemTools;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.CompileError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares each record's encoding, at many operands, with what the assembler makes of its text. */
final class EncodingCheck {
    /** The bytes before the first instruction. The assembler leaves a branch to before its section to the linker. */
    static final int LEAD = 1 << 21;

    /** Each instruction is assembled into this many bytes of its own. */
    private static final int CELL = 64;

    private static final String TARGET = "_target";

    private record Relocated(long offset, int type, long addend) {}

    /** The code that the assembler made, and its relocations against undefined symbols. */
    private record ObjectCode(byte[] text, List<Relocated> fixups) {}

    private final TableMachine machine;
    private final Toolchain tools;
    private final MachineCode code = new MachineCode(new MachineFunction());
    private final Findings findings = new Findings("encodings");

    private EncodingCheck(TableMachine machine, Toolchain tools) {
        this.tools = tools;
        this.machine = machine;
        code.function.options.features = -1;
        code.function.options.positionIndependent = true;
    }

    static Findings run(Catalog catalog, Toolchain tools) throws IOException {
        EncodingCheck check = new EncodingCheck(catalog.machine, tools);
        List<String> assemblers = SystemTools.namesOf(catalog.machine, "as");
        if (tools.assembler().isEmpty()) {
            check.findings.skip("PATH has no " + String.join(" or ", assemblers));
        } else {
            check.check(catalog.opcodes().toList());
        }
        return check.findings;
    }

    private void check(List<MachineOpcode> opcodes) throws IOException {
        assemble(List.of());
        List<Sample> samples = new ArrayList<>();
        for (MachineOpcode opcode : opcodes) {
            List<long[]> all = new OperandSamples(machine, opcode).all();
            all.forEach(operands -> samples.add(new Sample(opcode, operands, samples.size())));
            if (all.isEmpty()) {
                findings.list("no operands found for", opcode.name());
            }
        }
        compare(samples);
        findings.summarize(
                opcodes.size() + " opcodes compared with the assembler's, in " + samples.size() + " instructions");
    }

    /** Where the assembler rejects the text, halving finds the instructions to blame. */
    private void compare(List<Sample> all) throws IOException {
        List<Sample> samples = all.stream()
                .filter(sample -> !findings.hasFailed(sample.record()))
                .toList();
        if (samples.isEmpty()) {
            return;
        }
        try {
            compare(samples, assemble(samples));
        } catch (CompileError rejection) {
            if (samples.size() == 1) {
                findings.unassembled().add(samples.get(0).record());
                samples.get(0).fail(String.valueOf(rejection.getMessage()));
            } else {
                compare(samples.subList(0, samples.size() / 2));
                compare(samples.subList(samples.size() / 2, samples.size()));
            }
        }
    }

    private void compare(List<Sample> samples, ObjectCode object) {
        Map<Long, List<Relocated>> fixups = object.fixups.stream()
                .sorted(Comparator.comparingLong(Relocated::offset))
                .collect(Collectors.groupingBy(
                        fixup -> (fixup.offset() - LEAD) / CELL,
                        Collectors.mapping(
                                fixup -> new Relocated(fixup.offset() % CELL, fixup.type(), fixup.addend()),
                                Collectors.toList())));
        for (int cell = 0; cell < samples.size(); cell++) {
            Sample sample = samples.get(cell);
            byte[] ours = sample.bytes.toArray();
            byte[] theirs = Arrays.copyOfRange(object.text, LEAD + cell * CELL, LEAD + (cell + 1) * CELL);
            List<Relocated> theirFixups = fixups.getOrDefault((long) cell, List.of());
            if (sample.isLeftToLinker(theirs)) {
                findings.list("the assembler leaves the label to the linker in", sample.record());
            } else if (!Arrays.equals(Arrays.copyOf(ours, CELL), theirs) && sample.isCommuted(theirs)) {
                findings.list("the assembler exchanges two inputs, for a shorter encoding, in", sample.record());
            } else if (!Arrays.equals(Arrays.copyOf(ours, CELL), theirs)) {
                sample.fail(
                        "its bits are " + hex(ours, ours.length) + ", but the assembler's " + hex(theirs, ours.length));
            } else if (!sample.fixups.equals(theirFixups)) {
                sample.fail("its relocations are " + sample.fixups + ", but the assembler's " + theirFixups);
            }
        }
    }

    private ObjectCode assemble(List<Sample> samples) throws IOException {
        StringBuilder text = new StringBuilder(Listing.preamble(machine) + ".org " + LEAD + "\n");
        for (int cell = 0; cell < samples.size(); cell++) {
            Sample sample = samples.get(cell);
            text.append(sample.labels() + sample.text + "\n\t.org " + (LEAD + (cell + 1) * CELL) + ", 0\n");
        }
        ElfFile file = new ElfFile(tools.assemble(text.toString()));
        byte[] assembled = {};
        List<Relocated> fixups = new ArrayList<>();
        for (ElfFile.Header section : file.sections()) {
            if (section.has(Section.EXECUTE)) {
                assembled = file.contents(section);
            } else if (section.holdsRelocations()) {
                file.relocations(section).stream()
                        .filter(entry -> entry.symbol() != 0
                                && file.symbolOf(section, entry).section() == 0)
                        .forEach(entry -> fixups.add(new Relocated(entry.offset(), entry.type(), entry.addend())));
            }
        }
        return new ObjectCode(assembled, fixups);
    }

    private static String hex(byte[] bytes, int leastLength) {
        int length = bytes.length;
        while (length > leastLength && bytes[length - 1] == 0) {
            length--;
        }
        return HexFormat.ofDelimiter(" ").formatHex(bytes, 0, length);
    }

    /** One instruction, printed and encoded. */
    private final class Sample implements CodeSink, OperandNames {
        final MachineOpcode opcode;
        final long[] operands;
        final String label;
        final String text;
        final ByteSink bytes = new ByteSink();
        final List<Relocated> fixups = new ArrayList<>();
        private int target;

        Sample(MachineOpcode opcode, long[] operands, int number) {
            this.opcode = opcode;
            this.operands = operands;
            this.label = ".Lsample" + number;
            code.clear();
            int instruction = code.create(opcode.number());
            for (int index = 0; index < operands.length; index++) {
                MachineCode.Kind kind = opcode.kind(index);
                long value = operands[index];
                target = kind == MachineCode.Kind.BLOCK ? (int) value : target;
                code.add(kind, kind == MachineCode.Kind.SYMBOL ? SymbolPool.reference(number, (int) value) : value);
            }
            target += opcode.labelFromEnd() ? machine.size(code, instruction) : 0;
            ByteSink printed = new ByteSink();
            machine.print(code, instruction, this, printed);
            this.text = printed.toString();
            machine.encode(code, instruction, this);
            fixups.sort(Comparator.comparingLong(Relocated::offset));
            if (machine.isa().implicitAddends()) {
                fixups.replaceAll(this::withAddendInField);
            }
        }

        private Relocated withAddendInField(Relocated fixup) {
            byte[] encoded = bytes.toArray();
            new FixupField(machine.relocationNumbered(fixup.type).addendField(), machine.bigEndian())
                    .store(fixup.addend, encoded, (int) fixup.offset);
            bytes.clear();
            bytes.put(encoded);
            return new Relocated(fixup.offset, fixup.type, 0);
        }

        /** Whether the assembler's bytes are those of a distance of zero, though the distance is another. */
        boolean isLeftToLinker(byte[] theirs) {
            long[] atZero = operands.clone();
            Arrays.setAll(atZero, index -> opcode.kind(index) == MachineCode.Kind.BLOCK ? 0 : operands[index]);
            if (Arrays.equals(atZero, operands)) {
                return false;
            }
            byte[] unresolved = new Sample(opcode, atZero, 0).bytes.toArray();
            return Arrays.equals(Arrays.copyOf(unresolved, CELL), theirs);
        }

        /** Whether the assembler's bytes are shorter, and are the record's own once two input registers change places. */
        boolean isCommuted(byte[] theirs) {
            int[] inputs = IntStream.range(0, operands.length)
                    .filter(index -> opcode.kind(index) == MachineCode.Kind.REGISTER
                            && opcode.constraint(index) == Constraint.REGISTER)
                    .toArray();
            for (int place = 1; place < inputs.length; place++) {
                long[] exchanged = operands.clone();
                exchanged[inputs[place - 1]] = operands[inputs[place]];
                exchanged[inputs[place]] = operands[inputs[place - 1]];
                if (Register.bank((int) operands[inputs[place]]) == Register.bank((int) operands[inputs[place - 1]])) {
                    byte[] other = new Sample(opcode, exchanged, 0).bytes.toArray();
                    if (other.length < bytes.size() && Arrays.equals(Arrays.copyOf(other, CELL), theirs)) {
                        return true;
                    }
                }
            }
            return false;
        }

        /** A branch names a bare label, as in compiled code. Some assemblers refuse a sum, or take a longer form for it. */
        String labels() {
            return label + ":\n"
                    + (text.contains(label + TARGET)
                            ? ".set " + label + TARGET + ", " + label + " + " + target + "\n"
                            : "");
        }

        String record() {
            return Trial.recordOf(opcode);
        }

        void fail(String reason) {
            String shown = text.replace(label + TARGET, (target < 0 ? "." : ".+") + target);
            findings.fail(record(), opcode.name() + ": '" + shown.strip().replace("\n\t", "; ") + "': " + reason);
        }

        @Override
        public ByteSink bytes() {
            return bytes;
        }

        @Override
        public int offsetOf(int block) {
            return target;
        }

        @Override
        public void relocate(int offset, int type, int symbol, long addend) {
            if (symbol != INSTRUCTION_START) {
                fixups.add(new Relocated(offset, type, addend));
            }
        }

        @Override
        public void symbol(int symbol, ByteSink out) {
            out.put("symbol" + symbol);
        }

        @Override
        public void block(int block, ByteSink out) {
            out.put(label + TARGET);
        }
    }
}
