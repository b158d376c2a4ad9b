package dev.inlay.processor.syntax;

import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Where a problem is reported: an element, perhaps one of its annotations, and perhaps one value of that. */
public record Place(
        Element element,
        @Nullable AnnotationMirror annotation,
        @Nullable AnnotationValue value) {
    public static Place of(Element element) {
        return new Place(element, null, null);
    }
}
