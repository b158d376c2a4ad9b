package dev.inlay.internal.dag.select;

import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.legalize.UnsupportedOperation;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.SelectionListener;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;
import org.jspecify.annotations.Nullable;

/** Emits covers, and knows the register of each node. A constant is made again in each block and after each call. */
final class CoverWriter {
    /** How many instructions back a division looks for the one that has computed its remainder, and the like. */
    private static final int SIBLING_REACH = 8;

    private final TableMachine machine;
    private final Matcher matcher;
    private final Covers covers;
    private final CoverValues values;
    private final Dag dag;
    private final MachineCode code;
    private final SlotAddresses slotAddresses;
    private final @Nullable MachineOpcode picBaseOpcode;

    private final IntList registers = new IntList();

    /** For each leaf, the region in which its register was made. */
    private final IntList regions = new IntList();

    /** The registers that the steps of the covers under way have written, a cover's above its user's. */
    private final IntList fresh = new IntList();

    /** The region's instructions that have several results. */
    private final IntList siblings = new IntList();

    private @Nullable SelectionListener listener;
    private int picBase;
    private int region;
    private int block;
    private int origin;

    CoverWriter(TableMachine machine, Matcher matcher, Dag dag, MachineCode code) {
        this.machine = machine;
        this.matcher = matcher;
        this.covers = matcher.covers;
        this.values = matcher.values;
        this.dag = dag;
        this.code = code;
        this.slotAddresses = new SlotAddresses(machine, code);
        this.picBaseOpcode = machine.serving(Instruction.Role.PIC_BASE, machine.pointer());
    }

    void clear(@Nullable SelectionListener newListener) {
        listener = newListener;
        registers.reset(dag.count(), Register.NONE);
        regions.reset(dag.count(), 0);
        fresh.clear();
        picBase = Register.NONE;
        region = 0;
    }

    void startRegion(int newBlock) {
        block = newBlock;
        region++;
        siblings.clear();
    }

    /** Names the node that the next instructions serve. */
    void serve(int node) {
        origin = node;
    }

    /** Appends an instruction, which is to be given its operands next. */
    int append(int opcode) {
        int instruction = code.create(opcode);
        if (origin != Dag.NONE) {
            boolean accesses = dag.op(origin).isLoad() || dag.op(origin).isStore();
            code.describe(instruction, origin, dag.origin(origin), accesses ? dag.access(origin) : Access.NONE);
        }
        code.append(block, instruction);
        return instruction;
    }

    void define(int node, int register) {
        registers.set(node, register);
        if (listener != null) {
            listener.assigned(node, register);
        }
        if (dag.isReference(node)) {
            code.markReference(register);
        }
    }

    /** Gives a node the register of another with the same bits, unless only one of them is a reference. */
    void alias(int node, int register) {
        boolean alike = Register.isVirtual(register) && code.isReference(register) == dag.isReference(node);
        define(node, alike ? register : copy(dag.type(node), register));
    }

    /** Has a word's register copied and spilled with its upper half. A constant is made again instead. */
    void keepWhole(int node) {
        if (!dag.isConstant(node) && registers.get(node) != Register.NONE) {
            code.setType(registers.get(node), ValueType.I64);
        }
    }

    int copy(ValueType type, int source) {
        int result = code.newRegister(type);
        append(Pseudo.COPY);
        code.addDef(result);
        code.addUse(source);
        return result;
    }

    /** A node's register. It emits code only for a leaf that the region has not needed yet. */
    int registerOf(int node) {
        if (dag.op(node).isLeaf()) {
            registers.growTo(dag.count(), Register.NONE);
            regions.growTo(dag.count(), 0);
            if (regions.get(node) != region) {
                materialize(node);
                regions.set(node, region);
            }
        }
        return registers.get(node);
    }

