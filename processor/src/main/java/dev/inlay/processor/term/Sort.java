package dev.inlay.processor.term;

import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import org.jspecify.annotations.Nullable;

/** The type of a term: a number, a truth value, a case of a family, or an instance of a record. */
public record Sort(String java, Kind.@Nullable Family family) {
    public static final Sort NUMBER = new Sort("long", null);
    public static final Sort TRUTH = new Sort("boolean", null);

    public static Sort of(Kind.Family family) {
        return new Sort(Description.javaName(family.element()), family);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sort sort && java.equals(sort.java);
    }

    @Override
    public int hashCode() {
        return java.hashCode();
    }
}
