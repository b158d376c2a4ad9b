package dev.inlay.internal.tools.simulate;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.Meaning.Tree;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.tools.decode.DecodedInstruction;
import dev.inlay.internal.tools.decode.Decoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each opcode does, with one clause for each result, condition and effect. The tables have a clause for every
 * type and shape that an opcode serves; the one that names the most operands, on the widest types, says all that the
 * others do. A record that has a role in place of a meaning gets the meaning of that role.
 */
final class RecordMeanings {
    /** The result of a clause is an operand or, from this number on, a register that no operand names. */
    private static final int FIRST_REGISTER = 1 << 16;

    private static final Comparator<Meaning> FULLEST = Comparator.comparingLong((Meaning each) -> parts(each.tree())
                    .filter(RecordMeanings::isOperand)
                    .map(Tree::number)
                    .distinct()
                    .count())
            .thenComparingInt(each ->
                    parts(each.tree()).mapToInt(part -> part.type().bits()).sum());

    private static final Set<Instruction.Role> LISTS =
            EnumSet.of(Instruction.Role.PUSH_LIST, Instruction.Role.POP_LIST, Instruction.Role.POP_LIST_AND_RETURN);

    private final TableMachine machine;
    private final Decoder decoder;
    private final Map<Integer, List<Meaning>> known = new HashMap<>();
    /** The meanings that depend on a list of registers. */
    private final Map<Integer, LongFunction<List<Meaning>>> lists = new HashMap<>();

    RecordMeanings(TableMachine machine, Decoder decoder, long threadPointer) {
        this.machine = machine;
        this.decoder = decoder;
        for (ValueType type : ValueType.values()) {
            for (Instruction.Role role : Instruction.Role.values()) {
                MachineOpcode opcode = role == Instruction.Role.NONE ? null : machine.serving(role, type);
                if (opcode != null && LISTS.contains(role)) {
                    lists.put(opcode.number(), list -> ofList(role, type, list));
                } else if (opcode != null) {
                    known.put(opcode.number(), ofRole(role, type));
                }
            }
        }
        Tree thread = leaf(Op.CONST, machine.pointer(), threadPointer);
        learn("llvm.thread.pointer", (out, in) -> List.of(clause(out[0], thread)));
        learnHalves();
    }

    /** The intrinsics that take a double apart and put one together. */
    private void learnHalves() {
        learn(
                "llvm.inlay.split.double",
                (out, in) -> List.of(clause(out[0], half(in[0], 0)), clause(out[1], half(in[0], 1))));
        learn(
                "llvm.inlay.upper.float",
                (out, in) -> List.of(clause(out[0], node(Op.BITCAST, ValueType.F32, half(in[0], 1)))));
        learn(
                "llvm.inlay.join.words",
                (out, in) -> List.of(
                        clause(out[0], joined(leaf(null, ValueType.I32, in[0]), leaf(null, ValueType.I32, in[1])))));
        learn(
                "llvm.inlay.join.floats",
                (out, in) -> List.of(clause(out[0], joined(bitsOfFloat(in[0]), bitsOfFloat(in[1])))));
    }

    /** Gives an intrinsic's record a meaning, from the operands that are its results and those that are its inputs. */
    private void learn(String name, BiFunction<int[], int[], List<Meaning>> meaning) {
        Machine.Intrinsic intrinsic = machine.intrinsic(name);
        if (intrinsic == null) {
            return;
        }
        Match match = machine.tables()
                .match(machine.tables().intrinsic(intrinsic.number()).match());
        Supply[] operands = match.steps()[0].operands();
        int[] results = Arrays.stream(match.outputs())
                .mapToInt(each -> placeOf(operands, Supply.Kind.FRESH, each.index()))
                .toArray();
        int[] inputs = IntStream.range(0, match.leaves().length)
                .map(leaf -> placeOf(operands, Supply.Kind.LEAF, leaf))
                .toArray();
        known.put(match.steps()[0].opcodes()[0], meaning.apply(results, inputs));
    }

    private static int placeOf(Supply[] operands, Supply.Kind kind, int index) {
        return IntStream.range(0, operands.length)
                .filter(place -> operands[place].kind() == kind && operands[place].index() == index)
                .findFirst()
                .orElse(Table.NONE);
    }

    private static Tree half(int operand, int which) {
        Tree bits = node(Op.BITCAST, ValueType.I64, leaf(null, ValueType.F64, operand));
        return node(
                Op.TRUNC,
                ValueType.I32,
                node(Op.LSHR, ValueType.I64, bits, leaf(Op.CONST, ValueType.I64, (long) which * Integer.SIZE)));
    }

    private static Tree bitsOfFloat(int operand) {
        return node(Op.BITCAST, ValueType.I32, leaf(null, ValueType.F32, operand));
    }

    private static Tree joined(Tree lower, Tree upper) {
        ValueType wide = ValueType.I64;
        Tree shifted = node(Op.SHL, wide, node(Op.ZEXT, wide, upper), leaf(Op.CONST, wide, Integer.SIZE));
        return node(Op.BITCAST, ValueType.F64, node(Op.OR, wide, node(Op.ZEXT, wide, lower), shifted));
    }

