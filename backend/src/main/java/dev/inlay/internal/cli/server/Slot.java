package dev.inlay.internal.cli.server;

import dev.inlay.internal.cli.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Serves one client after another. Its thread listens to the client, while another runs the command. */
final class Slot {
    /** A client opens its call straight after making its claim. One that has not by this time has died in between. */
    private static final long ABANDONED_MILLISECONDS = 60_000;

    private final Server server;
    private final String stem;

    /** Open for reading too, so that opening does not wait for a client. */
    private final RandomAccessFile replies;

    /** Tells how much of them a client that died has left in the pipe. */
    private final InputStream unread;

    private final Semaphore inputReady = new Semaphore(0);
    private volatile boolean connected;

    Slot(Server server, String stem) throws IOException {
        this.server = server;
        this.stem = stem;
        this.replies = new RandomAccessFile(file("reply"), "rw");
        this.unread = new FileInputStream(replies.getFD());
    }

    private File file(String kind) {
        return new File(stem + "." + kind);
    }

    boolean isConnected() {
        return connected;
    }

    void serve() throws IOException, InterruptedException {
        while (true) {
            try (InputStream call = new FileInputStream(file("call"))) {
                connected = true;
                if (call.read() >= 0) {
                    attend(call);
                }
            }
            for (int left = unread.available(); left > 0; left--) {
                replies.read();
            }
            inputReady.drainPermits();
            for (String kind : List.of("in", "out", "err", "request")) {
                file(kind).delete();
            }
            connected = false;
        }
    }

    private void attend(InputStream call) throws IOException, InterruptedException {
        Thread command = new Thread(this::answer, "inlay");
        command.start();
        while (call.read() >= 0) {
            inputReady.release();
        }
        command.interrupt();
        command.join();
    }

    void freeIfAbandoned() {
        long claimed = file("request").lastModified();
        if (!connected && claimed != 0 && System.currentTimeMillis() - claimed > ABANDONED_MILLISECONDS) {
            file("request").delete();
        }
    }

    private void answer() {
        String verdict = "direct";
        try {
            verdict = Integer.toString(run());
        } catch (InterruptedException | CancellationException gone) {
            server.noteCancelled();
        } catch (Declined | IOException | OutOfMemoryError unable) {
            server.noteDeclined();
        } catch (RuntimeException | Error fault) {
            // The JVM may now be in any state. Its end tells every client to go on alone.
            server.stop();
        }
        try {
            reply(verdict);
        } catch (IOException broken) {
            server.stop();
        }
    }

    private int run() throws IOException, InterruptedException {
        Client client = new Client(Files.readAllBytes(file("request").toPath()), server.compilers);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = server.run(client, new Terminal(new ClientInput(), printing(out), printing(err), false, client));
        save(out, "out");
        save(err, "err");
        return status;
    }

    private static PrintStream printing(ByteArrayOutputStream bytes) {
        return new PrintStream(bytes, false, StandardCharsets.UTF_8);
    }

    private void save(ByteArrayOutputStream bytes, String kind) throws IOException {
        if (bytes.size() > 0) {
            try (FileOutputStream file = new FileOutputStream(file(kind))) {
                bytes.writeTo(file);
            }
        }
    }

    private void reply(String line) throws IOException {
        replies.write((line + "\n").getBytes(StandardCharsets.US_ASCII));
    }

    /** The client's standard input, which it is asked for only if the command reads it. */
    private final class ClientInput extends InputStream {
        private @Nullable InputStream fetched;

        private synchronized InputStream fetch() {
            try {
                if (fetched == null) {
                    reply("input");
                    server.awaitClient(inputReady);
                    fetched = new ByteArrayInputStream(
                            Files.readAllBytes(file("in").toPath()));
                }
                return fetched;
            } catch (IOException failure) {
                throw new Declined();
            } catch (InterruptedException gone) {
                throw new CancellationException();
            }
        }

        @Override
        public int read() throws IOException {
            return fetch().read();
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return fetch().read(into, offset, length);
        }
    }
}
