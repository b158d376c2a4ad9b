package dev.inlay.internal.dag.lower.operation;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.model.Bits;
import dev.inlay.internal.model.Model;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares operations in vector registers with the same operations done lane by lane. */
class VectorsTest {
    private static final List<Model> PACKING = List.of(Model.PICKING, Model.LOOKING_UP, Model.PLAIN_VECTORS);
    private static final int[] LANE_BITS = {1, 8, 16, 32, 64};

    private final Random random = new Random(3);

    static IntStream lengths() {
        return IntStream.of(2, 3, 4, 8, 19, 32);
    }

    @ParameterizedTest
    @MethodSource("lengths")
    void arithmetic(int lanes) {
        for (int bits : LANE_BITS) {
            Shaped type = Shaped.integer(bits).times(lanes);
            String count = "splat (i" + bits + " " + bits * 5 / 8 + ")";
            for (String operation : List.of(
                    "sub T %a, %b",
                    "mul T %a, %b",
                    "shl T %a, " + count,
                    "lshr T %a, " + count,
                    "ashr T %a, " + count,
                    "call T @llvm.fshr(T %a, T %b, T %n)",
                    "call T @llvm.uadd.sat(T %a, T %b)",
                    "call T @llvm.usub.sat(T %a, T %b)",
                    "call T @llvm.sadd.sat(T %a, T %b)",
                    "call T @llvm.ctpop(T %a)",
                    "call T @llvm.bitreverse(T %a)",
                    "call T @llvm.abs(T %a, i1 false)")) {
                check(type.in("%n = freeze T " + count + "\n%r = " + operation), type, type, type);
            }
            for (String name : List.of("add", "and", "or", "smax", "umin")) {
                check(
                        type.in("%r = call i" + bits + " @llvm.vector.reduce." + name + "(T %a)"),
                        Shaped.integer(bits),
                        type);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 16, 32, 64})
    void divisionByConstants(int bits) {
        Shaped type = Shaped.integer(bits).times(19);
        for (String operation : List.of("sdiv", "udiv", "srem", "urem")) {
            for (int divisor : new int[] {1, 2, 7, 10, 14, 64, 127, -3, -128}) {
                check(type.in("%r = " + operation + " T %a, splat (i" + bits + " " + divisor + ")"), type, type);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("lengths")
    void productsOfExtensions(int lanes) {
        Shaped narrow = Shaped.integer(16).times(lanes);
        Shaped wide = Shaped.integer(32).times(lanes);
        for (String first : List.of("sext", "zext")) {
            for (String factor : List.of("%s", "%z", "splat (i32 -5)", "splat (i32 40000)", "splat (i32 70000)")) {
                String product = narrow.in("%x = " + first + " T %a to W\n%s = sext T %b to W\n%z = zext T %b to W\n")
                        + "%p = mul W %x, " + factor + "\n";
                check((product + "%r = freeze W %p").replace("W", wide.type()), wide, narrow, narrow);
                String high = narrow.in("%h = lshr W %p, splat (i32 16)\n%r = trunc W %h to T");
                check((product + high).replace("W", wide.type()), narrow, narrow, narrow);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("lengths")
    void clampedTruncations(int lanes) {
        for (int[] bits : new int[][] {{16, 8}, {32, 8}, {32, 16}}) {
            Shaped from = Shaped.integer(bits[0]).times(lanes);
            Shaped to = Shaped.integer(bits[1]).times(lanes);
            for (int[] range : new int[][] {{0, 255}, {-128, 127}, {-32768, 32767}, {0, 254}, {-1, 255}}) {
                for (String order : List.of("smax smin", "smax umin", "smin smax", "umin smax")) {
                    String[] names = order.split(" ");
                    int first = names[0].equals("smax") ? 0 : 1;
                    String clamp = """
                            %%one = freeze T splat (i%1$d %2$d)
                            %%other = freeze T splat (i%1$d %3$d)
                            %%c = call T @llvm.%4$s(T %%a, T %%one)
                            %%d = call T @llvm.%5$s(T %%c, T %%other)
                            """.formatted(bits[0], range[first], range[1 - first], names[0], names[1]);
                    check(from.in(clamp + "%r = trunc T %d to ") + to.type(), to, from);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("lengths")
    void castsAndMasks(int lanes) {
        String mask = Shaped.BOOLEAN.times(lanes).type();
        for (int fromBits : LANE_BITS) {
            for (int toBits : LANE_BITS) {
                Shaped from = Shaped.integer(fromBits).times(lanes);
                Shaped to = Shaped.integer(toBits).times(lanes);
                for (String cast : fromBits < toBits
                        ? List.of("zext", "sext")
                        : List.of(fromBits == toBits ? "bitcast" : "trunc")) {
                    check("%r = " + cast + " " + from.type() + " %a to " + to.type(), to, from);
                }
                String select = from.in("%m = icmp slt T %a, %b\n")
                        + to.in("%n = icmp ult T %c, %d\n")
                        + "%k = select M %m, M %n, M splat (i1 true)\n%l = xor M %k, %n\n".replace("M", mask)
                        + to.in("%r = select " + mask + " %l, T %c, T %d");
                check(select, to, from, from, to, to);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("lengths")
    void floats(int lanes) {
        for (int bits : LANE_BITS) {
            for (Shaped lane : List.of(Shaped.FLOAT, Shaped.DOUBLE)) {
                Shaped integers = Shaped.integer(bits).times(lanes);
                Shaped floats = lane.times(lanes);
                check(integers.in("%r = uitofp T %a to ") + floats.type(), floats, integers);
                String other = (lane == Shaped.FLOAT ? Shaped.DOUBLE : Shaped.FLOAT)
                        .times(lanes)
                        .type();
                String there =
                        integers.in("%h = ashr T %a, splat (i" + bits + " " + bits / 2 + ")\n%f = sitofp T %h to ")
                                + floats.type();
                String across =
                        "\n%g = " + (lane == Shaped.FLOAT ? "fpext " : "fptrunc ") + floats.type() + " %f to " + other;
                check(there + across + integers.in("\n%r = fptosi " + other + " %g to T"), integers, integers);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("lengths")
    void shuffles(int lanes) {
        for (int round = 0; round < 60; round++) {
            Shaped lane = Shaped.integer(LANE_BITS[round % LANE_BITS.length]);
            int length = new int[] {lanes, lanes, 2, 4, 16, 7}[random.nextInt(6)];
            int start = random.nextInt(2 * lanes);
            int group = 1 << random.nextInt(3);
            int[] noise = random.ints(length, 0, 2 * lanes).toArray();
            List<IntUnaryOperator> shapes = List.of(
                    at -> noise[at / group] / group * group + at % group,
                    at -> start,
                    at -> start + at,
                    at -> start % 2 + 2 * at,
                    at -> at / group % 2 * lanes + at / (2 * group) * group + at % group,
                    at -> at + noise[at] % 2 * lanes,
                    at -> at == start % length ? noise[at] : at);
            String order = IntStream.range(0, length)
                    .map(shapes.get(random.nextInt(shapes.size())))
                    .mapToObj(source -> "i32 " + source % (2 * lanes))
                    .collect(Collectors.joining(", ", "<" + length + " x i32> <", ">"));
            Shaped source = lane.times(lanes);
            check(source.in("%r = shufflevector T %a, T %b, ") + order, lane.times(length), source, source);
        }
    }

    @ParameterizedTest
    @EnumSource
    void lanesByNumber(Model model) {
        for (int bits : new int[] {1, 5, 16, 64, 72}) {
            int lanes = 5;
            Shaped lane = Shaped.integer(bits);
            Shaped type = lane.times(lanes);
            Shaped index = Shaped.integer(8);
            Program extract = Program.computing(model, type.in("%r = extractelement T %a, i8 %b"), lane, type, index);
            Program insert = Program.computing(
                    model, type.in("%r = insertelement T %a, " + lane.type() + " %c, i8 %b"), type, type, index, lane);
            for (int at = 0; at < lanes; at++) {
                BigInteger vector = new BigInteger(type.bits(), random);
                BigInteger value = new BigInteger(bits, random);
                int shift = (model.bigEndian() ? lanes - 1 - at : at) * bits;
                BigInteger old = Bits.cut(vector.shiftRight(shift), bits);
                extract.check(old, vector, BigInteger.valueOf(at));
                insert.check(vector.xor(old.xor(value).shiftLeft(shift)), vector, BigInteger.valueOf(at), value);
            }
        }
    }

    @Test
    void aWideComparisonFeedsItsSelectDirectly() {
        Program program = new Program(Model.PICKING, """
                %a = load <8 x i32>, ptr %in
                %m = icmp slt <8 x i32> %a, splat (i32 7)
                %r = select <8 x i1> %m, <8 x i32> %a, <8 x i32> splat (i32 9)
                store <8 x i32> %r, ptr %out
                """);
        assertEquals(2, program.count(Op.BLEND));
        assertEquals(0, program.count(Op.UNZIP_EVEN) + program.count(Op.ZIP_LOW) + program.count(Op.EXTRACT));
    }

    private void check(String instructions, Shaped result, Shaped... parameters) {
        Program reference = Program.computing(Model.SCALAR, instructions, result, parameters);
        List<Program> programs = PACKING.stream()
                .map(model -> Program.computing(model, instructions, result, parameters))
                .toList();
        for (int sample = 0; sample < 4; sample++) {
            boolean plain = sample < 2;
            BigInteger[] arguments = Stream.of(parameters)
                    .map(type -> plain ? new BigInteger(type.bits(), random) : Bits.sample(random, type.bits()))
                    .toArray(BigInteger[]::new);
            BigInteger expected = reference.apply(arguments);
            programs.forEach(program -> program.check(expected, arguments));
        }
    }
}
