package dev.inlay.internal.mir.regalloc;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.CodePrinter;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.mir.regalloc.ToyMachine.Toy;
import java.util.ArrayList;
import java.util.List;

/** Builds machine code for the {@link ToyMachine}. */
public final class ToyFunction {
    public final ToyMachine target;
    public final MachineCode code = new MachineCode(new MachineFunction());
    final Blocks blocks = code.function.blocks;

    /** The block that instructions are added to. */
    public int block;

    public ToyFunction(ToyMachine target) {
        this.target = target;
        restart();
    }

    void restart() {
        code.clear();
        code.function.clear();
        code.function.abi.preserved = target.preserved;
        block = blocks.add();
    }

    public int newBlock() {
        return blocks.add();
    }

    public int newValue() {
        return code.newRegister(ValueType.I64);
    }

    /** The function's arguments, in the first registers. */
    public int[] arguments(int count) {
        int[] values = new int[count];
        start(Pseudo.ENTRY);
        for (int index = 0; index < count; index++) {
            values[index] = newValue();
            code.add(MachineCode.Kind.REGISTER, values[index], Constraint.DEF | Constraint.fixed(index));
        }
        return values;
    }

    /** Adds an instruction, given all operands but its result, and gives that result. */
    public int add(Toy toy, int... inputs) {
        start(toy.ordinal());
        int results = toy.operandCount() - inputs.length;
        int result = results == 0 ? -1 : newValue();
        for (int index = 0; index < toy.operandCount(); index++) {
            code.add(toy.kind(index), index < results ? result : inputs[index - results], toy.constraint(index));
        }
        return result;
    }

    int pseudo(int opcode, int... inputs) {
        return define(opcode, newValue(), inputs);
    }

    /** Adds a phi, a copy or an undefined value. */
    public int define(int opcode, int result, int... inputs) {
        start(opcode);
        code.addDef(result);
        for (int input : inputs) {
            code.addUse(input);
        }
        return result;
    }

    public int call(int... arguments) {
        return call(Blocks.NONE, List.of(), Constraint.STACK, arguments).get(0);
    }

    /** Adds a call, which is a statepoint if it has roots. Gives its result, then the relocated roots. */
    List<Integer> call(int landingPad, List<Integer> roots, int rootPlace, int... arguments) {
        int call = start(Toy.CALL.ordinal());
        Site site = new Site();
        site.clobbers = target.volatiles;
        site.landingPad = landingPad;
        site.detail = roots.isEmpty() ? null : new StackMapRecord(StackMapRecord.Kind.STATEPOINT, 0, 0, 0);
        code.setSite(call, site);
        for (int index = 0; index < arguments.length; index++) {
            code.add(MachineCode.Kind.REGISTER, arguments[index], Constraint.fixed(index));
        }
        roots.forEach(root -> code.add(MachineCode.Kind.REGISTER, root, rootPlace | Constraint.LATE));
        List<Integer> results = new ArrayList<>(List.of(newValue()));
        code.add(MachineCode.Kind.REGISTER, results.get(0), Constraint.DEF | Constraint.fixed(0));
        for (int index = 0; index < roots.size(); index++) {
            int relocated = newValue();
            code.markReference(relocated);
            results.add(relocated);
            code.add(MachineCode.Kind.REGISTER, relocated, Constraint.DEF | Constraint.tied(arguments.length + index));
        }
        if (landingPad != Blocks.NONE) {
            blocks.setLandingPad(landingPad, 0);
            blocks.addEdge(block, landingPad, Blocks.COLD_WEIGHT);
        }
        return results;
    }

    /** Starts a landing pad, and gives the exception. */
    int landing() {
        int exception = newValue();
        start(Pseudo.LANDING);
        code.add(MachineCode.Kind.REGISTER, exception, Constraint.DEF | Constraint.fixed(1));
        return exception;
    }

    public void jump(int to) {
        add(Toy.JUMP, to);
        blocks.addEdge(block, to, Blocks.DEFAULT_WEIGHT);
    }

    /** Goes to {@code ifLess} or else to {@code otherwise}; the first with the given weight. */
    public void branch(int left, int right, int ifLess, int otherwise, int weight) {
        add(Toy.COMPARE, left, right);
        add(Toy.BRANCH, ifLess);
        blocks.addEdge(block, ifLess, weight);
        jump(otherwise);
    }

    /** Ends the function. */
    public void finish() {
        add(Toy.RETURN);
        code.function.loops.compute();
    }

    public void allocate() {
        code.function.options.optimize = true;
        new RegisterAllocator(target.machine, code, true).run();
    }

    /** The instructions of one block, as text. */
    public List<String> listing(int listed) {
        List<String> lines = new ArrayList<>();
        for (int at = code.first(listed); at != MachineCode.NONE; at = code.next(at)) {
            lines.add(CodePrinter.print(target.machine, code, at));
        }
        return lines;
    }

    @Override
    public String toString() {
        return CodePrinter.print(target.machine, code);
    }

    private int start(int opcode) {
        int instruction = code.create(opcode);
        code.append(block, instruction);
        return instruction;
    }
}
