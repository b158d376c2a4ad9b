package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.mir.regalloc.ToyMachine.Toy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Fills a function with a random flow graph, which may be irreducible. It keeps variables, some of them references;
 * those that change get a phi in every block, and the others live from the entry on.
 */
public final class RandomFunction {
    private final ToyFunction function;
    private final MachineCode code;
    private final Random random;
    private final int changing;
    private final int references;
    private final int[] variables;
    private final List<int[]> atEnds = new ArrayList<>();
    private final List<int[]> atStarts = new ArrayList<>();

    private RandomFunction(ToyFunction function, long seed) {
        this.function = function;
        code = function.code;
        random = new Random(seed);
        references = random.nextInt(3) == 0 ? 1 + random.nextInt(4) : 0;
        changing = references + 1 + random.nextInt(7);
        variables = new int[changing + random.nextInt(6)];
    }

    public static void fill(ToyFunction function, long seed) {
        function.restart();
        new RandomFunction(function, seed).fill();
    }

    private void fill() {
        int count = 1 + random.nextInt(12);
        for (int index = 0; index < count; index++) {
            function.newBlock();
        }
        int[] arguments = function.arguments(2);
        for (int index = 0; index < variables.length; index++) {
            variables[index] = index >= references && random.nextInt(3) == 0
                    ? constant()
                    : function.add(Toy.SUB, arguments[random.nextInt(2)], constant());
            if (index < references) {
                code.markReference(variables[index]);
            }
        }
        function.jump(1);
        note(atEnds, 0, variables.clone());
        for (int block = 1; block <= count; block++) {
            fillBlock(block, count);
        }
        for (int block = 1; block <= count; block++) {
            addPhis(block);
        }
        code.function.loops.compute();
    }

    private void fillBlock(int block, int count) {
        function.block = block;
        for (int index = 0; index < changing; index++) {
            variables[index] = function.newValue();
            if (index < references) {
                code.markReference(variables[index]);
            }
        }
        note(atStarts, block, variables.clone());
        for (int steps = random.nextInt(random.nextBoolean() ? 3 : 14); steps > 0; steps--) {
            step();
        }
        int other = 1 + random.nextInt(count);
        if (block == count) {
            for (int variable : variables) {
                function.add(Toy.OUTPUT, variable);
            }
            function.add(Toy.RETURN);
        } else if (random.nextInt(6) == 0) {
            invoke(block + 1, other);
        } else if (other != block + 1) {
            function.branch(any(), any(), other, block + 1, Blocks.DEFAULT_WEIGHT >> random.nextInt(3) * 4);
        } else {
            function.jump(other);
        }
        note(atEnds, block, variables.clone());
    }

    private void invoke(int next, int handler) {
        int pad = function.newBlock();
        call(pad);
        function.jump(next);
        function.block = pad;
        function.add(Toy.OUTPUT, function.landing());
        function.jump(handler);
        note(atEnds, pad, variables.clone());
    }

    private void step() {
        int target = references + random.nextInt(changing - references);
        int value = switch (random.nextInt(15)) {
            case 0 -> constant();
            case 1, 2 -> function.add(Toy.SUB, any(), any());
            case 3, 4 -> function.add(Toy.ADD, variables[target], any());
            case 5 -> function.add(Toy.ADD, any(), any());
            case 6 -> function.add(Toy.MIX, any(), any());
            case 7 -> function.add(Toy.DIVIDE, any(), any());
            case 8 -> function.add(Toy.SHIFT, any(), any());
            case 9 -> function.pseudo(Pseudo.COPY, number());
            case 10 -> call(Blocks.NONE);
            case 11 -> select();
            case 12 -> swap(target);
            case 13 -> function.add(random.nextBoolean() ? Toy.PAIRED : Toy.NARROW, any(), any());
            default -> {
                function.add(Toy.OUTPUT, any());
                yield variables[target];
            }
        };
        variables[target] = value;
    }

    private int swap(int target) {
        int other = references + random.nextInt(changing - references);
        int value = variables[other];
        variables[other] = variables[target];
        return value;
    }

    private int select() {
        int constant = constant();
        function.add(Toy.COMPARE, any(), any());
        return function.add(Toy.SELECT, constant, any());
    }

    private int call(int landingPad) {
        List<Integer> roots = new ArrayList<>();
        for (int index = 0; index < references; index++) {
            roots.add(variables[index]);
        }
        int place = random.nextBoolean() ? Constraint.STACK : Constraint.ANYWHERE;
        List<Integer> results = function.call(landingPad, roots, place, any(), any());
        for (int index = 0; index < references; index++) {
            variables[index] = results.get(1 + (index + roots.get(0)) % references);
        }
        return results.get(0);
    }

    private int constant() {
        return function.add(random.nextBoolean() ? Toy.CONST : Toy.CHEAP_CONST, random.nextInt(8));
    }

    private int any() {
        return variables[random.nextInt(variables.length)];
    }

    private int number() {
        return variables[references + random.nextInt(variables.length - references)];
    }

    private void addPhis(int block) {
        for (int index = 0; index < changing; index++) {
            int phi = code.create(Pseudo.PHI);
            code.addDef(atStarts.get(block)[index]);
            for (int edge = 0; edge < function.blocks.predecessorCount(block); edge++) {
                code.addUse(atEnds.get(function.blocks.predecessor(block, edge))[index]);
            }
            code.insertBefore(code.first(block), phi);
        }
    }

    private static void note(List<int[]> byBlock, int block, int[] values) {
        while (byBlock.size() <= block) {
            byBlock.add(new int[0]);
        }
        byBlock.set(block, values);
    }
}
