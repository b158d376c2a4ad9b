package dev.inlay.internal.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Makes and interns the types of one module. Safe for use by many threads. */
public final class Types {
    private final Map<Key, Type> interned = new ConcurrentHashMap<>();
    private final AtomicInteger nextId = new AtomicInteger(Type.PREDEFINED);
    private final List<Type> namedStructs = new ArrayList<>();

    public Type integer(int bits) {
        return switch (bits) {
            case 1 -> Type.I1;
            case 8 -> Type.I8;
            case 16 -> Type.I16;
            case 32 -> Type.I32;
            case 64 -> Type.I64;
            case 128 -> Type.I128;
            default -> intern(Type.Kind.INTEGER, bits, new Type[0], false);
        };
    }

    public Type pointer(int addressSpace) {
        return addressSpace == 0 ? Type.PTR : intern(Type.Kind.POINTER, addressSpace, new Type[0], false);
    }

    public Type vector(Type element, int lanes) {
        return intern(Type.Kind.VECTOR, lanes, new Type[] {element}, false);
    }

    /** A vector of {@code scalar} as long as {@code shape} if that is a vector, and otherwise {@code scalar}. */
    public Type withShapeOf(Type shape, Type scalar) {
        return shape.isVector() ? vector(scalar, shape.lanes()) : scalar;
    }

    public Type array(Type element, long length) {
        return intern(Type.Kind.ARRAY, length, new Type[] {element}, false);
    }

    public Type struct(List<Type> fields, boolean packed) {
        return intern(Type.Kind.STRUCT, 0, fields.toArray(new Type[0]), packed);
    }

    public Type function(Type result, List<Type> parameters, boolean variadic) {
        Type[] members = new Type[parameters.size() + 1];
        members[0] = result;
        for (int index = 1; index < members.length; index++) {
            members[index] = parameters.get(index - 1);
        }
        return intern(Type.Kind.FUNCTION, 0, members, variadic);
    }

    /** A new struct, opaque until it is {@linkplain Type#define defined}. */
    public synchronized Type newNamedStruct(String name) {
        Type type = new Type(nextId.getAndIncrement(), name);
        namedStructs.add(type);
        return type;
    }

    public synchronized List<Type> namedStructs() {
        return List.copyOf(namedStructs);
    }

    private Type intern(Type.Kind kind, long size, Type[] members, boolean flag) {
        Key key = new Key(kind, size, members, flag);
        Type known = interned.get(key);
        if (known != null) {
            return known;
        }
        Type fresh = new Type(kind, nextId.getAndIncrement(), size, members, flag);
        Type raced = interned.putIfAbsent(key, fresh);
        return raced == null ? fresh : raced;
    }

    private static final class Key {
        private final int tag;
        private final long size;
        private final Type[] members;

        Key(Type.Kind kind, long size, Type[] members, boolean flag) {
            this.tag = kind.ordinal() * 2 + (flag ? 1 : 0);
            this.size = size;
            this.members = members;
        }

        @Override
        public int hashCode() {
            int hash = tag * 8191 + Long.hashCode(size);
            for (Type member : members) {
                hash = hash * 8191 + member.id();
            }
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && tag == key.tag
                    && size == key.size
                    && Arrays.equals(members, key.members);
        }
    }
}
