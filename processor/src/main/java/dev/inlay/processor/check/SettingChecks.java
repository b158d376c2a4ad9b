package dev.inlay.processor.check;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Annotation;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.RegisterFile;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.syntax.Text;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the annotations that reach the back end as they are: the registers that they name must suit their jobs. */
public final class SettingChecks {
    private static final List<String> SINGLES =
            List.of("resultAddress", "floatCount", "nest", "swiftSelf", "swiftAsync", "swiftError");

    private final Description target;
    private final RegisterFile registers;
    private final Problems problems;

    private SettingChecks(Description target, Problems problems) {
        this.target = target;
        this.registers = target.registers;
        this.problems = problems;
    }

    public static void run(Description target, Problems problems) {
        SettingChecks checks = new SettingChecks(target, problems);
        checks.isa(target.isa);
        Set<String> names = new HashSet<>();
        for (Annotation convention : target.settings("Convention")) {
            if (!names.add(convention.string("name"))) {
                problems.add(new Problem(
                        Tag.DUPLICATE,
                        convention.place(),
                        "another convention is named '" + convention.string("name") + "'"));
            }
            checks.convention(convention);
        }
        if (!names.contains("c")) {
            problems.add(new Problem(Tag.DECLARATION, target.isa.place(), "a target needs a @Convention named c"));
        }
        target.settings("Platform").forEach(platform -> problems.attempt(() -> checks.platform(platform)));
        target.settings("Protections").forEach(checks::protections);
        target.settings("UnwindIndex").forEach(checks::unwindIndex);
        target.settings("Routines").forEach(routines -> checks.pairs(routines.text("renamed"), "[\\w.]+", "usual=own"));
        target.settings("Platform")
                .forEach(platform -> checks.pairs(platform.text("attributes"), "\\d{1,9}", "tag=value"));
        Set<String> requested = new HashSet<>();
        target.settings("Request").forEach(request -> problems.attempt(() -> checks.request(request, requested)));
        target.settings("InlineAssembly").stream()
                .flatMap(dialect -> dialect.nested("constraints").stream())
                .flatMap(letter -> Stream.of(letter.text("bank"), letter.text("registers")))
                .forEach(text -> problems.attempt(() -> checks.distinct(text)));
    }

    private void isa(Annotation isa) {
        if (!isa.string("name").matches("\\w[\\w.]*")) {
            problems.add(isa.text("name")
                    .problem(Tag.DECLARATION, "the name starts a triple, so it has only letters, digits, '_' and '.'"));
        }
        problems.attempt(() -> addresses(isa.text("stackPointer"), 1)
                .forEach(each -> requireReserved(each, isa.text("stackPointer"))));
        problems.attempt(
                () -> optional(isa.text("scratch"), 1).forEach(each -> requireReserved(each, isa.text("scratch"))));
        problems.attempt(() -> addresses(isa.text("framePointer"), 1));
        problems.attempt(() -> optional(isa.text("returnAddress"), 1));
        problems.attempt(() -> requirePowerOfTwo(isa, "functionAlignment"));
        problems.attempt(() -> requirePowerOfTwo(isa, "loopAlignment"));
        Set<String> features = new HashSet<>();
        for (Annotation feature : isa.nested("features")) {
            problems.attempt(() -> target.features(feature.text("implies")));
            if (!features.add(feature.string("name"))) {
                problems.add(feature.text("name").problem(Tag.DUPLICATE, "another feature has this name"));
            } else if (features.size() == Long.SIZE + 1) {
                problems.add(feature.text("name").problem(Tag.DECLARATION, "a target has at most 64 features"));
            }
        }
    }

    private void convention(Annotation convention) {
        problems.attempt(() -> distinct(convention.text("preserved")));
        problems.attempt(() -> distinct(convention.text("halfPreserved")));
        problems.attempt(() -> carriers(convention, "arguments"));
        problems.attempt(() -> carriers(convention, "results"));
        problems.attempt(() -> optional(convention.text("exception"), 2));
        SINGLES.forEach(element -> problems.attempt(() -> optional(convention.text(element), 1)));
        problems.attempt(() -> requireNotNegative(convention, "saveArea"));
        problems.attempt(() -> requireNotNegative(convention, "resultLimit"));
        if (convention.string("name").equals("c")) {
            problems.attempt(() -> requireStated(convention, "arguments"));
            problems.attempt(() -> requireStated(convention, "results"));
            problems.attempt(() -> requirePowerOfTwo(convention, "stackAlignment"));
            problems.attempt(() -> preservesFramePointer(convention.text("preserved")));
        }
    }

    private void platform(Annotation platform) {
        Text name = platform.text("convention");
        if (!preservedBy(name.value()).equals(preservedBy("c"))) {
            throw name.problem(Tag.DECLARATION, "expected a @Convention that preserves the same registers as c");
        }
    }

    private void unwindIndex(Annotation index) {
        pairs(index.text("resume"), "[\\w.]+", "personality=routine");
        if (!index.isOnImplementationOf("dev.inlay.target.UnwindEncoder")) {
            problems.add(new Problem(Tag.DECLARATION, index.place(), "this record must implement UnwindEncoder"));
        }
    }

