package dev.inlay.processor.check;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.syntax.Statement;
import dev.inlay.processor.syntax.Text;
import dev.inlay.processor.term.Binding;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks that no operand is lost: a rule matches each, and an instruction prints and encodes all of each. */
final class OperandChecks {
    private OperandChecks() {}

    static void run(ExpandedTarget built, Problems problems) {
        for (Opcode opcode : built.opcodes().all()) {
            problems.attempt(() -> role(opcode));
            List<Layout.Word> words = built.opcodes().choices().general(opcode.layouts[opcode.layouts.length - 1]);
            for (int operand = 0; operand < opcode.operands.size(); operand++) {
                List<Integer> names = namesOf(opcode, operand);
                Binding.Leaf leaf = opcode.operands.get(operand);
                if (!isImplied(opcode, leaf)) {
                    problems.attempt(() -> text(opcode, leaf, names));
                    problems.attempt(() -> encoding(opcode, words, leaf, names));
                }
            }
        }
        for (Declaration.Rule rule : built.target().rules) {
            Set<String> matched = built.target().rules.stream()
                    .filter(other -> other.element().equals(rule.element()))
                    .flatMap(other ->
                            other.match().stream().map(Statement::value).flatMap(Expr::names))
                    .collect(Collectors.toSet());
            rule.components().stream()
                    .filter(each -> !matched.contains(each.name())
                            && !built.target().faulty.containsKey(rule.name()))
                    .filter(each ->
                            !(each.kind() instanceof Kind.Family) || each.kind().isFlags())
                    .forEach(each -> problems.add(each.problem(
                            Tag.OPERAND,
                            "no pattern of " + rule.name() + " names '" + each.name() + "'; match it or remove it")));
        }
    }

    /** Whether an operand may have only one value, which the instruction then need not spell. */
    private static boolean isImplied(Opcode opcode, Binding.Leaf leaf) {
        if (leaf.kind() instanceof Kind.Bank) {
            return namesOf(opcode, opcode.indexOf(leaf.path())).stream()
                    .map(each -> opcode.operands.get(each).component())
                    .anyMatch(each ->
                            each.fixed() != Table.NONE || !each.follows().isEmpty());
        }
        return (leaf.kind() instanceof Kind.Immediate immediate && immediate.test() != null)
                || (!(leaf.kind() instanceof Kind.Label)
                        && opcode.variant.withParts().stream()
                                .flatMap(part -> part.declaration().when().names())
                                .anyMatch(leaf.component().name()::equals));
    }

    /** The operand, and any that is tied to it or to which it is tied. */
    private static List<Integer> namesOf(Opcode opcode, int operand) {
        Binding.Leaf leaf = opcode.operands.get(operand);
        return IntStream.range(0, opcode.operands.size())
                .filter(other -> other == operand
                        || isTied(leaf, opcode.operands.get(other))
                        || isTied(opcode.operands.get(other), leaf))
                .boxed()
                .toList();
    }

    private static boolean isTied(Binding.Leaf result, Binding.Leaf input) {
        return result.sibling(result.component().tied()).equals(input.path());
    }

    private static boolean reads(Value value, List<Integer> operands) {
        return value.kind() == Value.Kind.OPERAND
                ? operands.contains((int) value.number())
                : Stream.of(value.arguments()).anyMatch(each -> reads(each, operands));
    }

    private static void text(Opcode opcode, Binding.Leaf leaf, List<Integer> names) {
        if (Stream.of(opcode.text).map(Piece::value).noneMatch(value -> reads(value, names))) {
            throw opcode.declaration()
                    .asm()
                    .text()
                    .problem(
                            Tag.TEMPLATE,
                            "the text never prints '" + leaf.path() + "'; add {" + leaf.path() + "}" + adviceFor(leaf));
        }
    }

    private static String adviceFor(Binding.Leaf leaf) {
        return leaf.kind() instanceof Kind.Bank ? ", or mark it @Fixed or @Tied" : "";
    }

    private static void encoding(Opcode opcode, List<Layout.Word> words, Binding.Leaf leaf, List<Integer> names) {
        Text where = opcode.declaration().ownEncoding().text();
        if (words.stream()
                .flatMap(word -> Stream.of(word.fixups()))
                .anyMatch(fixup -> reads(fixup.symbol(), names) || reads(fixup.addend(), names))) {
            return;
        }
        List<Layout.Field> fields = words.stream()
                .flatMap(word -> Stream.of(word.fields()))
                .filter(field -> reads(field.value(), names))
                .toList();
        if (fields.isEmpty()) {
            String piece = leaf.kind() instanceof Kind.Symbol ? "a relocation" : "{" + leaf.path() + "}";
            throw where.problem(
                    Tag.ENCODING, "the encoding never holds '" + leaf.path() + "'; add " + piece + adviceFor(leaf));
        }
        if (fields.stream().allMatch(field -> field.value().kind() == Value.Kind.OPERAND)) {
            BitSet held = new BitSet();
            fields.forEach(field -> held.set(field.low(), field.low() + field.width()));
            names.forEach(each ->
                    held.or(sharedBits(opcode.operands.get(each).component().within())));
            // The low bits of a distance are zero, and need no place.
            int lost = held.nextClearBit(leaf.kind() instanceof Kind.Label ? held.nextSetBit(0) : 0);
            if (lost < leaf.kind().bits()) {
                throw where.problem(
                        Tag.ENCODING,
                        "'%s' has %d bits, but the encoding leaves out bit %d"
                                .formatted(leaf.path(), leaf.kind().bits(), lost));
            }
        }
    }

    /** The bits in which the registers of a class all agree, and which therefore need no place. */
    private static BitSet sharedBits(List<Integer> within) {
        int differing = within.stream().mapToInt(each -> each ^ within.get(0)).reduce(0, (some, more) -> some | more);
        return within.isEmpty() ? new BitSet() : BitSet.valueOf(new long[] {~differing & Table.BANK_SIZE - 1});
    }

    private static void role(Opcode opcode) {
        Role role = opcode.declaration().role();
        if (opcode.hasClasses() && role != Role.NONE && role != Role.LOAD_PAIR && role != Role.STORE_PAIR) {
            throw opcode.declaration().problem(Tag.OPERAND, "the role " + role + " must take any register of its bank");
        }
        String expected = switch (role) {
            case PIC_BASE -> "DEF";
            case NONE,
                    END_WIDE,
                    CALL_TARGET,
                    JUMP_TARGET,
                    SIGN_RETURN,
                    AUTHENTICATE_RETURN,
                    SIGN_RETURN_SECOND_KEY,
                    AUTHENTICATE_RETURN_SECOND_KEY -> "";
            case PUSH -> "USE";
            case POP -> "DEF";
            case PUSH_LIST, POP_LIST, POP_LIST_AND_RETURN -> "IMMEDIATE";
            case LOAD_PAIR -> "DEF DEF USE IMMEDIATE";
            case STORE_PAIR -> "USE USE USE IMMEDIATE";
        };
        String found = opcode.operands.stream()
                .map(leaf -> leaf.component().role().name().replace("EARLY_", ""))
                .collect(Collectors.joining(" "));
        if (role != Role.NONE && !found.equals(expected)) {
            String operands = expected.replace(" ", ", ")
                    .replace("USE", "register")
                    .replace("DEF", "@Def register")
                    .replace("IMMEDIATE", "constant");
            throw opcode.declaration()
                    .problem(Tag.OPERAND, "the role " + role + " takes the operands (" + operands + ")");
        }
    }
}
