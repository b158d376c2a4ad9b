package dev.inlay.jit;

import static dev.inlay.api.ir.IrType.I32;
import static dev.inlay.api.ir.IrType.I64;
import static dev.inlay.api.ir.IrType.PTR;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.api.gc.StackMaps;
import dev.inlay.api.ir.Block;
import dev.inlay.api.ir.Comparison;
import dev.inlay.api.ir.IrBuilder;
import dev.inlay.api.ir.IrType;
import dev.inlay.api.ir.Operator;
import dev.inlay.api.ir.Phi;
import dev.inlay.api.ir.Procedure;
import dev.inlay.api.ir.Value;
import dev.inlay.api.jit.Jit;
import dev.inlay.api.jit.JitModule;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a language's runtime does with loaded code: it collects, throws, deoptimises and patches. */
class ManagedRuntimeIT {
    private static final int CELL_BYTES = 16;
    private static final int HEAP_BYTES = 1 << 20;

    /** The stubs pass on where their caller is: its return address and its stack pointer. */
    private static final String RUNTIME = """
            @heap = global [1048576 x i8] zeroinitializer, align 16
            declare ptr addrspace(1) @collect(ptr, ptr)
            declare i64 @interpret(ptr, ptr)
            define i64 @peek(ptr %at) { %word = load i64, ptr %at  ret i64 %word }
            define void @poke(ptr %at, i64 %word) { store i64 %word, ptr %at  ret void }
            define ptr addrspace(1) @allocate() {
              %pc = call ptr @llvm.returnaddress(i32 0)  %sp = call ptr @llvm.eh.dwarf.cfa(i32 0)
              %cell = call ptr addrspace(1) @collect(ptr %pc, ptr %sp)
              ret ptr addrspace(1) %cell
            }
            define i64 @__llvm_deoptimize() {
              %pc = call ptr @llvm.returnaddress(i32 0)  %sp = call ptr @llvm.eh.dwarf.cfa(i32 0)
              %result = call i64 @interpret(ptr %pc, ptr %sp)
              ret i64 %result
            }
            """;

    private final Jit jit = Jit.builder()
            .compiler(options -> options.rewriteStatepoints(true).checkers(true))
            .build();
    private final IrBuilder module = new IrBuilder();
    private final Map<Long, List<StackMaps.Location>> records = new HashMap<>();
    private MethodHandle peek;
    private MethodHandle poke;
    private long heap;
    private long free;
    private int moves;

    @BeforeEach
    void loadTheRuntime() throws ReflectiveOperationException {
        for (String name : List.of("collect", "interpret")) {
            jit.define(name, MethodHandles.lookup().bind(this, name, methodType(long.class, long.class, long.class)));
        }
        JitModule runtime = jit.load("runtime", RUNTIME);
        peek = runtime.handle("peek");
        poke = runtime.handle("poke");
        heap = runtime.address("heap");
        free = heap;
    }

    @AfterEach
    void close() {
        jit.close();
    }

    @Test
    void aListSurvivesACollectorThatMovesItAtEveryAllocation() throws Throwable {
        IrType reference = module.referenceType();
        IrType cell = module.structType(reference, I64);
        Procedure allocate = module.procedure("allocate", module.functionType(reference));
        Procedure sum = module.procedure("sum", module.functionType(I64, I64)).collected();
        Block entry = sum.newBlock();
        Block grow = sum.newBlock();
        Block walk = sum.newBlock();
        Block done = sum.newBlock();
        entry.jump(grow);
        Phi list = grow.phi(reference).add(Value.zero(reference), entry);
        Phi left = grow.phi(I64).add(sum.parameter(0), entry);
        Value head = grow.call(allocate);
        grow.store(list, grow.field(cell, head, 0));
        grow.store(left, grow.field(cell, head, 1));
        list.add(head, grow);
        left.add(grow.apply(Operator.SUB, left, Value.of(I64, 1)), grow);
        grow.branch(grow.compare(Comparison.SGT, left, Value.of(I64, 1)), grow, walk);
        Phi at = walk.phi(reference).add(head, grow);
        Phi before = walk.phi(I64).add(Value.zero(I64), grow);
        Value total = walk.apply(Operator.ADD, before, walk.load(I64, walk.field(cell, at, 1)));
        Value next = walk.load(reference, at);
        at.add(next, walk);
        before.add(total, walk);
        walk.branch(walk.compare(Comparison.NE, next, Value.zero(reference)), walk, done);
        done.ret(total);

        assertThat((long) load().handle("sum").invokeExact(50L)).isEqualTo(50 * 51 / 2);
        assertThat(moves).isEqualTo(49 * 50 / 2);
    }

    @Test
    void aFailedGuardIsFinishedInJava() throws Throwable {
        Procedure guarded =
                module.procedure("guarded", module.functionType(I64, I64)).collected();
        Block entry = guarded.newBlock();
        Block fast = guarded.newBlock();
        Block slow = guarded.newBlock();
        Value twice = entry.apply(Operator.ADD, guarded.parameter(0), guarded.parameter(0));
        entry.branch(entry.compare(Comparison.SLT, twice, Value.of(I64, 100)), fast, slow);
        fast.ret(twice);
        slow.deoptimize(List.of(), List.of(Value.of(I32, 1000), twice));
        MethodHandle handle = load().handle("guarded");
        assertThat((long) handle.invokeExact(4L)).isEqualTo(8);
        assertThat((long) handle.invokeExact(60L)).isEqualTo(1120);
    }

