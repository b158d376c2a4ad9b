package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Searches back from a load for the store or load that has its value already. At a join the address is translated
 * through the phis. If just one predecessor lacks the value, the load moves there.
 *
 * <pre>
 * a: store %x, %p; br %j            a: store %x, %p; br %j
 * b: br %j                     ->   b: %y = load %q; br %j
 * j: %r = phi [%p, %a], [%q, %b]    j: %v = phi [%x, %a], [%y, %b]
 *    %v = load %r
 * </pre>
 */
final class LoadElimination {
    /** What a scan gives if it reaches the start of its block, and if something may have written the location. */
    private static final int TRANSPARENT = -2;

    private static final int CLOBBERED = NONE;

    /** The instructions, and the blocks beyond the first join, that one search may look at. */
    private static final int MOST_STEPS = 400;

    private static final int MOST_BLOCKS = 48;
    private static final int MOST_EDGES = 16;
    private static final int MOST_STEPS_FOR_STORE = 16;

    /** What is known of a location at the end of a block. */
    private static final class Visit {
        final MemoryLocation location;
        int block;

        /** The access that has the value, or {@link #TRANSPARENT}. */
        int access;

        int value;

        Visit(Body body) {
            location = new MemoryLocation(body);
        }
    }

    private final Workspace work;
    private final Body body;
    private final Cfg cfg;
    private final StoredValues stored;
    private final MemoryLocation wanted;
    private final MemoryLocation other;
    private final Visit[] visits = new Visit[MOST_BLOCKS];

    // Of the search under way.
    private int load;
    private int join;
    private int joinPhi;
    private int visitCount;
    private int steps;
    private boolean mayNotReachLoad;

    LoadElimination(Workspace work) {
        this.work = work;
        body = work.body;
        cfg = work.cfg;
        stored = new StoredValues(body);
        wanted = new MemoryLocation(body);
        other = new MemoryLocation(body);
        for (int index = 0; index < MOST_BLOCKS; index++) {
            visits[index] = new Visit(body);
        }
    }

    /** The value of a simple load, or {@link Body#NONE}. */
    int availableValue(int at) {
        load = at;
        steps = MOST_STEPS;
        mayNotReachLoad = false;
        wanted.ofAccess(load);
        int constant = fromInitializer(wanted);
        if (constant != NONE) {
            return constant;
        }
        if (body.opcode(wanted.base) == Opcode.SELECT && wanted.index == NONE) {
            int choice = throughSelect(wanted.base);
            if (choice != NONE) {
                return choice;
            }
        }
        int access = scanToJoin(wanted);
        if (access != TRANSPARENT) {
            return access == CLOBBERED ? NONE : valueOf(access, wanted, load);
        }
        return join == Body.ENTRY || cfg.predecessorCount(join) > MOST_EDGES ? NONE : acrossJoin();
    }

    /** Whether a simple store puts back what was loaded from its address just before. */
    boolean storesWhatIsThere(int store) {
        int value = body.operand(store, 0);
        if (body.opcode(value) != Opcode.LOAD
                || !body.isSimpleAccess(value)
                || work.operand(value, 0) != body.operand(store, 1)) {
            return false;
        }
        wanted.ofAccess(store);
        wanted.tag = null;
        int at = body.previous(store);
        for (int budget = MOST_STEPS_FOR_STORE;
                budget > 0 && at != NONE && at != value && !work.aliases.mayWrite(at, wanted);
                budget--) {
            at = body.previous(at);
        }
        return at == value;
    }

    /** Also notes when a location is in a constant. */
    private int fromInitializer(MemoryLocation location) {
        GlobalVariable variable = work.aliases.variable(location);
        if (variable == null
                || variable.isExternallyInitialized()
                || !work.facts.isNeverWritten(variable, work.aliases.fields(variable, location))) {
            return NONE;
        }
        location.isInvariant = true;
        Constant initializer = variable.initializer();
        boolean exact = location.index == NONE && body.isConstant(location.base) && work.facts.isDefinitive(variable);
        return initializer == null || !exact ? NONE : stored.read(initializer, location.offset, body.type(load));
    }

