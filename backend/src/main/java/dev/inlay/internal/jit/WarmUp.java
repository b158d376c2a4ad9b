package dev.inlay.internal.jit;

import static dev.inlay.api.ir.IrType.DOUBLE;
import static dev.inlay.api.ir.IrType.I32;
import static dev.inlay.api.ir.IrType.I64;
import static dev.inlay.api.ir.IrType.PTR;

import dev.inlay.api.ir.Block;
import dev.inlay.api.ir.Comparison;
import dev.inlay.api.ir.Conversion;
import dev.inlay.api.ir.IrBuilder;
import dev.inlay.api.ir.IrType;
import dev.inlay.api.ir.Operator;
import dev.inlay.api.ir.Phi;
import dev.inlay.api.ir.Procedure;
import dev.inlay.api.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Feeds the compiler small functions of the kinds that runtimes make, until the JVM has optimised the compiler. */
public final class WarmUp {
    /** The function that each sample defines. Nothing may call it. */
    public static final String FUNCTION = "inlay.sample";

    private static final int SAMPLES = 1000;

    /** The work ends when so many rounds of the samples in a row have been no faster than the best by this factor. */
    private static final int STEADY_ROUNDS = 8;

    private static final double GAIN = 0.95;
    private static final int MOST_ROUNDS = 60;

    private static final List<Operator> INTEGER_OPERATORS =
            List.of(Operator.values()).subList(0, Operator.FADD.ordinal());
    private static final List<Operator> REAL_OPERATORS =
            List.of(Operator.FADD, Operator.FSUB, Operator.FMUL, Operator.FDIV);
    private static final List<Comparison> COMPARISONS =
            List.of(Comparison.values()).subList(0, Comparison.F_OEQ.ordinal());

    /** The commonest types of functions, the result first. Java needs new code to call each. */
    private static final List<List<IrType>> SIGNATURES = List.of(
            List.of(I64, I64),
            List.of(I64, PTR, I64),
            List.of(I64, PTR, PTR, I64),
            List.of(I64, PTR, PTR, PTR, I64),
            List.of(I32, I32),
            List.of(I32, I32, I32),
            List.of(I32, PTR),
            List.of(I32, PTR, I32),
            List.of(DOUBLE, DOUBLE),
            List.of(DOUBLE, DOUBLE, DOUBLE),
            List.of(DOUBLE, PTR, I64));

    private final Random random;
    private final IrBuilder module = new IrBuilder();
    private final Procedure function;
    private final IrType result;

    /** The values that every later instruction may use. */
    private final List<Value> values = new ArrayList<>();

    private Block block;

    private WarmUp(Random random) {
        this.random = random;
        List<IrType> signature = any(SIGNATURES);
        IrType[] parameters = signature.subList(1, signature.size()).toArray(new IrType[0]);
        result = signature.get(0);
        function = module.procedure(FUNCTION, module.functionType(result, parameters));
        block = function.newBlock();
        for (int index = 0; index < parameters.length; index++) {
            values.add(function.parameter(index));
        }
    }

