package dev.inlay.internal.machine;

import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.dsl.internal.table.Setting;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.settings.AnnotationElements;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An annotation's elements, as the processor copied them. */
final class TableElements implements AnnotationElements {
    private final Setting annotation;
    private final Map<String, Integer> registers;

    TableElements(Setting annotation, Map<String, Integer> registers) {
        this.annotation = annotation;
        this.registers = registers;
    }

    /** The simple name of the annotated record. */
    String owner() {
        return annotation.texts()[0];
    }

    private Setting element(String name) {
        for (Setting part : annotation.parts()) {
            if (part.name().equals(name)) {
                return part;
            }
        }
        throw new IllegalArgumentException("@" + annotation.name() + " has no element " + name);
    }

    @Override
    public String text(String element) {
        return element(element).texts()[0];
    }

    @Override
    public List<String> texts(String element) {
        return List.of(element(element).texts());
    }

    @Override
    public int number(String element) {
        return Integer.parseInt(text(element));
    }

    @Override
    public long wideNumber(String element) {
        return Long.parseLong(text(element));
    }

    @Override
    public boolean flag(String element) {
        return Boolean.parseBoolean(text(element));
    }

    @Override
    public List<AnnotationElements> nested(String element) {
        List<AnnotationElements> nested = new ArrayList<>();
        for (Setting part : element(element).parts()) {
            nested.add(new TableElements(part, registers));
        }
        return nested;
    }

    @Override
    public int[] registers(String element) {
        List<String> names = NameList.expand(text(element));
        int[] result = new int[names.size()];
        for (int index = 0; index < result.length; index++) {
            result[index] = registers.getOrDefault(names.get(index), Register.NONE);
        }
        return result;
    }

    @Override
    public int register(String element) {
        return registers.getOrDefault(text(element), Register.NONE);
    }
}
