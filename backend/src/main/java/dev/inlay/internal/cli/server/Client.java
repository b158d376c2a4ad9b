package dev.inlay.internal.cli.server;

import dev.inlay.api.Inlay;
import dev.inlay.internal.cli.Compilers;
import dev.inlay.internal.cli.Environment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** The process that asks for a command, as its request describes it. */
final class Client extends Environment {
    private static final Charset FILE_NAMES = Charset.forName(System.getProperty("sun.jnu.encoding"));

    /** As many links as Linux follows. */
    private static final int MOST_LINKS = 40;

    /** What the client would choose and start a JVM with. */
    final String jvm;

    final List<String> arguments;

    private final int mask;
    private final Path directory;
    private final String searchPath;
    private final Compilers compilers;

    Client(byte[] request, Compilers compilers) throws IOException {
        String text = FILE_NAMES.newDecoder().decode(ByteBuffer.wrap(request)).toString();
        List<String> fields = List.of(text.split("\0", -1));
        this.mask = Integer.parseInt(fields.get(0).strip(), 8);
        this.directory = Path.of(fields.get(1));
        this.searchPath = fields.get(2);
        this.jvm = fields.get(3);
        this.arguments = fields.subList(4, fields.size() - 1);
        this.compilers = compilers;
    }

    @Override
    protected Path resolve(String name) {
        Path path = directory.resolve(name);
        if (!directory.isAbsolute() || dependsOnTheProcess(path)) {
            throw new Declined();
        }
        return path;
    }

    /** Whether a path is a pipe or a device, or leads through one such as {@code /dev/stdout} or {@code /proc/self}. */
    private static boolean dependsOnTheProcess(Path path) {
        try {
            Path at = path;
            for (int links = 0; links < MOST_LINKS; links++) {
                Path plain = at.normalize();
                if (plain.startsWith("/proc") || (plain.startsWith("/dev") && !plain.startsWith("/dev/shm"))) {
                    return !plain.equals(Path.of("/dev/null"));
                }
                if (!Files.isSymbolicLink(at)) {
                    return Files.exists(at) && !Files.isRegularFile(at) && !Files.isDirectory(at);
                }
                at = at.resolveSibling(Files.readSymbolicLink(at));
            }
            return true;
        } catch (IOException changed) {
            return true;
        }
    }

    @Override
    protected void setModes(Path created, boolean executable) throws IOException {
        StringBuilder permissions = new StringBuilder((executable ? "rwx" : "rw-").repeat(3));
        for (int bit = 0; bit < permissions.length(); bit++) {
            if ((mask >> bit & 1) != 0) {
                permissions.setCharAt(permissions.length() - 1 - bit, '-');
            }
        }
        Files.setPosixFilePermissions(created, PosixFilePermissions.fromString(permissions.toString()));
    }

    @Override
    protected String searchPath() {
        return searchPath;
    }

    @Override
    protected void requireOwnProcess() {
        throw new Declined();
    }

    @Override
    protected Inlay compiler(Object key, Inlay.Builder builder) {
        return compilers.get(key, builder);
    }
}
