package dev.inlay.internal.tools.simulate;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.dsl.internal.ops.VectorSemantics;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns generic operations on slots into steps. Each method gives the slot of its result. */
final class StepWriter {
    /** What the names of the atomic forms of operations start with. */
    static final String ATOMIC = "ATOMIC_";

    final List<Step> steps = new ArrayList<>();

    private final Slots slots;
    private final SimulatedMemory memory;
    private final Machine machine;

    StepWriter(Machine machine, Slots slots, SimulatedMemory memory) {
        this.machine = machine;
        this.slots = slots;
        this.memory = memory;
    }

    Step add(int code, ValueType type, int a, int b, int c) {
        Step step = new Step(code);
        step.d = slots.fresh(1);
        step.a = a;
        step.b = b;
        step.c = c;
        step.spare = Long.SIZE - type.laneBits();
        steps.add(step);
        return step;
    }

    void other(Step.Action action) {
        Step step = new Step(Step.OTHER);
        step.action = action;
        steps.add(step);
    }

    /** Copies a value, so that it outlasts a change to its register. */
    int copy(int slot, ValueType type) {
        int copy = slots.fresh(Slots.wordsOf(type));
        for (int word = 0; word < Slots.wordsOf(type); word++) {
            add(Step.MOVE, ValueType.I64, slot + word, 0, 0).d = copy + word;
        }
        return copy;
    }

    /** Writes a value to a register, and clears the rest of it, or fills it with the sign where the target does. */
    void assign(int register, int slot, ValueType type, boolean lastUse) {
        Bank bank = machine.banks().get(Register.bank(register));
        if (register == bank.zero()) {
            return;
        }
        int home = slots.ofRegister(register);
        Step last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
        ValueType word = type.isVector() ? ValueType.I64 : type;
        for (int index = 0; index < Slots.wordsOf(type); index++) {
            boolean direct = lastUse && !type.isVector() && last != null && last.d == slot && last.code <= Step.LOAD;
            Step step = direct ? requireNonNull(last) : add(Step.MOVE, word, slot + index, 0, 0);
            step.d = home + index;
            step.mask &= word == ValueType.I32 && machine.signExtendsWords() ? -1 : -1L >>> -word.bits();
        }
        for (int index = Slots.wordsOf(type); index < Slots.wordsOf(bank); index++) {
            add(Step.MOVE, ValueType.I64, slots.constant(0), 0, 0).d = home + index;
        }
    }

    int pure(Op op, ValueType type, ValueType[] types, int[] in) {
        int sourceOperand = op.shape().sourceOperand();
        ValueType source = sourceOperand < 0 ? type : types[sourceOperand];
        if (type.isVector() || source.isVector()) {
            return onLanes(op, type, source, types, in);
        }
        int a = in[0];
        int b = in[Math.min(1, in.length - 1)];
        return switch (op) {
            case ADD -> add(Step.ADD, type, a, b, 0).d;
            case SUB -> add(Step.SUBTRACT, type, a, b, 0).d;
            case MUL -> add(Step.MULTIPLY, type, a, b, 0).d;
            case AND -> add(Step.AND, type, a, b, 0).d;
            case OR -> add(Step.OR, type, a, b, 0).d;
            case XOR -> add(Step.XOR, type, a, b, 0).d;
            case SHL -> add(Step.SHIFT_LEFT, type, a, b, 0).d;
            case LSHR -> add(Step.SHIFT_RIGHT, type, a, b, 0).d;
            case ASHR -> add(Step.SHIFT_RIGHT_SIGNED, type, a, b, 0).d;
            case EQ, NE -> compare(Step.EQUAL, source, a, b, op == Op.NE);
            case SLT, SGE -> compare(Step.LESS, source, a, b, op == Op.SGE);
            case SGT, SLE -> compare(Step.LESS, source, b, a, op == Op.SLE);
            case ULT, UGE -> compare(Step.BELOW, source, a, b, op == Op.UGE);
            case UGT, ULE -> compare(Step.BELOW, source, b, a, op == Op.ULE);
            case SELECT -> add(Step.SELECT, type, a, b, in[2]).d;
            case SEXT, TRUNC -> add(Step.MOVE, ValueType.I32, a, 0, 0).d;
            case SEXT8 -> add(Step.MOVE, ValueType.I8, a, 0, 0).d;
            case SEXT16 -> add(Step.MOVE, ValueType.I16, a, 0, 0).d;
            case ZEXT -> add(Step.AND, type, a, slots.constant(0xFFFF_FFFFL), 0).d;
            case BITCAST -> add(Step.MOVE, type, a, 0, 0).d;
            default -> onScalars(op, type, source, a, b, in[in.length - 1]);
        };
    }

