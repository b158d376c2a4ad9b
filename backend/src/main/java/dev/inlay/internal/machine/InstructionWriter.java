package dev.inlay.internal.machine;

import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.LongList;
import dev.inlay.target.Encoder;
import org.jspecify.annotations.Nullable;

/** Turns instructions into text and bytes by their opcodes' rows. Each thread has its own. */
final class InstructionWriter extends Evaluator implements Encoder {
    private final TableMachine machine;
    private final Tables tables;
    private final boolean bigEndian;
    private final ByteSink scratch = new ByteSink();
    /** The offset, type, symbol and addend of each relocation that waits for the instruction's end. */
    private final LongList fromEnd = new LongList();

    private MachineCode code = new MachineCode(new MachineFunction());
    private int instruction;
    private ByteSink bytes = scratch;
    /** Null while an instruction is only measured. */
    private @Nullable CodeSink sink;

    private long[] operands = new long[0];

    InstructionWriter(TableMachine machine) {
        super(machine.tables().target());
        this.machine = machine;
        this.tables = machine.tables();
        this.bigEndian = machine.bigEndian();
    }

    /** Reads the operands as encodings see them: a register is its number, and a label its distance. */
    private TableOpcode start(MachineCode newCode, int newInstruction, @Nullable CodeSink newSink, int labelOrigin) {
        code = newCode;
        instruction = newInstruction;
        sink = newSink;
        TableOpcode opcode = machine.entry(code.opcode(instruction));
        int count = opcode.operandCount();
        if (count > operands.length) {
            operands = new long[count];
        }
        for (int operand = 0; operand < count; operand++) {
            MachineCode.Kind kind = code.kind(instruction, operand);
            long held = code.value(instruction, operand);
            if (kind == MachineCode.Kind.REGISTER) {
                held = Register.isVirtual((int) held)
                        ? 0
                        : machine.bankOf((int) held).encoding((int) held);
            } else if (kind == MachineCode.Kind.BLOCK) {
                held = newSink == null ? 0 : newSink.offsetOf((int) held) - labelOrigin;
            }
            operands[operand] = held;
        }
        return opcode;
    }

    @Override
    protected long variable(Value value) {
        if (value.kind() == Value.Kind.PIC) {
            return code.function.options.positionIndependent ? 1 : 0;
        }
        return operands[(int) value.number()];
    }

    void print(MachineCode newCode, int newInstruction, OperandNames names, ByteSink out) {
        for (Piece piece : start(newCode, newInstruction, null, 0).row.text()) {
            out.put(piece.text());
            if (piece.choices().length > 0) {
                out.put(piece.choices()[(int) evaluate(piece.value())]);
            } else if (piece.value().kind() == Value.Kind.OPERAND) {
                printOperand((int) piece.value().number(), piece.view(), names, out);
            } else if (piece.view() != Piece.NOTHING) {
                out.putDecimal(evaluate(piece.value()));
            }
        }
    }

    private void printOperand(int operand, int view, OperandNames names, ByteSink out) {
        long value = code.value(instruction, operand);
        MachineCode.Kind kind = code.kind(instruction, operand);
        if (kind == MachineCode.Kind.IMMEDIATE && view > 0) {
            printList(view - 1, value, out);
        } else if (kind == MachineCode.Kind.IMMEDIATE) {
            out.putDecimal(value);
        } else if (kind == MachineCode.Kind.BLOCK) {
            names.block((int) value, out);
        } else if (kind == MachineCode.Kind.SYMBOL) {
            names.symbol(SymbolPool.symbolOf(value), out);
            int offset = SymbolPool.offsetOf(value);
            if (offset != 0) {
                out.put(offset > 0 ? "+" : "");
                out.putDecimal(offset);
            }
        } else if (kind != MachineCode.Kind.REGISTER) {
            out.put("slot");
            out.putDecimal(value);
        } else if (Register.isVirtual((int) value)) {
            out.put('%');
            out.putDecimal(value - Register.FIRST_VIRTUAL);
        } else {
            out.put(machine.bankOf((int) value).textInView((int) value, view));
        }
    }

