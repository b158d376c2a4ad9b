package dev.inlay.processor.model;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.processor.syntax.Bits;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Place;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Statement;
import dev.inlay.processor.syntax.Template;
import dev.inlay.processor.syntax.Text;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** A record whose components are operands. */
public sealed interface Declaration {
    TypeElement element();

    List<Component> components();

    /** The condition on its operands. */
    Expr when();

    default String name() {
        return element().getSimpleName().toString();
    }

    default Problem problem(Problem.Tag tag, String message) {
        return new Problem(tag, Place.of(element()), message);
    }

    /** An {@code @Instruction}. Its own encoding is the last. */
    record Instruction(
            TypeElement element,
            List<Component> components,
            Expr when,
            List<Statement> means,
            @Nullable Statement intrinsic,
            Template asm,
            List<Encoding> encodings,
            int cost,
            List<Integer> clobbers,
            boolean clobbersFlags,
            boolean calls,
            Role role,
            long features,
            long wide,
            @Nullable Replacement replacement)
            implements Declaration {
        public Encoding ownEncoding() {
            return encodings.get(encodings.size() - 1);
        }
    }

    /** A {@code @Replacement}. */
    record Replacement(Template asm, Encoding encoding, long features) {}

    /** An encoding, and when it applies. */
    record Encoding(Text text, Expr when, List<Bits> words, long features) {}

    /** A record marked {@code @Format}, with an encoding for each mark. */
    record Format(TypeElement element, List<Component> components, List<Encoding> encodings) implements Declaration {
        @Override
        public Expr when() {
            return encodings.get(encodings.size() - 1).when();
        }
    }

    /** A {@code @Rule}. */
    record Rule(
            TypeElement element,
            List<Component> components,
            Expr when,
            List<Statement> match,
            List<Statement> emit,
            long features)
            implements Declaration {}

    /** An {@code @Operand}. */
    record Form(
            TypeElement element,
            List<Component> components,
            Expr when,
            List<Expr> shapes,
            Template asm,
            Map<String, Bits> pieces,
            int cost)
            implements Declaration {}
}
