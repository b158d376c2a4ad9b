package dev.inlay.internal.support;

import org.jspecify.annotations.Nullable;

/** Input that is wrong or not supported. It is the user's to fix, so it carries a position and no stack trace. */
public final class CompileError extends RuntimeException {
    public static final int NO_POSITION = -1;
    private static final long serialVersionUID = 1;

    private final int position;
    private final String message;
    private final int notePosition;
    private final @Nullable String note;

    /** An error at one of its source's positions, or at {@link #NO_POSITION}. */
    public CompileError(int position, String message) {
        this(position, message, NO_POSITION, null);
    }

    /** An error with a note that points to a second place. */
    public CompileError(int position, String message, int notePosition, @Nullable String note) {
        super(message, null, false, false);
        this.position = position;
        this.message = message;
        this.notePosition = notePosition;
        this.note = note;
    }

    public int position() {
        return position;
    }

    @Override
    public String getMessage() {
        return message;
    }

    public int notePosition() {
        return notePosition;
    }

    public @Nullable String note() {
        return note;
    }
}