    private void pairs(Text text, String part, String shape) {
        for (String word : NameList.expand(text.value())) {
            if (!word.matches(part + "=" + part)) {
                problems.add(text.problem(Tag.SYNTAX, "expected " + shape + ", but found '" + word + "'"));
            }
        }
    }

    private void protections(Annotation protections) {
        if (!protections.text("landingMarks").isBlank()) {
            requireRoles(protections.text("landingMarks"), Role.CALL_TARGET);
        }
        if (protections.number("signedRule") != 0) {
            requireRoles(
                    protections.text("signedRule"),
                    Role.SIGN_RETURN,
                    Role.AUTHENTICATE_RETURN,
                    Role.SIGN_RETURN_SECOND_KEY,
                    Role.AUTHENTICATE_RETURN_SECOND_KEY);
        }
    }

    private void requireRoles(Text where, Role... roles) {
        Stream.of(roles)
                .filter(role -> target.instructions.values().stream().noneMatch(each -> each.role() == role))
                .findFirst()
                .ifPresent(role -> problems.add(
                        where.problem(Tag.DECLARATION, "this needs an instruction with the role " + role)));
    }

    private List<Set<Integer>> preservedBy(String convention) {
        return target.settings("Convention").stream()
                .filter(each -> each.string("name").equals(convention))
                .map(each -> Set.copyOf(registers.resolve(each.text("preserved"))))
                .toList();
    }

    private void request(Annotation request, Set<String> earlier) {
        for (String name : request.names("names")) {
            if (!earlier.add(request.string("kind") + " " + name)) {
                throw request.text("names").problem(Tag.DUPLICATE, "another @Request names '" + name + "'");
            }
        }
        if (!request.string("verdict").equals("HONOURED")
                && request.text("reason").isBlank()) {
            throw request.text("reason").problem(Tag.DECLARATION, "a request that is not honoured needs a reason");
        }
        optional(request.text("reserves"), request.names("names").size());
    }

    private void carriers(Annotation convention, String element) {
        Text text = convention.text(element);
        boolean plain = convention.string("name").equals("c");
        for (int register : distinct(text)) {
            String name = registers.name(register);
            boolean relayed = !plain && element.equals("arguments") && name.equals(target.isa.string("scratch"));
            if (registers.isReserved(register) && !relayed) {
                throw text.problem(Tag.REGISTER, name + " is reserved, so it cannot carry " + element);
            }
            if (plain
                    && element.equals("results")
                    && registers.resolve(convention.text("preserved")).contains(register)) {
                throw text.problem(Tag.REGISTER, name + " carries results, so a callee cannot also preserve it");
            }
        }
    }

    private void preservesFramePointer(Text preserved) {
        int framePointer = registers.find(target.isa.string("framePointer"));
        if (framePointer != Table.NONE
                && !registers.isReserved(framePointer)
                && !registers.resolve(preserved).contains(framePointer)) {
            throw preserved.problem(
                    Tag.REGISTER, registers.name(framePointer) + " is the frame pointer, so add it to 'preserved'");
        }
    }

    private List<Integer> distinct(Text text) {
        List<Integer> listed = registers.resolve(text);
        for (int register : listed) {
            if (Collections.frequency(listed, register) > 1) {
                throw text.problem(Tag.REGISTER, registers.name(register) + " is listed twice");
            }
        }
        return listed;
    }

    private List<Integer> optional(Text text, int count) {
        return text.isBlank() ? List.of() : addresses(text, count);
    }

    /** So many registers, each of which can hold a pointer. */
    private List<Integer> addresses(Text text, int count) {
        List<Integer> listed = distinct(text);
        if (listed.size() != count) {
            throw text.problem(
                    Tag.REGISTER,
                    "expected " + (count == 1 ? "one register" : count + " registers") + ", but found "
                            + listed.size());
        }
        for (int register : listed) {
            if (!registers.bankOf(register).types().contains(target.pointer())) {
                throw text.problem(Tag.REGISTER, registers.name(register) + " cannot hold a pointer");
            }
        }
        return listed;
    }

    private void requireReserved(int register, Text where) {
        if (!registers.isReserved(register)) {
            throw where.problem(
                    Tag.REGISTER,
                    registers.name(register) + " must never be allocated, so add it to its bank's 'reserved'");
        }
    }

    private static void requirePowerOfTwo(Annotation annotation, String element) {
        int value = annotation.number(element);
        if (value < 1 || Integer.bitCount(value) != 1) {
            throw annotation.text(element).problem(Tag.DECLARATION, element + " must be a power of two");
        }
    }

    private static void requireNotNegative(Annotation annotation, String element) {
        if (annotation.number(element) < 0) {
            throw annotation.text(element).problem(Tag.DECLARATION, element + " cannot be negative");
        }
    }

    private static void requireStated(Annotation c, String element) {
        if (!c.states(element)) {
            throw new Problem(Tag.DECLARATION, c.place(), "the convention c must state its '" + element + "'");
        }
    }
}
