package dev.inlay.processor.match;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Coverage;
import dev.inlay.dsl.internal.table.Fact;
import dev.inlay.dsl.internal.table.Fact.Topic;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.RowWriter;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.opcode.Opcodes;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Expressions;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Works out what a target can do from its patterns and opcodes, for the questions that generic code asks. */
public final class Facts {
    private static final String CONSTANT = "<constant>";
    private static final int MOST_SHIFT = 4;
    private static final long[] BOUNDARIES = {
        0, 1, -1, 0x12345, Integer.MIN_VALUE, Integer.MAX_VALUE, 0x123456789ABCDEFL, Long.MIN_VALUE
    };

    /** A pattern for one operation whose last operand is a constant. */
    private record Partial(long features, Tree.Constant constant, List<Term> guards) {
        Term accepts(long value) {
            return constant.path().isEmpty()
                    ? Terms.apply("==", Terms.literal(value), Terms.literal(constant.literal()))
                    : Terms.all(guards).given(constant.path(), value);
        }
    }

    private final Description target;
    private final Expressions expressions;
    private final Map<Integer, Map<String, Fact>> facts = new TreeMap<>();
    private final Map<Operation, List<Partial>> partials = new LinkedHashMap<>();
    private final Set<Integer> roles = new HashSet<>();

    public Facts(Description target, Expressions expressions, Opcodes opcodes, Patterns patterns) {
        this.target = target;
        this.expressions = expressions;
        patterns.goals().get(Header.REGISTER_GOAL).patterns.forEach(this::addCoverage);
        partials.forEach(this::addIfWhole);
        patterns.goals().stream()
                .filter(goal -> goal.flags || goal.number == Header.REGISTER_GOAL)
                .forEach(goal -> goal.patterns.forEach(pattern -> addImmediate(pattern, goal.flags)));
        opcodes.all().stream()
                .filter(opcode -> !opcode.isReplacement())
                .sorted(Comparator.comparingInt(Opcode::reach).thenComparing(opcode -> opcode.cost))
                .forEach(opcode -> opcode.senses.forEach(sense -> addUses(opcode, sense)));
        opcodes.all().stream()
                .filter(opcode -> opcode.declaration().role() != Role.NONE && !opcode.isReplacement())
                .forEach(this::addStatedRole);
    }

    public Set<Integer> keys() {
        return facts.keySet();
    }

    public Fact[] get(int key) {
        return facts.getOrDefault(key, Map.of()).values().toArray(Fact[]::new);
    }

    /** Whether generic code may emit the opcode without selecting it. */
    public boolean hasRole(Opcode opcode) {
        return roles.contains(opcode.number);
    }

    public NativeOps nativeOps(long features) {
        return new Coverage(features) {
            @Override
            protected Fact[] facts(int key) {
                return get(key);
            }

            @Override
            public boolean holds(ValueType type) {
                return target.registers
                        .holding(type)
                        .filter(bank -> !type.isWide() || (bank.wide() & ~features) == 0)
                        .isPresent();
            }

            @Override
            public ValueType pointer() {
                return target.pointer();
            }
        };
    }

    private void add(int key, long features, int opcode, List<Term> guards, String owner) {
        Value[] values = guards.stream()
                .filter(guard -> !guard.is(1))
                .map(guard -> expressions.value(guard, owner, variable -> Value.of(Value.Kind.OPERAND, 0)))
                .toArray(Value[]::new);
        Fact fact = new Fact(features, opcode, values);
        facts.computeIfAbsent(key, unused -> new LinkedHashMap<>()).putIfAbsent(RowWriter.text(fact), fact);
    }

    private void add(int key, long features) {
        add(key, features, Table.NONE, List.of(), "");
    }

    /** Whether each operand takes any register, and none has to be the same as another. */
    private static boolean areFree(List<Tree> operands, Pattern pattern) {
        List<Tree> named = pattern.tree().named();
        return operands.stream()
                .allMatch(operand -> operand instanceof Tree.Hole hole
                        && Collections.frequency(named, hole) == 1
                        && (hole.isRegister() || takesRegister(pattern.goals().get(hole.path()))));
    }

    private static boolean takesRegister(@Nullable Goal goal) {
        return goal != null
                && goal.patterns.stream()
                        .anyMatch(form -> form.tree() instanceof Tree.Hole hole
                                && hole.isRegister()
                                && form.cover().features() == 0
                                // A method's verdict on an offset of zero is not known yet, and is taken on trust.
                                && form.guards().stream()
                                        .allMatch(guard -> guard.variables().isEmpty()));
    }

