package dev.inlay.jit;

import static dev.inlay.api.ir.IrType.I32;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.api.ir.Block;
import dev.inlay.api.ir.IrBuilder;
import dev.inlay.api.ir.Operator;
import dev.inlay.api.ir.Procedure;
import dev.inlay.api.ir.Value;
import dev.inlay.api.jit.Jit;
import dev.inlay.api.jit.JitException;
import dev.inlay.api.jit.JitModule;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Loading, linking, calling and closing. The classes named *IT run on the JDK that the JIT is built with. */
class JitIT {
    private final Jit jit = Jit.builder()
            .resolver(name -> name.equals("größe") ? OptionalLong.of(4242) : OptionalLong.empty())
            .build();

    @AfterEach
    void close() {
        jit.close();
    }

    @Test
    void aBuiltFunctionIsCalled() throws Throwable {
        assertThat((int) jit.load("add", adding(5)).handle("add").invokeExact(37))
                .isEqualTo(42);
    }

    @Test
    void namesComeFromTheLatestModuleThenTheResolverThenTheLibraries() throws Throwable {
        jit.load("old", adding(1));
        jit.load("new", adding(100));
        jit.load("own abs", "define i32 @abs(i32 %x) { ret i32 7 }");
        JitModule user = jit.load("user", """
                @"gr\\C3\\B6\\C3\\9Fe" = external dso_local global i8
                @nothing = extern_weak global i8
                @text = constant [6 x i8] c"hello\\00"
                declare i32 @add(i32)
                declare i32 @abs(i32)
                declare i64 @strlen(ptr)
                define i32 @modules() { %a = call i32 @abs(i32 -1)  %b = call i32 @add(i32 %a)  ret i32 %b }
                define ptr @resolved() { ret ptr @"gr\\C3\\B6\\C3\\9Fe" }
                define ptr @weak() { ret ptr @nothing }
                define i64 @c() { %n = call i64 @strlen(ptr @text)  ret i64 %n }
                define double @libm(double %x) { %r = frem double %x, 4.0  ret double %r }
                define i64 @libgcc(i64 %x) {
                  %w = zext i64 %x to i128  %s = shl i128 %w, 64  %d = or i128 %s, 1  %q = udiv i128 -1, %d
                  %r = trunc i128 %q to i64  ret i64 %r
                }
                """);
        assertThat(user.handle("modules").invoke()).isEqualTo(107);
        assertThat(user.handle("resolved").invoke()).isEqualTo(4242L);
        assertThat(user.handle("weak").invoke()).isEqualTo(0L);
        assertThat(user.handle("c").invoke()).isEqualTo(5L);
        assertThat(user.handle("libm").invoke(9.5)).isEqualTo(1.5);
        assertThat(user.handle("libgcc").invoke(1L << 62)).isEqualTo(3L);
    }

    @Test
    void aWeakVariableIsSharedWithEarlierModules() throws Throwable {
        String text = """
                @count = linkonce_odr hidden global i32 0
                define i32 @next() { %old = atomicrmw add ptr @count, i32 1 monotonic  ret i32 %old }
                """;
        JitModule first = jit.load("first", text);
        JitModule second = jit.load("second", text);
        first.handle("next").invoke();
        first.close();
        assertThat(second.handle("next").invoke()).isEqualTo(1);
        assertThat(jit.load("third", text).handle("next").invoke()).isEqualTo(2);
    }

    @Test
    void narrowValuesAreExtendedAsTheFunctionSays() throws Throwable {
        JitModule module = jit.load("narrow", """
                define i32 @widen(i8 zeroext %u, i16 signext %s, i1 zeroext %b) {
                  %1 = zext i8 %u to i32  %2 = sext i16 %s to i32  %3 = zext i1 %b to i32
                  %4 = add i32 %1, %2  %5 = add i32 %4, %3  ret i32 %5
                }
                define i1 @low(i32 %x) { %b = trunc i32 %x to i1  ret i1 %b }
                """);
        assertThat((int) module.handle("widen").invokeExact((byte) 200, (short) -100, true))
                .isEqualTo(101);
        assertThat((boolean) module.handle("low").invokeExact(6)).isFalse();
        assertThat((boolean) module.handle("low").invokeExact(7)).isTrue();
    }

