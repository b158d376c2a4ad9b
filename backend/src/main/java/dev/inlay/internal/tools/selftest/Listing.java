package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.OperandNames;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.CompileError;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Code as text and as bytes, written an instruction at a time on physical registers. */
final class Listing implements OperandNames, Testbed.Code {
    private final TableMachine machine;
    private final long features;
    private final MachineCode code = new MachineCode(new MachineFunction());
    private final StringBuilder text;
    private final ListingImage image;
    private int labels;

    Listing(TableMachine machine, long features) {
        this.machine = machine;
        this.features = features;
        this.text = new StringBuilder(preamble(machine) + ".section .note.GNU-stack, \"\"\n.text\n");
        this.image = new ListingImage(machine, features);
        code.function.options.features = features;
    }

    /** The directives under which the assembler accepts every instruction. */
    static String preamble(Machine machine) {
        return Stream.concat(
                        machine.preamble().stream(),
                        machine.isa().features().stream().map(feature -> feature.directive()))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    void startFunction(String name) {
        image.startFunction(name);
        text.append(".balign " + machine.isa().functionAlignment() + "\n.globl " + name + "\n.type " + name
                + ", STT_FUNC\n" + name + ":\n");
    }

    /** Appends an instruction, and gives its text. Its label, if it has one, is the next to be placed. */
    String add(MachineOpcode opcode, long... operands) {
        image.add(opcode, operands);
        int instruction = create(code, opcode, operands);
        ByteSink printed = new ByteSink();
        machine.print(code, instruction, this, printed);
        text.append(printed).append('\n');
        return printed.toString().strip().replaceAll("\\s*\n\\s*", "; ").replace('\t', ' ');
    }

    static int create(MachineCode code, MachineOpcode opcode, long[] operands) {
        code.clear();
        int instruction = code.create(opcode.number());
        for (int index = 0; index < operands.length; index++) {
            MachineCode.Kind kind = opcode.kind(index);
            code.add(
                    kind,
                    kind == MachineCode.Kind.SYMBOL ? SymbolPool.reference(0, (int) operands[index]) : operands[index]);
        }
        return instruction;
    }

    void placeLabel() {
        image.placeLabel();
        text.append(".Ltaken" + labels++ + ":\n");
    }

    void copy(ValueType type, int to, int from) {
        MachineOpcode copy = machine.copy(type, features);
        add(copy, Constraint.isDef(copy.constraint(0)) ? new long[] {to, from} : new long[] {from, to});
    }

    void load(ValueType type, int register, int base, int offset) {
        access(machine.loads(type, features), register, base, offset);
    }

    void store(ValueType type, int register, int base, int offset) {
        access(machine.stores(type, features), register, base, offset);
    }

    private void access(List<MachineOpcode> candidates, int register, int base, int offset) {
        for (MachineOpcode opcode : candidates) {
            long[] operands = {register, register, register};
            for (int index = 0; index < operands.length; index++) {
                int displacement = opcode.offsetOf(index);
                if (displacement >= 0 && opcode.fits(displacement, offset)) {
                    operands[index] = base;
                    operands[displacement] = offset;
                    add(opcode, operands);
                    return;
                }
            }
        }
        throw new CompileError(CompileError.NO_POSITION, "no plain load or store reaches the offset " + offset);
    }

    @Override
    public void symbol(int symbol, ByteSink out) {
        out.put(Testbed.SYMBOL);
    }

    @Override
    public void block(int block, ByteSink out) {
        out.put(".Ltaken" + labels);
    }

    @Override
    public String assembly() {
        return text.toString();
    }

    @Override
    public Image image() {
        return image.finish();
    }
}
