package dev.inlay.processor.model;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Kind.Bank;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Suggestions;
import dev.inlay.processor.syntax.Text;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A target's banks, and its registers by name. */
public final class RegisterFile {
    private static final int MAX_BANKS = 4;

    private final List<Bank> banks = new ArrayList<>();
    private final Map<String, Integer> numbers = new LinkedHashMap<>();
    private final Set<ValueType> held = EnumSet.noneOf(ValueType.class);
    private final Set<Integer> reserved = new HashSet<>();

    Bank add(String name, Annotation declared, long wide) {
        List<String> names = declared.names("names");
        if (banks.size() == MAX_BANKS || names.isEmpty() || names.size() > Table.BANK_SIZE) {
            throw problem(declared, "names", "a target has at most 4 banks, each of 1 to 64 registers");
        }
        int first = banks.size() * Table.BANK_SIZE;
        List<Bank.View> views = declared.nested("views").stream()
                .map(view -> new Bank.View(view.string("name"), view.names("names"), view.types("types")))
                .toList();
        int highest = declared.names("numbers").stream()
                .filter(number -> number.matches("\\d{1,4}"))
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(names.size() - 1);
        int zero = names.indexOf(declared.string("zero"));
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(highest);
        List<ValueType> types = new ArrayList<>(declared.types("types"));
        if (types.stream().anyMatch(ValueType::isWide)) {
            throw problem(declared, "types", "list the narrow vector types, and the features for wide ones in 'wide'");
        }
        held.addAll(types);
        if (wide != 0) {
            types.addAll(types.stream()
                    .filter(ValueType::isVector)
                    .map(ValueType::wide)
                    .toList());
        }
        Bank bank = new Bank(name, banks.size(), names, types, views, zero < 0 ? Table.NONE : first + zero, bits, wide);
        banks.add(bank);
        Stream.concat(Stream.of(names), views.stream().map(Bank.View::registers))
                .forEach(view -> IntStream.range(0, view.size())
                        .forEach(place -> numbers.putIfAbsent(view.get(place), first + place)));
        declared.names("reserved").stream().map(numbers::get).forEach(reserved::add);
        return bank;
    }

    private static Problem problem(Annotation annotation, String element, String message) {
        return new Problem(Problem.Tag.REGISTER, annotation.place(element), message);
    }

    public List<Bank> banks() {
        return banks;
    }

    public Bank bankOf(int register) {
        return banks.get(register / Table.BANK_SIZE);
    }

    public String name(int register) {
        return bankOf(register).registers().get(register % Table.BANK_SIZE);
    }

    public Optional<Bank> holding(ValueType type) {
        return banks.stream().filter(bank -> bank.types().contains(type)).findFirst();
    }

    /** The types that the banks hold whatever the features, in the order of their declaration in {@link ValueType}. */
    public List<ValueType> types() {
        return List.copyOf(held);
    }

    public boolean isReserved(int register) {
        return reserved.contains(register);
    }

    /** The register with a name, or {@code Table.NONE}. */
    public int find(String name) {
        return numbers.getOrDefault(name, Table.NONE);
    }

    public int resolve(String name, Text where) {
        if (!numbers.containsKey(name)) {
            throw where.problem(Problem.Tag.REGISTER, Suggestions.unknown("register", name, numbers.keySet()));
        }
        return find(name);
    }

    /** The registers that a string lists. */
    public List<Integer> resolve(Text text) {
        return NameList.expand(text.value()).stream()
                .map(name -> resolve(name, text))
                .toList();
    }
}
