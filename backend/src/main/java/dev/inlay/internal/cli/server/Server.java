package dev.inlay.internal.cli.server;

import dev.inlay.internal.cli.Compilers;
import dev.inlay.internal.cli.Main;
import dev.inlay.internal.cli.Terminal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** The process that {@code inlay server start} leaves running. */
public final class Server {
    private static final Duration IDLE = Duration.ofSeconds(Long.getLong("inlay.idleSeconds", 30 * 60));
    private static final Duration ROUND = Duration.ofSeconds(1);
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    final Compilers compilers = new Compilers();

    private final Path folder;
    private final String jvm;
    private final Freshness freshness;
    private final List<Slot> slots = new ArrayList<>();

    /** More commands at once than cores would take more memory and no less time. */
    private final Semaphore turns = new Semaphore(CORES, true);

    private final AtomicInteger served = new AtomicInteger();
    private final AtomicInteger declined = new AtomicInteger();
    private final AtomicInteger cancelled = new AtomicInteger();
    private volatile long lastUse = System.nanoTime();

    private Server(Path folder, String jvm, List<String> sourceFolders) throws IOException {
        this.folder = folder;
        this.jvm = jvm;
        this.freshness = new Freshness(folder.resolve("jar"), sourceFolders);
        for (int number = 0; Files.exists(folder.resolve(number + ".call")); number++) {
            slots.add(new Slot(this, folder.resolve(Integer.toString(number)).toString()));
        }
    }

    /** The arguments are the folder that the launcher has prepared, its choice of JVM, and the folders of any sources. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Server server = new Server(
                Path.of(arguments[0]), arguments[1], List.of(arguments).subList(2, arguments.length));
        Path mounts = Path.of("/proc", Long.toString(ProcessHandle.current().pid()), "ns/mnt");
        Files.createSymbolicLink(server.folder.resolve("mounts"), mounts);
        for (Slot slot : server.slots) {
            new Thread(() -> server.listen(slot), "slot").start();
        }
        // The launcher waits for the end of this output.
        System.out.println("ready");
        System.out.close();
        System.err.close();
        new Thread(() -> Practice.run(() -> server.working() > 0), "practice").start();
        server.watch();
    }

    private void listen(Slot slot) {
        try {
            slot.serve();
        } catch (IOException | InterruptedException | RuntimeException | Error failure) {
            stop();
        }
    }

    private void watch() throws InterruptedException {
        try {
            while (freshness.holds() && (working() > 0 || System.nanoTime() - lastUse < IDLE.toNanos())) {
                slots.forEach(Slot::freeIfAbandoned);
                Thread.sleep(ROUND.toMillis());
            }
        } finally {
            stop();
        }
    }

    private long working() {
        return slots.stream().filter(Slot::isConnected).count();
    }

    /** Runs a client's command, and gives its exit status. */
    int run(Client client, Terminal terminal) throws InterruptedException {
        if (client.arguments.equals(List.of("server", "stop")) || !freshness.holds()) {
            stop();
        }
        if (client.arguments.equals(List.of("server", "status"))) {
            terminal.out()
                    .println("running as process " + ProcessHandle.current().pid() + ": " + (working() - 1)
                            + " in progress, " + served + " served, " + declined + " left to the caller, " + cancelled
                            + " cancelled");
            return 0;
        }
        if (!client.jvm.equals(jvm)) {
            throw new Declined();
        }
        turns.acquire();
        try {
            int status = Main.runWithinMemory(client.arguments, terminal);
            served.incrementAndGet();
            return status;
        } finally {
            turns.release();
            lastUse = System.nanoTime();
        }
    }

    /** Waits for a signal from a client, and lets others work meanwhile: its input may come from one of them. */
    void awaitClient(Semaphore signal) throws InterruptedException {
        turns.release();
        try {
            signal.acquire();
        } finally {
            turns.acquireUninterruptibly();
        }
    }

    void noteDeclined() {
        declined.incrementAndGet();
    }

    void noteCancelled() {
        cancelled.incrementAndGet();
    }

    /** Ends the process at once. The clients that it was serving go on alone. */
    void stop() {
        try {
            new File(folder.toFile(), "jar").delete();
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