    private void printList(int bank, long members, ByteSink out) {
        for (long rest = members; rest != 0; rest &= rest - 1) {
            int register = Register.physical(bank, Long.numberOfTrailingZeros(rest));
            out.put(rest == members ? "" : ", ");
            out.put(machine.bankOf(register).textInView(register, 0));
        }
    }

    int size(MachineCode newCode, int newInstruction) {
        return size(start(newCode, newInstruction, null, 0).row.layouts());
    }

    private int size(Layout[] layouts) {
        int size = 0;
        for (Layout.Word word : choose(layouts)) {
            if (word.bytes() > 0) {
                size += word.bytes();
            } else if (word.isChoice()) {
                size += size(tables.choice(word.choice()).layouts());
            } else {
                bytes = scratch;
                scratch.clear();
                callHook(word);
                fromEnd.clear();
                size += scratch.size();
            }
        }
        return size;
    }

    void encode(MachineCode newCode, int newInstruction, CodeSink out) {
        boolean labelFromEnd = machine.entry(newCode.opcode(newInstruction)).labelFromEnd();
        int labelOrigin = out.bytes().size() + (labelFromEnd ? size(newCode, newInstruction) : 0);
        bytes = out.bytes();
        fromEnd.clear();
        write(start(newCode, newInstruction, out, labelOrigin).row.layouts());
        for (int index = 0; index < fromEnd.size(); index += 4) {
            int offset = (int) fromEnd.get(index);
            long addend = fromEnd.get(index + 3) - (bytes.size() - offset);
            relocateAt(offset, (int) fromEnd.get(index + 1), fromEnd.get(index + 2), addend);
        }
    }

    /** The words of the first layout that applies. */
    private Layout.Word[] choose(Layout[] layouts) {
        int index = 0;
        while (index < layouts.length - 1
                && ((layouts[index].features() & ~code.function.options.features) != 0
                        || evaluate(layouts[index].condition()) == 0)) {
            index++;
        }
        return layouts[index].words();
    }

    private void write(Layout[] layouts) {
        for (Layout.Word word : choose(layouts)) {
            for (Layout.Fixup fixup : word.fixups()) {
                relocate(fixup);
            }
            if (word.bytes() > 0) {
                long bits = word.bits();
                for (Layout.Field field : word.fields()) {
                    long mask = -1L >>> Long.SIZE - field.width();
                    bits ^= (evaluate(field.value()) >> field.low() & mask) << field.position();
                }
                put(bits, word.bytes());
            } else if (word.isChoice()) {
                write(tables.choice(word.choice()).layouts());
            } else {
                callHook(word);
            }
        }
    }

    private void callHook(Layout.Word word) {
        Value hook = word.fields()[0].value();
        tables.target().encode((int) hook.number(), this, argumentsOf(hook));
    }

    private void relocate(Layout.Fixup fixup) {
        long symbol = fixup.routine().isEmpty()
                ? evaluate(fixup.symbol())
                : SymbolPool.reference(code.function.symbols.library(fixup.routine()), 0);
        if (fixup.fromEnd()) {
            relocateAtEnd(fixup.type(), symbol, evaluate(fixup.addend()));
        } else {
            relocateAt(bytes.size(), fixup.type(), symbol, evaluate(fixup.addend()));
        }
    }

    private void relocateAtEnd(int type, long symbol, long addend) {
        fromEnd.add(bytes.size());
        fromEnd.add(type);
        fromEnd.add(symbol);
        fromEnd.add(addend);
    }

    private void relocateAt(int offset, int type, long symbol, long addend) {
        if (sink != null) {
            sink.relocate(offset, type, SymbolPool.symbolOf(symbol), addend + SymbolPool.offsetOf(symbol));
        }
    }

    private int numberOf(Enum<?> relocation) {
        return machine.tables().header().relocations()[relocation.ordinal()];
    }

    @Override
    public void put(int value) {
        bytes.put(value);
    }

    @Override
    public void put(long value, int count) {
        bytes.putWord(value, count, bigEndian);
    }

    @Override
    public void relocate(Enum<?> relocation, long symbol, long addend) {
        relocateAt(bytes.size(), numberOf(relocation), symbol, addend);
    }

    @Override
    public void relocateFromEnd(Enum<?> relocation, long symbol, long addend) {
        relocateAtEnd(numberOf(relocation), symbol, addend);
    }
}
