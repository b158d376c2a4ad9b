package dev.inlay.internal.dag.combine;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.model.Bits;
import dev.inlay.internal.model.Graph;
import dev.inlay.internal.model.Model;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules for a constant operand hold at the values where they are tightest. */
class ConstantOperandTest {
    private static final int STRIDE = Long.BYTES;

    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource(
            names = {
                "SDIV", "UDIV", "SREM", "UREM", "MUL", "EQ", "NE", "SLT", "SLE", "SGT", "SGE", "ULT", "ULE", "UGT",
                "UGE"
            })
    void agreesWithTheDefinition(Op op) {
        for (Model model : List.of(Model.SCALAR, Model.SMALL_WITH_FLOATS)) {
            Legality legality = new Legality(model.machine().nativeOps(0));
            for (int round = 0; round < 300; round++) {
                ValueType type = random.nextBoolean() ? ValueType.I32 : model.pointer();
                long constant = round < 60
                        ? round / 2 - 8
                        : Bits.sample(random, type.bits()).longValue();
                check(new Graph(model), legality, op, type, Semantics.wrap(constant, type));
            }
        }
    }

    /** The operand is often extended from fewer bits, since the rules ask what is known of it. */
    private void check(Graph graph, Legality legality, Op op, ValueType type, long constant) {
        DagBuilder build = graph.build;
        build.use(new Simplifications(build, legality, false));
        int bits = random.nextBoolean()
                ? type.bits()
                : type.bits() - 1 - random.nextInt(2) * random.nextInt(type.bits() - 1);
        boolean signed = random.nextBoolean();
        int operand = build.extendInPlace(graph.load(type, STRIDE), bits, signed);
        graph.store(build.resize(build.withConstant(op, operand, constant), type, false), 0);
        graph.finish();
        int unused = Long.SIZE - bits;
        for (long near : turningPoints(constant, bits)) {
            for (long raw : new long[] {near - 1, near, near + 1}) {
                long value = Semantics.wrap(signed ? raw << unused >> unused : raw << unused >>> unused, type);
                if (Semantics.isDefined(op, type, type, value, constant)) {
                    ByteBuffer data = ByteBuffer.allocate(Graph.SIZE).order(ByteOrder.LITTLE_ENDIAN);
                    data.put(0, graph.run(data.putLong(STRIDE, value).array()));
                    assertEquals(
                            Semantics.evaluate(op, type, type, value, constant, 0),
                            Semantics.wrap(data.getLong(0), type),
                            () -> op + "." + type + "(" + value + ", " + constant + ") from " + bits + " bits");
                }
            }
        }
    }

    /** A rounded reciprocal errs first beside the largest multiples. */
    private static long[] turningPoints(long constant, int bits) {
        long all = -1L >>> -bits;
        long step = constant == 0 ? 1 : Math.abs(constant);
        long signedMultiple = Long.divideUnsigned(all >>> 1, step) * step;
        return new long[] {
            0, constant, -constant, all >>> 1, Long.divideUnsigned(all, step) * step, signedMultiple, -signedMultiple
        };
    }
}