    @Test
    void anExceptionCrossesThreeModules() throws Throwable {
        jit.load("thrower", """
                @_ZTIi = external constant ptr
                declare ptr @__cxa_allocate_exception(i64)
                declare void @__cxa_throw(ptr, ptr, ptr)
                define void @throw(i32 %n) {
                  %e = call ptr @__cxa_allocate_exception(i64 4)
                  store i32 %n, ptr %e
                  call void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null)
                  unreachable
                }
                """);
        jit.load("cleaner", """
                @cleaned = global i32 0
                declare void @throw(i32)
                declare i32 @__gcc_personality_v0(...)
                define void @pass(i32 %n) personality ptr @__gcc_personality_v0 {
                  invoke void @throw(i32 %n) to label %done unwind label %pad
                done:
                  ret void
                pad:
                  %e = landingpad { ptr, i32 } cleanup
                  store i32 100, ptr @cleaned
                  resume { ptr, i32 } %e
                }
                """);
        Procedure catcher = module.procedure("catcher", module.functionType(I32, I32))
                .personality(module.procedure("__gxx_personality_v0", module.variadicType(I32)));
        Block entry = catcher.newBlock();
        Block done = catcher.newBlock();
        Block pad = catcher.newBlock();
        entry.invoke(module.procedure("pass", module.functionType(IrType.VOID, I32)), done, pad, catcher.parameter(0));
        done.ret(Value.of(I32, -1));
        Value exception = pad.extract(pad.landingPad(false, module.external("_ZTIi", PTR)), 0);
        Value thrown = pad.load(
                I32, pad.call(module.procedure("__cxa_begin_catch", module.functionType(PTR, PTR)), exception));
        pad.call(module.procedure("__cxa_end_catch", module.functionType(IrType.VOID)));
        pad.ret(pad.apply(Operator.ADD, thrown, pad.load(I32, module.external("cleaned", I32))));
        assertThat((int) load().handle("catcher").invokeExact(23)).isEqualTo(123);
    }

    /** So as to suit any machine, the patch is what follows the patchpoint of a twin function. */
    @Test
    void aPatchpointIsPatchedWhileItsModuleRuns() throws Throwable {
        JitModule spinner = jit.load("spinner", """
                @stop = global i64 0
                define void @spin() {
                  br label %again
                again:
                  %stop = load volatile i64, ptr @stop  %going = icmp eq i64 %stop, 0
                  br i1 %going, label %again, label %done
                done:
                  ret void
                }
                """ + patchable("one", 1) + patchable("two", 2));
        MethodHandle spin = spinner.handle("spin");
        CompletableFuture<Void> spinning =
                CompletableFuture.runAsync(() -> call(spin), task -> new Thread(task).start());
        long site = spinner.sites(1).get(0);
        assertThat((int) spinner.handle("one").invokeExact()).isEqualTo(1);
        byte[] code = new byte[64];
        for (int index = 0; index < code.length; index++) {
            code[index] = (byte) (long) peek.invokeExact(spinner.sites(2).get(0) + index);
        }
        for (int round = 0; round < 200; round++) {
            spinner.patch(site, code);
        }
        poke.invokeExact(spinner.address("stop"), 1L);
        spinning.join();
        assertThat((int) spinner.handle("one").invokeExact()).isEqualTo(2);
        assertThat(JitIT.permissionsAt(site)).isEqualTo("r-xp");
        assertThatThrownBy(() -> spinner.patch(spinner.address("stop"), code))
                .hasMessageEndingWith(" are not code of the module spinner");
    }

    private static String patchable(String name, int number) {
        return "define i32 @" + name
                + "() align 256 {\n call void (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.void(i64 "
                + number + ", i32 16, ptr null, i32 0)\n ret i32 " + number + "\n}\n";
    }

    private static void call(MethodHandle handle) {
        try {
            handle.invokeExact();
        } catch (Throwable failure) {
            throw new AssertionError(failure);
        }
    }

    private JitModule load() {
        JitModule loaded = jit.load("mutator", module);
        for (StackMaps.Function function : loaded.stackMaps().functions()) {
            assertThat(function.address()).isEqualTo(loaded.address(function.name()));
            function.sites().forEach(site -> records.put(function.address() + site.offset(), site.locations()));
        }
        return loaded;
    }

    /** Moves all that the caller's roots reach, spoils the old cells, and gives a new one. */
    long collect(long returnAddress, long stackPointer) throws Throwable {
        List<StackMaps.Location> locations = records.get(returnAddress);
        for (int base = 3; base < locations.size(); base += 2) {
            for (long link = stackPointer + ((StackMaps.Indirect) locations.get(base)).offset(); read(link) != 0; ) {
                long old = read(link);
                long copy = newCell();
                poke.invokeExact(copy, read(old));
                poke.invokeExact(copy + 8, read(old + 8));
                poke.invokeExact(old + 8, -1000L);
                poke.invokeExact(link, copy);
                link = copy;
                moves++;
            }
        }
        return newCell();
    }

    /** Adds the two deopt values. */
    long interpret(long returnAddress, long stackPointer) throws Throwable {
        List<StackMaps.Location> locations = records.get(returnAddress);
        return ((StackMaps.Constant) locations.get(3)).value()
                + read(stackPointer + ((StackMaps.Indirect) locations.get(4)).offset());
    }

    private long newCell() {
        free += CELL_BYTES;
        assertThat(free).isLessThanOrEqualTo(heap + HEAP_BYTES);
        return free - CELL_BYTES;
    }

    private long read(long address) throws Throwable {
        return (long) peek.invokeExact(address);
    }
}
