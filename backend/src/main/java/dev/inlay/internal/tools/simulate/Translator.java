package dev.inlay.internal.tools.simulate;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.Meaning.Tree;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.OpcodeRow.Role;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.tools.decode.DecodedInstruction;
import dev.inlay.internal.tools.decode.Decoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a record means into steps, for one choice of operands. {@code d = add(a, shl(b, 2))} becomes
 *
 * <pre>
 * t = b << 2
 * d = a + t
 * </pre>
 *
 * <p>Flags are lazy: a comparison only saves its inputs, and a condition is worked out when something reads it.
 */
final class Translator {
    private final TableMachine machine;
    private final Slots slots;
    private final SimulatedMemory memory;
    private final RecordMeanings meanings;
    private final long threadPointer;

    Translator(TableMachine machine, Decoder decoder, Slots slots, SimulatedMemory memory, long threadPointer) {
        this.machine = machine;
        this.slots = slots;
        this.memory = memory;
        this.threadPointer = threadPointer;
        meanings = new RecordMeanings(machine, decoder, threadPointer);
    }

    boolean knows(DecodedInstruction instruction) {
        return !meanings.of(instruction).isEmpty();
    }

    /** The twins are other records with the same bytes, which may know of conditions that this one leaves out. */
    Step[] translate(DecodedInstruction instruction, List<DecodedInstruction> twins) {
        Translation main = new Translation(instruction, new StepWriter(machine, slots, memory));
        Step[][] conditions = new Step[Long.SIZE][];
        boolean setsFlags = (instruction.row().traits() & OpcodeRow.WRITES_FLAGS) != 0;
        if (setsFlags) {
            main.saveConditions(conditions);
            twins.forEach(twin -> new Translation(twin, main.out).saveConditions(conditions));
        }
        main.perform();
        if (setsFlags) {
            Step step = new Step(Step.SET_FLAGS);
            int known = IntStream.range(0, conditions.length)
                    .filter(index -> conditions[index] != null)
                    .max()
                    .orElse(-1);
            step.conditions = Arrays.copyOf(conditions, known + 1);
            main.out.steps.add(step);
        }
        return main.out.steps.toArray(Step[]::new);
    }

    private final class Translation {
        private final DecodedInstruction instruction;
        private final List<Meaning> clauses;
        /** The registers and loads that conditions read, each with the slot in which it was saved. */
        private final Map<Object, Integer> saved = new HashMap<>();

        StepWriter out;

        Translation(DecodedInstruction instruction, StepWriter out) {
            this.instruction = instruction;
            this.out = out;
            clauses = meanings.of(instruction);
        }

        void saveConditions(Step[] @Nullable [] conditions) {
            StepWriter now = out;
            for (Meaning clause : clauses) {
                if (clause.condition() != Table.NONE && conditions[clause.condition()] == null) {
                    save(clause.tree());
                    out = new StepWriter(machine, slots, memory);
                    int truth = value(clause.tree());
                    if (out.steps.isEmpty() || out.steps.get(out.steps.size() - 1).d != truth) {
                        out.copy(truth, ValueType.I32);
                    }
                    conditions[clause.condition()] = out.steps.toArray(Step[]::new);
                    out = now;
                }
            }
            saved.clear();
        }

        private void save(Tree tree) {
            Op op = tree.op();
            if (op == null ? isRegister(tree) || roleOf(tree) == Role.CONDITION : op == Op.RESULT || op.isLoad()) {
                if (!saved.containsKey(keyOf(tree))) {
                    int slot = value(tree);
                    saved.put(keyOf(tree), op == null ? out.copy(slot, tree.type()) : slot);
                }
            } else {
                Arrays.stream(tree.operands()).forEach(this::save);
            }
        }

        private Object keyOf(Tree tree) {
            return tree.op() == null ? (Object) tree.number() : tree;
        }

        /** Every clause reads the registers as they were before the instruction. */
        void perform() {
            List<Meaning> results =
                    clauses.stream().filter(each -> each.result() != Table.NONE).toList();
            List<Meaning> effects = clauses.stream()
                    .filter(each -> each.result() == Table.NONE && each.condition() == Table.NONE)
                    .toList();
            boolean alone = results.size() + effects.size() == 1;
            int[] values = results.stream()
                    .mapToInt(each -> alone
                            ? value(each.tree())
                            : out.copy(value(each.tree()), each.tree().type()))
                    .toArray();
            effects.forEach(each -> effect(each.tree()));
            for (int index = 0; index < values.length; index++) {
                out.assign(
                        RecordMeanings.resultOf(results.get(index), instruction),
                        values[index],
                        results.get(index).tree().type(),
                        alone && results.get(index).tree().op() != null);
            }
        }

        private int value(Tree tree) {
            Op op = tree.op();
            Integer known = saved.get(keyOf(tree));
            if (known != null) {
                return known;
            } else if (op == null || op.shape() == Shape.ADDRESS) {
                return operand(tree);
            }
            ValueType type = tree.type();
            return switch (op) {
                case CONST, FCONST, UNDEF -> constant(tree.number(), type);
                case READ_REGISTER -> slots.ofRegister((int) tree.number());
                case RESULT -> condition((int) tree.number());
                case LOAD, ATOMIC_LOAD -> load(type, false, tree.operands()[0]);
                case SLOAD8, ULOAD8 -> load(ValueType.I8, op == Op.ULOAD8, tree.operands()[0]);
                case SLOAD16, ULOAD16 -> load(ValueType.I16, op == Op.ULOAD16, tree.operands()[0]);
                default -> {
                    if (!op.isPure() && op != Op.CMPXCHG && !op.name().startsWith(StepWriter.ATOMIC)) {
                        throw unsupported(op);
                    }
                    int[] in =
                            Arrays.stream(tree.operands()).mapToInt(this::value).toArray();
                    ValueType[] types =
                            Arrays.stream(tree.operands()).map(Tree::type).toArray(ValueType[]::new);
                    yield op.isPure() ? out.pure(op, type, types, in) : out.update(op, type, in[0], in);
                }
            };
        }

