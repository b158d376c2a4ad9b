package dev.inlay.processor.syntax;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Gathers problems, so that one run reports them all, and each once. */
public final class Problems {
    private record Identity(@Nullable Element element, String message) {}

    private final Map<Identity, Problem> found = new LinkedHashMap<>();

    public void add(Problem problem) {
        Place place = problem.place();
        found.putIfAbsent(new Identity(place == null ? null : place.element(), problem.getMessage()), problem);
    }

    /** Does some work, and notes the problem that ends it, if one does. */
    public void attempt(Runnable work) {
        try {
            work.run();
        } catch (Problem problem) {
            add(problem);
        }
    }

    public List<Problem> all() {
        return List.copyOf(found.values());
    }

    public boolean isEmpty() {
        return found.isEmpty();
    }
}
