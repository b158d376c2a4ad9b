package dev.inlay.internal.dag.select;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.SelectionListener;
import dev.inlay.internal.machine.SelectionListener.Barred;
import dev.inlay.internal.machine.SelectionListener.Obstacle;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.Tables;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the target's automaton over a node, and keeps the cheapest cover. It changes no code. */
final class Matcher {
    private static final int NONE = Covers.NONE;
    private static final int UNTRIED = -2;
    private static final int IMPOSSIBLE = Integer.MAX_VALUE;
    private static final int SIBLING_REACH = 4;

    final Covers covers = new Covers();
    final CoverValues values;
    final MatchTraits traits;
    final ZeroExtendedWords cleanWords;

    private final TableMachine machine;
    private final Tables tables;
    private final Header.Goal[] goals;
    private final DagBuilder build;
    private final Dag dag;
    private final Folding folding;
    private final IntList chosen = new IntList();

    /** The extensions of phis, whose best cover depends on those of inputs that come later. */
    private final IntList extensions = new IntList();

    /** The searches that the current root has made for compound operands and flags: node, goal, cover. */
    private final IntList answers = new IntList();

    /** For each search that is under way: what it is for, and the best cover so far. */
    private final int[] sought = new int[Covers.MAX_DEPTH];

    private final int[] best = new int[Covers.MAX_DEPTH];

    private @Nullable SelectionListener listener;
    private int depth = -1;
    private int root;
    private int firstAnswer;
    private boolean constantsAreHoisted;

    /** An opcode with several results that a neighbour emits anyway. */
    private int paidOpcode = Table.NONE;

    Matcher(TableMachine machine, DagBuilder build) {
        this.machine = machine;
        this.tables = machine.tables();
        this.goals = tables.header().goals();
        this.traits = new MatchTraits(tables);
        this.build = build;
        this.dag = build.dag;
        this.folding = new Folding(dag);
        this.cleanWords = new ZeroExtendedWords(tables, dag, covers, chosen);
        this.values = new CoverValues(tables, dag, covers, cleanWords);
    }

    /** Finds a cover for every node that can have one. */
    void run(@Nullable SelectionListener newListener) {
        listener = newListener;
        depth = -1;
        answers.clear();
        covers.clear();
        extensions.clear();
        cleanWords.reliedOn.clear();
        chosen.reset(dag.count(), UNTRIED);
        folding.survey(machine.hasAddress(build.pointer, 1, build.pointer.bytes(), dag.function.options.features));
        Loops loops = dag.function.loops;
        for (int place = 0; place < loops.order().size(); place++) {
            int block = loops.order().get(place);
            constantsAreHoisted = dag.function.options.optimize && loops.depth(block) > 0;
            for (int node = dag.first(block); node != Dag.NONE; node = dag.next(node)) {
                if (needsCover(node) && !isOwnComparison(node) && !isOwnOffset(node)) {
                    coverOf(node);
                }
                if (dag.op(node) == Op.ZEXT && dag.op(dag.operand(node, 0)) == Op.PHI) {
                    extensions.add(node);
                }
            }
            for (int node = dag.first(block); node != Dag.NONE; node = dag.next(node)) {
                if (chosen.get(node) >= 0
                        && dag.operandCount(node) == 2
                        && values.matchOf(chosen.get(node)).shared()) {
                    recruitSiblings(node);
                }
            }
        }
        constantsAreHoisted = false;
        for (int index = 0; index < extensions.size(); index++) {
            reconsider(extensions.get(index));
        }
    }

    /** Whether a comparison serves only the branch after it, which seldom wants its value and then asks for it. */
    private boolean isOwnComparison(int node) {
        return dag.op(node).hasNegation()
                && dag.useCount(node) == 1
                && dag.op(dag.next(node)) == Op.BRANCH
                && dag.operand(dag.next(node), 0) == node;
    }

