package dev.inlay.internal.mir.frame;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The opcodes that frames are made of under one set of features, each looked up once. */
final class FrameOpcodes {
    private final Machine machine;
    private final Map<ValueType, MachineOpcode> copies = new EnumMap<>(ValueType.class);
    private final Map<ValueType, List<MachineOpcode>> loads = new EnumMap<>(ValueType.class);
    private final Map<ValueType, List<MachineOpcode>> stores = new EnumMap<>(ValueType.class);

    final long features;
    final List<MachineOpcode> adders;

    FrameOpcodes(Machine machine, long features) {
        this.machine = machine;
        this.features = features;
        adders = machine.addImmediates(features);
    }

    MachineOpcode copy(ValueType type) {
        MachineOpcode known = copies.get(type);
        return known != null ? known : remember(copies, type, machine.copy(type, features));
    }

    List<MachineOpcode> loads(ValueType type) {
        List<MachineOpcode> known = loads.get(type);
        return known != null ? known : remember(loads, type, machine.loads(type, features));
    }

    List<MachineOpcode> stores(ValueType type) {
        List<MachineOpcode> known = stores.get(type);
        return known != null ? known : remember(stores, type, machine.stores(type, features));
    }

    private static <T> T remember(Map<ValueType, T> known, ValueType type, T found) {
        known.put(type, found);
        return found;
    }
}
