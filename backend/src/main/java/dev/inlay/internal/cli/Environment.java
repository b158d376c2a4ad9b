package dev.inlay.internal.cli;

import dev.inlay.api.Inlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** What a command takes from the process that runs it. A JVM that runs commands for other processes overrides it. */
public class Environment {
    /** The file that a command means by a name. */
    protected Path resolve(String name) {
        return Path.of(name);
    }

    /** Gives a new file the permissions that it would have if the caller had made it. */
    protected void setModes(Path created, boolean executable) throws IOException {
        if (executable) {
            Set<PosixFilePermission> modes = Files.getPosixFilePermissions(created);
            Files.setPosixFilePermissions(
                    created,
                    PosixFilePermissions.fromString(
                            PosixFilePermissions.toString(modes).replaceAll("r(.)-", "r$1x")));
        }
    }

    /** Where the caller finds programs. */
    protected String searchPath() {
        return System.getenv().getOrDefault("PATH", "");
    }

    /** Says that the command needs the caller's own process, as one does that runs for long and prints as it goes. */
    protected void requireOwnProcess() {}

    /** A compiler with a builder's options. Equal keys stand for equal options. */
    protected Inlay compiler(Object key, Inlay.Builder builder) {
        return builder.build();
    }
}
