package dev.inlay.dsl.internal.table;

import dev.inlay.dsl.Convention;
import dev.inlay.dsl.InlineAssembly;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Isa;
import dev.inlay.dsl.ObjectFiles;
import dev.inlay.dsl.Platform;
import dev.inlay.dsl.Protections;
import dev.inlay.dsl.Registers;
import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.Request;
import dev.inlay.dsl.Routines;
import dev.inlay.dsl.UnwindIndex;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * All that the writer and the reader of a target's tables must agree on. Its hash is taken from the declarations
 * themselves, so a new operation, type, tag, field or annotation element changes it with no further step.
 */
public final class Schema {
    /** The annotations that reach the back end as they are. What the others say arrives in rows. */
    public static final List<Class<?>> SETTINGS = List.of(
            Isa.class,
            Registers.class,
            Convention.class,
            InlineAssembly.class,
            Platform.class,
            Protections.class,
            ObjectFiles.class,
            UnwindIndex.class,
            Routines.class,
            Request.class);

    /** The enums whose ordinals are in rows, although no component of a row has their type. */
    private static final List<Class<?>> NUMBERED =
            List.of(Tag.class, Fact.Topic.class, Instruction.Role.class, Relocation.Data.class);

    /** A generated target holds this as it was when the target was built. */
    public static final int HASH = new Schema().ofTables();

    private final Set<Class<?>> seen = new HashSet<>();

    Schema() {}

    private int ofTables() {
        // One key shows how the parts of any are packed.
        int hash = mix(Table.BANK_SIZE, Fact.Topic.ROLE.key(Op.ADD, ValueType.I64, ValueType.I32, 1));
        for (Table table : Table.values()) {
            hash = mix(mix(mix(hash, table.name().hashCode()), table.storage().ordinal()), of(table.rowType()));
        }
        for (Class<?> type : NUMBERED) {
            hash = mix(hash, of(type));
        }
        for (Class<?> type : SETTINGS) {
            hash = mix(hash, of(type));
        }
        return hash;
    }

    /** The hash of an enum's constants, a record's components or an annotation's elements, and of their types. */
    int of(Class<?> type) {
        if (type.isArray()) {
            return mix(1, of(type.getComponentType()));
        }
        if (type.isPrimitive() || type == String.class || !seen.add(type)) {
            return type.getName().hashCode();
        }
        int hash = 0;
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                hash = mix(hash, ((Enum<?>) constant).name().hashCode());
            }
        } else if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                hash = mix(mix(hash, component.getName().hashCode()), of(component.getType()));
            }
        } else {
            // Methods come in no fixed order, so neither the sum nor what has been seen may depend on it.
            for (Method element : type.getDeclaredMethods()) {
                hash += mix(element.getName().hashCode(), new Schema().of(element.getReturnType()));
            }
        }
        return hash;
    }

    private static int mix(int hash, int part) {
        return Integer.rotateLeft((hash ^ part) * 0x9E3779B9, 15) + hash;
    }
}
