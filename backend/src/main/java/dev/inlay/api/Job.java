package dev.inlay.api;

import dev.inlay.internal.driver.Crash;
import dev.inlay.internal.driver.Driver;
import dev.inlay.internal.driver.WorkerThreads;
import dev.inlay.internal.support.Cancellation;
import dev.inlay.internal.support.DeepStack;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One call of the compiler: finds it a stack that is deep enough, and turns what it throws into the API's exceptions. */
abstract class Job<R> implements Runnable {
    /** Working memory refers to the last module that it served, so it is kept only after one of at most this size. */
    private static final int SMALL_INPUT_BYTES = 1 << 18;

    private final long inputBytes;
    private @Nullable R result;

    Job(long inputBytes) {
        this.inputBytes = inputBytes;
    }

    /** Does the work from its start. It may be called a second time. */
    abstract R attempt();

    final R complete(Driver driver) {
        try {
            try {
                run();
            } catch (DeepStack.Needed nested) {
                WorkerThreads.runDeep(this);
            }
            return Objects.requireNonNull(result);
        } catch (Crash crash) {
            throw new InternalCompilerException(crash);
        } catch (Cancellation interrupted) {
            throw new CancellationException("the compilation was interrupted");
        } finally {
            if (inputBytes > SMALL_INPUT_BYTES) {
                driver.trim();
            }
        }
    }

    @Override
    public final void run() {
        result = attempt();
    }
}
