package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.support.IntList;

/**
 * Groups the ends and starts of blocks that edges connect. A bundle that is in one place throughout an edge bundle needs no
 * move on its edges, and so no new block. A landing pad stands alone, since moves can go at its top.
 */
final class EdgeBundles {
    private static final int ROOT = -1;

    private final IntList parents = new IntList();

    void compute(Blocks blocks) {
        parents.reset(2 * blocks.count(), ROOT);
        for (int block = 0; block < blocks.count(); block++) {
            for (int index = 0; index < blocks.successorCount(block); index++) {
                int successor = blocks.successor(block, index);
                if (!blocks.isLandingPad(successor) && after(block) != before(successor)) {
                    parents.set(before(successor), after(block));
                }
            }
        }
    }

    int limit() {
        return parents.size();
    }

    int before(int block) {
        return find(2 * block);
    }

    int after(int block) {
        return find(2 * block + 1);
    }

    private int find(int end) {
        int root = end;
        while (parents.get(root) != ROOT) {
            int parent = parents.get(root);
            if (parents.get(parent) != ROOT) {
                parents.set(root, parents.get(parent));
            }
            root = parent;
        }
        return root;
    }
}
