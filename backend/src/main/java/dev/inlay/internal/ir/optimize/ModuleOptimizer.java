package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Comdat;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Optimises one module, on threads that the caller brings. The caller has each function {@linkplain
 * OptimizerWorker#load loaded}; asks for the {@link #levels}; has the functions of each level {@linkplain
 * OptimizerWorker#optimize optimised} and then {@linkplain #publish published}; and {@linkplain #finish finishes}.
 *
 * <p>Callees have lower levels than their callers, recursion aside. A function sees the others as they were when its
 * level began, so the result does not depend on the threads.
 */
public final class ModuleOptimizer {
    /** Lowering calls these by name, so the module's own must stay. */
    private static final List<String> LIBRARY = List.of("memcpy", "memmove", "memset");

    private final IrModule module;
    private final ModuleSource source;
    private final ModuleFacts facts;

    // By global, each written by one thread.
    private final @Nullable Summary[] unpublished;
    private final @Nullable GlobalReferences[] references;

    public ModuleOptimizer(IrModule module, ModuleSource source, OptimizerHost host) {
        this.module = module;
        this.source = source;
        facts = new ModuleFacts(module, host);
        unpublished = new Summary[module.globals().size()];
        references = new GlobalReferences[unpublished.length];
    }

    static boolean isPoll(GlobalValue global) {
        return global.name().equals("gc.safepoint_poll");
    }

    public OptimizerWorker newWorker() {
        return new OptimizerWorker(this, facts, source.newBodyReader());
    }

    void keep(Summary summary) {
        unpublished[summary.body.function().index()] = summary;
        references[summary.body.function().index()] = summary.references;
    }

    void leave(Function function, GlobalReferences used) {
        references[function.index()] = used;
    }

    /** The functions to optimise, by level. */
    public List<List<Function>> levels() {
        for (GlobalValue global : module.globals()) {
            if (references[global.index()] == null) {
                references[global.index()] = GlobalReferences.ofHeader(global);
            }
        }
        BitSet live = live();
        List<Function> functions = new ArrayList<>();
        for (int index = live.nextSetBit(0); index >= 0; index = live.nextSetBit(index + 1)) {
            facts.add(index, referencesOf(index));
            if (unpublished[index] != null) {
                functions.add((Function) module.globals().get(index));
            }
        }
        publish(functions);
        int[] heights = heights(functions);
        List<List<Function>> levels = new ArrayList<>();
        for (Function function : functions) {
            while (levels.size() < heights[function.index()]) {
                levels.add(new ArrayList<>());
            }
            levels.get(heights[function.index()] - 1).add(function);
        }
        return levels;
    }

    /** Lets the functions of later levels see these. */
    public void publish(List<Function> functions) {
        for (Function function : functions) {
            facts.publish(Objects.requireNonNull(unpublished[function.index()]));
            unpublished[function.index()] = null;
        }
    }

    /** Drops the globals that nothing uses now, and gives the source of the bodies to compile. */
    public ModuleSource finish() {
        BitSet dead = live();
        dead.flip(0, references.length);
        module.drop(dead);
        Body[] bodies = new Body[references.length];
        for (Function function : module.functions()) {
            Summary summary = facts.summary(function);
            if (summary != null) {
                bodies[function.index()] = summary.body;
            }
        }
        if (facts.locations != null) {
            module.setDebugInfo(facts.locations);
        }
        return new OptimizedSource(source, module, bodies);
    }

    private GlobalReferences referencesOf(int global) {
        return Objects.requireNonNull(references[global]);
    }

    /** The globals that must be there, and all that they lead to. A comdat stays or goes as one. */
    private BitSet live() {
        Map<String, IntList> comdats = new HashMap<>();
        IntList worklist = new IntList();
        for (GlobalValue global : module.globals()) {
            Comdat comdat = global.comdat();
            if (comdat != null) {
                comdats.putIfAbsent(comdat.name(), new IntList());
                Objects.requireNonNull(comdats.get(comdat.name())).add(global.index());
            }
            if (!isDiscardable(global)) {
                worklist.add(global.index());
            }
        }
        BitSet live = new BitSet();
        while (!worklist.isEmpty()) {
            int index = worklist.removeLast();
            if (!live.get(index)) {
                live.set(index);
                Comdat comdat = module.globals().get(index).comdat();
                addAll(worklist, referencesOf(index).named);
                addAll(worklist, comdat == null ? null : comdats.remove(comdat.name()));
            }
        }
        return live;
    }

    private static void addAll(IntList to, @Nullable IntList from) {
        for (int index = 0; from != null && index < from.size(); index++) {
            to.add(from.get(index));
        }
    }

    private static boolean isDiscardable(GlobalValue global) {
        return switch (global.linkage()) {
            case PRIVATE, INTERNAL, LINKONCE, LINKONCE_ODR, AVAILABLE_EXTERNALLY ->
                global.section() == null && !isPoll(global) && !LIBRARY.contains(global.name());
            default -> false;
        };
    }

    /** By global: one more than the greatest height of its callees, leaving out the calls that close a cycle. */
    private int[] heights(List<Function> functions) {
        int[] heights = new int[references.length];
        int[] cursors = new int[references.length];
        BitSet open = new BitSet();
        IntList path = new IntList();
        for (Function root : functions) {
            if (heights[root.index()] == 0) {
                path.add(root.index());
            }
            while (!path.isEmpty()) {
                int caller = path.last();
                open.set(caller);
                heights[caller] = Math.max(heights[caller], 1);
                IntList calls = referencesOf(caller).called;
                int callee = cursors[caller] < calls.size() ? calls.get(cursors[caller]) : NONE;
                if (callee == NONE) {
                    open.clear(path.removeLast());
                } else if (open.get(callee)) {
                    facts.breakCycleAt(callee);
                    cursors[caller]++;
                } else if (facts.summary((Function) module.globals().get(callee)) == null) {
                    cursors[caller]++;
                } else if (heights[callee] == 0) {
                    path.add(callee);
                } else {
                    heights[caller] = Math.max(heights[caller], heights[callee] + 1);
                    cursors[caller]++;
                }
            }
        }
        return heights;
    }
}
