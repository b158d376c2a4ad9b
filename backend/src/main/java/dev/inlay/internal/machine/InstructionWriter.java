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
import dev.inlay.target.Target;
import org.jspecify.annotations.Nullable;

/** Turns instructions into text and bytes by their opcodes' rows. Each thread has its own. */
final class InstructionWriter extends Evaluator implements Encoder {
    private final TableMachine machine;
    private final Target target;
    private final boolean bigEndian;
    private final ByteSink scratch = new ByteSink();
    /** The offset, type, symbol and addend of each relocation that waits for the instruction's end. */
    private final LongList fromEnd = new LongList();

    private MachineCode code = new MachineCode(new MachineFunction());
    private int instruction;
    private ByteSink bytes = scratch;
    /** Null while an instruction is only measured. */
    private @Nullable CodeSink sink;
    /** The offset from which a label's distance counts. */
    private int labelOrigin;

    InstructionWriter(TableMachine machine) {
        super(machine.tables().target());
        this.machine = machine;
        this.target = machine.tables().target();
        this.bigEndian = machine.bigEndian();
    }

    private TableOpcode start(MachineCode newCode, int newInstruction) {
        code = newCode;
        instruction = newInstruction;
        sink = null;
        return machine.entry(code.opcode(instruction));
    }

    @Override
    protected long variable(Value value) {
        if (value.kind() == Value.Kind.PIC) {
            return code.function.options.positionIndependent ? 1 : 0;
        }
        int operand = (int) value.number();
        MachineCode.Kind kind = code.kind(instruction, operand);
        long held = code.value(instruction, operand);
        if (kind == MachineCode.Kind.REGISTER) {
            return Register.isVirtual((int) held)
                    ? 0
                    : machine.bankOf((int) held).encoding((int) held);
        }
        if (kind == MachineCode.Kind.BLOCK) {
            return sink == null ? 0 : sink.offsetOf((int) held) - labelOrigin;
        }
        return held;
    }

    void print(MachineCode newCode, int newInstruction, OperandNames names, ByteSink out) {
        for (Piece piece : start(newCode, newInstruction).row.text()) {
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
        if (kind == MachineCode.Kind.IMMEDIATE) {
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

    int size(MachineCode newCode, int newInstruction) {
        Layout layout = layoutOf(start(newCode, newInstruction));
        int size = TableOpcode.sizeOf(layout);
        if (size != TableOpcode.VARIES) {
            return size;
        }
        bytes = scratch;
        scratch.clear();
        write(layout);
        return scratch.size();
    }

    void encode(MachineCode newCode, int newInstruction, CodeSink out) {
        TableOpcode opcode = start(newCode, newInstruction);
        labelOrigin = out.bytes().size() + (opcode.labelFromEnd() ? size(newCode, newInstruction) : 0);
        sink = out;
        bytes = out.bytes();
        write(layoutOf(opcode));
        for (int index = 0; index < fromEnd.size(); index += 4) {
            int offset = (int) fromEnd.get(index);
            long addend = fromEnd.get(index + 3) - (bytes.size() - offset);
            relocateAt(offset, (int) fromEnd.get(index + 1), fromEnd.get(index + 2), addend);
        }
    }

    private Layout layoutOf(TableOpcode opcode) {
        Layout[] layouts = opcode.row.layouts();
        int index = 0;
        while (index < layouts.length - 1
                && ((layouts[index].features() & ~code.function.options.features) != 0
                        || evaluate(layouts[index].condition()) == 0)) {
            index++;
        }
        return layouts[index];
    }

    private void write(Layout layout) {
        fromEnd.clear();
        for (Layout.Word word : layout.words()) {
            for (Layout.Fixup fixup : word.fixups()) {
                long symbol = fixup.routine().isEmpty()
                        ? evaluate(fixup.symbol())
                        : SymbolPool.reference(code.function.symbols.library(fixup.routine()), 0);
                relocateAt(bytes.size(), fixup.type(), symbol, evaluate(fixup.addend()));
            }
            if (word.bytes() == 0) {
                Value hook = word.fields()[0].value();
                target.encode((int) hook.number(), this, argumentsOf(hook));
                continue;
            }
            long bits = word.bits();
            for (Layout.Field field : word.fields()) {
                long mask = -1L >>> Long.SIZE - field.width();
                bits |= (evaluate(field.value()) >> field.low() & mask) << field.position();
            }
            put(bits, word.bytes());
        }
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
        fromEnd.add(bytes.size());
        fromEnd.add(numberOf(relocation));
        fromEnd.add(symbol);
        fromEnd.add(addend);
    }
}
