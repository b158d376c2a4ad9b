package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.requests.ModuleRequests;
import dev.inlay.internal.ir.source.ModuleMetadata;
import java.util.ArrayList;
import java.util.List;

/** Reads the metadata that is attached to a function or a variable. */
final class GlobalMetadata {
    private final Lexer lexer;
    private final Outline outline;
    private final ConstantParser constants;

    GlobalMetadata(Lexer lexer, Outline outline, ConstantParser constants) {
        this.lexer = lexer;
        this.outline = outline;
        this.constants = constants;
    }

    /** Consumes one attachment, and gives the number of its node or {@link DebugInfo#NONE}. */
    int attachment(GlobalValue global) {
        String name = lexer.name();
        ModuleRequests.METADATA.check(name, "", lexer.position);
        lexer.next();
        int inline = lexer.position;
        int id = MetadataParser.skipNode(lexer, outline);
        int node = id == DebugInfo.NONE ? inline : outline.metadata(id);
        if (ModuleMetadata.KEPT_ON_GLOBALS.contains(name)) {
            global.attach(name, constantsAt(node));
        }
        if (name.equals("dbg") && global instanceof GlobalVariable variable) {
            variable.addDebugId(id);
        }
        return id;
    }

    private List<Constant> constantsAt(int node) {
        int resume = lexer.position;
        lexer.seek(node);
        lexer.accept("distinct");
        lexer.expect('!');
        lexer.expect('{');
        List<Constant> values = new ArrayList<>();
        for (boolean first = true; lexer.hasItem(first, '}'); first = false) {
            if (!lexer.accept("null")) {
                values.add(constants.typed());
            }
        }
        lexer.seek(resume);
        return values;
    }
}
