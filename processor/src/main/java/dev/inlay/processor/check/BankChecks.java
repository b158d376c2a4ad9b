package dev.inlay.processor.check;

import dev.inlay.dsl.ValueType;
import dev.inlay.processor.model.Annotation;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind.Bank;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.syntax.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the banks of registers, on which all else rests. */
public final class BankChecks {
    private final Description target;
    private final Set<String> names = new HashSet<>();

    private BankChecks(Description target) {
        this.target = target;
    }

    /** Reports faults, and says whether the banks hold the types that every pattern needs. */
    public static boolean run(Description target, Problems problems) {
        BankChecks checks = new BankChecks(target);
        List<Annotation> declared = target.settings("Registers");
        for (Bank bank : target.registers.banks()) {
            Annotation annotation = declared.get(bank.index());
            problems.attempt(() -> checks.names(bank, annotation));
            problems.attempt(() -> checks.types(bank, annotation));
            problems.attempt(() -> checks.subsets(bank, annotation));
            problems.attempt(() -> target.features(annotation.text("requires")));
            problems.attempt(() -> numbers(bank, annotation, "dwarf"));
            if (!annotation.text("numbers").isBlank()) {
                problems.attempt(() -> numbers(bank, annotation, "numbers"));
            }
        }
        int pointerBits = target.isa.number("pointerBits");
        if (pointerBits != Integer.SIZE && pointerBits != Long.SIZE) {
            problems.add(target.isa.text("pointerBits").problem(Tag.DECLARATION, "pointerBits is 32 or 64"));
            return false;
        }
        List<ValueType> needed =
                Stream.of(ValueType.I32, target.pointer()).distinct().toList();
        if (target.registers.banks().stream().noneMatch(bank -> bank.types().containsAll(needed))) {
            problems.add(new Problem(
                    Tag.REGISTER, target.isa.place(), "one bank must hold " + needed + "; declare it with @Registers"));
            return false;
        }
        return true;
    }

    private void names(Bank bank, Annotation annotation) {
        for (String name : bank.registers()) {
            if (!names.add(name)) {
                throw annotation.text("names").problem(Tag.REGISTER, "two registers are named '" + name + "'");
            }
        }
        for (Annotation view : annotation.nested("views")) {
            int count = view.names("names").size();
            boolean whole = !view.types("types").isEmpty();
            if (whole
                    ? count != bank.registers().size()
                    : count > bank.registers().size()) {
                throw view.text("names").problem(Tag.REGISTER, miscounted(bank, "this view", count, "names"));
            }
        }
    }

    private void types(Bank bank, Annotation annotation) {
        Text where = new Text("", annotation.place("types"));
        if (bank.types().isEmpty()) {
            throw where.problem(Tag.REGISTER, "a bank holds at least one type");
        }
        Bank doubles = target.registers.holding(ValueType.F64).orElse(bank);
        if (bank.types().contains(ValueType.F32) && doubles.index() != bank.index() && !annotation.flag("separate")) {
            throw where.problem(
                    Tag.REGISTER,
                    "banks must not share storage; if the registers of " + bank.name() + " are halves of those of "
                            + doubles.name() + ", make them a @View of that bank, and otherwise say 'separate = true'");
        }
        for (ValueType type : bank.types()) {
            if (type.bits() < Integer.SIZE) {
                throw where.problem(Tag.REGISTER, "no bank holds " + type + "; narrow integers travel as i32");
            }
            Bank first = target.registers.holding(type).orElseThrow();
            if (first.index() != bank.index()) {
                throw where.problem(Tag.REGISTER, "each type has one bank, and " + first.name() + " holds " + type);
            }
        }
    }

    private void subsets(Bank bank, Annotation annotation) {
        for (String element : List.of("reserved", "order", "zero")) {
            Text text = annotation.text(element);
            for (int register : target.registers.resolve(text)) {
                if (target.registers.bankOf(register).index() != bank.index()) {
                    throw text.problem(Tag.REGISTER, target.registers.name(register) + " is not a " + bank.name());
                }
                if (element.equals("zero") && !target.registers.isReserved(register)) {
                    throw text.problem(Tag.REGISTER, text.value() + " always reads as zero, so add it to 'reserved'");
                }
            }
        }
    }

    private static void numbers(Bank bank, Annotation annotation, String element) {
        List<String> numbers = annotation.names(element);
        for (String number : numbers) {
            if (!number.matches("-?\\d{1,4}")) {
                throw annotation
                        .text(element)
                        .problem(Tag.SYNTAX, "'" + number + "' is not a number or a range such as 0..7");
            }
        }
        if (numbers.size() != bank.registers().size()) {
            throw annotation
                    .text(element)
                    .problem(Tag.REGISTER, miscounted(bank, "'" + element + "'", numbers.size(), "numbers"));
        }
    }

    private static String miscounted(Bank bank, String what, int count, String items) {
        return "%s has %d registers, but %s lists %d %s"
                .formatted(bank.name(), bank.registers().size(), what, count, items);
    }
}
