package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * One use of a pattern, with a choice for each of its constants and compound operands: what it must compute, and the
 * instructions that the selector would emit.
 *
 * @param inputs what each virtual register that no step writes holds, upper bits included
 * @param result the virtual register that ends up holding the term's value, or {@code Register.NONE}
 */
record Trial(Term term, Map<Integer, Term> inputs, List<Step> steps, int result) {
    /** An instruction. An operand is a register, a constant, a condition or a symbol's offset. */
    record Step(MachineOpcode opcode, List<Long> operands) {
        int register(int operand) {
            return operands.get(operand).intValue();
        }

        boolean reads(int operand) {
            return opcode.kind(operand) == MachineCode.Kind.REGISTER && !writes(operand);
        }

        boolean writes(int operand) {
            return opcode.kind(operand) == MachineCode.Kind.REGISTER && Constraint.isDef(opcode.constraint(operand));
        }

        /** The operands that pass a test. */
        int[] where(IntPredicate test) {
            return IntStream.range(0, operands.size()).filter(test).toArray();
        }
    }

    /** The record that an opcode comes from. */
    static String recordOf(MachineOpcode opcode) {
        return opcode.name().split("\\W", 2)[0];
    }

    /** A term as the whole register that an instruction has written it to. */
    static Term inRegister(Machine machine, Term term) {
        boolean extended = term.type == ValueType.I32 && machine.bank(ValueType.I64) != null;
        return extended ? Term.of(machine.signExtendsWords() ? Op.SEXT : Op.ZEXT, ValueType.I64, term) : term;
    }
}
