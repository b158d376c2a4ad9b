package dev.inlay.internal.ir;

import org.jspecify.annotations.Nullable;

/** What line tables need from a module's metadata, read on demand. Safe for use by many threads. */
public interface DebugInfo {
    /** The id of an instruction or function without {@code !dbg}. */
    int NONE = -1;

    /** A {@code DIFile}, identified by its metadata id. */
    record File(int id, String name, String directory) {}

    /** A {@code DILocation}: for inlined code, the innermost one. Line 0 means no line. */
    record Location(File file, int line, int column) {}

    /** A {@code DISubprogram}; the linkage name may be empty. */
    record Subprogram(String name, String linkageName, File file, int line, int scopeLine) {}

    /** A {@code DICompileUnit}; the language is spelled as in the source, such as {@code DW_LANG_C11}. */
    record CompileUnit(File file, String producer, String language) {}

    /** The first compile unit of the module. */
    CompileUnit unit();

    /** The location that {@link Body#debugLocation} names, or null if that node is not one. */
    @Nullable
    Location location(int id);

    /** The id of the call in whose place the optimiser put the code at a location, or {@link #NONE}. */
    default int inlinedAt(int id) {
        return NONE;
    }

    /** For a location that has an {@link #inlinedAt}: the id that it had in the callee, which may have one in turn. */
    default int beforeInlining(int id) {
        return id;
    }

    /** The subprogram that {@link Function#debugId} names, or null if that node is not one. */
    @Nullable
    Subprogram subprogram(int id);
}
