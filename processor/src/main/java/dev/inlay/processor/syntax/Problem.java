package dev.inlay.processor.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A fault in a description. It abandons the work on one record, and processing goes on with the next. */
public final class Problem extends RuntimeException {
    /** The kind of a fault, which opens its message. */
    public enum Tag {
        SYNTAX,
        NAME,
        TYPE,
        OPERAND,
        TEMPLATE,
        ENCODING,
        AMBIGUOUS,
        DUPLICATE,
        UNREACHABLE,
        REGISTER,
        DECLARATION,
        INCOMPLETE
    }

    private static final long serialVersionUID = 1;

    private final transient @Nullable Place place;
    private final String message;

    public Problem(Tag tag, @Nullable Place place, String message) {
        super(null, null, false, false);
        this.place = place;
        this.message = "[inlay:" + tag.name().toLowerCase(Locale.ROOT) + "] " + message;
    }

    private Problem(Place place, String message) {
        super(null, null, false, false);
        this.place = place;
        this.message = message;
    }

    /** The same fault at another place, with a note of where it arose. */
    public Problem movedTo(Place other, String origin) {
        return new Problem(other, message + " (" + origin + ")");
    }

    public @Nullable Place place() {
        return place;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