    private int compare(int code, ValueType source, int a, int b, boolean negated) {
        Step step = add(code, source, a, b, 0);
        step.number = negated ? 1 : 0;
        return step.d;
    }

    private int onScalars(Op op, ValueType type, ValueType source, int a, int b, int c) {
        int d = slots.fresh(1);
        other(values -> {
            try {
                values[d] = Semantics.evaluate(
                        op,
                        type,
                        source,
                        Semantics.wrap(values[a], source),
                        Semantics.wrap(values[b], source),
                        Semantics.wrap(values[c], source));
            } catch (ArithmeticException byZero) {
                throw new SimulationFault("a division by zero");
            }
        });
        return d;
    }

    private int onLanes(Op op, ValueType type, ValueType source, ValueType[] types, int[] in) {
        int d = slots.fresh(Slots.wordsOf(type));
        other(values -> {
            long[][] lanes = {{}, {}, {}};
            Arrays.setAll(
                    lanes, index -> index < in.length ? Slots.lanes(values, in[index], types[index]) : lanes[index]);
            try {
                Slots.setLanes(
                        values, d, type, VectorSemantics.evaluate(op, type, source, lanes[0], lanes[1], lanes[2]));
            } catch (ArithmeticException | IndexOutOfBoundsException | IllegalArgumentException undefined) {
                throw new SimulationFault("the operation " + op + " has no meaning for these operands", true);
            }
        });
        return d;
    }

    /** Loads from the sum of two slots. The type is that of the bytes in memory. */
    int load(ValueType type, boolean unsigned, int base, int offset) {
        if (!type.isVector()) {
            Step step = add(Step.LOAD, type, base, offset, 0);
            step.number = type.bytes();
            step.mask = unsigned ? -1L >>> -type.bits() : -1;
            return step.d;
        }
        int d = slots.fresh(Slots.wordsOf(type));
        ValueType view = viewOf(type);
        other(values -> {
            long[] lanes = new long[type.bytes() / view.bytes()];
            Arrays.setAll(
                    lanes, lane -> memory.load(laneAddress(values[base] + values[offset], lane, view), view.bytes()));
            Arrays.fill(values, d, d + Slots.wordsOf(type), 0);
            Slots.setLanes(values, d, view, lanes);
        });
        return d;
    }

    void store(ValueType type, int base, int offset, int value) {
        if (!type.isVector()) {
            add(Step.STORE, type, base, offset, value).number = type.bytes();
            return;
        }
        ValueType view = viewOf(type);
        other(values -> {
            for (int lane = 0; lane < type.bytes() / view.bytes(); lane++) {
                long bits = values[value + lane * view.bytes() / Long.BYTES] >>> lane * view.bits();
                memory.store(laneAddress(values[base] + values[offset], lane, view), view.bytes(), bits);
            }
        });
    }

    /** The pieces in which a vector is accessed. Where the lowest byte comes first, they can be whole slots. */
    private ValueType viewOf(ValueType vector) {
        return machine.bigEndian() || machine.isa().strictAlignment() ? vector.lane() : ValueType.I64;
    }

    private long laneAddress(long start, int lane, ValueType view) {
        return start + (long) lane * view.bytes() & -1L >>> -machine.pointer().bits();
    }

    /** An atomic operation that gives the old value. There is one thread, so it is a load and a store. */
    int update(Op op, ValueType type, int address, int[] in) {
        int zero = slots.constant(0);
        int old = load(type, false, address, zero);
        ValueType[] types = {type, type, type};
        int next = switch (op) {
            case ATOMIC_XCHG -> in[1];
            case CMPXCHG -> add(Step.SELECT, type, compare(Step.EQUAL, type, old, in[1], false), in[2], old).d;
            default -> pure(Op.valueOf(op.name().substring(ATOMIC.length())), type, types, new int[] {old, in[1]});
        };
        store(type, address, zero, next);
        return old;
    }
}
