package dev.inlay.internal.frame;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Opcode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The opcodes that frames are made of under one set of features, each looked up once. */
final class Roles {
    private final Machine machine;
    private final Map<ValueType, Opcode> copies = new EnumMap<>(ValueType.class);
    private final Map<ValueType, List<Opcode>> loads = new EnumMap<>(ValueType.class);
    private final Map<ValueType, List<Opcode>> stores = new EnumMap<>(ValueType.class);

    final long features;
    final List<Opcode> adders;

    Roles(Machine machine, long features) {
        this.machine = machine;
        this.features = features;
        adders = machine.addImmediates(features);
    }

    Opcode copy(ValueType type) {
        Opcode known = copies.get(type);
        return known != null ? known : remember(copies, type, machine.copy(type, features));
    }

    List<Opcode> loads(ValueType type) {
        List<Opcode> known = loads.get(type);
        return known != null ? known : remember(loads, type, machine.loads(type, features));
    }

    List<Opcode> stores(ValueType type) {
        List<Opcode> known = stores.get(type);
        return known != null ? known : remember(stores, type, machine.stores(type, features));
    }

    private static <T> T remember(Map<ValueType, T> known, ValueType type, T found) {
        known.put(type, found);
        return found;
    }
}
