package dev.inlay.api;

import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.CodeSink;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.OperandNames;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Prints and encodes single instructions of a target, as the compiler would. It is what a target's generated builder
 * writes to: {@code new ToyBuilder(assembler).add(R1, R2, R3)}. Every feature is on, and fields that a linker would
 * fill stay zero. An instance serves one thread.
 */
public final class Assembler {
    private final TableMachine machine;
    private final Map<String, MachineOpcode> opcodes = new HashMap<>();
    private final MachineCode code = new MachineCode(new MachineFunction());
    private final ByteSink text = new ByteSink();
    private final ByteSink bytes = new ByteSink();

    /**
     * Starts with no instructions.
     *
     * @param target an instance of the class that the processor generated
     */
    public Assembler(Target target) {
        machine = new TableMachine(target);
        code.function.options.features = -1;
        code.function.options.positionIndependent = true;
        // Where only their types tell opcodes apart, the widest comes last.
        for (int number = 0; number < machine.opcodeCount(); number++) {
            opcodes.put(machine.opcode(number).name(), machine.opcode(number));
        }
    }

    /**
     * Appends an instruction. Generated builders call this; their methods are typed, and it is not.
     *
     * @param instruction a record's name, then its components: a case as itself, a register or a symbol by its name, a
     *     constant or a label's distance as a number, and a compound operand as a list like this one
     * @throws IllegalArgumentException if there is no such instruction, or an operand does not suit it
     */
    public void add(List<?> instruction) {
        List<Object> operands = new ArrayList<>();
        String name = flatten(instruction, operands);
        MachineOpcode opcode = opcodes.get(name);
        if (opcode == null || opcode.operandCount() != operands.size()) {
            throw new IllegalArgumentException(machine.name() + " has no instruction " + name + " on " + operands);
        }
        new Line(opcode, operands).write();
    }

    /**
     * The instructions so far, as assembly text.
     *
     * @return a line for each machine instruction
     */
    public String text() {
        return text.toString();
    }

    /**
     * The instructions so far, encoded.
     *
     * @return a copy of their bytes
     */
    public byte[] bytes() {
        return bytes.toArray();
    }

    /** Gathers the operands, and gives the name of the opcode that the cases and forms choose. */
    private static String flatten(List<?> application, List<Object> operands) {
        StringJoiner choices = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (Object component : application.subList(1, application.size())) {
            if (component instanceof Enum<?> picked) {
                choices.add(picked.name());
            } else if (component instanceof List<?> form) {
                choices.add(flatten(form, operands));
            } else {
                operands.add(component);
            }
        }
        return application.get(0).toString() + choices;
    }

    /** One instruction. A symbol is numbered by its place among the operands, and a label is its distance. */
    private final class Line implements CodeSink, OperandNames {
        private final MachineOpcode opcode;
        private final List<Object> operands;
        private int distance;
        private int start;

        Line(MachineOpcode opcode, List<Object> operands) {
            this.opcode = opcode;
            this.operands = operands;
        }

        void write() {
            code.clear();
            int instruction = code.create(opcode.number());
            long[] values = new long[operands.size()];
            for (int index = 0; index < values.length; index++) {
                values[index] = valueOf(index);
                code.add(opcode.kind(index), values[index]);
            }
            if (!opcode.admits(values)) {
                throw new IllegalArgumentException(
                        operands + " are not in the classes, pairs or lists of " + opcode.name());
            }
            start = bytes.size();
            distance += opcode.labelFromEnd() ? machine.size(code, instruction) : 0;
            machine.print(code, instruction, this, text);
            text.put("\n");
            machine.encode(code, instruction, this);
        }

        private long valueOf(int index) {
            Object operand = operands.get(index);
            MachineCode.Kind kind = opcode.kind(index);
            if (kind == MachineCode.Kind.SYMBOL) {
                return SymbolPool.reference(index, 0);
            }
            if (kind == MachineCode.Kind.REGISTER && suits(index, machine.register(operand.toString()))) {
                return machine.register(operand.toString());
            }
            if (kind != MachineCode.Kind.REGISTER
                    && operand instanceof Number number
                    && fits(index, number.longValue())) {
                distance = kind == MachineCode.Kind.BLOCK ? number.intValue() : distance;
                return number.longValue();
            }
            throw new IllegalArgumentException(operand + " cannot be operand " + index + " of " + opcode.name());
        }

        private boolean fits(int index, long value) {
            return machine.tables().opcode(opcode.number()).operands()[index].role() == OpcodeRow.Role.CONDITION
                    || opcode.fits(index, value);
        }

        private boolean suits(int index, int register) {
            OpcodeRow.Operand wanted = machine.tables().opcode(opcode.number()).operands()[index];
            return register != Register.NONE
                    && (wanted.fixed() == Table.NONE || wanted.fixed() == register)
                    && (wanted.tied() == Table.NONE
                            || operands.get(wanted.tied()).equals(operands.get(index)));
        }

        @Override
        public ByteSink bytes() {
            return bytes;
        }

        @Override
        public int offsetOf(int block) {
            return start + distance;
        }

        @Override
        public void relocate(int offset, int type, int symbol, long addend) {}

        @Override
        public void symbol(int symbol, ByteSink out) {
            out.put(operands.get(symbol).toString());
        }

        @Override
        public void block(int block, ByteSink out) {
            out.put((distance < 0 ? "." : ".+") + distance);
        }
    }
}
