package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Purity;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;
import java.util.HashMap;
import java.util.Map;

/**
 * For the checker: the code as it was before allocation. Values that are always equal share a <i>name</i>: copies,
 * phis with one input, and equal constants.
 */
final class CodeSnapshot {
    private static final int[] NO_PHIS = {};

    private final Machine machine;
    private final MachineCode code;
    private final int[][] registers;
    private final int[][] phis;
    private final int[] names;

    // By name.
    private final int[] bytes;
    private final boolean[] undefined;
    private final boolean[] constant;

    private final Map<String, Integer> constants = new HashMap<>();

    CodeSnapshot(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
        registers = new int[code.count()][];
        phis = new int[code.function.blocks.count()][];
        names = new int[code.registerLimit()];
        bytes = new int[names.length];
        undefined = new boolean[names.length];
        constant = new boolean[names.length];
        for (int register = 0; register < names.length; register++) {
            names[register] = register;
            bytes[register] = Register.isVirtual(register) ? code.type(register).bytes() : 1;
        }
        IntList order = code.function.loops.order();
        for (int place = 0; place < order.size(); place++) {
            note(order.get(place));
        }
        for (int place = 0; place < order.size(); place++) {
            for (int phi : phis[order.get(place)]) {
                narrowInputs(phi);
            }
        }
    }

    /** A value may serve a phi of a narrower type, and is then moved as that type. */
    private void narrowInputs(int phi) {
        for (int index = 1; index < code.operandCount(phi); index++) {
            int input = name(code.id(phi, index));
            bytes[input] = Math.min(bytes[input], bytes[code.id(phi, 0)]);
        }
    }

    private void note(int block) {
        IntList merging = new IntList();
        for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
            registers[at] = new int[code.operandCount(at)];
            for (int index = 0; index < registers[at].length; index++) {
                registers[at][index] =
                        code.kind(at, index) == MachineCode.Kind.REGISTER ? code.id(at, index) : Register.NONE;
            }
            if (code.opcode(at) == Pseudo.PHI && code.operandCount(at) > 2) {
                merging.add(at);
            } else if (code.opcode(at) == Pseudo.PHI || VirtualRegisters.isMove(code, at)) {
                alias(code.id(at, 0), name(code.id(at, 1)));
            } else if (isConstant(at) && code.isVirtual(at, 0)) {
                int value = code.id(at, 0);
                constants.putIfAbsent(spelling(at), value);
                alias(value, code.opcode(at) == Pseudo.COPY ? code.id(at, 1) : nameOfConstant(at));
                constant[name(value)] = true;
                undefined[name(value)] = code.opcode(at) == Pseudo.UNDEF;
            }
        }
        phis[block] = merging.toArray();
    }

    private void alias(int value, int name) {
        names[value] = name;
        bytes[name] = Math.min(bytes[name], bytes[value]);
    }

    private String spelling(int instruction) {
        StringBuilder text = new StringBuilder().append(code.opcode(instruction));
        for (int index = 1; index < code.operandCount(instruction); index++) {
            text.append(' ').append(code.kind(instruction, index)).append(code.value(instruction, index));
        }
        return text.toString();
    }

    boolean has(int instruction) {
        return instruction < registers.length;
    }

    int operandCount(int instruction) {
        return registers[instruction].length;
    }

    /** The register that an operand was, or {@link Register#NONE}. */
    int register(int instruction, int index) {
        return registers[instruction][index];
    }

    /** A block's phis that have several inputs. */
    int[] phis(int block) {
        return block < phis.length ? phis[block] : NO_PHIS;
    }

    int name(int register) {
        return names[register];
    }

    boolean isUndefined(int register) {
        return undefined[name(register)];
    }

    private boolean isConstant(int instruction) {
        return Purity.isConstant(machine, code, instruction);
    }

    /** The name of what an instruction recomputes, or {@link Register#NONE} if the original has no such constant. */
    int nameOfConstant(int instruction) {
        return constants.getOrDefault(spelling(instruction), Register.NONE);
    }

    /** Those of the names that survive when only so many bytes are kept. */
    int[] narrowedTo(int[] held, int kept) {
        int[] rest = held;
        for (int name : held) {
            rest = name == Register.NONE || bytes[name] > kept ? CheckerState.without(rest, name) : rest;
        }
        return rest;
    }

    int[] withoutReferences(int[] held) {
        int[] rest = held;
        for (int name : held) {
            boolean moves = Register.isVirtual(name) && code.isReference(name) && !constant[name];
            rest = moves ? CheckerState.without(rest, name) : rest;
        }
        return rest;
    }
}
