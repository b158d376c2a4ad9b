package dev.inlay.random;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes functions: straight code, choices, loops and calls, with sums of the values that they compute. */
final class Statements {
    /** What a sum is multiplied by before a word is added to it. */
    private static final long MIX = 1_000_003;

    /** {@code -Dobserve=1} observes every value, so that the first wrong sum names the faulty instruction. */
    private static final int OBSERVE_ONE_IN = Integer.getInteger("observe", 3);

    /** What each sum observes. */
    final List<String> observed = new ArrayList<>();

    private final Draft draft;
    private final Expressions expressions;
    private final Accesses accesses;
    private final Random observing = new Random(0);

    /** The functions that call no other, which keeps a run short. */
    private final List<Callee> leaves = new ArrayList<>();

    private boolean mayCall;

    record Callee(String head, List<Value> parameters, List<Consumer<Frame>> steps, Value result) {}

    /** One way into a block with phis. */
    private record Arm(List<Consumer<Frame>> steps, String block, List<Value> inputs) {}

    Statements(Draft draft) {
        this.draft = draft;
        expressions = new Expressions(draft);
        accesses = new Accesses(draft, expressions);
    }

    Callee function(String name) {
        draft.choosePalette();
        mayCall = !leaves.isEmpty() && draft.oneIn(2);
        List<Value> parameters = fresh(1 + draft.random.nextInt(draft.oneIn(3) ? 20 : 5));
        Value result = draft.fresh(draft.type());
        String head = (draft.oneIn(4) ? "fastcc " : "") + result.type() + " " + name;
        draft.text.append("\ndefine " + head
                + Draft.listed(Stream.concat(Stream.of("ptr %passed"), parameters.stream())) + " {\n");
        draft.start(draft.name());
        draft.line("%local = alloca [" + Frame.REGION + " x i8], align 16");
        draft.line("call void @llvm.memcpy.p0.p0.i64(ptr align 16 %local, ptr align 16 @global, i64 " + Frame.REGION
                + ", i1 false)");
        draft.scope.clear();
        draft.scope.addAll(parameters);
        Callee callee = new Callee(
                head,
                parameters,
                draft.capture(() -> {
                    sequence(2);
                    Value returned = draft.operand(result.type());
                    draft.step(frame -> frame.set(result, frame.get(returned)));
                    draft.line("ret " + returned);
                }),
                result);
        draft.text.append("}\n");
        if (!mayCall) {
            leaves.add(callee);
        }
        return callee;
    }

    Value call(Callee callee, int region) {
        List<Value> arguments = callee.parameters.stream()
                .map(parameter -> draft.operand(parameter.type()))
                .toList();
        String list = Draft.listed(Stream.concat(Stream.of("ptr " + Frame.REGIONS.get(region)), arguments.stream()));
        return draft.define(callee.result.type(), "call " + callee.head + list, frame -> {
            Frame inner = new Frame(frame.sums, frame.regions[0], frame.regions[region]);
            assign(inner, callee.parameters, frame, arguments);
            inner.run(callee.steps);
            return inner.get(callee.result);
        });
    }

    /** Adds each word of each lane to a sum of its own. It draws nothing at random. */
    void observe(Value value) {
        int sum = observed.size();
        observed.add(value.toString());
        Value bits = expressions.bitsOf(value);
        String place = "getelementptr (i64, ptr @sums, i64 " + sum + ")";
        Value total = draft.define(
                Type.I64, "load i64, ptr " + place, frame -> Type.I64.split(BigInteger.valueOf(frame.sums[sum])));
        Integers integers = expressions.integers;
        for (int shift = 0; shift < bits.type().bits(); shift += Long.SIZE) {
            Value part = shift == 0 ? bits : integers.binary("lshr", bits, Value.splat(bits.type(), shift));
            total = integers.binary("mul", total, Value.splat(Type.I64, MIX));
            total = integers.binary("add", total, integers.resize(part, Long.SIZE, false));
        }
        Value result = total;
        draft.line("store " + result + ", ptr " + place);
        draft.step(frame -> frame.sums[sum] = frame.get(result).get(0).longValue());
    }

    private void sequence(int depth) {
        int outer = draft.scope.size();
        for (int left = draft.random.nextInt(5 + 10 * depth); left > 0; left--) {
            switch (draft.random.nextInt(depth > 0 ? 26 : 23)) {
                case 0, 1, 2, 3 -> draft.scope.add(accesses.load(draft.type()));
                case 4, 5 -> accesses.store(draft.recent());
                case 6 -> accesses.store(draft.constant(draft.type()));
                case 7 -> accesses.transfer();
                case 8 ->
                    draft.scope.add(mayCall ? call(draft.pick(leaves), draft.random.nextInt(3)) : expressions.any());
                case 9 -> draft.scope.add(accesses.update(draft.type()));
                case 23, 24 -> choice(depth - 1);
                case 25 -> loop(depth - 1);
                default -> draft.scope.add(expressions.any());
            }
        }
        for (Value value : draft.scope.subList(outer, draft.scope.size())) {
            if (observing.nextInt(OBSERVE_ONE_IN) == 0) {
                observe(value);
            }
        }
    }

