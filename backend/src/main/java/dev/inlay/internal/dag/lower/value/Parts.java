package dev.inlay.internal.dag.lower.value;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts IR types into parts that the target holds.
 *
 * <ul>
 *   <li>An integer or pointer of up to 32 bits is an {@code i32}; any other is words, the least significant first.
 *       The bits above its width are arbitrary, except that an {@code i1} outside an aggregate or vector is 0 or 1.
 *   <li>A float that no bank holds is the integer of its bits.
 *   <li>A {@linkplain #isPacked packed} vector fills vector registers from lane 0 on, and the lanes left over are
 *       arbitrary. A packed vector of {@code i1} is a <em>mask</em>, with lanes that are 0 or -1.
 *   <li>Any other vector, an array or a struct is the parts of its members, in order.
 * </ul>
 */
public final class Parts {

    public static final int VECTOR_BITS = 128;

    private final LoweringContext context;

    /** The widest integer type that the target holds. */
    public final ValueType word;

    /** For each struct seen, by its id: the first part of each field, then the count. */
    private final List<int @Nullable []> fieldStarts = new ArrayList<>();

    private boolean holdsFloat;
    private boolean holdsDouble;
    private boolean holdsVectors;
    private boolean holdsWide;

    Parts(LoweringContext context) {
        this.context = context;
        this.word = context.machine.pointer();
    }

    /** Forgets what depends on the module or on the features. */
    void reset(NativeOps natives) {
        fieldStarts.clear();
        holdsFloat = natives.holds(ValueType.F32);
        holdsDouble = natives.holds(ValueType.F64);
        // Lane order in a register and byte order in memory agree only on a little-endian target.
        holdsVectors = word == ValueType.I64 && holdsFloat && holdsDouble && !context.machine.bigEndian();
        for (ValueType type : ValueType.values()) {
            holdsVectors &= !type.isVector() || type.isWide() || natives.holds(type);
        }
        holdsWide = holdsVectors && natives.holds(ValueType.V4I64);
    }

    /** The number of parts, which the verifier has limited for the type of any value. */
    public int count(Type type) {
        return switch (type.kind()) {
            case VOID, LABEL, TOKEN, METADATA, FUNCTION -> 0;
            case STRUCT -> fieldStarts(type)[type.fieldCount()];
            case ARRAY -> (int) (type.length() * count(type.element()));
            case VECTOR ->
                isPacked(type) ? registerCount(register(type), type.lanes()) : type.lanes() * count(type.element());
            default -> isHeldFloat(type) ? 1 : wordCount(bits(type));
        };
    }

    /** The type of one part. */
    public ValueType type(Type type, int part) {
        return switch (type.kind()) {
            case STRUCT -> {
                int field = fieldOf(type, part);
                yield type(type.field(field), part - first(type, field));
            }
            case ARRAY -> type(type.element(), part % count(type.element()));
            case VECTOR -> isPacked(type) ? register(type) : type(type.element(), 0);
            default -> isHeldFloat(type) ? floatType(type.bits()) : integerType(bits(type));
        };
    }

    /** Whether a part is a pointer into the collected heap. */
    public boolean isReference(Type type, int part) {
        Type scalar = memberHolding(type, part).scalar();
        return scalar.isPointer() && scalar.addressSpace() == 1;
    }

    /** The scalar or vector within a type to which a part belongs. */
    public Type memberHolding(Type type, int part) {
        if (type.isStruct()) {
            int field = fieldOf(type, part);
            return memberHolding(type.field(field), part - first(type, field));
        }
        return type.isArray() ? memberHolding(type.element(), part % count(type.element())) : type;
    }

    /** The first part of a member of a struct, an array or a vector that is not packed. */
    public int first(Type container, int member) {
        return container.isStruct() ? fieldStarts(container)[member] : member * count(container.element());
    }

    /** The parts of one member of a struct, an array or a vector that is not packed. */
    public int member(Type container, int pack, int member) {
        return context.packs.slice(pack, first(container, member), count(container.member(member)));
    }

    /** The width of an integer, float or pointer type. */
    public int bits(Type scalar) {
        return scalar.isPointer() ? context.layout().pointerBits(scalar.addressSpace()) : scalar.bits();
    }

    /** The type of each part of an integer. */
    public ValueType integerType(int bits) {
        return bits <= Integer.SIZE ? ValueType.I32 : word;
    }

    public int wordCount(int bits) {
        return (bits + word.bits() - 1) / word.bits();
    }

    public boolean isHeldFloat(Type type) {
        return type == Type.FLOAT ? holdsFloat : type == Type.DOUBLE && holdsDouble;
    }

    /** Whether the target has registers for all the vector types. */
    public boolean holdsVectors() {
        return holdsVectors;
    }

    /** Whether two parts of a packed vector may share one wide register. */
    public boolean holdsWide() {
        return holdsWide;
    }

    /** Whether a type is a vector that lives in vector registers. */
    public boolean isPacked(Type type) {
        if (!holdsVectors || type.lanes() < 2) {
            return false;
        }
        Type lane = type.element();
        return lane == Type.I1
                || lane == Type.I8
                || lane == Type.I16
                || lane == Type.I32
                || lane == Type.I64
                || lane == Type.PTR
                || lane == Type.HALF
                || isHeldFloat(lane);
    }

    /** Whether a type is a vector that fills just one wide register, in which it is then passed. */
    public boolean isWide(Type type) {
        return holdsWide
                && isPacked(type)
                && !isMask(type)
                && type.lanes() == register(type).wide().lanes();
    }

    /** The type of each register in which a scalar or a packed vector is passed. */
    public ValueType passed(Type type) {
        return isWide(type) ? register(type).wide() : type(type, 0);
    }

    public boolean isMask(Type type) {
        return isPacked(type) && type.element() == Type.I1;
    }

    /** The type of each part of a packed vector. A mask has the widest lanes that keep it in one register. */
    public ValueType register(Type vector) {
        Type lane = vector.element();
        if (lane == Type.FLOAT || lane == Type.DOUBLE) {
            return lane == Type.FLOAT ? ValueType.V4F32 : ValueType.V2F64;
        }
        return integerVector(lane == Type.I1 ? Integer.highestOneBit(VECTOR_BITS / vector.lanes()) : bits(lane));
    }

    public static ValueType integerVector(int laneBits) {
        return switch (laneBits) {
            case 64 -> ValueType.V2I64;
            case 32 -> ValueType.V4I32;
            case 16 -> ValueType.V8I16;
            default -> ValueType.V16I8;
        };
    }

    public static int registerCount(ValueType register, int lanes) {
        return (lanes + register.lanes() - 1) / register.lanes();
    }

    private static ValueType floatType(int bits) {
        return bits == Float.SIZE ? ValueType.F32 : ValueType.F64;
    }

    /** The field that holds a part: the last one that starts at or before it. */
    private int fieldOf(Type struct, int part) {
        int[] starts = fieldStarts(struct);
        int low = 0;
        int high = struct.fieldCount();
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (starts[middle] <= part) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int[] fieldStarts(Type struct) {
        while (fieldStarts.size() <= struct.id()) {
            fieldStarts.add(null);
        }
        int[] starts = fieldStarts.get(struct.id());
        if (starts == null) {
            starts = new int[struct.fieldCount() + 1];
            for (int field = 0; field < struct.fieldCount(); field++) {
                starts[field + 1] = starts[field] + count(struct.field(field));
            }
            fieldStarts.set(struct.id(), starts);
        }
        return starts;
    }
}
