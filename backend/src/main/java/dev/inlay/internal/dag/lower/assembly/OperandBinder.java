package dev.inlay.internal.dag.lower.assembly;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.machine.settings.AssemblySettings.Letter;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides where each operand of one piece of assembly is, and builds its site. */
final class OperandBinder {
    private static final String CONDITION = "@cc";

    final Site site = new Site();
    final NamedRegisters registers;
    final FloatStack stack;

    /** The nodes of the site's uses. */
    final IntList uses = new IntList();

    private final LoweringContext context;
    private final Operations operations;
    private final DagBuilder build;
    private final Machine machine;
    private final Dialect dialect;
    private final List<Operand> operands;

    OperandBinder(LoweringContext context, Operations operations, Dialect dialect, List<Operand> operands) {
        this.context = context;
        this.operations = operations;
        this.build = context.build;
        this.machine = context.machine;
        this.dialect = dialect;
        this.operands = operands;
        this.registers = new NamedRegisters(context, dialect, operands);
        this.stack = new FloatStack(context, operations, dialect, operands);
    }

    /** An output that the call returns. */
    void output(Operand operand, Type type) {
        operand.type = type;
        String name = operand.name();
        if (stack.holds(operand)) {
            stack.bind(operand, type, NONE);
        } else if (name != null
                && name.startsWith(CONDITION)
                && !dialect.settings.condition().isEmpty()
                && type.isInteger()) {
            operand.text = name.substring(CONDITION.length());
            operand.bank = Register.bank(machine.stackPointer());
            operand.carrier = Type.I32;
        } else if (!chooseRegister(operand)) {
            throw unsatisfied(operand);
        }
    }

    /** An input, or an output through a pointer. */
    void argument(Operand operand, int value, Attributes attributes) {
        int pack = context.values.get(value);
        Type type = context.body().type(value);
        if (operand.indirect && !type.isPointer()) {
            throw operand.error("needs a pointer");
        } else if (operand.indirect && allowsMemory(operand) && !hasTiedInput(operand)) {
            useMemory(operand, pack);
            return;
        }
        Type element = attributes.type();
        operand.type = operand.indirect && element != null ? element : type;
        if (operand.role == Operand.Role.OUTPUT) {
            output(operand, operand.type);
            operand.node = pack;
            return;
        }
        pack = operand.indirect ? operations.memory.load(operand.type, pack, Access.aligned(1)) : pack;
        if (stack.holds(operand)) {
            stack.bind(operand, operand.type, pack);
        } else if (Character.isDigit(operand.codes.get(0).charAt(0))) {
            tie(operand, pack);
        } else if (operand.indirect || !chooseLiteral(operand, value)) {
            useValue(operand, pack);
        }
    }

    /** Adds the uses and results to the site, once every operand has its form. */
    void finish() {
        boolean tiedEarly = false;
        for (Operand operand : operands) {
            tiedEarly |= operand.early && operand.tiedUse != NONE;
        }
        boolean[] tied = new boolean[uses.size()];
        for (Operand operand : operands) {
            if (operand.isResult()) {
                addResult(operand);
                if (operand.tiedUse != NONE) {
                    tied[operand.tiedUse] = true;
                }
            }
        }
        for (Operand operand : operands) {
            if (!operand.isResult() && operand.index == site.useCount()) {
                int free = tiedEarly && !tied[operand.index] ? Constraint.LATE : Constraint.REGISTER;
                site.addUse(operand.fixed != Register.NONE ? Constraint.fixed(operand.fixed) : free);
            }
        }
        registers.addClobbers(site);
    }

    /** The value of an output in a register, from the node that reads that register. */
    int valueOf(Operand output, int result) {
        int whole = output.highByte ? build.withConstant(Op.LSHR, result, Byte.SIZE) : result;
        int value = context.split(build.resize(whole, context.parts.passed(output.carrier), false));
        if (!output.text.isEmpty()) {
            return operations.integers.resize(value, 1, output.type.bits(), false);
        }
        return convert(value, output.carrier, output.type);
    }

