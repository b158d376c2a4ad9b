package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import org.jspecify.annotations.Nullable;

/**
 * The debug information of one laid-out function. Making it finds the line and the scope of each instruction and the
 * locations of the variables; the emitter then reports each instruction, so that lines and labels go between them.
 */
public final class FunctionDebug {
    private final DebugSections sections;
    private final Body body;
    private final MachineCode code;
    private final Output out;
    private final CodePoints points;
    private final ScopeTree scopes;

    /** By the count of an instruction: its line, where that differs from the one before. */
    private final DebugInfo.@Nullable Location[] lines;

    private int count;
    private boolean inPrologue = true;

    private FunctionDebug(DebugSections sections, Body body, MachineCode code, Die.Span span, Output out) {
        this.sections = sections;
        this.body = body;
        this.code = code;
        this.out = out;
        points = new CodePoints(code, span);
        scopes = new ScopeTree(sections, body.function().debugId());
        lines = new DebugInfo.Location[points.instructions.size()];
        Cfg cfg = code.function.trail.isKept() ? new Cfg() : null;
        if (cfg != null) {
            cfg.compute(body);
        }
        placeInstructions(cfg);
        if (cfg != null) {
            new VariableTracker(sections.machine, code, points, new Assignments(sections, body, cfg, code, scopes))
                    .run();
        }
        wantLabels(scopes.root);
    }

    /** Null for a function without a subprogram. The labels are those around its code. */
    public static @Nullable FunctionDebug of(
            DebugSections sections, Body body, MachineCode code, Symbol start, Symbol end, Output out) {
        int id = body.function().debugId();
        boolean described = id != DebugInfo.NONE && sections.declarations.of(id).kind() == Declarations.Kind.SUBPROGRAM;
        return described ? new FunctionDebug(sections, body, code, new Die.Span(start, end), out) : null;
    }

    /** Gives the prologue its line. */
    public void open() {
        MetadataNode subprogram = sections.info.node(scopes.root.source);
        int line = subprogram.number(subprogram.number("scopeLine") != 0 ? "scopeLine" : "line");
        out.line(new DebugInfo.Location(sections.info.fileOf(subprogram), Math.max(line, 1), 0), false);
    }

    public void beforeInstruction() {
        points.define(CodePoints.first(count), out);
        DebugInfo.Location line = lines[count];
        if (line != null) {
            out.line(line, inPrologue);
            inPrologue = false;
        }
    }

    public void afterInstruction() {
        points.define(CodePoints.last(count++), out);
    }

    /** Writes the function's lists, once its code has ended. */
    public DescribedFunction close() {
        ScopeEntries entries = new ScopeEntries(sections, scopes, points, new AddressLists(sections, out, points));
        Die root = entries.build();
        return new DescribedFunction(body.function(), root, points.code, entries.inlined.toArray());
    }

    /**
     * An instruction without a line counts as part of the one before it. At the start of a block, what lies before has
     * nothing to do with it, so it counts as part of the next.
     */
    private void placeInstructions(@Nullable Cfg cfg) {
        ScopeTree.Position current = null;
        for (int place = 0; place + 1 < points.blockStarts.size(); place++) {
            int start = points.blockStarts.get(place);
            int end = points.blockStarts.get(place + 1);
            int home = cfg == null ? Body.NONE : code.function.trail.home(code.function.layout.order.get(place));
            int order = cfg == null || home == Body.NONE ? 0 : cfg.orderOf(home);
            boolean leading = current != null;
            int run = start;
            for (int at = start; at < end; at++) {
                ScopeTree.Position next = positionOf(points.instructions.get(at));
                if (next != null && (current == null || !isSame(next, current))) {
                    int from = leading ? start : at;
                    cover(current, run, from, order);
                    lines[from] = next.location();
                    current = next;
                    run = from;
                }
                leading &= next == null;
            }
            cover(current, run, end, order);
        }
    }

    private ScopeTree.@Nullable Position positionOf(int instruction) {
        int origin = code.origin(instruction);
        ScopeTree.Position position = origin == MachineCode.NONE ? null : scopes.position(body.debugLocation(origin));
        return position != null && position.location().line() > 0 ? position : null;
    }

    private static boolean isSame(ScopeTree.Position one, ScopeTree.Position other) {
        return one.scope() == other.scope()
                && one.location().line() == other.location().line()
                && one.location().column() == other.location().column()
                && one.location().file().id() == other.location().file().id();
    }

    private void cover(ScopeTree.@Nullable Position position, int from, int to, int block) {
        if (from < to) {
            SourceScope scope = position == null || position.scope() == null ? scopes.root : position.scope();
            scope.cover(CodePoints.first(from), CodePoints.first(to), block);
        }
    }

    private void wantLabels(SourceScope scope) {
        for (int index = 0; index < scope.ranges.size(); index++) {
            points.label(scope.ranges.get(index));
        }
        for (SourceVariable variable : scope.variables) {
            for (SourceVariable.Stay stay : variable.stays) {
                points.label(stay.from());
                points.label(stay.to());
            }
        }
        for (SourceScope child : scope.children) {
            wantLabels(child);
        }
    }
}
