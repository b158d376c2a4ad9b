package dev.inlay.internal.machine;

import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.settings.AssemblySettings;
import dev.inlay.internal.machine.settings.ConventionSettings;
import dev.inlay.internal.machine.settings.IsaSettings;
import dev.inlay.internal.machine.settings.ObjectFileSettings;
import dev.inlay.internal.machine.settings.PlatformSettings;
import dev.inlay.internal.machine.settings.ProtectionSettings;
import dev.inlay.internal.machine.settings.RoutineSettings;
import dev.inlay.internal.machine.settings.UnwindIndexSettings;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.target.ArgumentPlacer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that the back end knows about a target. */
public interface Machine {
    /** An intrinsic that a record declares. Its pointer arguments have the pointer type, and narrow ones i32. */
    record Intrinsic(int number, List<ValueType> results, List<Argument> arguments, long requiredFeatures) {}

    /** An intrinsic's argument: a register, or a constant within a range. */
    record Argument(ValueType type, boolean constant, long least, long greatest) {}

    String name();

    IsaSettings isa();

    /** What the system that the code is for decides. */
    PlatformSettings platform();

    ProtectionSettings protections();

    /** The directives that open an assembly file. */
    default List<String> preamble() {
        List<String> directives = new ArrayList<>(isa().preamble());
        directives.addAll(platform().preamble());
        return directives;
    }

    ObjectFileSettings objectFiles();

    /** The index through which frames are unwound, or null if that is done through {@code .eh_frame}. */
    @Nullable
    UnwindIndexSettings unwindIndex();

    RoutineSettings routines();

    /** The convention that the target declares under a name, such as {@code c}; or null. */
    @Nullable
    ConventionSettings convention(String name);

    /** The hook of a declared convention, or null. */
    @Nullable
    ArgumentPlacer placer(String convention);

    AssemblySettings inlineAssembly();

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

    /** The relocation for a thread-local's offset in a word as wide as a pointer; null without it or its directive. */
    default @Nullable RelocationRow threadOffsetRelocation() {
        int number = relocation(
                pointer() == ValueType.I64 ? Relocation.Data.THREAD_OFFSET_64 : Relocation.Data.THREAD_OFFSET_32);
        return number >= 0 && isa().threadOffsetDirective().contains("{}") ? relocationNumbered(number) : null;
    }

    /** The relocation with this number. One that the target does not declare has no meaning. */
    RelocationRow relocationNumbered(int number);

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

    MachineOpcode opcode(int number);

    /** The opcode, of those that the features allow, that copies between registers: a result, then a source. */
    MachineOpcode copy(ValueType type, long features);

    /** The loads of a type whose only operands are a result, a base and an offset; the cheapest first. */
    List<MachineOpcode> loads(ValueType type, long features);

    /** The stores of a type whose only operands are a value, a base and an offset; the cheapest first. */
    List<MachineOpcode> stores(ValueType type, long features);

    /** The opcodes that add a constant to a pointer; the cheapest first. */
    List<MachineOpcode> addImmediates(long features);

    /** The instruction that has a role for a type, or null. */
    @Nullable
    MachineOpcode serving(Instruction.Role role, ValueType type);

    /** The shortest jump to a block. */
    MachineOpcode jump(long features);

    MachineOpcode nop();

    /** The bytes of the instructions that do nothing, of every length that there is. */
    List<byte[]> nops(long features);

    /** Turns a conditional branch into the one for the opposite condition, in place; false if there is none. */
    boolean invert(MachineCode code, int branch);

    /** Appends an instruction's text, one tab-indented line for each machine instruction, without a last newline. */
    void print(MachineCode code, int instruction, OperandNames names, ByteSink out);

    /** Appends an allocated instruction's bytes. */
    void encode(MachineCode code, int instruction, CodeSink out);

    /** The bytes that an allocated instruction takes. */
    int size(MachineCode code, int instruction);
}
