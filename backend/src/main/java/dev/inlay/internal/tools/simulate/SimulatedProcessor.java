package dev.inlay.internal.tools.simulate;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.support.Cancellation;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.tools.decode.AddressNames;
import dev.inlay.internal.tools.decode.CodeBytes;
import dev.inlay.internal.tools.decode.DecodedInstruction;
import dev.inlay.internal.tools.decode.Decoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs instructions. Each is decoded and translated once, and remembers those that have followed it. */
public final class SimulatedProcessor {
    /** An instruction that has been reached. */
    static final class Reached {
        final DecodedInstruction decoded;
        final long address;
        Step[] steps;
        long count;

        private @Nullable Reached next;
        private @Nullable Reached taken;

        private Reached(DecodedInstruction decoded, Step[] steps) {
            this.decoded = decoded;
            this.steps = steps;
            address = decoded.address();
        }
    }

    /** Hears of each instruction as it runs. */
    interface Watcher {
        void before(long[] slots);

        void stored(long address, int bytes, long value);

        void after(DecodedInstruction instruction, long[] slots);
    }

    /** Where {@link #call} returns to. No instruction lies in the last bytes of memory. */
    private static final long CALLER = -16;

    private static final long FALLS_THROUGH = -1;
    private static final int INTERRUPT_PERIOD = 1 << 16;

    final TableMachine machine;
    final Slots slots;
    final Decoder decoder;
    final AddressNames names = new AddressNames();
    final List<Reached> reached = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    private final SimulatedMemory memory;
    private final Translator translator;
    private final long addressMask;
    /** Also clears the bit that marks the address of a function. */
    private final long codeMask;

    private final LongIntMap places = new LongIntMap();
    private final Map<Long, Runnable> hooks = new HashMap<>();

    private @Nullable Watcher watcher;
    private Step[] @Nullable [] flags = {};
    private boolean halted;

    public SimulatedProcessor(TableMachine machine, LinkedProgram program, SimulatedMemory memory) {
        this.machine = machine;
        this.memory = memory;
        addressMask = -1L >>> -machine.pointer().bits();
        codeMask = addressMask & ~machine.objectFiles().functionBit();
        slots = new Slots(machine);
        decoder = new Decoder(machine);
        translator = new Translator(machine, decoder, slots, memory, program.threadPointer());
        program.symbols().stream()
                .filter(each -> each.section() != null)
                .forEach(each ->
                        names.add(each.address() - AddressNames.functionBit(machine, each.symbol()), each.symbol()));
    }

    /** Does something each time that the instruction at an address is about to run. */
    void hook(long address, Runnable action) {
        hooks.put(address & codeMask, action);
    }

    void watch(Watcher newWatcher) {
        watcher = newWatcher;
    }

    void halt() {
        halted = true;
    }

    /**
     * Calls a function of the C convention that takes one pointer.
     *
     * @throws SimulationFault as {@link #run} does
     */
    public void call(long function, long argument, long stackTop, long mostSteps) {
        int bank = Register.bank(machine.stackPointer());
        int first = Arrays.stream(requireNonNull(machine.convention("c")).arguments())
                .filter(register -> Register.bank(register) == bank)
                .findFirst()
                .orElseThrow();
        long stack = stackTop;
        if (machine.returnAddress() == Register.NONE) {
            stack -= machine.pointer().bytes();
            memory.store(stack, machine.pointer().bytes(), CALLER);
        } else {
            slots.values[slots.ofRegister(machine.returnAddress())] = CALLER & addressMask;
        }
        slots.values[slots.ofRegister(first)] = argument;
        slots.values[slots.ofRegister(machine.stackPointer())] = stack;
        run(function, mostSteps, true);
    }

    /**
     * Runs from an address until halted.
     *
     * @throws SimulationFault that names the address, the function and the instruction
     */
    void run(long entry, long mostSteps, boolean wasCalled) {
        Reached current = reach(entry & codeMask, null);
        for (long left = mostSteps; left > 0; left--) {
            current.count++;
            long target = watcher == null ? perform(current) : performWatched(current, watcher);
            Reached next = target == FALLS_THROUGH ? current.next : current.taken;
            if (halted || (wasCalled && target == (CALLER & addressMask))) {
                return;
            } else if (target == FALLS_THROUGH && next == null) {
                next = current.next = reach(current.decoded.end(), current);
            } else if (next == null || (target != FALLS_THROUGH && next.address != target)) {
                next = current.taken = reach(target, current);
            }
            current = next;
            if ((left & INTERRUPT_PERIOD - 1) == 0) {
                Cancellation.check();
            }
        }
        throw located(new SimulationFault("the limit of " + mostSteps + " steps is reached"), current);
    }

    private long perform(Reached instruction) {
        try {
            long target = execute(instruction.steps);
            if (memory.misalignment != null) {
                warnings.add(memory.misalignment + where(instruction));
                memory.misalignment = null;
            }
            return target;
        } catch (SimulationFault fault) {
            throw located(fault, instruction);
        }
    }

    private long performWatched(Reached instruction, Watcher listener) {
        listener.before(slots.values);
        long target = perform(instruction);
        listener.after(instruction.decoded, slots.values);
        return target;
    }

