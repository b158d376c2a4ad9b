package dev.inlay.api.ir;

/**
 * A place in the front end's own source.
 *
 * @param file the path that messages and debuggers show
 * @param line counted from 1
 * @param column counted from 1, or 0 if it is not known
 */
public record SourceLocation(String file, int line, int column) {
    /** Checks that the file has a name, and that the numbers are in range. */
    public SourceLocation {
        Checks.require(!file.isEmpty(), "expected the name of a file", "none");
        Checks.require(line > 0, "expected a line from 1", line);
        Checks.require(column >= 0, "expected a column from 0", column);
    }
}