    /** Whether a node only adds a constant to addresses, which seldom want the sum and then ask for it. */
    private boolean isOwnOffset(int node) {
        return folding.isOffset(node) && folding.servesOnlyAddresses(node) && !folding.isOffset(dag.operand(node, 0));
    }

    /** Lets the neighbours that have a node's operands take the other result of its instruction for nothing. */
    private void recruitSiblings(int node) {
        int other = node;
        for (int step = 0; step < SIBLING_REACH && dag.previous(other) != Dag.NONE; step++) {
            other = dag.previous(other);
        }
        paidOpcode = values.matchOf(chosen.get(node)).steps()[0].opcodes()[0];
        for (int step = 0; step < 2 * SIBLING_REACH && other != Dag.NONE; step++, other = dag.next(other)) {
            if (chosen.get(other) >= 0
                    && dag.op(other).shape() == Shape.BINARY
                    && dag.operand(other, 0) == dag.operand(node, 0)
                    && dag.operand(other, 1) == dag.operand(node, 1)
                    && !values.matchOf(chosen.get(other)).shared()) {
                reconsider(other);
            }
        }
        paidOpcode = Table.NONE;
    }

    private void reconsider(int node) {
        chosen.set(node, UNTRIED);
        coverOf(node);
    }

    /** The cost of a pattern's own instructions. */
    private int price(Match match) {
        return match.shared() && match.steps()[0].opcodes()[0] == paidOpcode ? 0 : match.cost();
    }

    /** Whether a node's code comes from a pattern. A vector is the same register whatever its lanes are. */
    boolean needsCover(int node) {
        Op op = dag.op(node);
        return op == Op.BITCAST
                ? !dag.type(node).isVector() || !dag.sourceType(node).isVector()
                : op.shape() != Shape.INTERNAL || op == Op.MACHINE;
    }

    /** The cover that computes a node, or {@link Covers#NONE}. */
    int coverOf(int node) {
        if (chosen.get(node) == UNTRIED && depth < Covers.MAX_DEPTH - 1) {
            // Until the search ends, a rule that would need the node to make the node finds no cover for it.
            chosen.set(node, NONE);
            int outerRoot = root;
            int outerAnswer = firstAnswer;
            root = node;
            firstAnswer = answers.size();
            int cover = search(node, Header.REGISTER_GOAL, 0);
            chosen.set(node, cover == NONE && depth >= 0 ? UNTRIED : cover);
            answers.truncate(firstAnswer);
            firstAnswer = outerAnswer;
            root = outerRoot;
        }
        return Math.max(chosen.get(node), NONE);
    }

    /** The constant that a step wants in a register. */
    int selectedConstant(int cover, Supply supply) {
        long value = values.of(cover, supply.value());
        ValueType type = supply.type();
        int node = type.isFloat() ? build.floatConstant(type, value) : build.constant(type, value);
        chosen.growTo(dag.count(), UNTRIED);
        return node;
    }

    /** The register that reads as zero, if it can stand for a leaf's node; otherwise {@link Register#NONE}. */
    int zeroFor(Match.Leaf leaf, int node) {
        return leaf.mayBeZero() && dag.isConstant(node, 0)
                ? Objects.requireNonNull(machine.bank(dag.type(node))).zero()
                : Register.NONE;
    }

    boolean isSlot(Match.Leaf leaf, int node) {
        return leaf.mayBeSlot() && dag.op(node) == Op.FRAME;
    }

    boolean isFlags(Match.Leaf leaf) {
        return goals[leaf.goal()].flags();
    }

    private int search(int node, int goal, int context) {
        int draft = Covers.draft(++depth);
        sought[depth] = goal;
        best[depth] = NONE;
        covers.fill(draft, 0, node, context);
        if (goal != Header.REGISTER_GOAL) {
            walk(goals[goal].state(), draft, 1, null);
        } else if (dag.op(node) == Op.MACHINE) {
            int used = fillOperands(draft, 1, node, dag.operandCount(node), 0);
            consider(tables.intrinsic((int) dag.payload(node)).match(), draft, used, null);
        } else {
            int used = fillOperands(draft, 1, node, dag.op(node).shape().arity(), 0);
            walk(tables.root(keyOf(node)), draft, used, null);
        }
        return best[depth--];
    }

