package dev.inlay.internal.machine.code;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A function's machine instructions: in SSA form after selection, on physical registers after allocation.
 *
 * <p>An instruction's operands are its record's components in order, compound ones flattened and family cases left
 * out, followed by its {@link Site}'s. Each operand carries its own {@link Constraint}. Until layout, every block
 * ends in an unconditional transfer, which a conditional branch may precede; nothing falls through.
 */
public final class MachineCode {
    public static final int NONE = InstructionLists.NONE;

    /** What an operand's value is. */
    public enum Kind {
        /** A {@link Register}. Before allocation a physical one is reserved, and the allocator leaves it alone. */
        REGISTER,
        /** A constant, or the ordinal of a flags condition. */
        IMMEDIATE,
        /** A {@link SymbolPool#reference}. */
        SYMBOL,
        BLOCK,
        /** A stack slot, standing for its address: in place of a base register, or in a site. */
        SLOT,
        /** A spill slot, standing for its contents: in a copy or a site. */
        SPILLED
    }

    private static final Kind[] KINDS = Kind.values();
    private static final ValueType[] TYPES = ValueType.values();
    private static final int REGISTER_KIND = Kind.REGISTER.ordinal();
    private static final int REFERENCE = 1 << 8;

    /** What a target needs in order to print and encode. It is kept here because each thread has its own code. */
    public interface Workspace {}

    public final MachineFunction function;
    public @Nullable Workspace workspace;

    private final InstructionLists chains = new InstructionLists();
    private final IntList virtuals = new IntList();

    private int count;
    private int[] opcodes = new int[256];
    private int[] nodes = new int[256];
    private int[] origins = new int[256];
    /** By instruction, its model; or, below {@link #NONE}, the negated register whose value it moves. */
    private int[] models = new int[256];

    private int[] accesses = new int[256];
    private int[] firstOperands = new int[256];
    private int[] operandCounts = new int[256];
    private @Nullable Site[] sites = new Site[256];

    /** By instruction, a bit for each {@link Constraint#place} that its operands have had. */
    private byte[] places = new byte[256];

    private int operandTotal;
    private byte[] kinds = new byte[1024];
    private int[] constraints = new int[1024];
    private long[] values = new long[1024];

    public MachineCode(MachineFunction function) {
        this.function = function;
    }

    public void clear() {
        chains.clear();
        virtuals.clear();
        count = 0;
        operandTotal = 0;
    }

    public int newRegister(ValueType type) {
        virtuals.add(type.ordinal());
        return registerLimit() - 1;
    }

    /** One more than the highest virtual register. */
    public int registerLimit() {
        return Register.FIRST_VIRTUAL + virtuals.size();
    }

    /** The widest type as which a virtual register is read, and so as which it is copied and spilled. */
    public ValueType type(int virtual) {
        return TYPES[virtuals.get(virtual - Register.FIRST_VIRTUAL) & ~REFERENCE];
    }

    public void setType(int virtual, ValueType type) {
        int index = virtual - Register.FIRST_VIRTUAL;
        virtuals.set(index, virtuals.get(index) & REFERENCE | type.ordinal());
    }

    /** Whether a virtual register points into the collected heap. */
    public boolean isReference(int virtual) {
        return (virtuals.get(virtual - Register.FIRST_VIRTUAL) & REFERENCE) != 0;
    }

    public void markReference(int virtual) {
        int index = virtual - Register.FIRST_VIRTUAL;
        virtuals.set(index, virtuals.get(index) | REFERENCE);
    }

    /** One more than the highest instruction id. */
    public int count() {
        return count;
    }

    /** Makes an instruction in no block, to which the {@code add} methods then give operands. */
    public int create(int opcode) {
        if (count == opcodes.length) {
            opcodes = Arrays.copyOf(opcodes, count * 2);
            nodes = Arrays.copyOf(nodes, count * 2);
            origins = Arrays.copyOf(origins, count * 2);
            models = Arrays.copyOf(models, count * 2);
            accesses = Arrays.copyOf(accesses, count * 2);
            firstOperands = Arrays.copyOf(firstOperands, count * 2);
            operandCounts = Arrays.copyOf(operandCounts, count * 2);
            sites = Arrays.copyOf(sites, count * 2);
            places = Arrays.copyOf(places, count * 2);
        }
        chains.add(count);
        opcodes[count] = opcode;
        models[count] = NONE;
        describe(count, NONE, NONE, Access.NONE);
        firstOperands[count] = operandTotal;
        operandCounts[count] = 0;
        sites[count] = null;
        places[count] = 0;
        return count++;
    }

    /** Makes an instruction that replaces or serves another, which may be {@link #NONE}, and takes its description. */
    public int createFor(int opcode, int model) {
        int instruction = create(opcode);
        if (model != NONE) {
            models[instruction] = model;
            describe(instruction, nodes[model], origins[model], accesses[model]);
        }
        return instruction;
    }

    /** Sets an instruction's {@link #node}, {@link #origin} and {@link #access}. */
    public void describe(int instruction, int node, int origin, int access) {
        nodes[instruction] = node;
        origins[instruction] = origin;
        accesses[instruction] = access;
    }

    /** Adds an operand to the instruction that was created last. */
    public void add(Kind kind, long value, int constraint) {
        if (operandTotal == kinds.length) {
            kinds = Arrays.copyOf(kinds, operandTotal * 2);
            constraints = Arrays.copyOf(constraints, operandTotal * 2);
            values = Arrays.copyOf(values, operandTotal * 2);
        }
        kinds[operandTotal] = (byte) kind.ordinal();
        constraints[operandTotal] = constraint;
        values[operandTotal++] = value;
        operandCounts[count - 1]++;
        notePlace(count - 1, constraint);
    }