    /** A branch or a switch, whose first arm is the one for no case. */
    private void choice(int depth) {
        boolean isSwitch = draft.oneIn(3);
        int spacing = isSwitch ? draft.pick(List.of(1, 1, 2, 9)) : 1;
        List<String> labels = Stream.generate(draft::name)
                .limit(isSwitch ? 2 + draft.random.nextInt(6) : 2)
                .toList();
        Value selector = isSwitch
                ? expressions.integers.below(
                        accesses.load(draft.pick(List.of(Type.I8, Type.I32, Type.I64))), labels.size() * spacing + 1)
                : expressions.condition();
        draft.line(
                isSwitch
                        ? IntStream.range(1, labels.size())
                                .mapToObj(arm -> Value.splat(selector.type(), (long) arm * spacing) + ", label "
                                        + labels.get(arm))
                                .collect(Collectors.joining(
                                        " ", "switch " + selector + ", label " + labels.get(0) + " [", "]"))
                        : "br " + selector + ", label " + labels.get(1) + ", label " + labels.get(0));
        String join = draft.name();
        List<Value> phis = fresh(draft.random.nextInt(4));
        List<Arm> arms = new ArrayList<>();
        for (String label : labels) {
            int outer = draft.scope.size();
            draft.start(label);
            arms.add(arm(draft.oneIn(4) ? List.of() : draft.capture(() -> sequence(isSwitch ? 0 : depth)), phis));
            draft.line("br label " + join);
            draft.scope.subList(outer, draft.scope.size()).clear();
        }
        draft.start(join);
        draft.text.append(phiLines(phis, arms));
        draft.scope.addAll(phis);
        draft.step(frame -> {
            int value = frame.getInt(selector);
            Arm taken = arms.get(value % spacing == 0 && value / spacing < arms.size() ? value / spacing : 0);
            frame.run(taken.steps);
            assign(frame, phis, frame, taken.inputs);
        });
    }

    /** Counts from 0 up to at most 4, or down from there, and may leave early. */
    private void loop(int depth) {
        Integers integers = expressions.integers;
        Value counter = draft.fresh(draft.pick(List.of(Type.I8, Type.I32, Type.I64, Type.I64)));
        Value last = integers.resize(expressions.index(5), counter.type().bits(), false);
        Value zero = Value.splat(counter.type(), 0);
        boolean down = draft.oneIn(3);
        List<Value> phis = fresh(draft.random.nextInt(6));
        Arm entry = arm(List.of(), phis);
        String header = draft.name();
        String exit = draft.name();
        draft.line("br label " + header);
        draft.start(header);
        int top = draft.text.length();
        draft.scope.add(counter);
        draft.scope.addAll(phis);
        accesses.counters.add(counter);
        Arm latch = arm(draft.capture(() -> sequence(depth)), phis);
        accesses.counters.remove(counter);
        phis.add(counter);
        entry.inputs.add(down ? last : zero);
        Value goesOn = draft.fresh(Type.I1);
        latch.steps.addAll(draft.capture(() -> {
            Value next = integers.binary("add", counter, Value.splat(counter.type(), down ? -1 : 1));
            latch.inputs.add(next);
            Value more = draft.oneIn(2)
                    ? integers.compare("ne", counter, down ? zero : last)
                    : integers.compare(down ? "sge" : draft.word("sle ule"), next, down ? zero : last);
            Value both = draft.oneIn(4) ? integers.binary("and", more, expressions.condition()) : more;
            draft.line("br " + both + ", label " + header + ", label " + exit);
            draft.step(frame -> frame.set(goesOn, frame.get(both)));
        }));
        draft.text.insert(top, phiLines(phis, List.of(entry, latch)));
        draft.start(exit);
        draft.step(frame -> {
            Arm from = entry;
            do {
                assign(frame, phis, frame, from.inputs);
                frame.run(latch.steps);
                from = latch;
            } while (frame.getInt(goesOn) != 0);
        });
    }

    private List<Value> fresh(int count) {
        return Stream.generate(() -> draft.fresh(draft.type()))
                .limit(count)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private Arm arm(List<Consumer<Frame>> steps, List<Value> phis) {
        return new Arm(
                steps,
                draft.block(),
                phis.stream().map(phi -> draft.operand(phi.type())).collect(Collectors.toCollection(ArrayList::new)));
    }

    private static String phiLines(List<Value> phis, List<Arm> arms) {
        StringBuilder lines = new StringBuilder();
        for (int index = 0; index < phis.size(); index++) {
            StringJoiner inputs = new StringJoiner(", ");
            for (Arm arm : arms) {
                inputs.add("[ " + arm.inputs.get(index).name() + ", " + arm.block + " ]");
            }
            lines.append(
                    "  " + phis.get(index).name() + " = phi " + phis.get(index).type() + " " + inputs + "\n");
        }
        return lines.toString();
    }

    /** Reads all the sources before it writes any destination. */
    private static void assign(Frame to, List<Value> destinations, Frame from, List<Value> sources) {
        List<List<BigInteger>> read = sources.stream().map(from::get).toList();
        for (int index = 0; index < read.size(); index++) {
            to.set(destinations.get(index), read.get(index));
        }
    }
}
