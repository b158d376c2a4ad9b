package dev.inlay.internal.dag.induction;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each group of addresses in a loop the cheapest register to be counted from.
 *
 * <pre>
 * i = phi(0, i + 1)      ->   p = phi(base, p + 12)
 * load (base + i * 12)        load p
 * </pre>
 */
public final class StrengthReduction {
    private static final int MOST_STRIDES = 24;

    /** Each new phi takes a register for the whole loop. */
    private static final int MOST_NEW_PHIS = 8;

    private static final int LARGEST_SCALE = 16;

    /** An offset that no access takes keeps only what is below this. The rest joins the base. */
    private static final int SHORT_OFFSETS = 256;

    private final DagBuilder build;
    private final Dag dag;
    private final Machine machine;
    private final SimpleLoops loops;
    private final LinearForms forms;
    private final InductionVariables counters;
    private final List<Stride> strides = new ArrayList<>();

    public StrengthReduction(DagBuilder build, Machine machine) {
        this.build = build;
        this.dag = build.dag;
        this.machine = machine;
        this.loops = new SimpleLoops(dag);
        this.forms = new LinearForms(build, loops);
        this.counters = new InductionVariables(build, loops);
    }

    /** Rewrites through the builder's simplifier. The function's loops must be current. */
    public void run() {
        IntList headers = loops.find();
        if (headers.isEmpty()) {
            return;
        }
        dag.removeDead();
        for (int index = 0; index < headers.size(); index++) {
            reduce(headers.get(index));
        }
        dag.removeDead();
        for (int index = 0; index < headers.size(); index++) {
            counters.tidy(headers.get(index));
        }
    }

    private void reduce(int header) {
        forms.compute(header);
        strides.clear();
        for (int block = header; block != NONE; block = loops.nextMember(block)) {
            for (int node = dag.first(block); node != NONE; node = dag.next(node)) {
                if (dag.op(node).isLoad() || dag.op(node).isStore()) {
                    collect(node);
                }
            }
        }
        choosePhis(header);
        for (int index = 0; index < strides.size(); index++) {
            rewrite(strides.get(index), header);
        }
        build.finishPhis();
    }

    private void collect(int access) {
        int address = dag.operand(access, 0);
        if (!forms.isProgression(address) || dag.op(address) == Op.PHI || dag.isReference(address)) {
            return;
        }
        ValueType type = dag.sourceType(access);
        long offset = forms.offset(address);
        long far = reaches(type, 0, offset) ? 0 : offset & -SHORT_OFFSETS;
        int base = build.withConstant(Op.ADD, forms.base(address), far);
        Stride stride = strideOf(forms.counter(address), forms.scale(address), base);
        if (stride == null) {
            return;
        }
        long scale = dag.isConstant(stride.scale) ? dag.payload(stride.scale) : 0;
        stride.addresses.add(address);
        stride.offsets.add(offset - far);
        stride.takesIndex &= reaches(type, 1, offset - far);
        stride.takesCounter &= dag.isConstant(base, 0)
                ? scale == 1
                : scale > 0 && scale <= LARGEST_SCALE && scales(access, (int) scale, offset - far);
    }

    /** The target is asked about whole registers. One that scales by the size alone cannot scale a narrow access so. */
    private boolean scales(int access, int scale, long offset) {
        ValueType type = dag.sourceType(access);
        int bytes = dag.accessBytes(access);
        if (bytes == type.bytes() || scale == 1) {
            return reaches(type, scale, offset);
        }
        boolean scalesFreely = reaches(type, 2, offset);
        return scalesFreely ? reaches(type, scale, offset) : scale == bytes && reaches(type, type.bytes(), offset);
    }

    private boolean reaches(ValueType type, int scale, long offset) {
        return machine.hasAddress(type, scale, offset, dag.function.options.features);
    }

    private @Nullable Stride strideOf(int counter, int scale, int base) {
        for (int index = 0; index < strides.size(); index++) {
            Stride stride = strides.get(index);
            if (stride.counter == counter && stride.scale == scale && stride.base == base) {
                return stride;
            }
        }
        if (strides.size() == MOST_STRIDES) {
            return null;
        }
        strides.add(new Stride(counter, scale, base));
        return strides.get(strides.size() - 1);
    }

    /** Strides that move alike share an index if their accesses can add the bases. Any other gets a pointer. */
    private void choosePhis(int header) {
        int made = 0;
        for (int index = 0; index < strides.size() && made < MOST_NEW_PHIS; index++) {
            Stride stride = strides.get(index);
            if (stride.takesCounter || stride.phi != NONE) {
                continue;
            }
            made++;
            stride.phi = build.phi(header, build.pointer);
            stride.isPointer = true;
            for (int later = index + 1; later < strides.size() && stride.takesIndex; later++) {
                Stride other = strides.get(later);
                if (other.movesLike(stride) && other.takesIndex && !other.takesCounter) {
                    other.phi = stride.phi;
                    stride.isPointer = false;
                }
            }
            int scaled = build.binary(Op.MUL, loops.firstValue(stride.counter), stride.scale);
            stride.first = stride.isPointer ? build.binary(Op.ADD, stride.base, scaled) : scaled;
            stride.step = build.binary(Op.MUL, forms.step(stride.counter), stride.scale);
        }
    }

    private void rewrite(Stride stride, int header) {
        if (stride.step != NONE) {
            build.insertBefore(dag.last(loops.latch(header)));
            build.addPhiInput(stride.phi, loops.entry(header), stride.first);
            build.addPhiInput(stride.phi, loops.latch(header), build.binary(Op.ADD, stride.phi, stride.step));
        }
        for (int index = 0; index < stride.addresses.size(); index++) {
            int address = stride.addresses.get(index);
            if (dag.block(address) != NONE && (stride.takesCounter || stride.phi != NONE)) {
                build.insertBefore(address);
                int moving = stride.takesCounter ? build.binary(Op.MUL, stride.counter, stride.scale) : stride.phi;
                int sum = stride.isPointer ? moving : build.binary(Op.ADD, stride.base, moving);
                dag.replace(address, build.withConstant(Op.ADD, sum, stride.offsets.get(index)));
            }
        }
    }
}
