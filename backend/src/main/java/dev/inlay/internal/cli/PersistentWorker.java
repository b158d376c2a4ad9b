package dev.inlay.internal.cli;

import dev.inlay.api.Inlay;
import dev.inlay.internal.cli.WorkMessages.Request;
import dev.inlay.internal.cli.WorkMessages.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.function.ToIntBiFunction;

/** Runs the commands that Bazel sends to standard input, each on a thread of its own, until that input ends. */
final class PersistentWorker {
    static final String FLAG = "--persistent_worker";

    private final List<String> commonArguments;
    private final Terminal bazel;
    private final ToIntBiFunction<List<String>, Terminal> command;
    private final Compilers compilers = new Compilers();
    private final Map<Integer, Thread> running = new ConcurrentHashMap<>();
    private final Phaser unanswered = new Phaser(1);

    PersistentWorker(List<String> arguments, Terminal bazel, ToIntBiFunction<List<String>, Terminal> command) {
        this.commonArguments =
                arguments.stream().filter(word -> !word.equals(FLAG)).toList();
        this.bazel = bazel;
        this.command = command;
    }

    int serve() {
        try {
            for (Request request = Request.read(bazel.in()); request != null; request = Request.read(bazel.in())) {
                accept(request);
            }
            return ExitStatus.SUCCESS;
        } catch (IOException malformed) {
            throw Refusal.input("cannot read a work request: " + malformed.getMessage());
        } finally {
            unanswered.arriveAndAwaitAdvance();
        }
    }

    private void accept(Request request) {
        if (request.cancel()) {
            Thread working = running.get(request.id());
            if (working != null) {
                working.interrupt();
            }
            return;
        }
        Thread thread = new Thread(() -> answer(request), "inlay");
        running.put(request.id(), thread);
        unanswered.register();
        thread.start();
    }

    private void answer(Request request) {
        try {
            Response response = work(request);
            running.remove(request.id(), Thread.currentThread());
            synchronized (this) {
                response.write(bazel.out());
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } finally {
            unanswered.arriveAndDeregister();
        }
    }

    private Response work(Request request) {
        List<String> arguments = new ArrayList<>(commonArguments);
        arguments.addAll(request.arguments());
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream output = new PrintStream(printed, true, StandardCharsets.UTF_8);
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(), output, output, false, new Sandbox(Path.of(request.sandbox())));
        int status;
        try {
            status = command.applyAsInt(arguments, terminal);
        } catch (CancellationException cancelled) {
            return new Response(ExitStatus.SUCCESS, "", request.id(), true);
        } catch (RuntimeException | Error fault) {
            // Bazel would wait for ever for a request that has no answer.
            fault.printStackTrace(output);
            status = ExitStatus.INTERNAL_ERROR;
        }
        return new Response(status, printed.toString(StandardCharsets.UTF_8), request.id(), false);
    }

    private final class Sandbox extends Environment {
        private final Path folder;

        Sandbox(Path folder) {
            this.folder = folder;
        }

        @Override
        protected Path resolve(String name) {
            return folder.resolve(name);
        }

        @Override
        protected Inlay compiler(Object key, Inlay.Builder builder) {
            return compilers.get(key, builder);
        }
    }
}