    public void add(Kind kind, long value) {
        add(kind, value, Constraint.REGISTER);
    }

    public void addDef(int register) {
        add(Kind.REGISTER, register, Constraint.DEF);
    }

    public void addUse(int register) {
        add(Kind.REGISTER, register, Constraint.REGISTER);
    }

    /** Makes a copy of an instruction, in no block. */
    public int duplicate(int instruction) {
        int copy = createFor(opcode(instruction), instruction);
        for (int index = 0; index < operandCount(instruction); index++) {
            add(kind(instruction, index), value(instruction, index), constraint(instruction, index));
        }
        sites[copy] = sites[instruction];
        return copy;
    }

    /** Gives an instruction the operands of another, which was made only to carry them. */
    public void replaceOperands(int instruction, int carrier) {
        firstOperands[instruction] = firstOperands[carrier];
        operandCounts[instruction] = operandCounts[carrier];
        places[instruction] = places[carrier];
    }

    public void append(int block, int instruction) {
        chains.insert(instruction, block, NONE);
    }

    public void insertBefore(int anchor, int instruction) {
        chains.insert(instruction, block(anchor), anchor);
    }

    public void insertAfter(int anchor, int instruction) {
        chains.insert(instruction, block(anchor), next(anchor));
    }

    /** Takes an instruction out of its block. {@link #next} still works on it until it is inserted elsewhere. */
    public void remove(int instruction) {
        chains.remove(instruction);
    }

    public int first(int block) {
        return chains.first(block);
    }

    public int last(int block) {
        return chains.last(block);
    }

    public int next(int instruction) {
        return chains.next(instruction);
    }

    public int previous(int instruction) {
        return chains.previous(instruction);
    }

    public int block(int instruction) {
        return chains.block(instruction);
    }

    /** A {@link Pseudo}, or the number of one of the target's opcodes. */
    public int opcode(int instruction) {
        return opcodes[instruction];
    }

    public void setOpcode(int instruction, int opcode) {
        opcodes[instruction] = opcode;
    }

    /** The DAG node that an instruction computes or serves, or {@link #NONE}. Only tools look it up. */
    public int node(int instruction) {
        return nodes[instruction];
    }

    /** The instruction that one was {@linkplain #createFor made for}, or {@link #NONE}. Only tools look it up. */
    public int model(int instruction) {
        return Math.max(models[instruction], NONE);
    }

    /** The virtual register whose value one of the allocator's instructions moves, or {@link Register#NONE}. */
    public int movedValue(int instruction) {
        return models[instruction] < NONE ? -models[instruction] : Register.NONE;
    }

    public void setMovedValue(int instruction, int register) {
        models[instruction] = Register.isVirtual(register) ? -register : NONE;
    }

    /** The {@link Access} flags of the load or store that an instruction does or serves. */
    public int access(int instruction) {
        return accesses[instruction];
    }

    /** The IR instruction behind an instruction, and so its place in the source; or {@link #NONE}. */
    public int origin(int instruction) {
        return origins[instruction];
    }

    public @Nullable Site site(int instruction) {
        return sites[instruction];
    }

    public void setSite(int instruction, Site site) {
        sites[instruction] = site;
    }

    public int operandCount(int instruction) {
        return operandCounts[instruction];
    }

    public Kind kind(int instruction, int index) {
        return KINDS[kinds[firstOperands[instruction] + index]];
    }

    public long value(int instruction, int index) {
        return values[firstOperands[instruction] + index];
    }

    /** The value of an operand that is a register, a block or a slot. */
    public int id(int instruction, int index) {
        return (int) values[firstOperands[instruction] + index];
    }

    /** Whether two instructions without sites have the same opcode and, from an index on, the same operands. */
    public boolean isAlike(int one, int other, int firstIndex) {
        boolean alike = opcode(one) == opcode(other);
        for (int index = firstIndex; alike && index < operandCount(one); index++) {
            alike = kind(one, index) == kind(other, index) && value(one, index) == value(other, index);
        }
        return alike;
    }

    /** Whether an operand is a virtual register. */
    public boolean isVirtual(int instruction, int index) {
        int operand = firstOperands[instruction] + index;
        return kinds[operand] == REGISTER_KIND && values[operand] >= Register.FIRST_VIRTUAL;
    }

    public int constraint(int instruction, int index) {
        return constraints[firstOperands[instruction] + index];
    }

    /** Changes an operand and keeps its constraint. */
    public void set(int instruction, int index, Kind kind, long value) {
        kinds[firstOperands[instruction] + index] = (byte) kind.ordinal();
        values[firstOperands[instruction] + index] = value;
    }

    public void setConstraint(int instruction, int index, int constraint) {
        constraints[firstOperands[instruction] + index] = constraint;
        notePlace(instruction, constraint);
    }

    /** Whether an operand may have a {@link Constraint#place}. If not, none has. */
    public boolean mayHavePlace(int instruction, int place) {
        return (places[instruction] >> place & 1) != 0;
    }

    /** Whether any register of its bank will do for each operand. */
    public boolean isUnconstrained(int instruction) {
        return (places[instruction] & ~(1 << Constraint.REGISTER)) == 0;
    }

    private void notePlace(int instruction, int constraint) {
        places[instruction] |= (byte) (1 << Constraint.place(constraint));
    }
}
