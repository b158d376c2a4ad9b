package dev.inlay.internal.tools.simulate;

import dev.inlay.internal.ir.DataLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** {@code malloc} and {@code free} for a simulated program. What it knows of the blocks lies outside their memory. */
final class HostHeap {
    private static final int ALIGNMENT = 16;

    private final SimulatedMemory memory;
    private final Map<Long, Long> sizes = new HashMap<>();
    private final Map<Long, Deque<Long>> freeBySize = new HashMap<>();
    private long next;
    private long end;

    HostHeap(SimulatedMemory memory) {
        this.memory = memory;
    }

    /** Gives 0 if the limit on memory does not allow the block. */
    long allocate(long wanted) {
        if (wanted < 0 || wanted > Integer.MAX_VALUE) {
            return 0;
        }
        // Sizes go up in eighths, so that freed blocks suit later requests.
        long size = DataLayout.alignUp(Math.max(wanted, 1), Math.max(ALIGNMENT, Long.highestOneBit(wanted) / 8));
        Deque<Long> free = freeBySize.get(size);
        long block = free == null || free.isEmpty() ? carve(size) : free.pop();
        if (block != 0) {
            sizes.put(block, size);
        }
        return block;
    }

    void free(long block) {
        if (block != 0) {
            freeBySize
                    .computeIfAbsent(sizeOf(block), unused -> new ArrayDeque<>())
                    .push(block);
            sizes.remove(block);
        }
    }

    long reallocate(long block, long wanted) {
        long size = block == 0 ? 0 : sizeOf(block);
        if (block != 0 && wanted >= 0 && wanted <= size) {
            return block;
        }
        long larger = allocate(wanted);
        if (larger != 0) {
            memory.write(larger, memory.read(block, size));
            free(block);
        }
        return larger;
    }

    private long sizeOf(long block) {
        Long size = sizes.get(block);
        if (size == null) {
            throw new SimulationFault("0x" + Long.toHexString(block) + " is freed, and is no block from malloc");
        }
        return size;
    }

    private long carve(long size) {
        if (end - next < size) {
            long more = DataLayout.alignUp(size - (end - next), SimulatedMemory.PAGE);
            long start = memory.grow(more);
            if (start == 0) {
                return 0;
            }
            next = end == 0 ? start : next;
            end = start + more;
        }
        next += size;
        return next - size;
    }
}
