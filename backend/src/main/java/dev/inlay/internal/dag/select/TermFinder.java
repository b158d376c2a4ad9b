package dev.inlay.internal.dag.select;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.LoweredValues;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugRecord;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.ValueTrail;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notes in the function's {@link ValueTrail} what selection has made of each value that a debug record names. A value
 * that was folded into its users has no register, but can often be computed from one that has.
 */
final class TermFinder {
    /** How many folded operations it looks through. */
    private static final int REACH = 4;

    private static final int MOST_PARTS = 8;

    private final Dag dag;
    private final CoverWriter writer;
    private final SiteWriter sites;
    private final LoweredValues lowered;
    private final IntList nodes = new IntList();

    /** By node, a user from whose register it can be computed back: an extension, or else a sum with a constant. */
    private final IntList revealers = new IntList();

    TermFinder(Dag dag, CoverWriter writer, SiteWriter sites, LoweredValues lowered) {
        this.dag = dag;
        this.writer = writer;
        this.sites = sites;
        this.lowered = lowered;
    }

    void run(Body body) {
        ValueTrail trail = dag.function.trail;
        trail.keep(body.blockCount());
        findRevealers();
        for (DebugRecord record : body.records.all()) {
            for (int index = 0; index < record.operandCount(); index++) {
                int value = record.value(index);
                if (value != Body.NONE && trail.terms(value).isEmpty() && isLaidOutAsInMemory(body.type(value))) {
                    nodes.clear();
                    lowered.addNodes(value, MOST_PARTS, nodes);
                    List<ValueTrail.@Nullable Term> terms = new ArrayList<>(nodes.size());
                    for (int part = 0; part < nodes.size(); part++) {
                        terms.add(withAlternatives(dag.current(nodes.get(part))));
                    }
                    trail.setTerms(value, terms);
                }
            }
        }
    }

    private void findRevealers() {
        revealers.reset(dag.count(), Dag.NONE);
        for (int node = 0; node < dag.count(); node++) {
            Op op = dag.op(node);
            boolean extends32 = op == Op.ZEXT || op == Op.SEXT;
            boolean adds = op == Op.ADD && dag.type(node).isInteger() && dag.isConstant(dag.operand(node, 1));
            if ((extends32 || adds)
                    && dag.block(node) != Dag.NONE
                    && Register.isVirtual(writer.registerOf(node))
                    && (extends32 || revealers.get(dag.operand(node, 0)) == Dag.NONE)) {
                revealers.set(dag.operand(node, 0), node);
            }
        }
    }

    /** A value whose own register is overwritten may live on in an operand or in a user. */
    private ValueTrail.@Nullable Term withAlternatives(int node) {
        ValueTrail.Term own = termOf(node, REACH);
        if (own != null && own.kind() != ValueTrail.Kind.REGISTER) {
            return own;
        }
        ValueTrail.Term other = null;
        int user = revealers.get(node);
        if (user != Dag.NONE) {
            long addend = dag.op(user) == Op.ADD ? -dag.payload(dag.operand(user, 1)) : 0;
            other = new ValueTrail.Term(ValueTrail.Kind.REGISTER, writer.registerOf(user), addend, -1, null);
        }
        ValueTrail.Term derived =
                own != null && own.isRegister() && dag.type(node).isInteger() ? derive(node, REACH) : null;
        other = derived != null && !(derived.isRegister() && own != null && derived.base() == own.base())
                ? derived.or(other)
                : other;
        return own == null ? other : own.or(other);
    }

    private static boolean isLaidOutAsInMemory(Type type) {
        return !type.isStruct() && !type.isArray() && !(type.isVector() && type.element() == Type.I1);
    }

    /** A place in the frame is better than a register, because it holds everywhere. */
    private ValueTrail.@Nullable Term termOf(int node, int reach) {
        Op op = dag.op(node);
        if (op == Op.CONST || op == Op.FRAME || op == Op.FCONST) {
            boolean fits = dag.type(node).bytes() <= Long.BYTES;
            return fits
                    ? ValueTrail.Term.of(
                            op == Op.FRAME ? ValueTrail.Kind.SLOT : ValueTrail.Kind.CONSTANT, dag.payload(node))
                    : null;
        }
        ValueTrail.Term folded = reach > 0 && dag.type(node).isInteger() ? derive(node, reach - 1) : null;
        int register = op.isLeaf() ? Register.NONE : op == Op.RESULT ? sites.registerOf(node) : writer.registerOf(node);
        if (!Register.isVirtual(register) || (folded != null && folded.kind() != ValueTrail.Kind.REGISTER)) {
            return folded;
        }
        return ValueTrail.Term.of(ValueTrail.Kind.REGISTER, register);
    }

    private ValueTrail.@Nullable Term derive(int node, int reach) {
        Op op = dag.op(node);
        boolean withConstant = (op == Op.ADD || op == Op.AND) && dag.isConstant(dag.operand(node, 1));
        ValueTrail.Term first =
                withConstant || op == Op.TRUNC || op == Op.ZEXT ? termOf(dag.operand(node, 0), reach) : null;
        if (first == null || op == Op.TRUNC) {
            return first;
        }
        long constant = withConstant ? dag.payload(dag.operand(node, 1)) : 0xFFFFFFFFL;
        if (op != Op.ADD) {
            return new ValueTrail.Term(first.kind(), first.base(), first.addend(), first.mask() & constant, null);
        }
        return first.mask() == -1
                ? new ValueTrail.Term(first.kind(), first.base(), first.addend() + constant, -1, null)
                : null;
    }
}