    @Test
    void aCallbackRunsAndItsExceptionIsThrownFromTheHandle() throws Throwable {
        MethodHandle relay = relayTo(number -> 100 / number).handle("relay");
        assertThat((int) relay.invokeExact(5)).isEqualTo(20);
        assertThatThrownBy(() -> relay.invoke(0)).isInstanceOf(ArithmeticException.class);
        assertThat((int) relay.invokeExact(4)).isEqualTo(25);
    }

    @Test
    void aModuleCannotBeClosedWhileItRunsAndAfterwardsItsHandlesThrow() throws Throwable {
        JitModule[] module = new JitModule[1];
        module[0] = relayTo(number -> {
            module[0].close();
            return 0;
        });
        MethodHandle relay = module[0].handle("relay");
        assertThatThrownBy(() -> relay.invoke(0)).hasMessage("the module relay cannot be closed while it runs");
        module[0].close();
        assertThatThrownBy(() -> relay.invoke(0)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> module[0].address("relay")).hasMessage("the module relay has been closed");
        assertThat(jit.find("relay")).isEmpty();
        jit.close();
        assertThatThrownBy(() -> jit.load("late", adding(1))).hasMessage("the JIT has been closed");
    }

    @Test
    void aClosedModuleIsDestroyedWhenNoneNeedsIt() throws Throwable {
        List<Integer> events = new ArrayList<>();
        relayTo(event -> events.add(event) ? 0 : 1);
        JitModule library = jit.load("library", """
                @llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
                  { i32, ptr, ptr } { i32 200, ptr @second, ptr null }, { i32, ptr, ptr } { i32 101, ptr @first, ptr null }]
                @llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @last, ptr null }]
                @__dso_handle = external hidden global i8
                declare i32 @relay(i32)
                declare i32 @__cxa_atexit(ptr, ptr, ptr)
                define internal void @first() { call i32 @relay(i32 1)  ret void }
                define internal void @second() {
                  call i32 @relay(i32 2)  call i32 @__cxa_atexit(ptr @leaving, ptr null, ptr @__dso_handle)  ret void
                }
                define void @work() { call i32 @relay(i32 3)  ret void }
                define internal void @leaving(ptr %p) { call i32 @relay(i32 4)  ret void }
                define internal void @last() { call i32 @relay(i32 5)  ret void }
                """);
        JitModule user = jit.load("user", "declare void @work()  define void @use() { call void @work()  ret void }");
        library.close();
        user.handle("use").invoke();
        assertThat(events).containsExactly(1, 2, 3);
        user.close();
        assertThat(events).containsExactly(1, 2, 3, 4, 5);
    }

    @Test
    void codeIsNeverWritableAndDataNeverExecutable() throws Throwable {
        JitModule module = jit.load("data", """
                @table = constant [2000 x i32] zeroinitializer
                @count = global i32 0, align 16384
                define i32 @get() { %n = load i32, ptr @count  ret i32 %n }
                """);
        assertThat(permissionsAt(module.address("get"))).isEqualTo("r-xp");
        assertThat(permissionsAt(module.address("table"))).isEqualTo("r--p");
        assertThat(permissionsAt(module.address("count"))).isEqualTo("rw-p");
        assertThat(module.address("count") % 16384).isZero();
        assertThat(permissionsAt(jit.load("small", adding(1)).address("add"))).isEqualTo("r-xp");
    }

    @Test
    void smallModulesShareMappings() throws IOException {
        int before = Files.readAllLines(Path.of("/proc/self/maps")).size();
        for (int count = 0; count < 500; count++) {
            jit.load("add", adding(count));
        }
        assertThat(Files.readAllLines(Path.of("/proc/self/maps")).size() - before)
                .isLessThan(100);
    }

