package dev.inlay.internal.driver.requests;

import dev.inlay.dsl.Request.Kind;
import dev.inlay.dsl.Request.Verdict;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.Features;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.settings.RequestSettings;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reads the names of processors and features by a target's tables, wherever they come from. */
final class Subtargets {
    private static final String HOST = "native";
    private static final String ANY = "generic";

    private final TableMachine machine;
    private final Features features;
    private final Map<String, RequestSettings> processorRows = new HashMap<>();
    private final Map<String, RequestSettings> featureRows = new HashMap<>();
    private final Map<List<String>, Subtarget> known = new ConcurrentHashMap<>();

    Subtargets(TableMachine machine, Features features, List<RequestSettings> declared) {
        this.machine = machine;
        this.features = features;
        for (RequestSettings row : declared) {
            if (row.kind() == Kind.PROCESSOR || row.kind() == Kind.FEATURE) {
                for (String name : row.names()) {
                    (row.kind() == Kind.PROCESSOR ? processorRows : featureRows).put(name, row);
                }
            }
        }
    }

    /**
     * A processor's features, changed by two lists such as {@code +a,-b} in turn.
     *
     * @param position where a refusal is reported
     */
    Subtarget of(String cpu, String first, String second, int position) {
        List<String> key = List.of(cpu, first, second);
        Subtarget subtarget = known.get(key);
        if (subtarget == null) {
            Resolution resolution = new Resolution(position);
            resolution.processor(cpu);
            resolution.apply(first);
            resolution.apply(second);
            subtarget = resolution.finish(cpu);
            known.put(key, subtarget);
        }
        return subtarget;
    }

    private final class Resolution {
        private final int position;
        private final List<String> warnings = new ArrayList<>();

        /** The last word on each feature. */
        private final Map<String, Boolean> switches = new LinkedHashMap<>();

        private long bits = features.baseline();

        Resolution(int position) {
            this.position = position;
        }

        void processor(String cpu) {
            RequestSettings row = processorRows.get(cpu);
            bits = features.withCpu(bits, cpu);
            if (cpu.equals(HOST)) {
                applyAll(HostProcessor.features(machine.isa(), position));
            } else if (row != null && row.verdict() == Verdict.REFUSED) {
                throw new CompileError(position, "the processor " + cpu + " is not supported: " + row.reason());
            } else if (row != null) {
                applyAll(row.implies());
            } else if (!processorRows.isEmpty() && !cpu.isEmpty() && !cpu.equals(ANY) && !features.knowsCpu(cpu)) {
                warnings.add(machine.name() + " has no processor '" + Spelling.forMessage(cpu) + "'; it is ignored");
            }
        }

        void apply(String list) {
            for (String word : list.split(",", -1)) {
                if (!word.isBlank()) {
                    applyOne(word.strip());
                }
            }
        }

        private void applyAll(List<String> words) {
            for (String word : words) {
                applyOne(word);
            }
        }

        private void applyOne(String word) {
            boolean on = word.charAt(0) != '-';
            String name = on && word.charAt(0) != '+' ? word : word.substring(1);
            boolean wasOn = Boolean.TRUE.equals(switches.put(name, on));
            bits = features.with(bits, name, on);
            RequestSettings row = featureRows.get(name);
            if (on && !wasOn && row != null) {
                applyAll(row.implies());
            }
        }

        Subtarget finish(String cpu) {
            RegisterSet reserved = RegisterSet.EMPTY;
            List<String> unknown = new ArrayList<>();
            Set<String> names = new HashSet<>(List.of(cpu));
            for (Map.Entry<String, Boolean> entry : switches.entrySet()) {
                String name = entry.getKey();
                if (entry.getValue()) {
                    names.add(name);
                }
                RequestSettings row = featureRows.get(name);
                if (machine.isa().assumes().contains(name)) {
                    requireAssumed(name, entry.getValue(), cpu);
                } else if (row == null && !features.declares(name)) {
                    unknown.add("'".concat(Spelling.forMessage(name)).concat("'"));
                } else if (row != null && entry.getValue() && !features.declares(name)) {
                    reserved = reserved.union(reservedBy(name, row));
                }
            }
            if (!unknown.isEmpty() && !featureRows.isEmpty()) {
                warnings.add(machine.name() + " has no feature " + String.join(" or ", unknown)
                        + (unknown.size() == 1 ? "; it is ignored" : "; they are ignored"));
            }
            return new Subtarget(bits, names, reserved, warnings);
        }

        private void requireAssumed(String name, boolean on, String cpu) {
            if (!on) {
                RequestSettings row = processorRows.get(cpu);
                throw new CompileError(
                        position,
                        row != null && row.implies().contains("-".concat(name))
                                ? "the processor " + cpu + " is not supported: " + machine.name() + " needs +" + name
                                : "the feature -" + name + " is not supported: " + machine.name() + " needs it on");
            }
        }

        private RegisterSet reservedBy(String name, RequestSettings row) {
            if (row.verdict() == Verdict.REFUSED) {
                throw new CompileError(position, "the feature +" + name + " is not supported: " + row.reason());
            }
            return row.reserves().length == 0
                    ? RegisterSet.EMPTY
                    : RegisterSet.of(row.reserves()[row.names().indexOf(name)]);
        }
    }
}
