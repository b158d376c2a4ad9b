package dev.inlay.internal.driver;

import dev.inlay.internal.support.DeepStack;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs work on other threads, and returns when they have ended. What one throws is thrown again to the caller, and an
 * interrupt of the caller is passed on to them.
 */
public final class WorkerThreads {
    private final List<Worker> workers = new ArrayList<>();

    private WorkerThreads(int count, Runnable work) {
        for (int index = 0; index < count; index++) {
            workers.add(new Worker(work));
            workers.get(index).start();
        }
    }

    /** Runs the same work on several threads, of which the caller is one. */
    public static void run(int threads, Runnable work) {
        WorkerThreads others = new WorkerThreads(threads - 1, work);
        try {
            work.run();
        } finally {
            others.await();
        }
        others.rethrow();
    }

    /** Runs work on one thread with a {@linkplain DeepStack deep stack}. */
    public static void runDeep(Runnable work) {
        WorkerThreads other = new WorkerThreads(1, work);
        other.await();
        other.rethrow();
    }

    /** The work shares memory with the caller, which therefore waits even when it is interrupted. */
    private void await() {
        boolean interrupted = false;
        for (Worker worker : workers) {
            while (worker.isAlive()) {
                try {
                    worker.join();
                } catch (InterruptedException interruption) {
                    interrupted = true;
                    for (Worker each : workers) {
                        each.interrupt();
                    }
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void rethrow() {
        for (Worker worker : workers) {
            if (worker.failure instanceof Error error) {
                throw error;
            }
            if (worker.failure instanceof RuntimeException exception) {
                throw exception;
            }
        }
    }

    private static final class Worker extends DeepStack {
        private final Runnable work;
        private @Nullable Throwable failure;

        Worker(Runnable work) {
            this.work = work;
        }

        @Override
        public void run() {
            try {
                work.run();
            } catch (RuntimeException | Error thrown) {
                failure = thrown;
            }
        }
    }
}