    private void materialize(int leaf) {
        if (dag.op(leaf) == Op.UNDEF) {
            define(leaf, code.newRegister(dag.type(leaf)));
            append(Pseudo.UNDEF);
            code.addDef(registers.get(leaf));
        } else if (dag.op(leaf) == Op.FRAME) {
            define(leaf, code.newRegister(dag.type(leaf)));
            append(slotAddresses.opcode().number());
            slotAddresses.addOperands(registers.get(leaf), (int) dag.payload(leaf));
        } else {
            write(leaf);
        }
    }

    /** The cover of a node that must have one. */
    int coverOf(int node) {
        int cover = matcher.coverOf(node);
        if (cover == Covers.NONE) {
            throw new UnsupportedOperation(
                    dag.op(node),
                    dag.type(node),
                    dag.sourceType(node),
                    dag.origin(dag.op(node).isLeaf() ? origin : node));
        }
        return cover;
    }

    /** Emits a node's cover. Its last instruction is the newest, and so can take more operands. */
    void write(int node) {
        int cover = coverOf(node);
        int base = writeSteps(cover, Header.REGISTER_GOAL);
        if (dag.type(node) != ValueType.VOID) {
            Match match = values.matchOf(cover);
            Supply output = match.outputs()[0];
            int register = register(cover, match, output, base);
            if (output.kind() == Supply.Kind.EARLIER) {
                define(node, register);
            } else {
                alias(node, register);
            }
        }
        fresh.truncate(base);
    }

    /** Emits an intrinsic, and lists its results. */
    void writeIntrinsic(int node, IntList results) {
        int cover = coverOf(node);
        int base = writeSteps(cover, Header.REGISTER_GOAL);
        Match match = values.matchOf(cover);
        for (Supply output : match.outputs()) {
            results.add(register(cover, match, output, base));
        }
        fresh.truncate(base);
    }

    /** Gives the place in {@link #fresh} at which the steps' results start. */
    private int writeSteps(int cover, int goal) {
        Match match = values.matchOf(cover);
        prepareInputs(cover, match, goal);
        // Making a constant may change the flags, so their producer comes after all other inputs.
        if (matcher.traits.readsFlags(covers.match(cover))) {
            writeFlags(cover, match);
        }
        int base = fresh.size();
        for (Match.Step step : match.steps()) {
            MachineOpcode opcode =
                    machine.opcode(values.opcode(cover, match, step)).under(dag.function.options.features);
            if (picBaseOpcode != null && opcode.number() == picBaseOpcode.number()) {
                fresh.add(picBase(opcode));
                continue;
            }
            int instruction = append(opcode.number());
            addOperands(instruction, opcode, cover, step.operands(), base);
            if (match.shared()) {
                shareWithSibling(instruction, base);
            }
        }
        return base;
    }

    private void writeFlags(int cover, Match match) {
        for (Match.Leaf leaf : match.leaves()) {
            if (matcher.isFlags(leaf)) {
                fresh.truncate(writeSteps(covers.inner(cover, leaf.slot()), leaf.goal()));
            }
        }
    }

    /** The register that holds the base of position-independent addresses from the function's entry on. */
    private int picBase(MachineOpcode opcode) {
        if (picBase == Register.NONE) {
            picBase = code.newRegister(machine.pointer());
            int instruction = code.create(opcode.number());
            code.add(MachineCode.Kind.REGISTER, picBase, opcode.constraint(0));
            code.insertAfter(code.first(Blocks.ENTRY), instruction);
        }
        return picBase;
    }

    private void prepareInputs(int cover, Match match, int goal) {
        if (listener != null) {
            listener.chose(origin, covers.node(cover, 0), goal, covers.match(cover));
        }
        for (Match.Leaf leaf : match.leaves()) {
            int node = covers.node(cover, leaf.slot());
            if (leaf.goal() == Header.REGISTER_GOAL) {
                if (!matcher.isSlot(leaf, node) && matcher.zeroFor(leaf, node) == Register.NONE) {
                    registerOf(node);
                }
            } else if (!matcher.isFlags(leaf)) {
                int inner = covers.inner(cover, leaf.slot());
                prepareInputs(inner, values.matchOf(inner), leaf.goal());
            }
        }
        if (!matcher.traits.selectsConstant(covers.match(cover))) {
            return;
        }
        for (Match.Step step : match.steps()) {
            for (Supply operand : step.operands()) {
                if (operand.kind() == Supply.Kind.SELECTED) {
                    registerOf(matcher.selectedConstant(cover, operand));
                }
            }
        }
    }

