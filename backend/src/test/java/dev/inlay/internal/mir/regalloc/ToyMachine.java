package dev.inlay.internal.mir.regalloc;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.MachineOpcode.Flow;
import dev.inlay.internal.machine.MachineOpcode.Twin;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.settings.IsaSettings;
import dev.inlay.internal.model.FakeIsa;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** An imaginary target with one bank of few registers and one instruction for each kind of constraint. */
public final class ToyMachine {
    /** The instructions. In an operand list, d is a result, r an input, i a constant and b a block. */
    public enum Toy {
        CONST("di"),
        /** A constant that destroys the flags. */
        CHEAP_CONST("di"),
        SUB("drr"),
        /** Two-address and commutative; destroys the flags. */
        ADD("trr"),
        ADD_UNTIED("drr"),
        SUB_LOADED("drri"),
        /** Writes its result before it reads its second input. */
        MIX("err"),
        /** Takes and gives register 0, and destroys register 1. */
        DIVIDE("ffr"),
        /** Two-address, with its count in register 0. */
        SHIFT("trf"),
        /** Reads an even register and the next, and writes one of the lowest two. */
        PAIRED("drr"),
        /** Two-address; its first input is in one of the lowest two registers, and its second in the lowest. */
        NARROW("trr"),
        COMPARE("rr"),
        SELECT("drr"),
        OUTPUT("r"),
        CALL(""),
        BRANCH("b"),
        JUMP("b"),
        RETURN("");

        private final String operands;

        Toy(String operands) {
            this.operands = operands;
        }

        int operandCount() {
            return operands.length();
        }

        MachineCode.Kind kind(int index) {
            char letter = operands.charAt(index);
            return letter == 'i'
                    ? MachineCode.Kind.IMMEDIATE
                    : letter == 'b' ? MachineCode.Kind.BLOCK : MachineCode.Kind.REGISTER;
        }

        int constraint(int index) {
            return switch (operands.charAt(index)) {
                case 'd' -> Constraint.DEF;
                case 't' -> Constraint.DEF | Constraint.tied(1);
                case 'e' -> Constraint.DEF | Constraint.EARLY;
                case 'f' -> Constraint.fixed(0) | (index == 0 ? Constraint.DEF : 0);
                default -> Constraint.REGISTER;
            };
        }

        long within(int index) {
            return this == PAIRED
                    ? new long[] {0b11, 0x5555, -1}[index]
                    : this == NARROW ? new long[] {-1, 0b11, 0b1}[index] : -1;
        }

        boolean writesFlags() {
            return this == CHEAP_CONST || this == ADD || this == COMPARE || this == CALL;
        }
    }

    public final Machine machine;
    final int size;
    final RegisterSet volatiles;
    final RegisterSet preserved;
    private final MachineOpcode[] opcodes = new MachineOpcode[Toy.values().length];

    /** The upper half of the registers, rounded down, survives calls. */
    public ToyMachine(int size) {
        this.size = size;
        int[] all = IntStream.range(0, size).toArray();
        volatiles = RegisterSet.of(IntStream.range(0, size - size / 2).toArray());
        preserved = RegisterSet.of(all).minus(volatiles);
        for (Toy toy : Toy.values()) {
            opcodes[toy.ordinal()] =
                    answering(MachineOpcode.class, (method, argument) -> describe(toy, method, argument));
        }
        Bank bank = answering(Bank.class, (method, argument) -> switch (method) {
            case "index" -> 0;
            case "size" -> size;
            case "allocationOrder" -> all;
            case "zero" -> Register.NONE;
            case "widest", "whole" -> ValueType.I64;
            case "text" -> "r" + argument;
            default -> throw new UnsupportedOperationException(method);
        });
        IsaSettings isa = FakeIsa.with(Map.of("keptConstantCost", Integer.MAX_VALUE));
        machine = answering(Machine.class, (method, argument) -> switch (method) {
            case "isa" -> isa;
            case "banks" -> List.of(bank);
            case "bank" -> bank;
            case "pointer" -> ValueType.I64;
            case "bigEndian" -> false;
            case "allocatable" -> RegisterSet.of(all);
            case "framePointer", "returnAddress", "stackPointer" -> Register.NONE;
            case "opcodeCount" -> opcodes.length;
            case "opcode" -> opcodes[(int) argument];
            case "jump" -> opcodes[Toy.JUMP.ordinal()];
            default -> throw new UnsupportedOperationException(method);
        });
    }

    private Object describe(Toy toy, String method, Object argument) {
        return switch (method) {
            case "number" -> toy.ordinal();
            case "name" -> toy.name();
            case "cost" -> 1;
            case "requiredFeatures" -> 0L;
            case "flow" -> toy.compareTo(Toy.CALL) < 0 ? Flow.NEXT : Flow.valueOf(toy.name());
            case "operandCount" -> toy.operandCount();
            case "kind" -> toy.kind((int) argument);
            case "constraint" -> toy.constraint((int) argument);
            case "fits" -> true;
            case "hasClasses" -> toy == Toy.PAIRED || toy == Toy.NARROW;
            case "within" -> toy.within((int) argument);
            case "follows" -> toy == Toy.PAIRED && (int) argument == 2 ? 1 : -1;
            case "offsetOf" -> -1;
            case "clobbers" -> toy == Toy.DIVIDE ? RegisterSet.of(1) : RegisterSet.EMPTY;
            case "calls" -> toy == Toy.CALL;
            case "readsFlags" -> toy == Toy.BRANCH || toy == Toy.SELECT;
            case "flagsLiveBefore" ->
                toy == Toy.BRANCH || toy == Toy.SELECT || ((boolean) argument && !toy.writesFlags());
            case "writesFlags" -> toy.writesFlags();
            case "readsMemory" -> toy == Toy.SUB_LOADED;
            case "hasEffects" -> toy == Toy.OUTPUT || toy == Toy.CALL;
            case "commutesWith" -> toy == Toy.ADD ? 3 - (int) argument : -1;
            case "keepingFlags" -> toy == Toy.CHEAP_CONST ? twin(Toy.CONST, 0, 1) : null;
            case "untied" -> toy == Toy.ADD ? twin(Toy.ADD_UNTIED, 0, 1, 2) : null;
            case "loading" -> toy == Toy.SUB && (int) argument == 2 ? twin(Toy.SUB_LOADED, 0, 1, -1, -1) : null;
            default -> throw new UnsupportedOperationException(method);
        };
    }

    private Twin twin(Toy toy, int... sources) {
        return new Twin(opcodes[toy.ordinal()], sources);
    }

    /** An implementation that answers by the method's name and first argument. */
    private static <T> T answering(Class<T> type, BiFunction<String, Object, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) ->
                        answers.apply(method.getName(), arguments == null ? null : arguments[0])));
    }
}
