package dev.inlay.internal.ir;

import dev.inlay.internal.ir.prepare.Preparer;
import dev.inlay.internal.ir.print.IrPrinter;
import dev.inlay.internal.ir.text.ModuleReader;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Source;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** IR text for tests of the stages that work on IR. The function under test is called {@code @f}. */
public final class Snippet {
    private final Source source;

    public Snippet(String text) {
        source = Source.of("test.ll", text);
    }

    /** The verified module and a reader of its bodies. */
    public record Read(IrModule module, ModuleReader reader) {}

    public Read read() {
        ModuleReader reader = new ModuleReader(source);
        IrModule module = reader.read("e-i64:64");
        Verifier.verify(module);
        return new Read(module, reader);
    }

    /** The verified body of {@code @f}. */
    public Body body() {
        Read read = read();
        Body body = read.reader.newBodyReader().read((Function) Objects.requireNonNull(read.module.global("f")));
        new Verifier().verify(body);
        return body;
    }

    /** The body after preparation, which must leave it valid. */
    public Body prepared(boolean optimize) {
        Body body = body();
        new Preparer().run(body, optimize);
        new Verifier().verify(body);
        return body;
    }

    /** The error of an action on this text, as {@code line:column: message}, with the line of any note in brackets. */
    public String errorOf(Consumer<Snippet> action) {
        try {
            action.accept(this);
        } catch (CompileError error) {
            String note = error.note() == null ? "" : " [" + source.line(error.notePosition()) + "]";
            return source.line(error.position()) + ":" + source.column(error.position()) + ": " + error.getMessage()
                    + note;
        }
        throw new AssertionError("accepted");
    }

    /** The printed lines between a body's braces, without indentation. */
    public static List<String> lines(Body body) {
        List<String> lines = IrPrinter.print(body).lines().map(String::strip).toList();
        return lines.subList(1, lines.size() - 1);
    }
}
