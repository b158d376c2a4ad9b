package dev.inlay.internal.mir.regalloc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.mir.regalloc.ToyMachine.Toy;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The checker refuses allocations that are wrong. */
class AllocationCheckerTest {
    private final ToyFunction f = new ToyFunction(new ToyMachine(4));

    @Test
    void twoLiveValuesInOneRegister() {
        int[] in = f.arguments(2);
        f.add(Toy.COMPARE, f.add(Toy.SUB, in[0], in[1]), in[0]);

        assertRefused("operand 1 of 'COMPARE r0, r0' in b0 does not hold %0", 0, 1, 0);
    }

    @Test
    void aValueInARegisterThatACallDestroys() {
        int[] in = f.arguments(2);
        f.call();
        f.add(Toy.OUTPUT, in[1]);

        assertRefused("operand 0 of 'OUTPUT r1' in b0 does not hold %1", 0, 1, 0);
    }

    @Test
    void anEarlyResultOverAnInput() {
        int[] in = f.arguments(2);
        f.add(Toy.MIX, in[0], in[1]);

        assertRefused("operand 2 of 'r1 = MIX r0, r1' in b0 does not hold %1", 0, 1, 1);
    }

    @Test
    void aBrokenTie() {
        int[] in = f.arguments(2);
        f.add(Toy.ADD, in[0], in[1]);

        assertRefused("operand 0 of 'r2 = ADD r0, r1' in b0 breaks its constraint", 0, 1, 2);
    }

    @Test
    void aReferenceThatWasNotRelocated() {
        int[] in = f.arguments(4);
        f.code.markReference(in[2]);
        f.code.markReference(in[3]);
        f.call(Blocks.NONE, List.of(in[2]), Constraint.ANYWHERE);
        f.add(Toy.OUTPUT, in[3]);

        assertRefused("operand 0 of 'OUTPUT r3' in b0 does not hold %3", 0, 1, 2, 3, 0, 2);
    }

    /** Puts the values into the given registers, in the order in which they were made. */
    private void assertRefused(String fault, int... registers) {
        f.finish();
        MachineCode code = f.code;
        AllocationChecker checker = new AllocationChecker(f.target.machine, code);
        for (int at = code.first(Blocks.ENTRY); at != MachineCode.NONE; at = code.next(at)) {
            for (int index = 0; index < code.operandCount(at); index++) {
                int value = code.id(at, index) - code.registerLimit() + registers.length;
                code.set(at, index, MachineCode.Kind.REGISTER, registers[value]);
            }
        }
        code.function.written = RegisterSet.of(registers);
        assertThatThrownBy(checker::verify).hasMessage("wrong register allocation: " + fault);
    }
}
