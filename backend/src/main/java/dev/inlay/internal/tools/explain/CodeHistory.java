package dev.inlay.internal.tools.explain;

import static dev.inlay.internal.machine.code.MachineCode.NONE;
import static dev.inlay.internal.tools.explain.Explanation.ABSENT;

import dev.inlay.internal.driver.Stage;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.MachineOpcode.Flow;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineCode.Kind;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.tools.explain.Explanation.Account;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks at the machine code after each stage, and so can say which stage made or changed an instruction, and why. */
final class CodeHistory {
    /** By instruction, its opcode, its block and a hash of its constants, as a stage left them. */
    private record Snapshot(Stage stage, int[] opcodes, int[] blocks, long[] constants) {
        boolean has(int instruction) {
            return instruction < opcodes.length;
        }
    }

    private final Machine machine;
    private final MachineCode code;
    private final Provenance provenance;
    private final Choices choices;
    private final List<Snapshot> snapshots = new ArrayList<>();

    CodeHistory(Machine machine, MachineCode code, Provenance provenance, Choices choices) {
        this.machine = machine;
        this.code = code;
        this.provenance = provenance;
        this.choices = choices;
    }

    void record(Stage stage) {
        Snapshot now = new Snapshot(stage, new int[code.count()], new int[code.count()], new long[code.count()]);
        for (int at = 0; at < code.count(); at++) {
            now.opcodes[at] = code.opcode(at);
            now.blocks[at] = code.block(at);
            for (int index = 0; index < code.operandCount(at); index++) {
                if (code.kind(at, index) == Kind.IMMEDIATE) {
                    now.constants[at] = 31 * now.constants[at] + code.value(at, index);
                }
            }
        }
        snapshots.add(now);
    }

    /** Why an instruction is there, once every stage has been recorded. */
    Account of(int instruction) {
        Stage maker = snapshots.stream()
                .filter(each -> each.has(instruction))
                .findFirst()
                .orElseThrow()
                .stage;
        int model = code.model(instruction);
        if (maker.compareTo(Stage.ALLOCATE) < 0) {
            return selected(instruction);
        }
        if (maker == Stage.ALLOCATE) {
            return flowOf(instruction) == Flow.JUMP
                    ? generic("edge", "Register allocation put this block on an edge, to hold the copies for it.")
                    : move(instruction);
        }
        if (model != NONE) {
            return maker == Stage.FRAME ? madeWithFrame(instruction, model) : madeInLayout(instruction, model);
        }
        return maker == Stage.FRAME
                ? generic(
                        "prologue",
                        "The prologue builds the stack frame, and saves the registers that the caller needs.")
                : generic("layout", "Block layout added it.");
    }

    private static Account generic(String role, String note) {
        return new Account(ABSENT, List.of(), role, List.of(note));
    }

    private List<Integer> tileOf(int instruction) {
        int tile = choices.tileOf(code.node(instruction));
        return tile == ABSENT ? List.of() : List.of(tile);
    }

    private Account selected(int instruction) {
        List<String> notes = new ArrayList<>();
        String role = code.opcode(instruction) == Pseudo.COPY ? "copy" : "";
        if (code.opcode(instruction) == Pseudo.PHI) {
            notes.add("A phi needs no pattern: register allocation turns it into copies, where any are needed.");
        }
        for (int index = 1; index < snapshots.size(); index++) {
            Snapshot before = snapshots.get(index - 1);
            Snapshot after = snapshots.get(index);
            String change = before.has(instruction) ? change(instruction, before, after) : null;
            if (change != null) {
                notes.add(change);
                // Layout changes most branches, and only their reach.
                role = before.opcodes[instruction] == after.opcodes[instruction] || after.stage == Stage.LAYOUT
                        ? role
                        : "was " + nameOf(before.opcodes[instruction]);
            }
        }
        return new Account(code.origin(instruction), tileOf(instruction), role, notes);
    }

    private @Nullable String change(int instruction, Snapshot before, Snapshot after) {
        int old = before.opcodes[instruction];
        int now = after.opcodes[instruction];
        if (Pseudo.is(old) || Pseudo.is(now) || before.blocks[instruction] == NONE) {
            return null;
        }
        String did = nameOf(after.stage);
        if (old != now) {
            return "%s changed %s into %s%s."
                    .formatted(did, nameOf(old), nameOf(now), reason(machine.opcode(old), now, after.stage));
        }
        boolean adjusted = before.constants[instruction] != after.constants[instruction];
        if (after.stage == Stage.LAYOUT && after.blocks[instruction] == NONE) {
            return flowOf(instruction) == Flow.JUMP
                    ? did + " removed the jump, since control gets there without it."
                    : null;
        }
        if (after.stage == Stage.LAYOUT) {
            return adjusted && flowOf(instruction) == Flow.BRANCH
                    ? did + " inverted the condition of the branch."
                    : null;
        }
        if (after.stage != Stage.OPTIMIZE) {
            return null;
        }
        if (after.blocks[instruction] == NONE) {
            return did + " removed " + nameOf(old) + ", since another instruction does its work.";
        }
        if (after.blocks[instruction] != before.blocks[instruction]) {
            return "%s moved %s from b%d to b%d."
                    .formatted(did, nameOf(old), before.blocks[instruction], after.blocks[instruction]);
        }
        return adjusted ? did + " adjusted the constant of " + nameOf(old) + "." : null;
    }