    /** Gives the samples to {@code compiler} on a daemon thread. Cancelling the future stops it. */
    public static CompletableFuture<Void> start(Consumer<IrBuilder> compiler) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        Runnable work = () -> {
            try {
                long best = Long.MAX_VALUE;
                for (int round = 0, steady = 0;
                        round < MOST_ROUNDS && steady < STEADY_ROUNDS && !done.isDone();
                        round++) {
                    long time = round(compiler, done);
                    steady = time < GAIN * (double) best ? 0 : steady + 1;
                    best = steady == 0 ? time : best;
                }
                done.complete(null);
            } catch (RuntimeException | Error failure) {
                done.completeExceptionally(failure);
            }
        };
        Thread thread = new Thread(work, "inlay-warm-up");
        thread.setDaemon(true);
        thread.start();
        return done;
    }

    /** Gives the median time of a sample, which other work on the machine hardly changes. */
    private static long round(Consumer<IrBuilder> compiler, CompletableFuture<Void> done) {
        Random random = new Random(1);
        long[] times = new long[SAMPLES];
        for (int index = 0; index < SAMPLES && !done.isDone(); index++) {
            long start = System.nanoTime();
            compiler.accept(new WarmUp(random).sample());
            times[index] = System.nanoTime() - start;
        }
        Arrays.sort(times);
        return times[SAMPLES / 2];
    }

    private IrBuilder sample() {
        for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
            switch (random.nextInt(4)) {
                case 0 -> loop();
                case 1 -> choice();
                default -> values.add(run());
            }
        }
        block.ret(as(result, values.get(values.size() - 1)));
        return module;
    }

    private void loop() {
        Value limit = operand(I64);
        List<Value> arrays = random.nextBoolean() ? List.of(operand(PTR)) : List.of(operand(PTR), operand(PTR));
        Block before = block;
        Block head = function.newBlock();
        Block after = function.newBlock();
        boolean guarded = random.nextBoolean();
        if (guarded) {
            before.branch(before.compare(Comparison.SGT, limit, Value.zero(I64)), head, after);
        } else {
            before.jump(head);
        }
        int outside = values.size();
        block = head;
        Phi index = head.phi(I64).add(Value.zero(I64), before);
        Phi sum = head.phi(I64).add(Value.zero(I64), before);
        for (Value array : arrays) {
            values.add(block.load(I64, block.address(I64, array, index)));
        }
        if (random.nextBoolean()) {
            choice();
        }
        Value term = as(I64, run());
        Value total = block.apply(Operator.ADD, sum, term);
        Value next = block.apply(Operator.ADD, index, Value.of(I64, 1));
        index.add(next, block);
        sum.add(total, block);
        block.branch(block.compare(Comparison.SLT, next, limit), head, after);
        values.subList(outside, values.size()).clear();
        values.add(guarded ? after.phi(I64).add(Value.zero(I64), before).add(total, block) : total);
        block = after;
    }

    /** An {@code if} that sets a variable, through a phi or as a simple front end does. */
    private void choice() {
        Value old = operand(I64);
        Value slot = random.nextBoolean() ? function.local(I64) : null;
        if (slot != null) {
            block.store(old, slot);
        }
        Block before = block;
        Block taken = function.newBlock();
        Block after = function.newBlock();
        before.branch(condition(), taken, after);
        block = taken;
        Value changed = as(I64, run());
        if (slot != null) {
            taken.store(changed, slot);
        }
        taken.jump(after);
        block = after;
        values.add(
                slot != null
                        ? after.load(I64, slot)
                        : after.phi(I64).add(old, before).add(changed, taken));
    }

    /** A few instructions, each of which uses the one before it. */
    private Value run() {
        IrType type = any(List.of(I64, I64, I32, DOUBLE));
        Value last = operand(type);
        for (int steps = 2 + random.nextInt(6); steps > 0; steps--) {
            last = step(type, last);
        }
        return last;
    }

    private Value step(IrType type, Value last) {
        boolean real = type.equals(DOUBLE);
        Operator operator = any(real ? REAL_OPERATORS : INTEGER_OPERATORS);
        return switch (random.nextInt(12)) {
            case 0 -> block.select(condition(), random.nextBoolean() ? operand(type) : Value.zero(type), last);
            case 1 -> block.apply(operator, last, block.load(type, element(type)));
            case 2 -> {
                block.store(last, element(type));
                yield last;
            }
            case 3 -> block.callIndirect(module.functionType(type, type), operand(PTR), last);
            case 4, 5, 6, 7 -> block.apply(operator, last, real ? Value.ofDouble(random.nextInt(9)) : constant(type));
            case 8 -> block.apply(operator, last, step(type, last));
            default -> block.apply(operator, last, operand(type));
        };
    }

    private Value element(IrType type) {
        return block.address(
                type, operand(PTR), random.nextBoolean() ? operand(I64) : Value.of(I64, random.nextInt(8)));
    }

    private Value constant(IrType type) {
        return Value.of(type, random.nextInt(1 << random.nextInt(Integer.SIZE - 1)) + 1L);
    }

    private Value condition() {
        return random.nextInt(3) == 0
                ? block.apply(random.nextBoolean() ? Operator.AND : Operator.OR, comparison(), comparison())
                : comparison();
    }

    private Value comparison() {
        return random.nextInt(4) == 0
                ? block.compare(Comparison.F_OLT, operand(DOUBLE), Value.ofDouble(random.nextInt(9)))
                : block.compare(
                        any(COMPARISONS),
                        operand(I64),
                        random.nextBoolean() ? operand(I64) : Value.of(I64, 100L * random.nextInt(3)));
    }

    private Value operand(IrType type) {
        return as(type, any(values));
    }

    private Value as(IrType type, Value value) {
        IrType from = value.type();
        if (from.equals(type)) {
            return value;
        } else if (from.equals(I64)) {
            return block.convert(
                    type.equals(PTR) ? Conversion.INTTOPTR : type.equals(I32) ? Conversion.TRUNC : Conversion.SITOFP,
                    value,
                    type);
        }
        Conversion widening =
                from.equals(PTR) ? Conversion.PTRTOINT : from.equals(I32) ? Conversion.SEXT : Conversion.FPTOSI;
        return as(type, block.convert(widening, value, I64));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
