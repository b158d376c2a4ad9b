package dev.inlay.internal.ir;

/**
 * What {@code !tbaa} says of a load or store: the types that the access lies in, from the outermost struct through its
 * own scalar type to the root of the type system. A type is a hash of its definition.
 */
public final class AccessTag {
    private final long[] types;
    private final long[] offsets;
    private final long accessed;

    /** The access is of the type {@code accessed}, and starts at each offset within the type of the same index. */
    public AccessTag(long[] types, long[] offsets, long accessed) {
        this.types = types;
        this.offsets = offsets;
        this.accessed = accessed;
    }

    /** The root of a type system, from which {@link #subtype} makes the tags of scalars. */
    public static AccessTag root(String name) {
        return new AccessTag(new long[] {hashOf(name)}, new long[1], hashOf(name));
    }

    /** The tag of a scalar type whose parent is this scalar or root. */
    public AccessTag subtype(String name) {
        long[] path = new long[types.length + 1];
        path[0] = withMember(hashOf(name), types[0], 0);
        System.arraycopy(types, 0, path, 1, types.length);
        return new AccessTag(path, new long[path.length], path[0]);
    }

    /** The type that has a name and no members. */
    public static long hashOf(String name) {
        long hash = 1;
        for (int index = 0; index < name.length(); index++) {
            hash = mix(hash, name.charAt(index));
        }
        return hash;
    }

    /** A type with one more member. */
    public static long withMember(long type, long member, long offset) {
        return mix(mix(type, member), offset);
    }

    public boolean mayAlias(AccessTag other) {
        if (types[types.length - 1] != other.types[other.types.length - 1]) {
            return true;
        }
        int place = placeOf(other.types[0]);
        if (place >= 0) {
            return meets(place, other);
        }
        place = other.placeOf(types[0]);
        return place >= 0 && other.meets(place, this);
    }

    public boolean isSameAs(AccessTag other) {
        return types[0] == other.types[0] && offsets[0] == other.offsets[0] && accessed == other.accessed;
    }

    private static long mix(long hash, long value) {
        long mixed = (hash ^ value) * 0x9E3779B97F4A7C15L;
        return mixed ^ mixed >>> 29;
    }

    private int placeOf(long type) {
        int place = types.length - 1;
        while (place >= 0 && types[place] != type) {
            place--;
        }
        return place;
    }

    /** Whether this access and another within the same type touch the same member of it, or either touches it all. */
    private boolean meets(int place, AccessTag other) {
        return offsets[place] == other.offsets[0] || types[place] == accessed || other.types[0] == other.accessed;
    }
}