    /** The operand that is bound already to the other byte of the same register, or null. */
    private @Nullable Operand otherByte(Operand operand) {
        for (Operand other : operands) {
            if (other.fixed == operand.fixed
                    && other.highByte != operand.highByte
                    && other.isResult() == operand.isResult()
                    && other.index != NONE) {
                return other;
            }
        }
        return null;
    }

    private void addResult(Operand output) {
        Operand partner = otherByte(output);
        if (partner != null) {
            output.index = partner.index;
            return;
        }
        ValueType type = context.parts.passed(output.carrier);
        int constraint = output.early ? Constraint.EARLY : Constraint.REGISTER;
        if (output.fixed != Register.NONE) {
            constraint = Constraint.fixed(output.fixed) | (isAlsoInput(output.fixed) ? 0 : constraint);
        } else if (output.tiedUse != NONE) {
            constraint = Constraint.tied(output.tiedUse);
        }
        // The text need not keep the target's rule for the upper half of a register.
        output.index = site.addResult(type == ValueType.I32 ? build.pointer : type, constraint);
    }

    /** A tied input can only share a register, even if the output would also take memory. */
    private boolean hasTiedInput(Operand output) {

        for (Operand operand : operands) {
            if (operand.tiedOutput(operands) == output) {
                return true;
            }
        }
        return false;
    }

    private boolean isAlsoInput(int register) {
        for (Operand operand : operands) {
            if (operand.role == Operand.Role.INPUT && operand.fixed == register) {
                return true;
            }
        }
        return false;
    }

    private void tie(Operand input, int pack) {
        Operand output = input.tiedOutput(operands);
        if (output == null || !output.isResult() || output.tiedUse != NONE || output.carrier.isVoid()) {
            throw input.error("must give the number of an output in a register, to which nothing else is tied");
        }
        input.fixed = output.fixed;
        input.reserved = output.reserved;
        input.highByte = output.highByte;
        if (!fitInto(input, output.bank)) {
            throw unsatisfied(input);
        }
        addUse(input, convert(pack, input.type, input.carrier));
        output.tiedUse = input.index;
    }

    private void useValue(Operand input, int pack) {
        if (chooseRegister(input)) {
            addUse(input, convert(pack, input.type, input.carrier));
        } else if (allowsMemory(input)) {
            long bytes = context.layout().allocSize(input.type);
            int cell = context.temporary(bytes);
            operations.memory.store(input.type, pack, cell, context.temporaryAccess(bytes));
            useMemory(input, cell);
        } else {
            throw unsatisfied(input);
        }
    }

    private void useMemory(Operand operand, int address) {
        operand.form = Operand.Form.MEMORY;
        operand.carrier = Type.PTR;
        operand.bank = Register.bank(machine.stackPointer());
        addUse(operand, address);
    }

    private void addUse(Operand operand, int pack) {
        boolean wide = context.parts.isWide(operand.carrier);
        int node = wide ? context.joined(context.parts.passed(operand.carrier), pack, 0) : pack;
        int placed = operand.highByte ? build.withConstant(Op.SHL, lowByte(node), Byte.SIZE) : node;
        Operand partner = otherByte(operand);
        operand.node = placed;
        if (partner == null) {
            operand.index = uses.size();
            uses.add(placed);
        } else {
            int low = lowByte(operand.highByte ? partner.node : placed);
            operand.index = partner.index;
            uses.set(partner.index, build.binary(Op.OR, low, operand.highByte ? placed : partner.node));
        }
    }

    private int lowByte(int node) {
        return build.extendInPlace(build.resize(node, ValueType.I32, false), Byte.SIZE, false);
    }

    private boolean allowsMemory(Operand operand) {
        for (String code : operand.codes) {
            if (dialect.isMemory(code) || (operand.indirect && code.equals("X"))) {
                return true;
            }
        }
        return false;
    }

