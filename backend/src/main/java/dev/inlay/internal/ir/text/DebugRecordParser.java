package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.ir.DebugRecord;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.source.StatedRecords;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads debug records, such as {@code #dbg_value(...)}, and the calls of {@code llvm.dbg.*} that older IR has instead. */
final class DebugRecordParser implements StatedRecords.Resolver {
    /** The name of a value that is not defined yet. */
    private record Later(int position) {}

    final StatedRecords records;

    private final Lexer lexer;
    private final Operands operands;
    private final Locals locals;
    private final ModuleScope symbols;
    private final MetadataParser metadata;
    private StatedRecords.@Nullable Stated call;

    DebugRecordParser(Operands operands, Locals locals, ModuleScope symbols) {
        this.lexer = operands.lexer;
        this.operands = operands;
        this.locals = locals;
        this.symbols = symbols;
        records = new StatedRecords(operands.body);
        metadata = new MetadataParser(lexer.text, symbols.outline);
    }

    /** Consumes the arguments in parentheses. The kind is what follows {@code dbg_} or {@code llvm.dbg.}. */
    void read(String kind, boolean isCall) {
        call = null;
        boolean assigns = kind.equals("assign");
        boolean declares = kind.equals("declare") || kind.equals("addr");
        if (!assigns && !declares && !kind.equals("value") && !kind.equals("declare_value")) {
            lexer.skipGroup();
            return;
        }
        lexer.next();
        StatedRecords.Stated stated = records.add();
        stated.isAddress = declares;
        stated.operands = values();
        stated.variable = nextNode();
        stated.expression = nextExpression();
        if (assigns) {
            stated.link = nextNode();
            lexer.expect(',');
            stated.address = values();
            stated.addressExpression = nextExpression();
        }
        if (isCall) {
            call = stated;
        } else {
            stated.location = nextNode();
        }
        lexer.expect(')');
    }

    /** Gives the call that was just read its location. */
    void locate(int location) {
        if (call != null) {
            call.location = location;
        }
    }

    @Override
    public void set(DebugRecord record, int index, Object operand) {
        int value = operand instanceof Later later ? valueAt(later.position) : (Integer) operand;
        record.set(index, operands.body, value);
    }

    private int valueAt(int position) {
        lexer.restart(position);
        if (locals.find() == Body.NONE) {
            throw lexer.error("use of undefined value " + lexer.describe());
        }
        return locals.find();
    }

    /** Consumes a typed value, a list of them, or a node that stands for none. */
    private List<Object> values() {
        lexer.accept("metadata");
        if (lexer.token == Scanner.METADATA && lexer.nameIs("DIArgList")) {
            lexer.next();
            lexer.expect('(');
            List<Object> values = new ArrayList<>();
            while (lexer.hasItem(values.isEmpty(), ')')) {
                values.add(value());
            }
            return values;
        } else if (lexer.token == Scanner.METADATA || lexer.token == '!') {
            MetadataParser.skipNode(lexer, symbols.outline);
            return List.of();
        }
        return List.of(value());
    }

    private Object value() {
        Type type = operands.types.value();
        if (lexer.token != Scanner.LOCAL) {
            return operands.constants.constant(type);
        }
        int value = locals.find();
        Object operand = value == Body.NONE ? new Later(lexer.position) : (Object) value;
        lexer.next();
        return operand;
    }

    private int nextNode() {
        separate();
        return MetadataParser.skipNode(lexer, symbols.outline);
    }

    private DebugExpression nextExpression() {
        separate();
        int position = lexer.position;
        boolean empty = lexer.nameIs("DIExpression") && lexer.byteAt(lexer.cursor + 1) == ')';
        MetadataParser.skipNode(lexer, symbols.outline);
        return empty ? DebugExpression.EMPTY : DebugExpression.of(metadata.at(position));
    }

    private void separate() {
        if (!lexer.accept(Scanner.ATTACHMENT)) {
            lexer.expect(',');
        }
        lexer.accept("metadata");
    }
}