    /** Tries the matches of a state and of all that follow. Barred ones are followed only to tell the listener. */
    private void walk(int first, int draft, int used, @Nullable Barred barred) {
        for (int number = first; number != Table.NONE; ) {
            State state = tables.state(number);
            for (int match : state.matches()) {
                consider(match, draft, used, barred);
            }
            if (state.keys().length > 0) {
                follow(state, draft, barred);
            }
            number = state.otherwise();
        }
    }

    private void follow(State state, int draft, @Nullable Barred barred) {
        int node = covers.node(draft, state.slot());
        int edge = Arrays.binarySearch(state.keys(), keyOf(node));
        if (edge < 0) {
            return;
        }
        int context = folding.fold(node, covers.context(draft, state.slot()), root);
        if (context >= 0 || listener != null) {
            int arity = dag.op(node).shape().arity();
            int used = fillOperands(draft, state.firstFree(), node, arity, Math.max(context, 0));
            boolean bars = context < 0 && barred == null;
            walk(state.targets()[edge], draft, used, bars ? new Barred(node, root, Folding.barrier(context)) : barred);
        }
    }

    private int fillOperands(int draft, int firstSlot, int node, int count, int context) {
        Shape shape = dag.op(node).shape();
        for (int index = 0; index < count; index++) {
            int own = shape.isAddress(index) ? context | Folding.IN_ADDRESS : context;
            covers.fill(draft, firstSlot + index, dag.operand(node, index), own);
        }
        return firstSlot + count;
    }

    private int keyOf(int node) {
        return State.key(dag.op(node), dag.type(node), dag.sourceType(node));
    }

    private void consider(int number, int draft, int used, @Nullable Barred barred) {
        Match match = tables.match(number);
        if (!beatsBest(number, price(match)) && (listener == null || depth > 1)) {
            return;
        }
        if (barred != null && listener != null && hasFeaturesFor(match)) {
            listener.barred(covers.node(draft, 0), sought[depth], number, barred);
            return;
        }
        covers.setMatch(draft, number);
        Obstacle obstacle = obstacleTo(number, match, draft);
        int cost = obstacle == null ? costOf(number, match, draft) : IMPOSSIBLE;
        if (cost != IMPOSSIBLE && beatsBest(number, cost)) {
            best[depth] = covers.keep(draft, used, number, cost, best[depth]);
        }
        if (listener != null && cost != IMPOSSIBLE) {
            listener.costed(root, covers.node(draft, 0), sought[depth], number, cost);
        } else if (listener != null) {
            listener.refused(
                    root, covers.node(draft, 0), sought[depth], number, obstacle == null ? Obstacle.OPERAND : obstacle);
        }
    }

    private boolean beatsBest(int match, int cost) {
        int rival = best[depth];
        return rival == NONE
                || cost < covers.cost(rival)
                || (cost == covers.cost(rival) && match < covers.match(rival));
    }

    private boolean hasFeaturesFor(Match match) {
        return (match.features() & ~dag.function.options.features) == 0;
    }

    private @Nullable Obstacle obstacleTo(int number, Match match, int draft) {
        if (!hasFeaturesFor(match)) {
            return Obstacle.FEATURE;
        }
        // Guards may ask which condition the flags yield.
        if (traits.readsFlags(number) && !coverFlags(match, draft)) {
            return Obstacle.OPERAND;
        }
        return values.allHold(draft, match.guards()) ? null : Obstacle.CONDITION;
    }

    private boolean coverFlags(Match match, int draft) {
        for (Match.Leaf leaf : match.leaves()) {
            if (isFlags(leaf) && coverInner(leaf, draft) == NONE) {
                return false;
            }
        }
        return true;
    }

