package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Places in a laid-out function, and labels for those that are wanted. The instructions that take room are counted in
 * order, and each has two points: its first byte and its last. A debugger looks at the last byte of a call for the
 * variables of a frame that waits in it.
 */
final class CodePoints {
    final Die.Span code;

    /** The instructions, by their count. */
    final IntList instructions = new IntList();

    /** By place in the layout, the count of the block's first instruction; and then the total. */
    final IntList blockStarts = new IntList();

    private final @Nullable Symbol[] labels;

    CodePoints(MachineCode machineCode, Die.Span code) {
        this.code = code;
        IntList order = machineCode.function.layout.order;
        for (int place = 0; place < order.size(); place++) {
            blockStarts.add(instructions.size());
            for (int at = machineCode.first(order.get(place)); at != MachineCode.NONE; at = machineCode.next(at)) {
                if (machineCode.opcode(at) != Pseudo.CFI && machineCode.opcode(at) != Pseudo.UNREACHABLE) {
                    instructions.add(at);
                }
            }
        }
        blockStarts.add(instructions.size());
        labels = new Symbol[end() + 1];
    }

    static int first(int count) {
        return 2 * count;
    }

    static int last(int count) {
        return 2 * count + 1;
    }

    /** The label of a last byte stands after it. */
    static int addend(int point) {
        return -(point & 1);
    }

    int end() {
        return first(instructions.size());
    }

    /** The label of a point. Each must have been asked for before the code is emitted. */
    Symbol label(int point) {
        if (point == 0 || point == end()) {
            return point == 0 ? code.start() : code.end();
        }
        Symbol label = labels[point];
        if (label == null) {
            label = Symbol.label(code.start().owner, "point", point);
            labels[point] = label;
        }
        return label;
    }

    void define(int point, Output out) {
        Symbol label = labels[point];
        if (label != null) {
            out.define(label);
        }
    }
}