    /** A choice between addresses becomes one between values, which lets their allocas be promoted. */
    private int throughSelect(int select) {
        for (int side = 0; side < 2; side++) {
            Visit visit = visits[side];
            visit.location.moved(wanted, work.operand(select, side + 1), NONE);
            // The side that is not chosen may hold an object of another type.
            visit.location.tag = null;
            visit.location.isInvariant = false;
            visit.access = scanToJoin(visit.location);
            boolean isSlot = body.opcode(visit.location.base) == Opcode.ALLOCA
                    && work.speculation.isDereferenceable(visit.location, body.alignment(load));
            if (visit.access < 0 && !isSlot) {
                return NONE;
            }
        }
        for (int side = 0; side < 2; side++) {
            Visit visit = visits[side];
            visit.value =
                    visit.access >= 0 ? valueOf(visit.access, visit.location, load) : loadBefore(load, visit.location);
        }
        return work.editor.before(load).select(work.operand(select, 0), visits[0].value, visits[1].value);
    }

    /** Scans back from the load, and on through blocks that have one predecessor. */
    private int scanToJoin(MemoryLocation location) {
        join = body.block(load);
        int access = scan(body.previous(load), location);
        while (access == TRANSPARENT && cfg.predecessorCount(join) == 1 && !isPhiOf(join, location)) {
            join = cfg.predecessor(join, 0);
            mayNotReachLoad |= body.successorCount(join) > 1;
            access = scan(body.terminator(join), location);
        }
        return access;
    }

    private boolean isPhiOf(int block, MemoryLocation location) {
        return body.block(location.base) == block || (location.index != NONE && body.block(location.index) == block);
    }

    /** The last access at or before an instruction that has a location's value. */
    private int scan(int from, MemoryLocation location) {
        for (int at = from; at != NONE && body.opcode(at) != Opcode.PHI; at = body.previous(at)) {
            if (--steps < 0 || at == location.base || at == location.index) {
                return CLOBBERED;
            }
            if (AliasAnalysis.touchesMemory(body.opcode(at))) {
                if (provides(at, location)) {
                    return at;
                }
                if (work.aliases.mayWrite(at, location)) {
                    return CLOBBERED;
                }
                mayNotReachLoad |= !work.effects.fallsThrough(at);
            }
        }
        return TRANSPARENT;
    }

    private boolean provides(int at, MemoryLocation location) {
        Opcode opcode = body.opcode(at);
        Type type = body.type(load);
        if (opcode == Opcode.LOAD || opcode == Opcode.STORE) {
            Type moved = opcode == Opcode.LOAD ? body.type(at) : body.operandType(at, 0);
            // Taking a narrow value out of a wide load would be no faster than loading it.
            boolean suits = moved == type
                    || (opcode == Opcode.STORE || location.size == body.layout().storeSize(moved))
                            && stored.canExtract(moved, type);
            return suits && body.isSimpleAccess(at) && other.ofAccess(at).covers(location);
        }
        if (!AliasAnalysis.isTransfer(body, at)
                || type.isAggregate()
                || !other.ofTransfer(at, 0).covers(location)) {
            return false;
        }
        int source = body.resolve(body.argument(at, 1));
        if (body.intrinsic(at) == Intrinsic.MEMSET) {
            return body.isInt(source) && body.intValue(source) == 0;
        }
        // Reading the source instead may leave a temporary unused.
        long alignment = Math.max(body.signature(at).parameter(1).alignment(), 1) | other.distanceTo(location);
        return body.opcode(location.base) == Opcode.ALLOCA && Long.lowestOneBit(alignment) >= body.alignment(load);
    }

    /** Builds the value that a {@linkplain #provides providing} access has of a location. */
    private int valueOf(int access, MemoryLocation location, int before) {
        Type type = body.type(load);
        if (body.opcode(access) != Opcode.CALL) {
            int value = body.opcode(access) == Opcode.LOAD ? access : work.operand(access, 0);
            return stored.extract(value, other.ofAccess(access).distanceTo(location), type, before);
        }
        if (body.intrinsic(access) == Intrinsic.MEMSET) {
            return body.valueOf(Constant.zero(type));
        }
        long distance = other.ofTransfer(access, 0).distanceTo(location);
        int address = work.editor.before(access).offset(body.resolve(body.argument(access, 1)), distance);
        return work.editor.load(type, address, body.alignment(load));
    }

    private int loadBefore(int anchor, MemoryLocation location) {
        int address = location.address(work.editor.before(anchor));
        int copy = work.editor.load(body.type(load), address, body.alignment(load));
        body.setAccessTag(copy, location.tag);
        return copy;
    }

