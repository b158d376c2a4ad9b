package dev.inlay.internal.dag.lower.operation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.combine.Combiner;
import dev.inlay.internal.dag.combine.Simplifications;
import dev.inlay.internal.dag.lower.value.Linkage;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.text.ModuleReader;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.model.Bits;
import dev.inlay.internal.model.Interpreter;
import dev.inlay.internal.model.Library;
import dev.inlay.internal.model.Model;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.Source;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Straight-line IR, lowered for a model and ready to run. Its pointers {@code %in} and {@code %out} are aligned. */
final class Program implements Linkage {
    static final int IN = 0x1000;
    static final int OUT = 0x3000;

    /** The distance between the arguments of {@link #computing}. */
    private static final int STRIDE = 0x200;

    final Interpreter interpreter;

    private final Map<Integer, Library.Call> calls = new HashMap<>();
    private final LoweringContext context;
    private final String text;
    private int[] widths = {};

    Program(Model model, String instructions) {
        text = model + ":\n" + instructions;
        String source = "define void @f(ptr %in, ptr %out) {\n" + instructions + "\nret void\n}\n";
        ModuleReader reader = new ModuleReader(Source.of("test.ll", source + declarations(instructions)));
        IrModule module = reader.read(model.layout());
        Body body = reader.newBodyReader().read(module.functions().get(0));
        new Verifier().verify(body);

        Machine machine = model.machine();
        DagBuilder build = new DagBuilder(new Dag(new MachineFunction()), model.pointer());
        build.use(new Simplifications(build, new Legality(machine.nativeOps(0)), false));
        context = new LoweringContext(machine, build, this);
        lower(body);
        interpreter = new Interpreter(model, build.dag, calls);
    }

    /**
     * A function from the bits of {@code %a}, {@code %b} and so on to those of {@code %r}. The arguments are cut from
     * wider values, so that their registers have arbitrary upper bits.
     */
    static Program computing(Model model, String instructions, Shaped result, Shaped... parameters) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < parameters.length; index++) {
            text.append("""
                    %N.at = getelementptr i8, ptr %in, i32 OFFSET
                    %N.wide = load iWIDE, ptr %N.at, align 16
                    %N.bits = trunc iWIDE %N.wide to iBITS
                    %N = bitcast iBITS %N.bits to TYPE
                    """.replace("%N", "%" + (char) ('a' + index))
                    .replace("OFFSET", "" + index * STRIDE)
                    .replace("WIDE", "" + 8 * bytes(parameters[index].bits()))
                    .replace("BITS", "" + parameters[index].bits())
                    .replace("TYPE", parameters[index].type()));
        }
        text.append(instructions).append("""

                %r.bits = bitcast TYPE %r to iBITS
                %r.wide = zext iBITS %r.bits to iWIDE
                store iWIDE %r.wide, ptr %out, align 16
                """.replace("WIDE", "" + 8 * bytes(result.bits()))
                .replace("BITS", "" + result.bits())
                .replace("TYPE", result.type()));
        Program program = new Program(model, text.toString());
        program.widths = Stream.concat(Stream.of(parameters), Stream.of(result))
                .mapToInt(Shaped::bits)
                .toArray();
        return program;
    }

    BigInteger apply(BigInteger... arguments) {
        Random noise = new Random(Arrays.hashCode(arguments));
        for (int index = 0; index < widths.length - 1; index++) {
            BigInteger above = new BigInteger(Long.SIZE, noise).shiftLeft(widths[index]);
            interpreter.write(IN + index * STRIDE, bytes(widths[index]), arguments[index].or(above));
        }
        interpreter.run();
        return interpreter.read(OUT, bytes(widths[widths.length - 1]));
    }

    void check(BigInteger expected, BigInteger... arguments) {
        assertEquals(
                Bits.cut(expected, widths[widths.length - 1]).toString(16),
                apply(arguments).toString(16),
                () -> text + "on "
                        + Stream.of(arguments).map(value -> value.toString(16)).toList());
    }

    /** How many nodes of an operation are left. */
    void combine() {
        context.function.loops.compute();
        new Combiner(context.build, context.machine).run();
        context.dag.removeDead();
    }

    long count(Op op) {
        Dag dag = context.dag;
        return IntStream.range(0, dag.count())
                .filter(node -> dag.block(node) != Dag.NONE && dag.op(node) == op)
                .count();
    }

    @Override
    public int callLibrary(String name, Type result, Type[] parameters, int[] arguments) {
        Packs packs = context.packs;
        IntList operands = new IntList();
        for (int argument : arguments) {
            IntStream.range(0, packs.count(argument)).forEach(part -> operands.add(packs.get(argument, part)));
        }
        int call = context.build.withSite(Op.CALL, 0, new Site(), operands);
        calls.put(
                call,
                new Library.Call(
                        name, IntStream.of(arguments).map(packs::count).boxed().toList()));
        int mark = packs.mark();
        for (int part = 0; part < context.parts.count(result); part++) {
            packs.push(context.build.result(call, part, context.parts.type(result, part)));
        }
        return packs.finish(mark);
    }

    @Override
    public int threadLocal(GlobalValue variable) {
        throw new AssertionError("the programs have no globals");
    }

    @Override
    public int blockAddress(Constant.BlockAddress block) {
        throw new AssertionError("the programs have one block");
    }

    private void lower(Body body) {
        DagBuilder build = context.build;
        context.function.abi.stackAlignment = 16;
        context.function.options.optimize = true;
        context.begin(body);
        build.appendTo(context.function.blocks.add());
        context.values.define(0, build.constant(build.pointer, IN));
        context.values.define(1, build.constant(build.pointer, OUT));
        Operations operations = new Operations(context);
        operations.begin();
        for (int at = body.first(Body.ENTRY); at != body.terminator(Body.ENTRY); at = body.next(at)) {
            context.enter(at);
            assertTrue(operations.lower(at), text);
        }
        build.effect(Op.RETURN, ValueType.VOID, 0, Dag.NONE, Dag.NONE, Dag.NONE);
        build.finishPhis();
        context.dag.removeDead();
    }

    private static int bytes(int bits) {
        return (bits / Long.SIZE + 1) * Long.BYTES;
    }

    /** Declares each function that is called, with the types of its call. */
    private static String declarations(String instructions) {
        return Pattern.compile("call (?:reassoc )?(.*)\\((.*)\\)")
                .matcher(instructions)
                .results()
                .map(call -> "declare " + call.group(1) + "("
                        + call.group(2).replaceAll("( align \\d+)? [^ ,>]+(,|$)", "$2") + ")\n")
                .distinct()
                .collect(Collectors.joining());
    }
}
