package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes apart each aggregate value that holds a reference, so that only scalars and vectors, its <em>leaves</em>, live
 * from one instruction to another. An instruction that needs the whole gets a copy that is put together just before it.
 *
 * <pre>
 * %s = phi { ptr addrspace(1), i64 }   ->   %s.0 = phi ptr addrspace(1)
 *                                           %s.1 = phi i64
 * </pre>
 */
final class AggregateSplitter {
    private static final int NONE = Body.NONE;

    private final Body body;
    private final Editor editor;
    private final Map<Integer, int[]> leaves = new HashMap<>();
    private final Map<Type, List<int[]>> knownPaths = new HashMap<>();
    private final IntList phis = new IntList();

    AggregateSplitter(Body body) {
        this.body = body;
        this.editor = new Editor(body);
    }

    void run(Cfg cfg) {
        int originals = body.valueCount();
        for (int parameter = 0; parameter < body.parameterCount(); parameter++) {
            define(parameter);
        }
        for (int index = 0; index < cfg.reachableCount(); index++) {
            for (int at = body.first(cfg.reversePostorder(index)); at != NONE; at = body.next(at)) {
                if (at < originals) {
                    visit(at);
                }
            }
        }
        for (int index = 0; index < phis.size(); index++) {
            fillPhis(phis.get(index));
        }
        for (int index = 0; index < phis.size(); index++) {
            body.remove(phis.get(index));
        }
        body.applyReplacements();
    }

    private boolean isSplit(int value) {
        return body.type(value).isAggregate() && References.holdsReference(body.type(value));
    }

    private void visit(int at) {
        Opcode opcode = body.opcode(at);
        if (opcode == Opcode.EXTRACTVALUE && isSplit(body.operand(at, 0))) {
            extraction(at);
        } else if (isSplit(at) && opcode == Opcode.PHI) {
            createPhis(at);
        } else if (isSplit(at) && opcode.isPure()) {
            leaves.put(at, opcode == Opcode.INSERTVALUE ? insertion(at) : leafByLeaf(at));
            body.remove(at);
        } else {
            for (int index = 0; index < body.operandCount(at); index++) {
                int[] parts = leaves.get(body.operand(at, index));
                if (parts != null) {
                    body.setOperand(at, index, assemble(body.operandType(at, index), parts, at));
                }
            }
            define(at);
        }
    }

    private void define(int value) {
        if (isSplit(value) && !(body.opcode(value) == Opcode.CALL && body.has(value, Flags.MUSTTAIL))) {
            leaves.put(value, leavesOf(value, InsertionPoints.afterDefinition(body, value)));
        }
    }

    /** The leaves of any value, which are extracted before {@code anchor} if it has not been split. */
    private int[] leavesOf(int value, int anchor) {
        int[] known = leaves.get(value);
        if (known != null || !body.type(value).isAggregate()) {
            return known != null ? known : new int[] {value};
        }
        List<int[]> paths = paths(body.type(value), anchor);
        int[] parts = new int[paths.size()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = body.isConstant(value)
                    ? constantLeaf(body.constant(value), paths.get(index))
                    : editor.before(anchor).extractValue(value, paths.get(index));
        }
        return parts;
    }

    private int constantLeaf(Constant aggregate, int[] path) {
        Constant leaf = aggregate;
        for (int index : path) {
            leaf = leaf.element(index);
        }
        return body.valueOf(leaf);
    }

    private int assemble(Type type, int[] parts, int anchor) {
        if (!type.isAggregate()) {
            return parts[0];
        }
        int whole = body.undef(type);
        for (int index = 0; index < parts.length; index++) {
            whole = editor.before(anchor)
                    .insertValue(whole, parts[index], paths(type, anchor).get(index));
        }
        return whole;
    }

    private void extraction(int at) {
        int first = firstLeaf(at);
        int[] parts = Arrays.copyOfRange(
                leavesOf(body.operand(at, 0), at),
                first,
                first + paths(body.type(at), at).size());
        if (isSplit(at)) {
            leaves.put(at, parts);
        } else {
            body.replace(at, assemble(body.type(at), parts, at));
        }
        body.remove(at);
    }

    private int[] insertion(int at) {
        int[] parts = leavesOf(body.operand(at, 0), at).clone();
        int[] member = leavesOf(body.operand(at, 1), at);
        System.arraycopy(member, 0, parts, firstLeaf(at), member.length);
        return parts;
    }

    /** How many leaves come before the member that an insertion or extraction names. */
    private int firstLeaf(int at) {
        int count = 0;
        for (int[] path : paths(body.operandType(at, 0), at)) {
            count += Arrays.compare(path, body.indices(at)) < 0 ? 1 : 0;
        }
        return count;
    }

    /** Splits a select or a freeze. */
    private int[] leafByLeaf(int at) {
        int[] parts = leavesOf(body.operand(at, body.operandCount(at) - 1), at).clone();
        int[] chosen = body.opcode(at) == Opcode.SELECT ? leavesOf(body.operand(at, 1), at) : null;
        for (int index = 0; index < parts.length; index++) {
            parts[index] = chosen != null
                    ? editor.before(at).select(body.operand(at, 0), chosen[index], parts[index])
                    : body.insert(at, Opcode.FREEZE, body.type(parts[index]), parts[index]);
        }
        return parts;
    }

    private void createPhis(int phi) {
        List<int[]> paths = paths(body.type(phi), phi);
        int[] parts = new int[paths.size()];
        for (int index = 0; index < parts.length; index++) {
            parts[index] = body.copy(phi);
            body.setType(parts[index], TypeRules.member(body.type(phi), paths.get(index), body.position(phi)));
            body.insertBefore(phi, parts[index]);
        }
        leaves.put(phi, parts);
        phis.add(phi);
    }

    private void fillPhis(int phi) {
        int[] parts = leavesOf(phi, phi);
        for (int edge = 0; edge < body.operandCount(phi); edge++) {
            int[] incoming = leavesOf(body.operand(phi, edge), InsertionPoints.beforeUse(body, phi, edge));
            for (int index = 0; index < parts.length; index++) {
                body.setOperand(parts[index], edge, incoming[index]);
            }
        }
    }

    /** The indices that lead to each leaf of a type, in order. */
    private List<int[]> paths(Type type, int instruction) {
        List<int[]> paths = knownPaths.get(type);
        if (paths == null) {
            if (type.weight() > Limits.REFERENCE_AGGREGATE_WEIGHT) {
                throw new CompileError(
                        body.position(instruction),
                        "a value that holds references can have at most " + Limits.REFERENCE_AGGREGATE_WEIGHT
                                + " parts, but " + type + " has more");
            }
            paths = new ArrayList<>();
            collectPaths(type, new IntList(), paths);
            knownPaths.put(type, paths);
        }
        return paths;
    }

    private static void collectPaths(Type type, IntList path, List<int[]> paths) {
        if (!type.isAggregate()) {
            paths.add(path.toArray());
            return;
        }
        for (int index = 0; index < type.length(); index++) {
            path.add(index);
            collectPaths(type.member(index), path, paths);
            path.removeLast();
        }
    }
}
