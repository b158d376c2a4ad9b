package dev.inlay.internal.model;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Fusion;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.DagChecker;
import dev.inlay.internal.dag.DagPrinter;
import dev.inlay.internal.dag.LibraryCalls;
import dev.inlay.internal.dag.combine.Combiner;
import dev.inlay.internal.dag.induction.StrengthReduction;
import dev.inlay.internal.dag.legalize.Legalizer;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A function that a test builds node by node, takes through the stages on the DAG, and runs. */
public final class Graph implements LibraryCalls {
    /** Where the function's data is, and how many bytes of it there are. */
    public static final int DATA = 0x1000;

    public static final int SIZE = 0x800;

    public final Dag dag = new Dag(new MachineFunction());
    public final DagBuilder build;

    private final Model model;
    private final Machine machine;
    private final Map<Integer, Library.Call> calls = new HashMap<>();
    private final Interpreter interpreter;

    public Graph(Model model) {
        this.model = model;
        machine = model.machine();
        build = new DagBuilder(dag, model.pointer());
        interpreter = new Interpreter(model, dag, calls);
        dag.function.abi.stackAlignment = 16;
        dag.function.options.optimize = true;
        build.appendTo(dag.function.blocks.add());
    }

    /** The types that the model holds. */
    public List<ValueType> types() {
        return Stream.of(ValueType.values())
                .filter(type -> type.bits() >= Integer.SIZE && model.holds(type))
                .toList();
    }

    public int load(ValueType type, int offset) {
        return build.load(Op.LOAD, type, build.constant(build.pointer, DATA + offset), Access.aligned(type.bytes()));
    }

    public void store(int value, int offset) {
        int access = Access.aligned(dag.type(value).bytes());
        build.store(Op.STORE, build.constant(build.pointer, DATA + offset), value, access);
    }

    public void finish() {
        build.effect(Op.RETURN, ValueType.VOID, 0, Dag.NONE, Dag.NONE, Dag.NONE);
        build.finishPhis();
        dag.function.loops.compute();
        DagChecker.check(dag);
    }

    public void combine() {
        new Combiner(build, machine).run();
        new StrengthReduction(build, machine).run();
        DagChecker.check(dag);
    }

    /** Legalises, and asserts that the target covers all that is left. */
    public void legalize(Legality legality) {
        new Legalizer(build, machine, legality, this).run();
        DagChecker.check(dag);
        for (int user = 0; user < dag.count(); user++) {
            for (int index = 0; dag.block(user) != Dag.NONE && index < dag.operandCount(user); index++) {
                int operand = dag.operand(user, index);
                boolean isCondition = index == 0 && (dag.op(user) == Op.SELECT || dag.op(user) == Op.BRANCH);
                assertTrue(
                        isCondition ? takesCondition(legality, user, operand) : isCovered(legality, operand),
                        () -> "nothing covers " + DagPrinter.print(dag, operand));
            }
        }
    }

    /** Gives the data as the function leaves it. */
    public byte[] run(byte[] data) {
        System.arraycopy(data, 0, interpreter.memory, DATA, SIZE);
        interpreter.run();
        return Arrays.copyOfRange(interpreter.memory, DATA, DATA + SIZE);
    }

    @Override
    public int call(String name, ValueType result, int... arguments) {
        IntList operands = new IntList();
        IntStream.of(arguments).forEach(operands::add);
        int call = build.withSite(Op.CALL, 0, new Site(), operands);
        calls.put(call, new Library.Call(name, Collections.nCopies(arguments.length, 1)));
        return build.result(call, 0, result);
    }

    private boolean takesCondition(Legality legality, int user, int compare) {
        boolean testsValue = dag.op(compare) == Op.NE
                && dag.sourceType(compare) == ValueType.I32
                && dag.isConstant(dag.operand(compare, 1), 0);
        return dag.block(compare) == dag.block(user)
                && (legality.fusion(dag.op(compare), dag.sourceType(compare), dag.type(user)) == Fusion.AS_IS
                        || (testsValue && legality.target().selectsOnNonZero(dag.type(user))));
    }

    private boolean isCovered(Legality legality, int node) {
        Op op = dag.op(node);
        return op.shape() == Shape.INTERNAL
                || op == Op.SELECT
                || op == Op.CALL
                || legality.isNative(op, dag.type(node), dag.sourceType(node));
    }
}