    private void addOperands(int instruction, MachineOpcode opcode, int cover, Supply[] supplies, int base) {
        Match match = values.matchOf(cover);
        for (Supply supply : supplies) {
            switch (supply.kind()) {
                case PARTS -> {
                    int inner = covers.inner(cover, match.leaves()[supply.index()].slot());
                    addOperands(
                            instruction, opcode, inner, values.matchOf(inner).outputs(), base);
                }
                case IMMEDIATE -> code.add(MachineCode.Kind.IMMEDIATE, values.of(cover, supply.value()));
                case SYMBOL -> code.add(MachineCode.Kind.SYMBOL, values.of(cover, supply.value()));
                case LABEL -> code.add(MachineCode.Kind.BLOCK, dag.target(covers.node(cover, 0)));
                default -> addRegister(cover, match, supply, base, opcode.constraint(code.operandCount(instruction)));
            }
        }
    }

    private void addRegister(int cover, Match match, Supply supply, int base, int constraint) {
        if (supply.kind() == Supply.Kind.LEAF) {
            Match.Leaf leaf = match.leaves()[supply.index()];
            int node = covers.node(cover, leaf.slot());
            if (matcher.isSlot(leaf, node)) {
                code.add(MachineCode.Kind.SLOT, dag.payload(node));
                return;
            }
        }
        code.add(MachineCode.Kind.REGISTER, register(cover, match, supply, base), constraint);
    }

    private int register(int cover, Match match, Supply supply, int base) {
        int register = switch (supply.kind()) {
            case LEAF -> leafRegister(cover, match.leaves()[supply.index()]);
            case FRESH -> {
                fresh.add(code.newRegister(supply.type()));
                yield fresh.last();
            }
            case EARLIER -> fresh.get(base + supply.index());
            case SELECTED -> registerOf(matcher.selectedConstant(cover, supply));
            default -> supply.index();
        };
        if (Register.isVirtual(register)
                && supply.type().bytes() > code.type(register).bytes()) {
            code.setType(register, supply.type());
        }
        return register;
    }

    private int leafRegister(int cover, Match.Leaf leaf) {
        int node = covers.node(cover, leaf.slot());
        int zero = matcher.zeroFor(leaf, node);
        return zero != Register.NONE ? zero : registerOf(node);
    }

    /** Drops an instruction in favour of an earlier one with the same inputs, whose other result is wanted now. */
    private void shareWithSibling(int instruction, int base) {
        for (int index = siblings.size() - 1; index >= Math.max(0, siblings.size() - SIBLING_REACH); index--) {
            int sibling = siblings.get(index);
            if (hasSameInputs(sibling, instruction)) {
                code.remove(instruction);
                fresh.truncate(base);
                for (int operand = 0; operand < code.operandCount(sibling); operand++) {
                    if (Constraint.isDef(code.constraint(sibling, operand))) {
                        fresh.add(code.id(sibling, operand));
                    }
                }
                return;
            }
        }
        siblings.add(instruction);
    }

    private boolean hasSameInputs(int one, int other) {
        boolean same = code.opcode(one) == code.opcode(other);
        for (int operand = 0; same && operand < code.operandCount(one); operand++) {
            same = Constraint.isDef(code.constraint(one, operand))
                    || (code.kind(one, operand) == code.kind(other, operand)
                            && code.value(one, operand) == code.value(other, operand));
        }
        return same;
    }
}