    private boolean chooseLiteral(Operand input, int value) {
        Body body = context.body();
        Constant constant = body.isConstant(value) ? body.constant(value) : null;
        if (constant instanceof Constant.GlobalRef reference && allowsAny(input, "isX")) {
            input.form = Operand.Form.SYMBOL;
            input.symbol = context.function.symbols.of(
                    SymbolPool.Kind.GLOBAL, reference.global().index());
            input.value = reference.offset();
            return true;
        }
        if (!body.isInt(value) && !(constant instanceof Constant.Null)) {
            return false;
        }
        long unsigned = constant instanceof Constant.Int integer ? integer.unsigned() : 0;
        long signed = body.isInt(value) && input.type != Type.I1 ? body.intValue(value) : unsigned;
        boolean fitsSigned = allowsAny(input, "inX") || allowsConstant(input, signed);
        if (fitsSigned || allowsConstant(input, unsigned)) {
            input.form = Operand.Form.CONSTANT;
            input.value = fitsSigned ? signed : unsigned;
        }
        return input.form == Operand.Form.CONSTANT;
    }

    private static boolean allowsAny(Operand operand, String letters) {
        for (String code : operand.codes) {
            if (code.length() == 1 && letters.contains(code)) {
                return true;
            }
        }
        return false;
    }

    private boolean allowsConstant(Operand input, long value) {
        for (String code : input.codes) {
            Letter letter = dialect.letter(code);
            if (letter != null
                    && letter.bank() == Register.NONE
                    && letter.registers().length == 0
                    && value >= letter.least()
                    && value <= letter.greatest()) {
                return true;
            }
        }
        return false;
    }

    private boolean chooseRegister(Operand operand) {
        if (operand.reserved != Register.NONE) {
            return fitInto(operand, Register.bank(operand.reserved));
        } else if (operand.fixed != Register.NONE) {
            return fitInto(operand, Register.bank(operand.fixed));
        }
        for (String code : operand.codes) {
            Letter letter = dialect.letter(code);
            if (code.equals("X") && fillsOneRegister(operand.type)) {
                return fitInto(operand, bankOf(operand.type));
            } else if (letter != null
                    && letter.bank() != Register.NONE
                    && fitInto(operand, Register.bank(letter.bank()))) {
                return true;
            }
            int[] choices = letter == null ? new int[0] : letter.registers();
            for (int register : choices) {
                // An input and an output may both ask for the one register of a letter.
                if (fitInto(operand, Register.bank(register))
                        && registers.take(operand, register, choices.length > 1)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Finds the type as which an operand lies in a register of a bank. */
    private boolean fitInto(Operand operand, int bank) {
        Type type = operand.type;
        if (type.isAggregate() || context.parts.count(type) == 0) {
            return false;
        }
        long bits = context.layout().bits(type);
        Type carrier;
        if (fillsOneRegister(type) && bankOf(type) == bank) {
            carrier = type;
        } else if (bank == Register.bank(machine.stackPointer())) {
            carrier = context.types().integer((int) Math.min(bits, Parts.VECTOR_BITS));
        } else {
            carrier = bits <= Float.SIZE
                    ? Type.FLOAT
                    : bits == Double.SIZE ? Type.DOUBLE : context.types().vector(Type.I64, 2);
        }
        operand.bank = bank;
        operand.carrier = carrier;
        boolean sameSize = bits <= Float.SIZE || bits == context.layout().bits(carrier);
        return sameSize && fillsOneRegister(carrier) && bankOf(carrier) == bank;
    }

    private boolean fillsOneRegister(Type type) {
        return context.parts.count(type) == 1 || context.parts.isWide(type);
    }

    private int convert(int value, Type from, Type to) {
        if (from == to) {
            return value;
        }
        // Integers of up to 32 bits share one representation, so those two need not be of one width.
        return operations.bits.fromInteger(to, operations.bits.toInteger(from, value));
    }

    private int bankOf(Type type) {
        return Objects.requireNonNull(machine.bank(context.parts.type(type, 0))).index();
    }

    private CompileError unsatisfied(Operand operand) {
        for (String code : operand.codes) {
            if (dialect.letter(code) != null
                    || dialect.isMemory(code)
                    || operand.fixed != Register.NONE
                    || operand.reserved != Register.NONE
                    || Character.isDigit(code.charAt(0))
                    || "insX".contains(code)) {
                return operand.error("cannot be met by this " + operand.type + " operand");
            }
        }
        return operand.error("is not known on " + machine.name());
    }
}