    private void addCoverage(Pattern pattern) {
        Tree tree = pattern.tree();
        long features = pattern.cover().features();
        if (tree instanceof Tree.Constant constant && !tree.type().isFloat()) {
            addPartial(new Operation(Op.CONST, tree.type(), tree.type()), constant, pattern);
        } else if (tree instanceof Tree.Address address && pattern.guards().isEmpty()) {
            add(Topic.COVERS.key(address.op(), tree.type(), tree.type()), features);
        } else if (tree instanceof Tree.Hole) {
            addFused(Topic.COVERS, ValueType.I32, tree, pattern);
        } else if (tree instanceof Tree.Node node && node.op().shape().takesCondition()) {
            if (areFree(node.operands().subList(1, node.operands().size()), pattern)) {
                addFused(
                        node.op() == Op.BRANCH ? Topic.BRANCHES_ON : Topic.SELECTS_ON,
                        node.type(),
                        node.operands().get(0),
                        pattern);
            }
        } else if (tree instanceof Tree.Node node) {
            int last = node.operands().size() - 1;
            if (areFree(node.operands(), pattern) && pattern.guards().isEmpty()) {
                add(Topic.COVERS.key(node.op(), node.type(), node.source()), features);
            } else if (node.op().shape().endsInConstant()
                    && areFree(node.operands().subList(0, last), pattern)
                    && node.operands().get(last) instanceof Tree.Constant constant) {
                addPartial(new Operation(node.op(), node.type(), node.source()), constant, pattern);
            }
        }
    }

    /** Notes each comparison that a consumer takes, directly or through the flags. */
    private void addFused(Topic topic, ValueType type, Tree condition, Pattern consumer) {
        Goal flags = consumer.goals().get(condition.path());
        if (flags == null || !flags.flags) {
            if (consumer.guards().isEmpty()) {
                addCompare(topic, type, condition, consumer, 0);
            }
            return;
        }
        int required = ((Tree.Hole) condition).condition();
        for (Pattern producer : flags.patterns) {
            int yielded = producer.clause().condition();
            if (producer.guards().isEmpty()
                    && (required == Table.NONE || required == yielded)
                    && Terms.all(consumer.guards())
                            .given(condition.path(), yielded)
                            .is(1)) {
                addCompare(
                        topic, type, producer.tree(), producer, consumer.cover().features());
            }
        }
    }

    private void addCompare(Topic topic, ValueType type, Tree condition, Pattern pattern, long otherFeatures) {
        if (!(condition instanceof Tree.Node test)) {
            return;
        }
        long features = pattern.cover().features() | otherFeatures;
        if (areFree(test.operands(), pattern)) {
            add(topic.key(test.op(), type, test.source()), features);
        } else if (topic == Topic.SELECTS_ON
                && test.op() == Op.NE
                && areFree(test.operands().subList(0, 1), pattern)
                && test.operands().get(1).equals(new Tree.Constant("", ValueType.I32, 0))) {
            add(Topic.SELECTS_ON_NONZERO.key(Op.NE, type, ValueType.I32), features);
        }
    }

    private void addPartial(Operation operation, Tree.Constant constant, Pattern pattern) {
        partials.computeIfAbsent(operation, unused -> new ArrayList<>())
                .add(new Partial(pattern.cover().features(), constant, pattern.guards()));
    }

    /** Notes an operation whose patterns together take every constant that it can have. */
    private void addIfWhole(Operation operation, List<Partial> patterns) {
        Op op = operation.op();
        long[] values = switch (op) {
            case CONST ->
                LongStream.of(BOUNDARIES)
                        .map(each -> operation.type() == ValueType.I32 ? (int) each : each)
                        .toArray();
            case SLIDE -> LongStream.range(1, operation.type().narrow().lanes()).toArray();
            case PICK -> LongStream.rangeClosed(0, 0xFF).toArray();
            default -> LongStream.range(0, operation.source().lanes()).toArray();
        };
        // Methods cannot run yet. Constants must be covered anyway, so those of their rules are taken on trust.
        Predicate<Term> holds = op == Op.CONST ? term -> !term.is(0) : term -> term.is(1);
        for (Partial candidate : patterns) {
            List<Partial> enabled = patterns.stream()
                    .filter(each -> (each.features & ~candidate.features) == 0)
                    .toList();
            if (LongStream.of(values)
                    .allMatch(value -> enabled.stream().anyMatch(each -> holds.test(each.accepts(value))))) {
                add(Topic.COVERS.key(op, operation.type(), operation.source()), candidate.features);
            }
        }
    }

    private void addImmediate(Pattern pattern, boolean flags) {
        Tree tree = pattern.tree();
        if (!flags && tree.asConstant().isPresent()) {
            addConstant(
                    Topic.CONSTANT.key(Op.FCONST, tree.type(), tree.type()),
                    tree.asConstant().get(),
                    pattern);
        } else if (tree instanceof Tree.Node node
                && node.operands().size() == 2
                && areFree(node.operands().subList(0, 1), pattern)) {
            if (!flags || nativeOps(pattern.cover().features()).covers(node.op(), node.type(), node.source())) {
                int key = Topic.IMMEDIATE.key(node.op(), node.source(), node.source());
                node.operands().get(1).asConstant().ifPresent(constant -> addConstant(key, constant, pattern));
            }
        }
    }

