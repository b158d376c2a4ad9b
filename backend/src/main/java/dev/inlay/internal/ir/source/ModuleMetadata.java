package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.MetadataNode;
import java.util.List;

/** What the model keeps of the metadata that belongs to a module or to a global. */
public final class ModuleMetadata {
    private static final String FLAGS = "llvm.module.flags";

    public static final String LINKER_OPTIONS = "llvm.linker.options";
    public static final String DEPENDENT_LIBRARIES = "llvm.dependent-libraries";
    private static final String UNITS = "llvm.dbg.cu";

    /** The named lists of nodes that matter. */
    public static final List<String> NAMES = List.of(FLAGS, UNITS, LINKER_OPTIONS, DEPENDENT_LIBRARIES);

    /** The kinds of attachment whose constants a {@link GlobalValue} keeps. */
    public static final List<String> KEPT_ON_GLOBALS = List.of("associated", "kcfi_type", "func_sanitize", "exclude");

    private ModuleMetadata() {}

    /** Takes one node of a named list. */
    public static void add(IrModule module, String list, MetadataNode node, MetadataTable table) {
        Object value = node.item(2);
        if (list.equals(FLAGS)) {
            if (node.item(1) instanceof String key && (value instanceof String || value instanceof Long)) {
                module.flags().put(key, value.toString());
            }
        } else if (!list.equals(UNITS)) {
            for (Object item : node.values()) {
                if (item instanceof String text) {
                    module.stringsOf(list).add(text);
                }
            }
        } else if (node.kind().equals("DICompileUnit")
                && !List.of("NoDebug", 0L).contains(node.field("emissionKind"))) {
            if (module.debugInfo() instanceof LazyDebugInfo known) {
                known.units().add(node);
            } else {
                module.setDebugInfo(new LazyDebugInfo(table, node));
            }
        }
    }
}
