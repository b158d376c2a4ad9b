package dev.inlay.internal.model;

import dev.inlay.internal.machine.settings.AnnotationElements;
import dev.inlay.internal.machine.settings.IsaSettings;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;

/** The settings of a machine that has no tables. */
public final class FakeIsa {
    private static final Map<Class<?>, Object> BLANK = Map.of(
            String.class,
            "",
            int.class,
            0,
            long.class,
            0L,
            boolean.class,
            false,
            List.class,
            List.of(),
            int[].class,
            new int[0]);

    private FakeIsa() {}

    /** Every element that is not given is empty, zero or false. */
    public static IsaSettings with(Map<String, Object> elements) {
        return IsaSettings.read((AnnotationElements) Proxy.newProxyInstance(
                AnnotationElements.class.getClassLoader(),
                new Class<?>[] {AnnotationElements.class},
                (self, method, arguments) ->
                        elements.getOrDefault((String) arguments[0], BLANK.get(method.getReturnType()))));
    }
}
