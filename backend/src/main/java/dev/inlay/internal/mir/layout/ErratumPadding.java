package dev.inlay.internal.mir.layout;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.settings.FeatureSettings;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the instructions that a feature names from directly following an access to memory.
 *
 * <pre>
 * a = load [p]              a = load [p]
 * d = madd b, c, d    ->    nop
 *                           d = madd b, c, d
 * </pre>
 */
final class ErratumPadding {
    private final Machine machine;
    private long features;

    ErratumPadding(Machine machine) {
        this.machine = machine;
        List<FeatureSettings> declared = machine.isa().features();
        for (int bit = 0; bit < declared.size(); bit++) {
            features |= declared.get(bit).padded().isEmpty() ? 0 : 1L << bit;
        }
    }

    void run(MachineCode code) {
        long enabled = features & code.function.options.features;
        if (enabled == 0) {
            return;
        }
        List<String> records = new ArrayList<>();
        for (long rest = enabled; rest != 0; rest &= rest - 1) {
            records.addAll(machine.isa()
                    .features()
                    .get(Long.numberOfTrailingZeros(rest))
                    .padded());
        }
        boolean afterAccess = false;
        IntList order = code.function.layout.order;
        for (int place = 0; place < order.size(); place++) {
            for (int at = code.first(order.get(place)); at != MachineCode.NONE; at = code.next(at)) {
                if (Pseudo.is(code.opcode(at))) {
                    afterAccess |= code.opcode(at) == Pseudo.INLINE_ASM;
                    continue;
                }
                MachineOpcode opcode = machine.opcode(code.opcode(at));
                if (afterAccess && records.contains(recordOf(opcode.name()))) {
                    code.insertBefore(at, code.createFor(machine.nop().number(), at));
                }
                afterAccess = opcode.flow() == MachineOpcode.Flow.NEXT && (opcode.readsMemory() || opcode.hasEffects());
            }
        }
    }

    /** An opcode's name is its record's, and then its cases. */
    private static String recordOf(String name) {
        int end = 0;
        while (end < name.length() && Character.isJavaIdentifierPart(name.charAt(end))) {
            end++;
        }
        return name.substring(0, end);
    }
}
