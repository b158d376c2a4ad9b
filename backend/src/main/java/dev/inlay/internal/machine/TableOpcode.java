package dev.inlay.internal.machine;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.OpcodeRow.Link;
import dev.inlay.dsl.internal.table.OpcodeRow.Operand;
import dev.inlay.dsl.internal.table.OpcodeRow.Role;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import org.jspecify.annotations.Nullable;

/** An opcode, read from its row. */
final class TableOpcode implements MachineOpcode {
    /** The size of an opcode whose operands decide it. */
    static final int VARIES = -1;

    final OpcodeRow row;
    final int fixedSize;

    private final TableMachine machine;
    private final int number;
    private final int traits;
    private final Flow flow;
    private final MachineCode.Kind[] kinds;
    private final int[] constraints;
    private final RegisterSet clobbers;
    private final boolean wide;
    private final boolean hasClasses;
    private final int replacement;
    /** Those that the replacement needs besides, which are known without reading its row. */
    private final long replacingFeatures;

    TableOpcode(TableMachine machine, int number) {
        this.machine = machine;
        this.number = number;
        row = machine.tables().opcode(number);
        traits = row.traits();
        flow = flowOf(row.flow());
        kinds = new MachineCode.Kind[row.operands().length];
        constraints = new int[kinds.length];
        boolean anyWide = false;
        boolean anyClass = false;
        for (int index = 0; index < kinds.length; index++) {
            anyWide |= row.operands()[index].type().isWide();
            anyClass |= row.operands()[index].within().length > 0 || follows(index) != Table.NONE;
            kinds[index] = kindOf(row.operands()[index].role());
            constraints[index] = constraintOf(row.operands()[index]);
        }
        wide = anyWide;
        hasClasses = anyClass;
        Link replacing = link(Link.REPLACEMENT);
        replacement = replacing == null ? Table.NONE : replacing.opcode();
        long needed = 0;
        for (int feature : replacing == null ? new int[0] : replacing.sources()) {
            needed |= 1L << feature;
        }
        replacingFeatures = needed;
        clobbers = RegisterSet.of(row.clobbers());
        fixedSize = row.layouts().length == 1 ? sizeOf(row.layouts()[0]) : VARIES;
    }

    private static Flow flowOf(Op op) {
        return op == Op.NOP ? Flow.NEXT : Flow.valueOf(op.name());
    }

    private static MachineCode.Kind kindOf(Role role) {
        return switch (role) {
            case USE, DEF, EARLY_DEF -> MachineCode.Kind.REGISTER;
            case IMMEDIATE, CONDITION -> MachineCode.Kind.IMMEDIATE;
            case SYMBOL -> MachineCode.Kind.SYMBOL;
            case LABEL -> MachineCode.Kind.BLOCK;
        };
    }

    private static int constraintOf(Operand operand) {
        int place = Constraint.REGISTER;
        if (operand.fixed() != Table.NONE) {
            place = Constraint.fixed(operand.fixed());
        } else if (operand.tied() != Table.NONE) {
            place = Constraint.tied(operand.tied());
        }
        if (operand.role() == Role.EARLY_DEF) {
            return place | Constraint.DEF | Constraint.EARLY;
        }
        return operand.role() == Role.DEF ? place | Constraint.DEF : place;
    }

    private static int sizeOf(Layout layout) {
        int size = 0;
        for (Layout.Word word : layout.words()) {
            if (word.bytes() == 0) {
                return VARIES;
            }
            size += word.bytes();
        }
        return size;
    }

    private @Nullable Link link(int relation) {
        for (Link link : row.links()) {
            if (link.relation() == relation) {
                return link;
            }
        }
        return null;
    }

    @Nullable
    Twin twin(int relation) {
        Link link = link(relation);
        return link == null ? null : new Twin(machine.opcode(link.opcode()), link.sources());
    }

    @Override
    public MachineOpcode under(long features) {
        return replacement != Table.NONE && (replacingFeatures & ~features) == 0 ? machine.opcode(replacement) : this;
    }

    @Override
    public boolean isWide() {
        return wide;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public String name() {
        return row.name();
    }

    @Override
    public int cost() {
        return row.cost();
    }

    @Override
    public long requiredFeatures() {
        return row.features();
    }

    @Override
    public Flow flow() {
        return flow;
    }

    @Override
    public int operandCount() {
        return kinds.length;
    }

    @Override
    public MachineCode.Kind kind(int operand) {
        return kinds[operand];
    }

    @Override
    public int constraint(int operand) {
        return constraints[operand];
    }

    @Override
    public boolean hasClasses() {
        return hasClasses;
    }

    @Override
    public long within(int operand) {
        long mask = 0;
        for (int register : row.operands()[operand].within()) {
            mask |= 1L << Register.number(register);
        }
        return mask == 0 ? -1 : mask;
    }

    @Override
    public int follows(int operand) {
        return row.operands()[operand].follows();
    }

    @Override
    public boolean fits(int operand, long value) {
        return machine.probe().evaluate(row.operands()[operand].fits(), value) != 0;
    }

    @Override
    public boolean labelFromEnd() {
        return (traits & OpcodeRow.LABEL_FROM_END) != 0;
    }

    @Override
    public int offsetOf(int base) {
        return row.operands()[base].offset();
    }

    @Override
    public RegisterSet clobbers() {
        return clobbers;
    }

    @Override
    public boolean calls() {
        return (traits & OpcodeRow.CALLS) != 0;
    }

    @Override
    public boolean readsFlags() {
        return (traits & OpcodeRow.READS_FLAGS) != 0;
    }

    @Override
    public boolean writesFlags() {
        return (traits & OpcodeRow.WRITES_FLAGS) != 0;
    }

    @Override
    public boolean readsMemory() {
        return (traits & OpcodeRow.READS_MEMORY) != 0;
    }

    @Override
    public boolean hasEffects() {
        return (traits & OpcodeRow.HAS_EFFECTS) != 0;
    }

    @Override
    public int commutesWith(int operand) {
        return row.operands()[operand].commutes();
    }

    @Override
    public @Nullable MachineOpcode longer() {
        Twin twin = twin(Link.LONGER);
        return twin == null ? null : twin.opcode();
    }

    @Override
    public @Nullable Twin keepingFlags() {
        return twin(Link.KEEPING_FLAGS);
    }

    @Override
    public @Nullable Twin untied() {
        return twin(Link.UNTIED);
    }

    @Override
    public @Nullable Twin loading(int operand) {
        return twin(operand);
    }

    @Override
    public @Nullable Twin writingBack(boolean postIndexed) {
        return twin(postIndexed ? Link.POST_INDEXED : Link.PRE_INDEXED);
    }
}
