package dev.inlay.internal.dag.legalize;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Completeness;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.dsl.internal.ops.VectorSemantics;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.model.Bits;
import dev.inlay.internal.model.Graph;
import dev.inlay.internal.model.Model;
import dev.inlay.internal.model.SparseTarget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** On targets that lack operations at random, each operation becomes covered nodes that compute what it means. */
class LegalizerTest {
    private static final int TARGETS = Integer.getInteger("seeds", 100) / 50;
    private static final int SAMPLES = 12;
    private static final int STRIDE = 16;

    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "SMALL_WITH_FLOATS", "PICKING"})
    void everyOperationKeepsItsMeaning(Model model) {
        for (int seed = 0; seed < TARGETS; seed++) {
            Legality legality = new Legality(new SparseTarget(model, seed));
            for (Op op : Op.values()) {
                if (op.isPure() && !op.isLeaf() && Completeness.isRequired(op)) {
                    for (Operation form : Operation.formsOf(op, legality.target())) {
                        assertDoesNotThrow(() -> check(model, legality, form), form + " on target " + seed);
                    }
                }
            }
        }
    }

    private void check(Model model, Legality legality, Operation form) {
        Op op = form.op();
        List<ValueType> types = operandTypes(form);
        int lane = random.nextInt(form.source().lanes());
        int laneOperand = op == Op.EXTRACT ? 1 : op == Op.INSERT ? 2 : -1;
        Graph graph = new Graph(model);
        int[] nodes = {Dag.NONE, Dag.NONE, Dag.NONE};
        for (int index = 0; index < types.size(); index++) {
            nodes[index] = index == laneOperand
                    ? graph.build.constant(ValueType.I32, lane)
                    : graph.load(types.get(index), (index + 1) * STRIDE);
        }
        graph.store(
                op == Op.SELECT
                        ? graph.build.select(nodes[0], nodes[1], nodes[2])
                        : graph.build.apply(op, form.type(), nodes[0], nodes[1], nodes[2]),
                0);
        graph.finish();
        graph.legalize(legality);
        for (int sample = 0; sample < SAMPLES; sample++) {
            byte[] data = new byte[Graph.SIZE];
            long[][] operands = {{}, {}, {}};
            for (int index = 0; index < types.size(); index++) {
                operands[index] = index == laneOperand ? new long[] {lane} : operand(op, index, types.get(index));
                write(data, (index + 1) * STRIDE, types.get(index), operands[index]);
            }
            if (VectorSemantics.isDefined(op, form.type(), form.source(), operands[0], operands[1])) {
                long[] meant =
                        VectorSemantics.evaluate(op, form.type(), form.source(), operands[0], operands[1], operands[2]);
                assertArrayEquals(
                        canonical(form, meant),
                        canonical(form, read(graph.run(data), form.type())),
                        () -> "on " + Arrays.deepToString(operands));
            }
        }
    }

    private static List<ValueType> operandTypes(Operation form) {
        ValueType type = form.type();
        return switch (form.op().shape()) {
            case SELECT -> List.of(ValueType.I32, type, type);
            case BLEND -> List.of(type.asInteger(), type, type);
            case SPLAT -> List.of(type.scalar());
            case EXTRACT -> List.of(form.source(), ValueType.I32);
            case INSERT -> List.of(type, type.scalar(), ValueType.I32);
            default -> Collections.nCopies(form.op().shape().arity(), form.source());
        };
    }

    private long[] operand(Op op, int index, ValueType type) {
        long[] lanes = new long[type.lanes()];
        for (int lane = 0; lane < lanes.length; lane++) {
            long bits = Bits.sample(random, type.laneBits()).longValue();
            if (index == 0 && (op == Op.SELECT || op == Op.BLEND)) {
                bits = -random.nextInt(2);
            } else if (index == 1 && (op == Op.SHL || op == Op.LSHR || op == Op.ASHR)) {
                bits = random.nextInt(type.laneBits());
            } else if (type.isFloat() && random.nextInt(4) > 0) {
                double value = Semantics.wrap(bits, type.asInteger()) / Math.scalb(1.0, random.nextInt(3));
                bits = (type.laneBits() == Float.SIZE ? Bits.of((float) value) : Bits.of(value)).longValue();
            }
            lanes[lane] = Semantics.wrap(bits, type);
        }
        return lanes;
    }

    /** Removes what the meaning leaves open: which NaN results, and which of two zeros is the lesser number. */
    private static long[] canonical(Operation form, long[] lanes) {
        ValueType type = form.type().lane();
        long neutral = form.op() == Op.FMINNUM || form.op() == Op.FMAXNUM ? 0 : 1L << type.bits() - 1;
        return Arrays.stream(lanes)
                .map(bits -> type.isFloat() ? Semantics.evaluate(Op.FADD, type, type, bits, neutral, 0) : bits)
                .toArray();
    }

    private static void write(byte[] data, int offset, ValueType type, long[] lanes) {
        int size = type.laneBits() / Byte.SIZE;
        for (int index = 0; index < type.bytes(); index++) {
            data[offset + index] = (byte) (lanes[index / size] >> index % size * Byte.SIZE);
        }
    }

    private static long[] read(byte[] data, ValueType type) {
        ByteBuffer buffer = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        return IntStream.range(0, type.lanes())
                .mapToLong(lane -> Semantics.wrap(buffer.getLong(lane * type.laneBits() / Byte.SIZE), type))
                .toArray();
    }
}