        private int operand(Tree tree) {
            long operand = instruction.operands()[(int) tree.number()];
            return switch (roleOf(tree)) {
                case IMMEDIATE, LABEL -> constant(operand, tree.type());
                case CONDITION -> condition((int) operand);
                case SYMBOL -> address(requireNonNull(instruction.referents().get((int) tree.number())));
                default -> slots.ofRegister((int) operand);
            };
        }

        private int constant(long number, ValueType type) {
            if (!type.isVector()) {
                return slots.constant(number);
            }
            int slot = slots.fresh(Slots.wordsOf(type));
            Slots.setLanes(
                    slots.values,
                    slot,
                    type,
                    LongStream.generate(() -> number).limit(type.lanes()).toArray());
            return slot;
        }

        private int address(DecodedInstruction.Referent referent) {
            long origin = referent.threadLocal() ? threadPointer : 0;
            if (!referent.inCell()) {
                return slots.constant(referent.number() + origin);
            }
            int held = out.load(machine.pointer(), false, slots.constant(referent.number()), slots.constant(0));
            return out.add(Step.ADD, machine.pointer(), held, slots.constant(origin), 0).d;
        }

        private int condition(int number) {
            Step step = out.add(Step.READ_FLAGS, ValueType.I32, 0, 0, 0);
            step.number = number;
            step.c = meanings.opposite(instruction.row(), number);
            return step.d;
        }

        private int load(ValueType type, boolean unsigned, Tree address) {
            boolean isSum = address.op() == Op.ADD;
            int base = value(isSum ? address.operands()[0] : address);
            return out.load(type, unsigned, base, isSum ? value(address.operands()[1]) : slots.constant(0));
        }

        private void store(ValueType type, Tree address, int value) {
            boolean isSum = address.op() == Op.ADD;
            int base = value(isSum ? address.operands()[0] : address);
            out.store(type, base, isSum ? value(address.operands()[1]) : slots.constant(0), value);
        }

        private void effect(Tree tree) {
            Op op = requireNonNull(tree.op());
            Tree[] in = tree.operands();
            int always = slots.constant(1);
            switch (op) {
                case STORE, ATOMIC_STORE -> store(in[1].type(), in[0], value(in[1]));
                case STORE8 -> store(ValueType.I8, in[0], value(in[1]));
                case STORE16 -> store(ValueType.I16, in[0], value(in[1]));
                case NOP, PREFETCH, FENCE, FENCE_ACQUIRE, FENCE_RELEASE -> {}
                case TRAP, DEBUGTRAP ->
                    out.other(unused -> {
                        throw new SimulationFault("a trap");
                    });
                case JUMP -> branch(always, slots.constant(instruction.label().orElseThrow()));
                case BRANCH ->
                    branch(value(in[0]), slots.constant(instruction.label().orElseThrow()));
                case JUMP_INDIRECT, TAIL_CALL -> branch(always, value(in[0]));
                case CALL -> {
                    branch(always, value(in[0]));
                    saveReturnAddress();
                }
                case RETURN -> branch(always, returnAddress());
                default -> value(tree);
            }
        }

        private void branch(int condition, int target) {
            out.add(Step.BRANCH, ValueType.I32, condition, target, 0);
        }

        private void saveReturnAddress() {
            int next = slots.constant(instruction.end());
            if (machine.returnAddress() != Register.NONE) {
                out.assign(machine.returnAddress(), next, machine.pointer(), false);
            } else {
                moveStack(-machine.pointer().bytes());
                out.store(machine.pointer(), slots.ofRegister(machine.stackPointer()), slots.constant(0), next);
            }
        }

        private int returnAddress() {
            if (machine.returnAddress() != Register.NONE) {
                return slots.ofRegister(machine.returnAddress());
            }
            int address =
                    out.load(machine.pointer(), false, slots.ofRegister(machine.stackPointer()), slots.constant(0));
            moveStack(machine.pointer().bytes());
            return address;
        }

        private void moveStack(int bytes) {
            int moved = out.add(
                            Step.ADD,
                            machine.pointer(),
                            slots.ofRegister(machine.stackPointer()),
                            slots.constant(bytes),
                            0)
                    .d;
            out.assign(machine.stackPointer(), moved, machine.pointer(), true);
        }

        private Role roleOf(Tree leaf) {
            return instruction.row().operands()[(int) leaf.number()].role();
        }

        private boolean isRegister(Tree leaf) {
            return roleOf(leaf) == Role.USE || roleOf(leaf) == Role.DEF || roleOf(leaf) == Role.EARLY_DEF;
        }

        private SimulationFault unsupported(Op op) {
            return new SimulationFault(
                    "the record " + instruction.row().name() + " means " + op + ", which the simulator cannot run",
                    true);
        }
    }
}