    @Test
    void whatCannotBeLoadedOrCalledIsNamed() {
        IrBuilder faulty = new IrBuilder().at("query.sql", 3, 9);
        faulty.procedure("f", faulty.functionType(I32)).internal();
        assertThatThrownBy(() -> jit.load("m", faulty))
                .isInstanceOf(JitException.class)
                .hasMessage("query.sql:3:9: error: @f has no body, so its linkage must be external or extern_weak");
        assertThatThrownBy(() ->
                        jit.load("m", "declare void @absent()  define void @f() { call void @absent()  ret void }"))
                .hasMessage("m: in f: absent is not defined");
        assertThatThrownBy(() -> jit.load("m", "@own = thread_local global i32 0"))
                .hasMessage("m: own is thread-local, which the JIT does not support");
        String other = System.getProperty("os.arch").equals("aarch64") ? "riscv64" : "aarch64";
        assertThatThrownBy(() -> jit.load("m", "target triple = \"" + other + "-unknown-linux-gnu\""))
                .hasMessageStartingWith("m:1:17: error: code for " + other + " cannot run in this process");
        JitModule module = jit.load(
                "m", "@v = global i8 0  define i128 @wide() { ret i128 0 }  define void @f(i32 %x) { ret void }");
        assertThatThrownBy(() -> module.handle("g")).hasMessage("the module m exports no 'g'");
        assertThatThrownBy(() -> module.handle("v")).hasMessage("no handle for 'v': it is not a function of the IR");
        assertThatThrownBy(() -> module.handle("wide"))
                .hasMessage("no handle for 'wide': Java has no type for i128; pass it in memory");
        assertThatThrownBy(() -> module.handle("f", methodType(void.class, long.class)))
                .hasMessage("no handle for 'f': its type is (int)void, not (long)void");
        assertThatThrownBy(() -> Jit.builder().library("libinlay-absent.so").build())
                .hasMessageStartingWith("cannot load the library libinlay-absent.so: libinlay-absent.so: cannot open");
    }

    @Test
    void threadsShareAJitWhileItWarmsUp() {
        CompletableFuture<Void> warmUp = jit.warmUp();
        jit.load("base", "define i32 @base() { ret i32 1000 }");
        List<CompletableFuture<Void>> threads = IntStream.range(0, 4)
                .mapToObj(
                        thread -> CompletableFuture.runAsync(() -> loadMany(thread), task -> new Thread(task).start()))
                .toList();
        threads.forEach(CompletableFuture::join);
        assertThat(warmUp).isNotCompletedExceptionally();
        jit.close();
        assertThat(warmUp).isDone();
    }

    @Test
    @Tag("long")
    void manyModulesLeaveTheMemoryFlat() throws Throwable {
        long resident = 0;
        long mappings = 0;
        for (int count = 0; count < 100_000; count++) {
            if (count == 20_000) {
                resident = residentKilobytes();
                mappings = Files.readAllLines(Path.of("/proc/self/maps")).size();
            }
            try (JitModule module = jit.load("add", adding(count))) {
                assertThat((int) module.handle("add").invokeExact(1)).isEqualTo(count + 1);
            }
        }
        // A page for each module would be 320 MB, and the heap has a fixed size that a few objects for each would fill.
        assertThat(residentKilobytes() - resident).isLessThan(8 << 10);
        assertThat(Files.readAllLines(Path.of("/proc/self/maps")).size() - mappings)
                .isLessThan(50);
    }

    private void loadMany(int thread) {
        for (int count = 0; count < 50; count++) {
            String text = "declare i32 @base()  define i32 @f() { %b = call i32 @base()  %r = add i32 %b, "
                    + (100 * thread + count) + "  ret i32 %r }";
            try (JitModule module = jit.load("m", text)) {
                assertThat((int) module.handle("f").invokeExact()).isEqualTo(1000 + 100 * thread + count);
            } catch (Throwable failure) {
                throw new AssertionError(failure);
            }
        }
    }

    /** A module whose function {@code relay} calls Java. */
    private JitModule relayTo(IntUnaryOperator callback) throws ReflectiveOperationException {
        MethodHandle apply = MethodHandles.lookup()
                .findVirtual(IntUnaryOperator.class, "applyAsInt", methodType(int.class, int.class));
        return jit.define("java", apply.bindTo(callback))
                .load(
                        "relay",
                        "declare i32 @java(i32)  define i32 @relay(i32 %x) { %r = call i32 @java(i32 %x)  ret i32 %r }");
    }

    private static IrBuilder adding(int constant) {
        IrBuilder module = new IrBuilder();
        Procedure add = module.procedure("add", module.functionType(I32, I32));
        Block entry = add.newBlock();
        entry.ret(entry.apply(Operator.ADD, add.parameter(0), Value.of(I32, constant)));
        return module;
    }

    static String permissionsAt(long address) throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
            String[] fields = line.split("[ -]", 3);
            if (Long.parseUnsignedLong(fields[0], 16) <= address && address < Long.parseUnsignedLong(fields[1], 16)) {
                return fields[2].substring(0, 4);
            }
        }
        return "unmapped";
    }

    private static long residentKilobytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
