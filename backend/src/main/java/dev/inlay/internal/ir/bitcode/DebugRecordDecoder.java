package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.ir.DebugRecord;
import dev.inlay.internal.ir.source.StatedRecords;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes debug records, and the calls of {@code llvm.dbg.*} that older bitcode has instead. */
final class DebugRecordDecoder implements StatedRecords.Resolver {
    static final int FIRST = 61;
    static final int LAST = 66;

    private static final int DECLARE = 62;
    private static final int ASSIGN = 63;

    /** Its operand is a value's distance, and no metadata. */
    private static final int SIMPLE_VALUE = 64;

    private static final int LABEL = 65;

    final StatedRecords records;

    private final FunctionValues values;
    private final BitRecord record;
    private StatedRecords.@Nullable Stated call;

    DebugRecordDecoder(FunctionValues values) {
        this.values = values;
        this.record = values.record;
        records = new StatedRecords(values.body);
    }

    /** Takes a record, which follows the instruction that it stands before. */
    void record(int instruction) {
        if (record.code == LABEL || instruction == Body.NONE) {
            return;
        }
        MetadataScope metadata = values.metadata;
        StatedRecords.Stated stated = records.add();
        stated.isAddress = record.code == DECLARE;
        stated.location = metadata.idOf(record.next());
        stated.variable = metadata.idOf(record.next());
        stated.expression = expression(record.next());
        stated.operands = record.code == SIMPLE_VALUE
                ? List.of(operand(values.numberAt(record.next())))
                : operands(record.next());
        if (record.code == ASSIGN) {
            stated.link = metadata.idOf(record.next());
            stated.addressExpression = expression(record.next());
            stated.address = operands(record.next());
        }
        records.anchor(instruction);
    }

    /** Takes the arguments of a call. */
    void call(String callee) {
        boolean assigns = callee.endsWith(".assign");
        boolean declares = callee.endsWith(".declare") || callee.endsWith(".addr");
        call = assigns || declares || callee.endsWith(".value") ? records.add() : null;
        if (call == null) {
            return;
        }
        call.isAddress = declares;
        call.operands = operands(argument());
        call.variable = values.metadata.idOf(argument());
        call.expression = expression(argument());
        if (assigns) {
            call.link = values.metadata.idOf(argument());
            call.address = operands(argument());
            call.addressExpression = expression(argument());
        }
    }

    /** Gives the call that was just read its location. */
    void locate(int location) {
        if (call != null) {
            call.location = location;
        }
    }

    @Override
    public void set(DebugRecord target, int index, Object operand) {
        target.set(index, values.body, values.local((Long) operand));
    }

    private long argument() {
        return values.numberAt(record.next());
    }

    private DebugExpression expression(long number) {
        return DebugExpression.of(values.metadata.nodeAt(number));
    }

    private List<Object> operands(long number) {
        List<Object> operands = new ArrayList<>(1);
        for (Object value : values.metadata.valuesIn(number)) {
            operands.add(operand((Long) value));
        }
        return operands;
    }

    private Object operand(long number) {
        return values.constants.has(number) ? values.constants.operand(number, record) : (Object) number;
    }
}
