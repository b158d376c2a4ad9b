package dev.inlay.random;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes an operation on a value of any type. */
final class Expressions {
    /** The most bits that a bitcast gathers in one integer. */
    private static final int WIDEST = 256;

    private static final int POISON = -1;

    final Integers integers;
    private final Floats floats;
    private final Draft draft;

    Expressions(Draft draft) {
        this.draft = draft;
        integers = new Integers(draft);
        floats = new Floats(draft);
    }

    Value any() {
        Value a = draft.recent();
        Type type = a.type();
        return switch (draft.random.nextInt(16)) {
            case 0 -> compare(a);
            case 1 -> floats.select(draft.oneIn(3) ? condition() : compare(a), a, draft.operand(type));
            case 2 -> floats.select(condition(), draft.operand(type), draft.operand(type));
            case 3 -> reinterpret(a);
            case 4, 5, 6 -> type.vectorLanes() > 0 ? acrossLanes(a) : draft.oneIn(3) ? insert(a) : arithmetic(a);
            case 7 -> type.floating() || draft.oneIn(2) ? freeze(a) : floats.fromInteger(a);
            default -> arithmetic(a);
        };
    }

    /** An {@code i1} that depends on a recent value. */
    Value condition() {
        Value truth = compare(draft.recent());
        Value scalar = truth.type().vectorLanes() == 0 ? truth : draft.oneIn(2) ? reduce(truth) : extract(truth);
        return draft.oneIn(4) ? integers.binary(draft.word("and or xor"), scalar, condition()) : scalar;
    }

    /** An {@code i32} below a limit. */
    Value index(int limit) {
        return integers.below(draft.oneIn(2) ? draft.operand(Type.I32) : draft.constant(Type.I32), limit);
    }

    /** A value's bits, as one integer. */
    Value bitsOf(Value a) {
        return bitcast(a, Type.integer(a.type().totalBits()));
    }

    Value withoutNan(Value a) {
        return floats.withoutNan(a);
    }

    Value compare(Value a) {
        Value b = draft.operand(a.type());
        return a.type().floating()
                ? floats.compare(draft.word("oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno"), a, b)
                : integers.compare(draft.word("eq ne slt sle sgt sge ult ule ugt uge"), a, b);
    }

    Value extract(Value vector, Value index) {
        return draft.define(
                vector.type().lane(),
                "extractelement " + vector + ", " + index,
                frame -> List.of(frame.get(vector).get(frame.getInt(index))));
    }

    private Value extract(Value vector) {
        return extract(vector, index(vector.type().lanes()));
    }

    private Value arithmetic(Value a) {
        return a.type().floating() ? floats.any(a) : integers.any(a);
    }

    private Value freeze(Value a) {
        return draft.define(a.type(), "freeze " + a, frame -> frame.get(a));
    }

    private Value reinterpret(Value a) {
        int bits = a.type().totalBits();
        Type lane = draft.laneType(draft.oneIn(3));
        int lanes = bits / lane.bits();
        if (bits % lane.bits() != 0 || lanes > 32) {
            return bits > WIDEST ? a : bitsOf(a);
        }
        return bitcast(a, lanes == 1 ? lane : lane.times(lanes));
    }

    private Value bitcast(Value a, Type to) {
        Value plain = withoutNan(a);
        return to.equals(a.type())
                ? a
                : draft.define(
                        to,
                        "bitcast " + plain + " to " + to,
                        frame -> to.split(a.type().join(frame.get(plain))));
    }

    private Value acrossLanes(Value a) {
        return switch (draft.random.nextInt(6)) {
            case 0 -> extract(a);
            case 1 -> insert(draft.operand(a.type().lane()), a);
            case 2 -> a.type().floating() ? extract(a) : reduce(a);
            case 3 -> build(a);
            default -> shuffle(a);
        };
    }

    private Value insert(Value scalar) {
        int lanes = draft.type().vectorLanes();
        return lanes == 0 ? scalar : insert(scalar, draft.operand(scalar.type().times(lanes)));
    }

    /** Fills a vector lane by lane, with scalars and with lanes of another. */
    private Value build(Value other) {
        Type type = other.type();
        Value vector = new Value(type, "poison", Value.splat(type, 0).lanes());
        for (int lane = 0; lane < type.lanes(); lane++) {
            Value scalar = draft.oneIn(3) ? extract(other) : draft.operand(type.lane());
            vector = insert(scalar, vector, Value.splat(Type.I32, lane));
        }
        return vector;
    }

    private Value insert(Value scalar, Value vector) {
        return insert(scalar, vector, index(vector.type().lanes()));
    }

    private Value insert(Value scalar, Value vector, Value index) {
        return draft.define(
                vector.type(),
                "insertelement " + vector + ", " + scalar + ", " + index,
                frame -> vector.type()
                        .each(lane -> lane == frame.getInt(index)
                                ? frame.get(scalar).get(0)
                                : frame.get(vector).get(lane)));
    }

    private Value reduce(Value a) {
        Type lane = a.type().lane();
        String op = draft.word("add mul and or xor smin smax umin umax");
        return draft.define(
                lane,
                draft.intrinsic(lane, "vector.reduce." + op + "." + a.type().suffix(), a),
                frame -> frame.get(a).stream().reduce((x, y) -> lane.cut(Integers.meaning(op, lane, x, y))).stream()
                        .toList());
    }

    /** Half of the masks are regular, as splats, slides, reversals, zips and unzips are. */
    private Value shuffle(Value a) {
        int lanes = a.type().lanes();
        Value b = draft.operand(a.type());
        Type to = a.type().times(draft.oneIn(3) ? draft.pick(List.of(1, 2, 3, 4, 8, 16)) : lanes);
        int start = draft.pick(List.of(0, 1, lanes / 2, lanes - 1));
        int stride = draft.random.nextInt(4) - 1;
        int form = draft.random.nextInt(6);
        List<BigInteger> mask = to.integers(Integer.SIZE)
                .each(lane -> BigInteger.valueOf(Math.floorMod(
                        switch (form) {
                            case 0, 1 -> start + lane * stride;
                            case 2 -> start + lane / 2 + lane % 2 * lanes;
                            case 3 -> lane + draft.random.nextInt(2) * lanes;
                            default -> draft.random.nextInt((form - 3) * lanes);
                        },
                        2 * lanes)));
        List<Integer> order = mask.stream().map(BigInteger::intValue).toList();
        if (draft.oneIn(2)) {
            return shuffle(a, b, order);
        }
        // Lanes that do not matter give lowering more freedom. A second shuffle covers them up.
        List<Integer> partial =
                order.stream().map(from -> draft.oneIn(3) ? POISON : from).toList();
        return shuffle(
                shuffle(a, b, partial),
                draft.operand(to),
                IntStream.range(0, to.lanes())
                        .mapToObj(lane -> partial.get(lane) == POISON ? to.lanes() + lane : lane)
                        .toList());
    }

    private Value shuffle(Value a, Value b, List<Integer> order) {
        int lanes = a.type().lanes();
        Type to = a.type().times(order.size());
        String mask = order.stream()
                .map(from -> from == POISON ? "i32 poison" : "i32 " + from)
                .collect(Collectors.joining(", ", to.integers(Integer.SIZE) + " <", ">"));
        return draft.define(
                to,
                "shufflevector " + a + ", " + b + ", " + mask,
                frame -> to.each(lane -> {
                    int from = Math.max(0, order.get(lane));
                    return frame.get(from < lanes ? a : b).get(from % lanes);
                }));
    }
}