    private int costOf(int number, Match match, int draft) {
        long cost = price(match);
        for (Match.Leaf leaf : match.leaves()) {
            if (leaf.goal() == Header.REGISTER_GOAL) {
                int node = covers.node(draft, leaf.slot());
                if (!isSlot(leaf, node) && zeroFor(leaf, node) == Register.NONE) {
                    cost += registerCost(node, covers.context(draft, leaf.slot()));
                }
            } else {
                int inner = coverInner(leaf, draft);
                cost += inner == NONE ? IMPOSSIBLE : covers.cost(inner);
            }
        }
        if (cost < IMPOSSIBLE && (traits.selectsConstant(number) || traits.mayLackOpcode(number))) {
            cost += costOfSteps(match, draft);
        }
        return (int) Math.min(cost, IMPOSSIBLE);
    }

    /** What the constants that a match's steps select cost. */
    private long costOfSteps(Match match, int draft) {
        long cost = 0;
        for (Match.Step step : match.steps()) {
            if (values.opcode(draft, match, step) == Table.NONE) {
                return IMPOSSIBLE;
            }
            for (Supply operand : step.operands()) {
                if (operand.kind() == Supply.Kind.SELECTED) {
                    cost += registerCost(selectedConstant(draft, operand), 0);
                }
            }
        }
        return cost;
    }

    /** What having a node in a register adds: nothing if it is there for others anyway. */
    private int registerCost(int node, int context) {
        Op op = dag.op(node);
        if (!needsCover(node)) {
            return op == Op.FRAME ? 1 : 0;
        }
        if ((context & Folding.IN_ADDRESS) != 0 && isOwnOffset(node)) {
            // The address that takes the offset in nearly always wins, so an estimate serves: one instruction.
            return (int) Math.min(1L + registerCost(dag.operand(node, 0), context), IMPOSSIBLE);
        }
        int cover = coverOf(node);
        if (cover == NONE) {
            return IMPOSSIBLE;
        }
        boolean shared = op.isLeaf() ? constantsAreHoisted && !dag.op(root).isLeaf() : dag.useCount(node) > 1;
        if ((context & Folding.IN_ADDRESS) != 0 && !op.isLeaf() && folding.servesOnlyAddresses(node)) {
            // Its other users face the same choice, so none of them is sure to compute it.
            return covers.cost(cover) + displacedCost(node);
        }
        boolean repeated =
                (context & Folding.REPEATED) != 0 && !(dag.isConstant(node) && (context & Folding.IN_ADDRESS) != 0);
        return shared || repeated ? 0 : covers.cost(cover);
    }

    /** The cover of {@code x + c} takes a shared {@code x} for granted, though an address that folds the sum does not. */
    private int displacedCost(int sum) {
        int base = folding.isOffset(sum) ? dag.operand(sum, 0) : Dag.NONE;
        return base != Dag.NONE && !dag.op(base).isLeaf() && dag.useCount(base) > 1
                ? registerCost(base, Folding.IN_ADDRESS)
                : 0;
    }

    /** Covers a leaf as a compound operand or as flags. Many of a root's patterns ask the same, so answers are kept. */
    private int coverInner(Match.Leaf leaf, int draft) {
        int node = covers.node(draft, leaf.slot());
        int inner = UNTRIED;
        for (int at = firstAnswer; at < answers.size(); at += 3) {
            if (answers.get(at) == node && answers.get(at + 1) == leaf.goal()) {
                inner = answers.get(at + 2);
            }
        }
        if (inner == UNTRIED) {
            inner = depth < Covers.MAX_DEPTH - 1 ? search(node, leaf.goal(), covers.context(draft, leaf.slot())) : NONE;
            answers.add(node);
            answers.add(leaf.goal());
            answers.add(inner);
        }
        covers.setInner(draft, leaf.slot(), inner);
        return inner;
    }
}
