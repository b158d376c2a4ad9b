package dev.inlay.internal.machine;

import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Register;
import dev.inlay.internal.code.RegisterSet;
import dev.inlay.internal.util.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that the back end knows about a target. */
public interface Machine {
    /** An intrinsic that a record declares. Its pointer arguments have the pointer type, and narrow ones i32. */
    record Intrinsic(int number, List<ValueType> results, List<Argument> arguments, long requiredFeatures) {}

    /** An intrinsic's argument: a register, or a constant within a range. */
    record Argument(ValueType type, boolean constant, long least, long greatest) {}

    String name();

    /** The elements of {@code @Isa}. A feature's bit is its place in {@code features}. */
    Settings isa();

    /** The elements of each use of another annotation, such as {@code Convention}, by its simple name. */
    List<Settings> settings(String annotation);

    ValueType pointer();

    boolean bigEndian();

    /** Whether a 64-bit register that holds an i32 always repeats its sign. */
    boolean signExtendsWords();

    List<Bank> banks();

    /** The bank that holds a type, or null if none does. */
    @Nullable
    Bank bank(ValueType type);

    /** The register with this name in any view, without prefix; or {@code Register.NONE}. */
    int register(String name);

    default int dwarfNumber(int register) {
        return banks().get(Register.bank(register)).dwarfNumber(register);
    }

    RegisterSet allocatable();

    int stackPointer();

    int framePointer();

    /** The register that a call leaves its return address in, or {@code Register.NONE} if it is pushed. */
    int returnAddress();

    /** The reserved register for long offsets and jumps, or {@code Register.NONE}. */
    int scratch();

    /** The number of the relocation for such data, or -1. */
    int relocation(Relocation.Data data);

    NativeOps nativeOps(long features);

    /** Whether some pattern takes this float constant, so that it needs no load. */
    boolean hasConstant(ValueType type, long bits, long features);

    /** Whether some pattern takes {@code op(register, value)} without putting the value in a register. */
    boolean takesImmediate(Op op, ValueType type, long value, long features);

    /** Whether one load of the type reaches {@code base + index * scale + offset}; a scale of 0 means no index. */
    boolean hasAddress(ValueType type, int scale, long offset, long features);

    @Nullable
    Intrinsic intrinsic(String name);

    int opcodeCount();

    Opcode opcode(int number);

    /** The opcode, of those that the features allow, that copies between registers: a result, then a source. */
    Opcode copy(ValueType type, long features);

    /** The loads of a type whose only operands are a result, a base and an offset; the cheapest first. */
    List<Opcode> loads(ValueType type, long features);

    /** The stores of a type whose only operands are a value, a base and an offset; the cheapest first. */
    List<Opcode> stores(ValueType type, long features);

    /** The opcodes that add a constant to a pointer; the cheapest first. */
    List<Opcode> addImmediates(long features);

    /** The instruction that has a role for a type, or null. */
    @Nullable
    Opcode serving(Instruction.Role role, ValueType type);

    /** The shortest jump to a block. */
    Opcode jump(long features);

    Opcode nop();

    /** The instructions that do nothing, of every length that there is. */
    List<Opcode> nops(long features);

    /** Turns a conditional branch into the one for the opposite condition, in place; false if there is none. */
    boolean invert(Code code, int branch);

    /** Appends an instruction's text, one tab-indented line for each machine instruction, without a last newline. */
    void print(Code code, int instruction, OperandNames names, ByteSink out);

    /** Appends an allocated instruction's bytes. */
    void encode(Code code, int instruction, CodeSink out);

    /** The bytes that an allocated instruction takes. */
    int size(Code code, int instruction);
}
