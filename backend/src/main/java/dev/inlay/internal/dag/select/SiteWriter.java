package dev.inlay.internal.dag.select;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/** Emits the nodes that have a site, and gives their results to the nodes that read them. */
final class SiteWriter {
    private final CoverWriter writer;
    private final Dag dag;
    private final MachineCode code;

    private final IntList results = new IntList();

    /** For each node with a site, where its results start in {@link #results}. */
    private final LongIntMap firstResults = new LongIntMap();

    SiteWriter(CoverWriter writer, Dag dag, MachineCode code) {
        this.writer = writer;
        this.dag = dag;
        this.code = code;
    }

    void clear() {
        results.clear();
        firstResults.clear();
    }

    void write(int node, Site site) {
        firstResults.put(node, results.size());
        if (dag.op(node) == Op.MACHINE) {
            writer.writeIntrinsic(node, results);
            if (site.returnsTwice) {
                // The record has the operands, so the instruction's site has only the rest of the contract.
                Site contract = new Site();
                contract.clobbers = site.clobbers;
                contract.returnsTwice = true;
                code.setSite(code.count() - 1, contract);
                writer.startRegion(dag.block(node));
            }
            return;
        }
        int firstUse = dag.operandCount(node) - site.useCount();
        for (int use = 0; use < site.useCount(); use++) {
            int operand = dag.operand(node, firstUse + use);
            if (kindOf(operand, site.use(use)) == MachineCode.Kind.REGISTER) {
                writer.registerOf(operand);
            }
        }
        switch (dag.op(node)) {
            case ENTRY -> writer.append(Pseudo.ENTRY);
            case LANDING -> writer.append(Pseudo.LANDING);
            case INLINE_ASM -> writer.append(Pseudo.INLINE_ASM);
            case STACK_MAP -> writer.append(Pseudo.STACK_MAP);
            default -> writer.write(node);
        }
        int instruction = code.count() - 1;
        int ownOperands = code.operandCount(instruction);
        code.setSite(instruction, site);
        for (int use = 0; use < site.useCount(); use++) {
            int operand = dag.operand(node, firstUse + use);
            MachineCode.Kind kind = kindOf(operand, site.use(use));
            code.add(
                    kind,
                    kind == MachineCode.Kind.REGISTER ? writer.registerOf(operand) : dag.payload(operand),
                    site.use(use));
        }
        addResults(site, ownOperands);
        writer.startRegion(dag.block(node));
    }

    /** Gives a {@code result} node its register. */
    void read(int result) {
        writer.define(result, registerOf(result));
    }

    /** The register of a {@code result} node, even of one that nothing reads; none if its site was never emitted. */
    int registerOf(int result) {
        int first = firstResults.get(dag.operand(result, 0), Dag.NONE);
        return first == Dag.NONE ? Register.NONE : results.get(first + (int) dag.payload(result));
    }

    private void addResults(Site site, int firstUse) {
        for (int index = 0; index < site.resultCount(); index++) {
            int constraint = site.result(index);
            results.add(code.newRegister(site.resultType(index)));
            code.add(
                    MachineCode.Kind.REGISTER,
                    results.last(),
                    Constraint.place(constraint) == Constraint.TIED
                            ? Constraint.shiftTie(constraint, firstUse)
                            : constraint);
        }
    }

    private MachineCode.Kind kindOf(int operand, int constraint) {
        int place = Constraint.place(constraint);
        if (place != Constraint.LITERAL && place != Constraint.ANYWHERE && place != Constraint.STACK) {
            return MachineCode.Kind.REGISTER;
        }
        return switch (dag.op(operand)) {
            case CONST, FCONST -> MachineCode.Kind.IMMEDIATE;
            case FRAME -> MachineCode.Kind.SLOT;
            case SYMBOL, GOT -> place == Constraint.LITERAL ? MachineCode.Kind.SYMBOL : MachineCode.Kind.REGISTER;
            default -> MachineCode.Kind.REGISTER;
        };
    }
}