    /** Gives the address that control passes to, or {@link #FALLS_THROUGH}. */
    private long execute(Step[] steps) {
        long[] v = slots.values;
        long target = FALLS_THROUGH;
        for (Step step : steps) {
            long a = v[step.a];
            long b = v[step.b];
            int spare = step.spare;
            long result;
            switch (step.code) {
                case Step.MOVE -> result = a;
                case Step.ADD -> result = a + b;
                case Step.SUBTRACT -> result = a - b;
                case Step.MULTIPLY -> result = a * b;
                case Step.AND -> result = a & b;
                case Step.OR -> result = a | b;
                case Step.XOR -> result = a ^ b;
                case Step.SHIFT_LEFT -> result = a << b;
                case Step.SHIFT_RIGHT -> result = a << spare >>> spare >>> b;
                case Step.SHIFT_RIGHT_SIGNED -> result = a << spare >> spare >> b;
                case Step.EQUAL -> result = (a << spare == b << spare ? 1 : 0) ^ step.number;
                case Step.LESS -> result = (a << spare < b << spare ? 1 : 0) ^ step.number;
                case Step.BELOW ->
                    result = ((a << spare) + Long.MIN_VALUE < (b << spare) + Long.MIN_VALUE ? 1 : 0) ^ step.number;
                case Step.SELECT -> result = (int) a != 0 ? b : v[step.c];
                case Step.LOAD -> result = memory.load(a + b & addressMask, step.number);
                case Step.READ_FLAGS -> result = condition(step.number, step.c);
                case Step.BRANCH -> {
                    // All ones would look like falling through, and its neighbour holds no code either.
                    target = (int) a == 0 ? target : b == FALLS_THROUGH ? b - 1 & codeMask : b & codeMask;
                    continue;
                }
                case Step.STORE -> {
                    memory.store(a + b & addressMask, step.number, v[step.c]);
                    if (watcher != null) {
                        watcher.stored(a + b & addressMask, step.number, v[step.c]);
                    }
                    continue;
                }
                case Step.SET_FLAGS -> {
                    flags = step.conditions;
                    continue;
                }
                default -> {
                    requireNonNull(step.action).run(v);
                    continue;
                }
            }
            v[step.d] = result << spare >> spare & step.mask;
        }
        return target;
    }

    private long condition(int number, int opposite) {
        Step[] steps = number < flags.length ? flags[number] : null;
        boolean negated = steps == null;
        steps = negated && opposite != Table.NONE && opposite < flags.length ? flags[opposite] : steps;
        if (steps == null) {
            throw new SimulationFault("the record that last set the flags does not say what this condition is", true);
        }
        execute(steps);
        return slots.values[steps[steps.length - 1].d] ^ (negated ? 1 : 0);
    }

    private Reached reach(long address, @Nullable Reached from) {
        int place = places.get(address, -1);
        if (place < 0) {
            CodeBytes code;
            try {
                code = memory.code(address, Decoder.LONGEST);
            } catch (SimulationFault nowhere) {
                throw from == null ? nowhere : located(nowhere, from);
            }
            place = reached.size();
            reached.add(translate(code));
            places.put(address, place);
        }
        return reached.get(place);
    }

    private Reached translate(CodeBytes code) {
        DecodedInstruction best = decoder.decode(code, 0, code.bytes().length);
        if (best == null) {
            String bytes =
                    HexFormat.ofDelimiter(" ").formatHex(code.bytes(), 0, Math.min(Long.BYTES, code.bytes().length));
            throw new SimulationFault(
                    "no record describes the bytes " + bytes + decoder.whyUndecoded() + "\n  at "
                            + place(code.address()),
                    true);
        }
        boolean sufficient = translator.knows(best) && !writesFlags(best);
        List<DecodedInstruction> twins = sufficient
                ? List.of(best)
                : decoder.readings(code, 0, best.length())
                        .takeWhile(each -> each.length() == best.length())
                        .filter(translator::knows)
                        .toList();
        // If one record with these bytes keeps the flags, they do; another only allows for a form that does not.
        twins = twins.stream()
                .filter(each -> !writesFlags(each))
                .findFirst()
                .map(List::of)
                .orElse(twins);
        Reached instruction = new Reached(twins.isEmpty() ? best : twins.get(0), new Step[0]);
        try {
            if (twins.isEmpty()) {
                throw new SimulationFault("the record " + best.row().name() + " has no meaning to run", true);
            }
            instruction.steps =
                    withHook(translator.translate(twins.get(0), twins.subList(1, twins.size())), code.address());
        } catch (SimulationFault fault) {
            throw located(fault, instruction);
        }
        return instruction;
    }

    private static boolean writesFlags(DecodedInstruction instruction) {
        return (instruction.row().traits() & OpcodeRow.WRITES_FLAGS) != 0;
    }

    private Step[] withHook(Step[] steps, long address) {
        Runnable hook = hooks.get(address);
        if (hook == null) {
            return steps;
        }
        Step first = new Step(Step.OTHER);
        first.action = unused -> hook.run();
        return Stream.concat(Stream.of(first), Stream.of(steps)).toArray(Step[]::new);
    }

    private SimulationFault located(SimulationFault fault, Reached instruction) {
        return new SimulationFault(fault.getMessage() + where(instruction), fault.isUnsupported());
    }

    private String where(Reached instruction) {
        return "\n  at " + place(instruction.address) + ": " + text(instruction.decoded);
    }

    /** An address, and the function that it lies in. */
    String place(long address) {
        return "0x" + Long.toHexString(address)
                + (names.around(address) == null ? "" : " in " + Spelling.forMessage(names.label(address)));
    }

    /** An instruction's text on one line. */
    String text(DecodedInstruction instruction) {
        return Spelling.forMessage(
                decoder.print(instruction, names).lines().map(String::strip).collect(Collectors.joining("; ")));
    }
}
