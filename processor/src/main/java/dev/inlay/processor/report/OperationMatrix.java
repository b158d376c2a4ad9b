package dev.inlay.processor.report;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Completeness;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.legal.Plan;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Description;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The table of how each generic operation is done on each type, under the baseline features. */
final class OperationMatrix {
    private final Html html;
    private final List<ValueType> types;
    private final Legality baseline;
    /** The plans with one more feature, by its name. */
    private final Map<String, Legality> extended = new LinkedHashMap<>();

    private OperationMatrix(ExpandedTarget built, Html html) {
        this.html = html;
        Description target = built.target();
        types = target.registers.types();
        baseline = new Legality(built.facts().nativeOps(target.baseline()));
        for (String feature : target.features) {
            long features = target.baseline() | 1L << target.features.indexOf(feature);
            extended.put(feature, new Legality(built.facts().nativeOps(features)));
        }
    }

    static void write(ExpandedTarget built, Predicate<Op> hasPatterns, Html html) {
        OperationMatrix matrix = new OperationMatrix(built, html);
        html.open("table", "class", "matrix").open("thead");
        html.row(
                "th",
                Stream.concat(Stream.of(""), matrix.types.stream().map(ValueType::toString))
                        .toList());
        html.close("thead");
        Stream.of(Op.values())
                .filter(op -> op.shape() != Shape.INTERNAL && op != Op.FCONST)
                .forEach(op -> matrix.row(op, hasPatterns.test(op)));
        html.close("table");
    }

    private void row(Op op, boolean hasPatterns) {
        List<Operation> forms = Operation.formsOf(op, baseline.target());
        if (forms.isEmpty()) {
            return;
        }
        html.open("tr").open("th");
        if (hasPatterns) {
            html.search(op.toString(), "patterns", "op:" + op);
        } else {
            html.text(op.toString());
        }
        html.close("th");
        if (forms.get(0).source() == ValueType.VOID) {
            html.open("td", "colspan", Integer.toString(types.size()));
            entry(forms.get(0));
            html.close("td");
        } else {
            for (ValueType type : types) {
                html.open("td");
                forms.stream().filter(form -> columnOf(form) == type).forEach(this::entry);
                html.close("td");
            }
        }
        html.close("tr").raw("\n");
    }

    private static ValueType columnOf(Operation form) {
        return form.op().shape() == Shape.CONVERT ? form.type() : form.source();
    }

    private void entry(Operation form) {
        Plan plan = baseline.plan(form.op(), form.type(), form.source());
        String from = form.op().shape() == Shape.CONVERT ? "from " + form.source() + ": " : "";
        String feature = extended.entrySet().stream()
                .filter(each ->
                        plan != Plan.Plain.NATIVE && each.getValue().isNative(form.op(), form.type(), form.source()))
                .map(each -> "; native with " + each.getKey())
                .findFirst()
                .orElse("");
        if (plan == Plan.Plain.NATIVE) {
            html.element("div", from + "native", "class", "native");
        } else if (!Completeness.isRequired(form.op())) {
            html.element("div", from + "not described" + feature, "class", "absent");
        } else if (plan instanceof Plan.Expand expand) {
            int count = baseline.instructions(form.op(), form.type(), form.source());
            html.open("details", "class", "expanded").element("summary", from + "expands to " + count + feature);
            html.element("code", expand.expansion().formula()).close("details");
        } else if (plan instanceof Plan.Call call) {
            html.element("div", from + "calls " + call.routine() + feature, "class", "call");
        } else if (plan == Plan.Plain.MISSING) {
            html.element("div", from + "missing" + feature, "class", "missing");
        } else {
            html.element(
                    "div",
                    from + (plan == Plan.Plain.LANES ? "lane by lane" : "through the stack") + feature,
                    "class",
                    "call");
        }
    }
}
