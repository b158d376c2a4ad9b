package dev.inlay.processor.pattern;

import dev.inlay.dsl.ValueType;
import dev.inlay.processor.model.Kind;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One typed statement. Its value goes to a register, to a condition of the flags, or nowhere.
 *
 * @param result the component that receives it, or empty
 * @param flags the enum whose case numbered {@code condition} receives it, or null
 */
public record Clause(String result, Kind.@Nullable Family flags, int condition, Tree tree) {
    public Clause with(Tree newTree) {
        return new Clause(result, flags, condition, newTree);
    }

    /** The type of each component that it names. */
    public Map<String, ValueType> types() {
        Map<String, ValueType> types = new TreeMap<>();
        tree.named().forEach(leaf -> types.put(leaf.path(), leaf.type()));
        if (!result.isEmpty()) {
            types.put(result, tree.type());
        }
        return types;
    }

    @Override
    public String toString() {
        String target =
                flags == null ? result : flags.name() + "." + flags.names().get(condition);
        String value = tree instanceof Tree.Node ? tree.toString() : tree.spell(Tree::path) + " as " + tree.type();
        return target.isEmpty() ? value : target + " = " + value;
    }
}