    /** The register that a clause gives a value. */
    static int resultOf(Meaning clause, DecodedInstruction instruction) {
        return clause.result() >= FIRST_REGISTER
                ? clause.result() - FIRST_REGISTER
                : (int) instruction.operands()[clause.result()];
    }

    /** Empty if the record states no meaning. */
    List<Meaning> of(DecodedInstruction instruction) {
        int opcode = instruction.opcode();
        LongFunction<List<Meaning>> ofList = lists.get(opcode);
        if (ofList != null) {
            return ofList.apply(instruction.operands()[0]);
        }
        return known.computeIfAbsent(
                opcode,
                unused -> List.copyOf(decoder.meanings(opcode).stream()
                        .collect(Collectors.toMap(
                                each -> List.of(each.result(), each.condition()),
                                each -> each,
                                (old, next) -> FULLEST.compare(next, old) > 0 ? next : old,
                                LinkedHashMap::new))
                        .values()));
    }

    /** The condition that holds when another does not, as far as a record that reads it says; or {@link Table#NONE}. */
    int opposite(OpcodeRow row, int condition) {
        return Arrays.stream(row.operands())
                .filter(operand -> operand.role() == OpcodeRow.Role.CONDITION)
                .mapToInt(operand ->
                        (int) operand.fits().arguments()[1 + condition].number())
                .findFirst()
                .orElse(Table.NONE);
    }

    private List<Meaning> ofRole(Instruction.Role role, ValueType type) {
        ValueType pointer = machine.pointer();
        Tree stack = leaf(Op.READ_REGISTER, pointer, machine.stackPointer());
        Tree lowered = displaced(stack, -pointer.bytes());
        Tree first = node(Op.ADD, pointer, leaf(null, pointer, 2), leaf(null, pointer, 3));
        Tree second = displaced(first, type.bytes());
        return switch (role) {
            case PUSH -> List.of(store(lowered, leaf(null, pointer, 0)), assign(machine.stackPointer(), lowered));
            case POP ->
                List.of(
                        assign(machine.stackPointer(), displaced(stack, pointer.bytes())),
                        clause(0, node(Op.LOAD, pointer, stack)));
            case LOAD_PAIR -> List.of(clause(0, node(Op.LOAD, type, first)), clause(1, node(Op.LOAD, type, second)));
            case STORE_PAIR -> List.of(store(first, leaf(null, type, 0)), store(second, leaf(null, type, 1)));
            default -> List.of();
        };
    }

    /** The lowest register lies at the lowest address, and a return address above them all. */
    private List<Meaning> ofList(Instruction.Role role, ValueType type, long list) {
        ValueType pointer = machine.pointer();
        Tree stack = leaf(Op.READ_REGISTER, pointer, machine.stackPointer());
        boolean pushes = role == Instruction.Role.PUSH_LIST;
        int bank = requireNonNull(machine.bank(type)).index();
        long start = pushes ? (long) -Long.bitCount(list) * type.bytes() : 0;
        long offset = start;
        List<Meaning> clauses = new ArrayList<>();
        for (long rest = list; rest != 0; rest &= rest - 1, offset += type.bytes()) {
            int register = Register.physical(bank, Long.numberOfTrailingZeros(rest));
            Tree address = displaced(stack, offset);
            clauses.add(
                    pushes
                            ? store(address, leaf(Op.READ_REGISTER, type, register))
                            : assign(register, node(Op.LOAD, type, address)));
        }
        if (role == Instruction.Role.POP_LIST_AND_RETURN) {
            clauses.add(clause(
                    Table.NONE,
                    node(Op.JUMP_INDIRECT, ValueType.VOID, node(Op.LOAD, pointer, displaced(stack, offset)))));
            offset += pointer.bytes();
        }
        clauses.add(assign(machine.stackPointer(), displaced(stack, pushes ? start : offset)));
        return clauses;
    }

    private static Tree displaced(Tree address, long offset) {
        return node(Op.ADD, address.type(), address, leaf(Op.CONST, address.type(), offset));
    }

    private static Meaning assign(int register, Tree value) {
        return clause(FIRST_REGISTER + register, value);
    }

    private static Meaning store(Tree address, Tree value) {
        return clause(Table.NONE, node(Op.STORE, ValueType.VOID, address, value));
    }

    private static Meaning clause(int result, Tree tree) {
        return new Meaning(result, Table.NONE, new Value[0], tree);
    }

    private static Tree node(Op op, ValueType type, Tree... operands) {
        return new Tree(op, type, 0, operands);
    }

    private static Tree leaf(@Nullable Op op, ValueType type, long number) {
        return new Tree(op, type, number, new Tree[0]);
    }

    private static boolean isOperand(Tree tree) {
        return tree.op() == null || tree.op().shape() == Shape.ADDRESS;
    }

    private static Stream<Tree> parts(Tree tree) {
        return Stream.concat(Stream.of(tree), Arrays.stream(tree.operands()).flatMap(RecordMeanings::parts));
    }
}
