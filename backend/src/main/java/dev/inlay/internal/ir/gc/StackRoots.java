package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.prepare.GepArithmetic;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Has the references in allocas reported to the collector, which updates them in place; or refuses the function. An
 * alloca's type says where they are.
 *
 * <pre>
 * call ...; a = alloca {ref, i64}   becomes   a = alloca {ref, i64}, with {@link Flags#ROOTS}; memset(a, 0); call ...
 * </pre>
 *
 * <p>An alloca that stands in a {@code gc-live} bundle is the front end's business.
 */
public final class StackRoots {
    private static final int NONE = Body.NONE;
    private static final long UNKNOWN = GepArithmetic.VARIABLE;
    private static final int MOST_REFERENCES = 1 << 14;

    private final Body body;

    /** The allocas and the {@code byval} parameters. */
    private final IntList objects = new IntList();

    private final BitSet exempt = new BitSet();

    /** The uses of objects: for each, the instruction and then the address through which it moves a reference. */
    private final IntList accesses = new IntList();

    private final IntList markers = new IntList();

    // By value: the object that it points into, and how far.
    private final IntList owners = new IntList();
    private final long[] offsets;

    StackRoots(Body body, Cfg cfg) {
        this.body = body;
        owners.reset(body.valueCount(), NONE);
        offsets = new long[body.valueCount()];
        for (int parameter = 0; parameter < body.parameterCount(); parameter++) {
            if (body.function().signature().parameter(parameter).has(Attribute.BYVAL)) {
                addObject(parameter);
            }
        }
        for (int index = 0; index < cfg.reachableCount(); index++) {
            for (int at = body.first(cfg.reversePostorder(index)); at != NONE; at = body.next(at)) {
                visit(at);
            }
        }
    }

    /** Where the references lie in a static alloca, in ascending order. */
    public static LongList referenceOffsets(Body body, int alloca) {
        LongList found = new LongList();
        Type type = body.elementType(alloca);
        long count = body.intValue(body.operand(alloca, 0));
        addElements(body.layout(), type, count, body.layout().allocSize(type), 0, found);
        return found;
    }

    /** The first object that holds references, or {@link Body#NONE}. */
    int firstHolder() {
        for (int index = 0; index < objects.size(); index++) {
            if (isReported(objects.get(index))) {
                return objects.get(index);
            }
        }
        return accesses.isEmpty() ? NONE : owners.get(accesses.get(1));
    }

    void report() {
        for (int index = 0; index < objects.size(); index++) {
            if (isReported(objects.get(index))) {
                checkObject(objects.get(index));
            }
        }
        for (int index = 0; index < accesses.size(); index += 2) {
            checkAccess(accesses.get(index), accesses.get(index + 1));
        }
        // The collector reads a root at every statepoint, so its slot is never another object's.
        for (int index = 0; index < markers.size(); index++) {
            if (isReported(owners.get(body.argument(markers.get(index), 0)))) {
                body.remove(markers.get(index));
            }
        }
        for (int index = objects.size() - 1; index >= 0; index--) {
            if (isReported(objects.get(index))) {
                makeRoot(objects.get(index));
            }
        }
    }

    private void visit(int at) {
        switch (body.opcode(at)) {
            case ALLOCA -> addObject(at);
            case GETELEMENTPTR -> derive(at, body.operand(at, 0));
            case BITCAST, ADDRSPACECAST, FREEZE, SELECT, PHI -> {
                for (int index = 0; index < body.operandCount(at) && owners.get(at) == NONE; index++) {
                    derive(at, body.operand(at, index));
                }
            }
            case LOAD -> noteAccess(at, body.operand(at, 0), body.type(at));
            case STORE -> noteAccess(at, body.operand(at, 1), body.operandType(at, 0));
            case ATOMICRMW, CMPXCHG -> noteAccess(at, body.operand(at, 0), body.operandType(at, 1));
            case CALL, INVOKE -> visitCall(at);
            default -> {}
        }
    }

    private void visitCall(int call) {
        Intrinsic intrinsic = body.intrinsic(call);
        if (intrinsic == Intrinsic.LIFETIME_START || intrinsic == Intrinsic.LIFETIME_END) {
            if (owners.get(body.argument(call, 0)) != NONE) {
                markers.add(call);
            }
        } else if (intrinsic == Intrinsic.MEMCPY
                || intrinsic == Intrinsic.MEMCPY_INLINE
                || intrinsic == Intrinsic.MEMMOVE) {
            int source = owners.get(body.argument(call, 1));
            if (source != NONE && offsets[body.argument(call, 1)] == 0 && copiesAllOf(call, source)) {
                noteAccess(call, body.argument(call, 0), typeOf(source));
            }
        }
        Bundle live = body.bundle(call, Bundle.GC_LIVE);
        for (int index = 0; live != null && index < live.count(); index++) {
            leaveAlone(body.operand(call, live.first() + index));
        }
    }

    private boolean copiesAllOf(int call, int object) {
        int length = body.argument(call, 2);
        return body.isInt(length) && body.intValue(length) >= body.layout().storeSize(typeOf(object));
    }

    private void addObject(int object) {
        objects.add(object);
        owners.set(object, object);
    }

    private void derive(int pointer, int base) {
        if (owners.get(base) == NONE) {
            return;
        }
        Opcode opcode = body.opcode(pointer);
        long step = opcode == Opcode.GETELEMENTPTR
                ? GepArithmetic.constantOffset(body, pointer)
                : opcode == Opcode.PHI || opcode == Opcode.SELECT ? UNKNOWN : 0;
        owners.set(pointer, owners.get(base));
        offsets[pointer] = step == UNKNOWN || offsets[base] == UNKNOWN ? UNKNOWN : offsets[base] + step;
    }

    private void leaveAlone(int address) {
        if (owners.get(address) != NONE) {
            exempt.set(owners.get(address));
        }
    }

    private void noteAccess(int access, int address, Type type) {
        if (owners.get(address) != NONE && References.holdsReference(type)) {
            accesses.add(access);
            accesses.add(address);
        }
    }

    private Type typeOf(int object) {
        return body.opcode(object) == Opcode.ALLOCA
                ? body.elementType(object)
                : Objects.requireNonNull(
                        body.function().signature().parameter(object).type());
    }

    private boolean isReported(int object) {
        return !exempt.get(object) && References.holdsReference(typeOf(object));
    }

    private void checkObject(int object) {
        String problem = null;
        if (body.opcode(object) != Opcode.ALLOCA) {
            problem = "a byval parameter";
        } else if (!body.isStaticAlloca(object)) {
            problem = "an alloca outside the entry block or of variable size";
        } else if (referenceOffsets(body, object).size() > MOST_REFERENCES) {
            problem = "an alloca that has more than " + MOST_REFERENCES + " of them";
        }
        if (problem != null) {
            throw new CompileError(body.position(object), "the collector cannot be shown the references in " + problem);
        }
    }

    private void checkAccess(int access, int address) {
        int object = owners.get(address);
        boolean scalar = References.isReference(
                body.opcode(access) == Opcode.STORE ? body.operandType(access, 0) : body.type(access));
        if (!exempt.get(object)
                && (!isReported(object)
                        || (scalar
                                && offsets[address] != UNKNOWN
                                && !hasReferenceAt(typeOf(object), offsets[address])))) {
            throw new CompileError(
                    body.position(access),
                    "the collector would miss this reference, since the type of the stack object has none at its place",
                    body.position(object),
                    "the object is here");
        }
    }

    private boolean hasReferenceAt(Type type, long offset) {
        DataLayout layout = body.layout();
        long inside = Math.floorMod(offset, Math.max(1, layout.allocSize(type)));
        if (type.isArray() || type.isVector()) {
            return hasReferenceAt(type.element(), inside);
        }
        for (int index = type.isStruct() ? type.fieldCount() - 1 : -1; index >= 0; index--) {
            long within = inside - layout.offsetOf(type, index);
            if (within >= 0 && within < layout.allocSize(type.field(index))) {
                return hasReferenceAt(type.field(index), within);
            }
        }
        return inside == 0 && References.isReference(type);
    }

    private void makeRoot(int alloca) {
        body.remove(alloca);
        body.prepend(Body.ENTRY, alloca);
        body.setFlags(alloca, body.flags(alloca) | Flags.ROOTS);
        long bytes = body.layout().allocSize(body.elementType(alloca)) * body.intValue(body.operand(alloca, 0));
        new Editor(body)
                .before(body.next(alloca))
                .call(
                        Intrinsic.MEMSET,
                        List.of(body.type(alloca), Type.I64),
                        Type.VOID,
                        alloca,
                        body.integer(Type.I8, 0),
                        body.integer(Type.I64, bytes),
                        body.integer(Type.I1, 0));
    }

    /** Stops soon after it has found too many. */
    private static void addElements(DataLayout layout, Type type, long count, long stride, long start, LongList found) {
        for (long index = 0;
                index < count && found.size() <= MOST_REFERENCES && References.holdsReference(type);
                index++) {
            long offset = start + index * stride;
            if (type.isPointer()) {
                found.add(offset);
            } else if (type.isStruct()) {
                for (int field = 0; field < type.fieldCount(); field++) {
                    addElements(layout, type.field(field), 1, 0, offset + layout.offsetOf(type, field), found);
                }
            } else {
                addElements(layout, type.element(), type.length(), layout.allocSize(type.element()), offset, found);
            }
        }
    }
}
