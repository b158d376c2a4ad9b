package dev.inlay.processor.check;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Completeness;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Fact;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a target lacks under its baseline features: operations, and the instructions that generic code emits. */
public final class Gaps {
    private final ExpandedTarget built;
    private final Description target;
    private final Skeletons skeletons;
    /** For each skeleton, what it is wanted for. */
    private final Map<String, Set<String>> missing = new LinkedHashMap<>();

    private Gaps(ExpandedTarget built) {
        this.built = built;
        target = built.target();
        skeletons = new Skeletons(target);
    }

    /** One problem that lists every missing primitive with a record to start from; empty if there is none. */
    public static Optional<Problem> find(ExpandedTarget built) {
        return new Gaps(built).find();
    }

    private Optional<Problem> find() {
        for (Operation operation : Completeness.missing(built.facts().nativeOps(target.baseline()))) {
            add(operation.toString(), skeletons.of(operation));
        }
        findRoles();
        findRelocations();
        target.registers.banks().stream().filter(bank -> bank.wide() != 0).forEach(this::findWide);
        if (missing.isEmpty()) {
            return Optional.empty();
        }
        List<String> names = missing.values().stream().flatMap(Set::stream).toList();
        String records = Stream.concat(skeletons.operands().stream(), missing.keySet().stream())
                .collect(Collectors.joining("\n\n"));
        String message =
                "%s lacks %s; everything else can be built from these. Add records such as:\n\n%s\n\n(-Ainlay.incomplete=warn builds the target as it is)"
                        .formatted(target.name(), String.join(", ", names), records);
        return Optional.of(new Problem(Tag.INCOMPLETE, target.isa.place(), message));
    }

    private void add(String name, String skeleton) {
        missing.computeIfAbsent(skeleton, unused -> new LinkedHashSet<>()).add(name);
    }

    private void findRoles() {
        for (ValueType type : target.registers.types()) {
            if (serving(Op.COPY, type).findAny().isEmpty()) {
                add("copy." + type, skeletons.copy(type));
            }
            for (Operation access :
                    List.of(new Operation(Op.LOAD, type, type), new Operation(Op.STORE, ValueType.VOID, type))) {
                String skeleton = serving(access.op(), type).findAny().isEmpty() ? skeletons.of(access) : null;
                if (skeleton != null && !missing.containsKey(skeleton)) {
                    add(access + " at a base and an offset, for spills", skeleton);
                }
            }
        }
        if (serving(Op.ADD, target.pointer()).allMatch(opcode -> opcode.isTied() || opcode.writesFlags())) {
            add("an addition of a constant for frames", skeletons.addConstant());
        }
        for (Op op : List.of(Op.JUMP, Op.NOP)) {
            if (serving(op, ValueType.VOID).findAny().isEmpty()) {
                add(op.toString(), skeletons.of(new Operation(op, ValueType.VOID, ValueType.VOID)));
            }
        }
    }

    /** Wide vectors need no arithmetic, but must be moved, spilled, taken apart and put together. */
    private void findWide(Kind.Bank bank) {
        long features = target.baselineWith(bank.wide());
        String wide = "wide = \"" + String.join(" ", target.featureNames(bank.wide())) + "\"";
        for (ValueType type : bank.types()) {
            for (Op role : type.isWide() ? List.of(Op.COPY, Op.LOAD, Op.STORE) : List.<Op>of()) {
                if (serving(role, type, features).findAny().isEmpty()) {
                    add(role + "." + type, "// " + wide + " on the record for " + role + "." + type.narrow());
                }
            }
        }
        for (Operation operation : List.of(
                new Operation(Op.LOW_HALF, ValueType.V2I64, ValueType.V4I64),
                new Operation(Op.HIGH_HALF, ValueType.V2I64, ValueType.V4I64),
                new Operation(Op.CONCAT, ValueType.V4I64, ValueType.V2I64))) {
            if (!built.facts().nativeOps(features).covers(operation.op(), operation.type(), operation.source())) {
                add(operation.toString(), skeletons.of(operation));
            }
        }
    }

    private Stream<Opcode> serving(Op role, ValueType type) {
        return serving(role, type, target.baseline());
    }

    private Stream<Opcode> serving(Op role, ValueType type, long features) {
        return Stream.of(built.facts().get(Fact.Topic.ROLE.key(role, type, type)))
                .filter(fact -> fact.isEnabled(features))
                .map(fact -> built.opcodes().all().get(fact.opcode()));
    }

    /** Pointers in data need an absolute relocation, and unwind tables a relative one. */
    private void findRelocations() {
        Relocation.Data absolute =
                target.pointer() == ValueType.I64 ? Relocation.Data.ABSOLUTE_64 : Relocation.Data.ABSOLUTE_32;
        List<Relocation.Data> absent = Stream.of(absolute, Relocation.Data.RELATIVE_32)
                .filter(data -> target.relocations.values().stream()
                        .noneMatch(each -> each.data().equals(data.name())))
                .toList();
        absent.forEach(data -> add("the relocation " + data, Skeletons.relocations(absent)));
    }
}