    private static String reason(MachineOpcode old, int now, Stage stage) {
        if (is(old.untied(), now)) {
            return ", which spares a copy by leaving its input as it is";
        }
        if (is(old.keepingFlags(), now)) {
            return ", which leaves the flags alone";
        }
        for (int operand = 0; operand < old.operandCount(); operand++) {
            if (is(old.loading(operand), now)) {
                return ", which reads a spilled operand from the stack";
            }
        }
        MachineOpcode longer = old.longer();
        if (longer != null && longer.number() == now) {
            return ", which reaches further";
        }
        return stage == Stage.LAYOUT && old.flow() == Flow.BRANCH ? ", to suit the order of the blocks" : "";
    }

    private static boolean is(MachineOpcode.@Nullable Twin twin, int opcode) {
        return twin != null && twin.opcode().number() == opcode;
    }

    /** One of the allocator's own instructions. */
    private Account move(int instruction) {
        int register = code.movedValue(instruction);
        int node = register == Register.NONE ? ABSENT : choices.nodeIn(register);
        String value = node != ABSENT
                ? provenance.nameOf(node)
                : register == Register.NONE ? "a borrowed register" : "a temporary";
        String role;
        String note;
        if (code.opcode(instruction) != Pseudo.COPY || code.kind(instruction, 1) == Kind.SLOT) {
            role = "recompute";
            note = "Register allocation makes %s again here, which is cheaper than keeping it.";
        } else if (code.kind(instruction, 0) == Kind.SPILLED) {
            role = "spill";
            note = "A spill: %s is stored to the stack, since it cannot stay in a register.";
        } else if (code.kind(instruction, 1) == Kind.SPILLED) {
            role = "reload";
            note = "A reload: %s comes back from the stack.";
        } else {
            role = "copy";
            note = "A copy: %s is needed in another register.";
        }
        int source = node == ABSENT ? ABSENT : provenance.instructionOf(node);
        return new Account(source, List.of(), role + " " + value, List.of(note.formatted(value)));
    }

    private Account madeWithFrame(int instruction, int model) {
        if (code.opcode(model) == Pseudo.COPY || code.opcode(model) == code.opcode(instruction)) {
            return of(model);
        }
        Flow flow = flowOf(model);
        if (flow == Flow.CALL) {
            return generic("frame", "It takes back the stack that the callee has popped.");
        }
        if (flow != Flow.NEXT || Pseudo.is(code.opcode(model))) {
            return generic("epilogue", "The epilogue restores the saved registers, and takes the stack frame down.");
        }
        if (code.block(model) == NONE && accessesMemory(instruction) && accessesMemory(model)) {
            return pair(instruction, of(model), of(code.next(model)));
        }
        return new Account(
                code.origin(model),
                List.of(),
                "frame",
                List.of("It reaches a stack slot that is too far for one instruction."));
    }

    private Account pair(int instruction, Account first, Account second) {
        String note = "Two neighbouring accesses were joined into " + nameOf(code.opcode(instruction)) + ".";
        List<String> roles = Stream.of(first.role(), second.role())
                .filter(role -> !role.isEmpty())
                .distinct()
                .toList();
        return new Account(
                first.instruction(),
                Stream.concat(first.tiles().stream(), second.tiles().stream())
                        .distinct()
                        .toList(),
                roles.isEmpty() ? "pair" : String.join(", ", roles),
                Stream.of(first.notes(), second.notes(), List.of(note))
                        .flatMap(List::stream)
                        .distinct()
                        .toList());
    }

    private Account madeInLayout(int instruction, int model) {
        Account original = of(model);
        if (flowOf(instruction) == Flow.JUMP) {
            return new Account(
                    original.instruction(),
                    original.tiles(),
                    "layout",
                    List.of("Block layout added the jump, since its target does not come next or is far."));
        }
        String note = "Block layout repeated " + nameOf(code.opcode(model)) + " here, to spare a jump.";
        return new Account(
                original.instruction(),
                original.tiles(),
                original.role(),
                Stream.concat(original.notes().stream(), Stream.of(note)).toList());
    }

    private boolean accessesMemory(int instruction) {
        int opcode = code.opcode(instruction);
        return !Pseudo.is(opcode)
                && (machine.opcode(opcode).readsMemory()
                        || machine.opcode(opcode).hasEffects());
    }

    private Flow flowOf(int instruction) {
        return Pseudo.is(code.opcode(instruction))
                ? Flow.NEXT
                : machine.opcode(code.opcode(instruction)).flow();
    }

    private String nameOf(int opcode) {
        return Pseudo.is(opcode) ? Pseudo.name(opcode) : machine.opcode(opcode).name();
    }

    private static String nameOf(Stage stage) {
        return switch (stage) {
            case OPTIMIZE -> "Machine optimisation";
            case ALLOCATE -> "Register allocation";
            case FRAME -> "Frame lowering";
            default -> "Block layout";
        };
    }
}
