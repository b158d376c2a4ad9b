package dev.inlay.processor.term;

import dev.inlay.processor.model.Component;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Kind;

/** What a component's name stands for in one variant of a record. */
public sealed interface Binding {
    /** An operand that is known only at compile time. Its path, such as {@code m.base}, is unique in the variant. */
    record Leaf(String path, Component component) implements Binding {
        public Kind kind() {
            return component.kind();
        }

        /** The path of another component of the same record. */
        public String sibling(String name) {
            return path.substring(0, path.lastIndexOf('.') + 1) + name;
        }
    }

    /** One case of a family. */
    record Picked(Kind.Family family, Kind.Case picked) implements Binding {}

    /** One form of a compound operand. */
    record Shaped(Variant variant) implements Binding {
        public Declaration.Form form() {
            return (Declaration.Form) variant.declaration();
        }
    }

    /** The {@code value} of an immediate. */
    record Computed(Term term) implements Binding {}
}
