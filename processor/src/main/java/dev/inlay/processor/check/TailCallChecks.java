package dev.inlay.processor.check;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Annotation;
import dev.inlay.processor.model.Component;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.term.Binding;
import java.util.List;

/** Checks that an indirect tail call's callee lies in a register that the epilogue and the arguments leave alone. */
final class TailCallChecks {
    private static final List<String> TAKEN = List.of("preserved", "halfPreserved", "arguments");

    private TailCallChecks() {}

    static void run(ExpandedTarget built, Problems problems) {
        for (Opcode opcode : built.opcodes().all()) {
            for (Binding.Leaf leaf : opcode.operands) {
                if (leaf.kind() instanceof Kind.Bank && opcode.flow() == Op.TAIL_CALL) {
                    problems.attempt(() -> check(built.target(), leaf.component()));
                }
            }
        }
    }

    private static void check(Description target, Component callee) {
        String advice = "mark '" + callee.name() + "' @Fixed with a register that is neither preserved nor an argument";
        if (callee.fixed() == Table.NONE) {
            throw callee.problem(Tag.REGISTER, "a tail call runs after the epilogue, so " + advice);
        }
        String name = target.registers.name(callee.fixed());
        for (Annotation convention : target.settings("Convention")) {
            for (String element : TAKEN) {
                if (convention.string("name").equals("c")
                        && convention.names(element).stream()
                                .anyMatch(each -> target.registers.find(each) == callee.fixed())) {
                    throw callee.problem(Tag.REGISTER, name + " is in the convention's '" + element + "'; " + advice);
                }
            }
        }
    }
}
