package dev.inlay.processor.opcode;

import dev.inlay.processor.model.Kind;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Terms;
import java.util.Map;

/** The way back from a field of an encoding to the operand's value. */
final class Inverses {
    private Inverses() {}

    /** The value of an operand whose encoding holds an unsigned field; 0 if its kind states no way back. */
    static Term of(Scope scope, Kind kind, Term field) {
        if (kind instanceof Kind.Label label) {
            return signed(field, label.bits());
        }
        if (kind instanceof Kind.Family family) {
            return ordinal(family, field);
        }
        if (!(kind instanceof Kind.Immediate immediate)) {
            return field;
        }
        Map<String, Binding> names = Map.of("field", new Binding.Computed(field));
        Scope inner = new Scope(scope.target(), immediate.element(), names, scope.size(), scope.width());
        if (immediate.decode() != null) {
            return Terms.number(inner.resolve(immediate.decode()));
        }
        if (immediate.encode() != null || immediate.scale().names().anyMatch("value"::equals)) {
            return Terms.literal(0);
        }
        Term quotient = immediate.signed() ? signed(field, immediate.bits()) : field;
        Term scale = inner.resolve(immediate.scale());
        return scale.is(1) ? quotient : Terms.apply("*", quotient, scale);
    }

    private static Term signed(Term field, int bits) {
        Term spare = Terms.literal(Long.SIZE - bits);
        return bits == Long.SIZE ? field : Terms.apply(">>", Terms.apply("<<", field, spare), spare);
    }

    private static Term ordinal(Kind.Family family, Term field) {
        Term ordinal = Terms.literal(0);
        for (Kind.Case each : family.cases()) {
            if (each.ordinal() > 0) {
                Term holds = Terms.apply("==", field, Terms.literal(each.bits().value()));
                ordinal = Terms.apply("?", holds, Terms.literal(each.ordinal()), ordinal);
            }
        }
        return ordinal;
    }
}
