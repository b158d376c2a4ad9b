package dev.inlay.internal.tools.simulate;

import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.Meaning.Tree;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.tools.decode.Decoder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each opcode does, with one clause for each result, condition and effect. The tables have a clause for every
 * type and shape that an opcode serves; the one that names the most operands, on the widest types, says all that the
 * others do. A record that has a role in place of a meaning gets the meaning of that role.
 */
final class RecordMeanings {
    /** Stands for the stack pointer as the result of a clause. */
    static final int STACK_POINTER = -2;

    private static final Comparator<Meaning> FULLEST = Comparator.comparingLong((Meaning each) -> parts(each.tree())
                    .filter(RecordMeanings::isOperand)
                    .map(Tree::number)
                    .distinct()
                    .count())
            .thenComparingInt(each ->
                    parts(each.tree()).mapToInt(part -> part.type().bits()).sum());

    private final TableMachine machine;
    private final Decoder decoder;
    private final Map<Integer, List<Meaning>> known = new HashMap<>();

    RecordMeanings(TableMachine machine, Decoder decoder, long threadPointer) {
        this.machine = machine;
        this.decoder = decoder;
        for (ValueType type : ValueType.values()) {
            for (Instruction.Role role : Instruction.Role.values()) {
                MachineOpcode opcode = role == Instruction.Role.NONE ? null : machine.serving(role, type);
                if (opcode != null) {
                    known.put(opcode.number(), ofRole(role, type));
                }
            }
        }
        Machine.Intrinsic intrinsic = machine.intrinsic("llvm.thread.pointer");
        if (intrinsic != null && intrinsic.arguments().isEmpty()) {
            int opcode = machine.tables()
                    .match(machine.tables().intrinsic(intrinsic.number()).match())
                    .steps()[0]
                    .opcodes()[0];
            known.put(opcode, List.of(clause(0, leaf(Op.CONST, machine.pointer(), threadPointer))));
        }
    }

    /** Empty if the record states no meaning. */
    List<Meaning> of(int opcode) {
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
        Tree lowered = node(Op.ADD, pointer, stack, leaf(Op.CONST, pointer, -pointer.bytes()));
        Tree first = node(Op.ADD, pointer, leaf(null, pointer, 2), leaf(null, pointer, 3));
        Tree second = node(Op.ADD, pointer, first, leaf(Op.CONST, pointer, type.bytes()));
        return switch (role) {
            case PUSH -> List.of(store(lowered, leaf(null, pointer, 0)), clause(STACK_POINTER, lowered));
            case POP ->
                List.of(
                        clause(STACK_POINTER, node(Op.ADD, pointer, stack, leaf(Op.CONST, pointer, pointer.bytes()))),
                        clause(0, node(Op.LOAD, pointer, stack)));
            case LOAD_PAIR -> List.of(clause(0, node(Op.LOAD, type, first)), clause(1, node(Op.LOAD, type, second)));
            case STORE_PAIR -> List.of(store(first, leaf(null, type, 0)), store(second, leaf(null, type, 1)));
            default -> List.of();
        };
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
