package dev.inlay.bench;

import static dev.inlay.api.ir.IrType.I64;
import static dev.inlay.api.ir.IrType.PTR;

import dev.inlay.api.ir.Block;
import dev.inlay.api.ir.Comparison;
import dev.inlay.api.ir.IrBuilder;
import dev.inlay.api.ir.Operator;
import dev.inlay.api.ir.Phi;
import dev.inlay.api.ir.Procedure;
import dev.inlay.api.ir.Value;
import dev.inlay.api.jit.Jit;
import dev.inlay.api.jit.JitModule;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** From an empty builder to a handle of a function of 30 instructions, at -O2. Closing the module is not timed. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"})
public class JitBenchmark {
    private final Jit jit = Jit.create();
    private @Nullable JitModule loaded;
    private int made;

    @Setup
    public void warmUp() {
        jit.warmUp().join();
    }

    @TearDown(Level.Invocation)
    public void unload() {
        if (loaded != null) {
            loaded.close();
        }
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @Warmup(iterations = 3, time = 3)
    @Measurement(iterations = 5, time = 1)
    public MethodHandle warm() {
        IrBuilder module = new IrBuilder();
        addFunction(module, "f", made++);
        loaded = jit.load("module", module);
        return loaded.handle("f");
    }

    /** The first function of a JVM whose warm-up call has finished. */
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    @Fork(
            value = 3,
            jvmArgsAppend = {"-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"})
    public MethodHandle first() {
        return warm();
    }

    /** A loop that filters, hashes and sums two columns. Each variant has other constants. */
    static void addFunction(IrBuilder module, String name, int variant) {
        Procedure function = module.procedure(name, module.functionType(I64, PTR, PTR, I64));
        Block entry = function.newBlock();
        Block head = function.newBlock();
        Block kept = function.newBlock();
        Block next = function.newBlock();
        Block done = function.newBlock();
        Value zero = Value.zero(I64);
        Value rows = function.parameter(2);
        entry.branch(entry.compare(Comparison.SGT, rows, zero), head, done);

        Phi row = head.phi(I64).add(zero, entry);
        Phi sum = head.phi(I64).add(zero, entry);
        Value price = head.load(I64, head.address(I64, function.parameter(0), row));
        Value count = head.load(I64, head.address(I64, function.parameter(1), row));
        Value cheap = head.compare(Comparison.SLT, price, Value.of(I64, 100L + variant));
        Value many = head.compare(Comparison.SGT, count, Value.of(I64, 3));
        head.branch(head.apply(Operator.AND, cheap, many), kept, next);

        Value total = kept.apply(Operator.MUL, price, count);
        Value mixed = kept.apply(Operator.XOR, total, kept.apply(Operator.LSHR, total, Value.of(I64, 7)));
        Value scaled = kept.apply(Operator.MUL, mixed, Value.of(I64, 1_000_003L + 2L * variant));
        Value net = kept.apply(Operator.SUB, scaled, count);
        Value clamped = kept.select(kept.compare(Comparison.SLT, net, zero), zero, net);
        Value grown = kept.apply(Operator.ADD, sum, kept.apply(Operator.AND, clamped, Value.of(I64, 0xFFFFFF)));
        kept.jump(next);

        Phi merged = next.phi(I64).add(sum, head).add(grown, kept);
        Value following = next.apply(Operator.ADD, row, Value.of(I64, 1));
        row.add(following, next);
        sum.add(merged, next);
        next.branch(next.compare(Comparison.SLT, following, rows), head, done);

        Phi result = done.phi(I64).add(zero, entry).add(merged, next);
        done.ret(done.apply(Operator.ADD, done.apply(Operator.XOR, result, rows), Value.of(I64, 1L + variant)));
    }
}
