package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.mir.regalloc.ToyMachine.Toy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a toy function, before or after allocation, and records what it shows of itself. */
public final class Simulator {
    private static final int MAX_BRANCHES = 300;
    private static final int MAX_STEPS = 500_000;

    /** How far a statepoint moves each root. */
    private static final long RELOCATION = 4096;

    private final ToyFunction function;
    private final MachineCode code;
    private final Map<Integer, Long> contents = new HashMap<>();
    private final List<Long> events = new ArrayList<>();

    /** The outcome of the last comparison; null once something has destroyed it. */
    private Boolean less;

    private int branches;
    private int at;

    private Simulator(ToyFunction function) {
        this.function = function;
        code = function.code;
    }

    /** The values that the function outputs and passes to calls, until it returns or has branched enough. */
    public static List<Long> run(ToyFunction function) {
        Simulator simulator = new Simulator(function);
        simulator.at = function.code.first(Blocks.ENTRY);
        for (int steps = 0; simulator.at != MachineCode.NONE && simulator.branches < MAX_BRANCHES; steps++) {
            if (steps > MAX_STEPS) {
                throw new AssertionError("the function runs on without branching");
            }
            simulator.step();
        }
        return simulator.events;
    }

    private void step() {
        int opcode = code.opcode(at);
        int next = code.next(at);
        if (opcode == Pseudo.COPY) {
            write(0, read(1));
        } else if (Pseudo.is(opcode)) {
            for (int index = 0; opcode != Pseudo.PHI && index < code.operandCount(at); index++) {
                write(index, 1_000_003L * (index + 1));
            }
        } else {
            Toy toy = Toy.values()[opcode];
            if (toy.writesFlags()) {
                less = null;
            }
            compute(toy);
            next = transfer(toy, next);
        }
        at = next;
    }

    private void compute(Toy toy) {
        switch (toy) {
            case CONST, CHEAP_CONST -> write(0, code.value(at, 1));
            case SUB -> write(0, read(1) - read(2));
            case SUB_LOADED -> write(0, read(1) - read(2) + code.value(at, 3));
            case ADD, ADD_UNTIED -> write(0, read(1) + read(2));
            case MIX -> {
                write(0, -1);
                write(0, read(1) * 31 + read(2));
            }
            case DIVIDE -> {
                contents.remove(1);
                write(0, read(1) * 7 ^ read(2));
            }
            case SHIFT -> write(0, Long.rotateLeft(read(1), (int) read(2)));
            case PAIRED, NARROW -> {
                requireClasses(toy);
                write(0, read(1) * 5 - read(2));
            }
            case COMPARE -> less = read(0) < read(1);
            case SELECT -> write(0, less ? read(1) : read(2));
            case OUTPUT -> events.add(read(0));
            case CALL -> call();
            default -> {}
        }
    }

    private void requireClasses(Toy toy) {
        for (int index = 0; index < toy.operandCount() && !code.isVirtual(at, index); index++) {
            boolean apart = toy == Toy.PAIRED && index == 2 && code.id(at, 2) != code.id(at, 1) + 1;
            if (apart || (toy.within(index) >>> code.id(at, index) & 1) == 0) {
                throw new IllegalStateException("operand " + index + " of " + toy + " is in r" + code.id(at, index));
            }
        }
    }

    private int transfer(Toy toy, int next) {
        if (toy == Toy.BRANCH || toy == Toy.CALL) {
            branches++;
        }
        Site site = code.site(at);
        if (site != null && site.landingPad != Blocks.NONE && branches % 2 == 0) {
            return enter(site.landingPad);
        }
        // Every fifth branch goes the other way, so that loops end and rare paths run.
        return toy == Toy.JUMP || (toy == Toy.BRANCH && less != (branches % 5 == 0)) ? enter(code.id(at, 0)) : next;
    }

    private void call() {
        Map<Integer, Long> results = new HashMap<>();
        long sum = 1;
        for (int index = 0; index < code.operandCount(at); index++) {
            int constraint = code.constraint(at, index);
            if (Constraint.place(constraint) == Constraint.TIED) {
                results.put(index, read(Constraint.argument(constraint)) + RELOCATION);
            } else if (Constraint.isDef(constraint)) {
                results.put(index, sum);
            } else {
                events.add(read(index));
                sum = sum * 17 + read(index);
            }
        }
        contents.keySet()
                .removeIf(location -> location >= 0
                        && location < function.target.size
                        && function.target.volatiles.contains(location));
        results.forEach(this::write);
    }

    private int enter(int block) {
        int input = 1 + function.blocks.predecessorIndex(code.block(at), block);
        Map<Integer, Long> merged = new HashMap<>();
        for (int phi = code.first(block); code.opcode(phi) == Pseudo.PHI; phi = code.next(phi)) {
            merged.put(code.id(phi, 0), contents.get(code.id(phi, input)));
        }
        contents.putAll(merged);
        return code.first(block);
    }

    private long read(int index) {
        return contents.get(location(index));
    }

    private void write(int index, long value) {
        contents.put(location(index), value);
    }

    private int location(int index) {
        return code.kind(at, index) == MachineCode.Kind.REGISTER ? code.id(at, index) : ~code.id(at, index);
    }
}
