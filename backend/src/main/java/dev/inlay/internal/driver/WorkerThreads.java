package dev.inlay.internal.driver;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one piece of work on several threads at once. */
final class WorkerThreads {
    /** Enough for the deepest nesting that the reader accepts. */
    private static final long STACK_BYTES = 16L << 20;

    private WorkerThreads() {}

    /** Returns when every thread has; the caller is one of them. What one throws is thrown again here. */
    static void run(int threads, Runnable work) {
        List<Member> others = new ArrayList<>();
        for (int index = 1; index < threads; index++) {
            others.add(new Member(work));
            others.get(index - 1).start();
        }
        try {
            work.run();
        } finally {
            for (Member other : others) {
                other.await();
            }
        }
        for (Member other : others) {
            if (other.failure instanceof Error error) {
                throw error;
            }
            if (other.failure instanceof RuntimeException exception) {
                throw exception;
            }
        }
    }

    private static final class Member extends Thread {
        private final Runnable work;
        private @Nullable Throwable failure;

        Member(Runnable work) {
            super(null, null, "inlay", STACK_BYTES);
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

        /** The work shares memory with the caller, so an interrupt is kept for later. */
        void await() {
            boolean interrupted = false;
            while (isAlive()) {
                try {
                    join();
                } catch (InterruptedException interruption) {
                    interrupted = true;
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