    private void addConstant(int key, Tree.Constant constant, Pattern pattern) {
        List<Term> guards = new ArrayList<>(pattern.guards());
        guards.addAll(pattern.cover().limits());
        if (guards.stream().allMatch(guard -> guard.isAbout(constant.path()))) {
            if (constant.path().isEmpty()) {
                guards.add(Terms.apply("==", Terms.operand(CONSTANT), Terms.parameter(constant.literal())));
            }
            add(
                    key,
                    pattern.cover().features(),
                    Table.NONE,
                    guards,
                    pattern.variant().declaration().name());
        }
    }

    private void addUses(Opcode opcode, Opcode.Sense sense) {
        Tree tree = sense.clauses().get(0).tree();
        if (sense.clauses().size() > 1) {
            return;
        }
        if (tree.is(Op.LOAD)) {
            addAddress(opcode, tree, sense.guards());
        }
        Op role = roleOf(tree, opcode.operands.size());
        boolean mayWriteFlags = role == Op.ADD || !opcode.writesFlags();
        if (role != null && opcode.isPlain(sense) && mayWriteFlags) {
            ValueType type = tree instanceof Tree.Node node ? node.source() : tree.type();
            add(Topic.ROLE.key(role, type, type), opcode.variant.features(), opcode.number, List.of(), "");
            roles.add(opcode.number);
        }
    }

    /** A stated role serves the types that the opcode's cases name, or else the widest of its first operand's bank. */
    private void addStatedRole(Opcode opcode) {
        if (opcode.operands.isEmpty()) {
            addStatedRole(opcode, ValueType.VOID);
            return;
        }

        List<ValueType> named = opcode.variant.cases().stream()
                .flatMap(each -> each.types().stream())
                .toList();
        if (!(opcode.operands.get(0).kind() instanceof Kind.Bank bank)) {
            named.forEach(type -> addStatedRole(opcode, type));
            return;
        }
        for (ValueType type : bank.types()) {
            if (named.isEmpty() ? type.bits() == bank.widest().bits() : named.contains(type)) {
                addStatedRole(opcode, type);
            }
        }
    }

    private void addStatedRole(Opcode opcode, ValueType type) {
        int key = Topic.ROLE.key(
                Op.MACHINE, type, type, opcode.declaration().role().ordinal());
        add(key, opcode.variant.features(), opcode.number, List.of(), "");
        roles.add(opcode.number);
    }

    private static @Nullable Op roleOf(Tree tree, int operands) {
        if (!(tree instanceof Tree.Node node)) {
            return tree instanceof Tree.Hole hole && hole.isRegister() && operands == 2 ? Op.COPY : null;
        }
        boolean plain = switch (node.op()) {
            case LOAD -> operands == 3 && Opcode.isOffsetSum(node.operands().get(0));
            case STORE ->
                operands == 3
                        && Opcode.isOffsetSum(node.operands().get(0))
                        && node.operands().get(1) instanceof Tree.Hole;
            case ADD -> operands == 3 && Opcode.isOffsetSum(node);
            case JUMP -> operands == 1;
            case NOP -> operands == 0;
            default -> false;
        };
        return plain ? node.op() : null;
    }

    /** Notes the scales and offsets of a load whose address is a base, perhaps with an index and an offset. */
    private void addAddress(Opcode opcode, Tree load, List<Term> guards) {
        Tree sum = load.operands().get(0);
        String offset = CONSTANT;
        List<Term> limits = new ArrayList<>(guards);
        if (sum.is(Op.ADD)
                && sum.operands().get(1) instanceof Tree.Constant constant
                && !constant.path().isEmpty()) {
            offset = constant.path();
            sum = sum.operands().get(0);
        } else {
            limits.add(Terms.apply("==", Terms.operand(CONSTANT), Terms.literal(0)));
        }
        Tree index = sum.is(Op.ADD) && sum.operands().get(0) instanceof Tree.Hole
                ? sum.operands().get(1)
                : null;
        Tree.Constant shift = new Tree.Constant("", sum.type(), 0);
        if (index != null && index.is(Op.SHL) && index.operands().get(1) instanceof Tree.Constant count) {
            shift = count;
            index = index.operands().get(0);
        }
        if (!((index == null ? sum : index) instanceof Tree.Hole)) {
            return;
        }
        for (int count = 0; count <= MOST_SHIFT; count++) {
            Term fits = Terms.all(limits);
            for (Binding.Leaf leaf : opcode.operands) {
                fits = leaf.path().equals(offset)
                        ? fits
                        : fits.given(leaf.path(), leaf.path().equals(shift.path()) ? count : 0);
            }
            if ((!shift.path().isEmpty() || shift.literal() == count) && !fits.is(0) && fits.isAbout(offset)) {
                int key = Topic.ADDRESS.key(Op.LOAD, load.type(), load.type(), index == null ? 0 : count + 1);
                add(
                        key,
                        opcode.variant.features(),
                        Table.NONE,
                        List.of(fits),
                        opcode.declaration().name());
            }
        }
    }
}