    private int acrossJoin() {
        boolean mayMove = !mayNotReachLoad;
        int lacking = NONE;
        visitCount = 0;
        for (int index = 0; index < cfg.predecessorCount(join); index++) {
            int predecessor = cfg.predecessor(join, index);
            int mark = visitCount;
            if (!isAvailable(predecessor, join, wanted)) {
                // What was found on the way may have counted on this.
                visitCount = mark;
                if (!mayMove
                        || lacking != NONE
                        || body.opcode(body.terminator(predecessor)) != Opcode.BR
                        || NaturalLoops.retreats(cfg, predecessor, join)) {
                    return NONE;
                }
                lacking = predecessor;
            }
        }
        if (lacking == NONE) {
            int only = soleValue();
            return only != NONE ? only : merge(join, NONE);
        }
        return cfg.predecessorCount(join) == 1 ? NONE : merge(join, lacking);
    }

    /** Whether the location that a block starts with is known at the end of a predecessor. Cycles are taken on trust. */
    private boolean isAvailable(int block, int successor, MemoryLocation later) {
        if (visitCount == MOST_BLOCKS
                || (NaturalLoops.retreats(cfg, block, successor) && work.aliases.changesAtPolls(later))) {
            return false;
        }
        Visit visit = visits[visitCount];
        translate(later, successor, block, visit.location);
        Visit earlier = visitOf(block);
        if (earlier != null) {
            return earlier.location.covers(visit.location);
        }
        visitCount++;
        visit.block = block;
        visit.value = NONE;
        visit.access = scan(body.terminator(block), visit.location);
        if (visit.access != TRANSPARENT || block == join) {
            return visit.access >= 0 || (visit.access == TRANSPARENT && wanted.covers(visit.location));
        }
        boolean available = block != Body.ENTRY && cfg.predecessorCount(block) <= MOST_EDGES;
        for (int index = 0; available && index < cfg.predecessorCount(block); index++) {
            available = isAvailable(cfg.predecessor(block, index), block, visit.location);
        }
        return available;
    }

    private MemoryLocation translate(MemoryLocation later, int successor, int source, MemoryLocation result) {
        int base = later.base;
        int index = later.index;
        return result.moved(
                later,
                body.block(base) == successor ? work.graph.incoming(base, source) : base,
                index != NONE && body.block(index) == successor ? work.graph.incoming(index, source) : index);
    }

    private @Nullable Visit visitOf(int block) {
        for (int index = 0; index < visitCount; index++) {
            if (visits[index].block == block) {
                return visits[index];
            }
        }
        return null;
    }

    /** The value that every path has, if they all have the same. */
    private int soleValue() {
        int only = NONE;
        for (int index = 0; index < visitCount; index++) {
            int access = visits[index].access;
            if (access != TRANSPARENT && access != load) {
                int value = body.opcode(access) == Opcode.STORE ? work.operand(access, 0) : access;
                if ((only != NONE && value != only) || body.type(value) != body.type(load)) {
                    return NONE;
                }
                only = value;
            }
        }
        return only;
    }

    /** A phi of the values that the predecessors end with. */
    private int merge(int block, int lacking) {
        int edges = cfg.predecessorCount(block);
        int phi = body.create(Opcode.PHI, body.type(load), edges, edges);
        body.setOrigin(phi, body.position(load), DebugInfo.NONE);
        body.prepend(block, phi);
        if (block == join) {
            joinPhi = phi;
        } else {
            Objects.requireNonNull(visitOf(block)).value = phi;
        }
        for (int index = 0; index < edges; index++) {
            int source = cfg.predecessor(block, index);
            int value = source == lacking
                    ? loadBefore(body.terminator(source), translate(wanted, join, source, other))
                    : valueAtEnd(source);
            body.setOperand(phi, index, value);
            body.setTarget(phi, index, source);
        }
        return phi;
    }

    private int valueAtEnd(int block) {
        Visit visit = Objects.requireNonNull(visitOf(block));
        if (visit.value == NONE) {
            visit.value = visit.access != TRANSPARENT
                    ? valueOf(visit.access, visit.location, body.terminator(block))
                    : block == join
                            ? joinPhi
                            : cfg.predecessorCount(block) == 1
                                    ? valueAtEnd(cfg.predecessor(block, 0))
                                    : merge(block, NONE);
        }
        return visit.value;
    }
}
