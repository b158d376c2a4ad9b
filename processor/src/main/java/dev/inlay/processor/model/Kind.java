package dev.inlay.processor.model;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.syntax.Bits;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Text;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** What a component of a record is, as its Java type says. */
public sealed interface Kind {
    /** The type's simple name. */
    String name();

    /** The width of its field in an encoding, or {@code Table.NONE} if it has none of its own. */
    default int bits() {
        return Table.NONE;
    }

    /** A bank of registers. Its types include the wide ones, which need the features in {@code wide}. */
    record Bank(
            String name,
            int index,
            List<String> registers,
            List<ValueType> types,
            List<View> views,
            int zero,
            int bits,
            long wide)
            implements Kind {
        /** Other names for the registers. */
        public record View(String name, List<String> registers, List<ValueType> types) {}

        /** The largest type that it holds whatever the features. */
        public ValueType widest() {
            return Collections.max(types, Comparator.comparingInt(type -> type.isWide() ? 0 : type.bits()));
        }

        /** The number of the view that a type prints through; 0 stands for the registers' own names. */
        public int viewOf(ValueType type) {
            return IntStream.range(0, views.size())
                            .filter(view -> views.get(view).types.contains(type))
                            .findFirst()
                            .orElse(-1)
                    + 1;
        }
    }

    /** A constant that fits a field. */
    record Immediate(
            String name,
            TypeElement element,
            int bits,
            boolean signed,
            Expr scale,
            @Nullable Expr test,
            @Nullable Expr encode,
            @Nullable Expr decode)
            implements Kind {}

    /** Any constant: a {@code long} or an {@code int}. */
    record AnyConstant(String name) implements Kind {}

    /** A branch target. */
    record Label(String name, int bits, boolean fromEnd) implements Kind {}

    /** A symbol and an offset. */
    record Symbol(String name, int offsetBits) implements Kind {}

    /** An operand of several parts, in one of several forms. */
    record Compound(String name, List<Declaration.Form> forms) implements Kind {}

    /** An enum. Its cases multiply a record, unless they are the conditions that flags hold. */
    record Family(String name, TypeElement element, boolean flags, List<Case> cases) implements Kind {
        public Optional<Case> find(String constant) {
            return cases.stream().filter(each -> each.name.equals(constant)).findFirst();
        }

        public List<String> names() {
            return cases.stream().map(Case::name).toList();
        }
    }

    /** One constant of a family. */
    record Case(
            String name,
            int ordinal,
            Text node,
            List<ValueType> types,
            String asm,
            Bits.Digits bits,
            int cost,
            long features,
            long wide,
            Text opposite) {
        public List<String> nodes() {
            return NameList.expand(node.value());
        }
    }

    default boolean isConstant() {
        return this instanceof Immediate || this instanceof AnyConstant;
    }

    default boolean isFlags() {
        return this instanceof Family family && family.flags;
    }
}
