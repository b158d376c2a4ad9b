package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.support.CompileError;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads attributes that stand alone, so that the builder honours and refuses the same ones as text does. */
public final class AttributeText {
    private AttributeText() {}

    /**
     * The attributes in {@code text}, or null if it starts with a word that is none.
     *
     * @throws CompileError if one is malformed or not supported
     */
    public static @Nullable Attributes read(String text) {
        Lexer lexer = new Lexer(text.getBytes(StandardCharsets.UTF_8));
        ModuleScope scope =
                new ModuleScope(new IrModule("", new DataLayout("")), new Outline(new Lexer(new byte[0]), 0), false);
        lexer.restart(0);
        int start = lexer.position;
        Attributes attributes = new AttributeParser(lexer, scope, new TypeParser(lexer, scope)).list();
        if (lexer.position == start) {
            return null;
        }
        lexer.require(Scanner.END, "an attribute");
        return attributes;
    }
}
