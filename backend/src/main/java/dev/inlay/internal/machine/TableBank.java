package dev.inlay.internal.machine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.settings.AnnotationElements;
import dev.inlay.internal.machine.settings.FeatureSettings;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A bank of registers, read from its annotation. View 0 is the registers' own names. */
final class TableBank implements Bank {
    private final int index;
    private final TableElements settings;
    private final List<String> viewNames = new ArrayList<>();
    private final String[][] texts;
    private final int[] viewOfType = new int[ValueType.values().length];
    private final int[] dwarfNumbers;
    private final int[] encodings;
    private final int[] allocationOrder;
    private final int zero;
    private final List<ValueType> types = new ArrayList<>();
    private ValueType widest = ValueType.VOID;
    /** The features with which it holds wide vectors; none if it never does. */
    private long wideFeatures;

    private long requiredFeatures;
    private final int alignment;
    private final int pairAlignment;

    /** Reads a bank, and adds the names of its registers to those that all settings share. */
    TableBank(int index, TableElements settings, Map<String, Integer> registers) {
        this.index = index;
        this.settings = settings;
        List<AnnotationElements> views = settings.nested("views");
        texts = new String[views.size() + 1][];
        addView("", settings, registers);
        for (AnnotationElements view : views) {
            for (String type : view.texts("types")) {
                viewOfType[ValueType.valueOf(type).ordinal()] = viewNames.size();
            }
            addView(view.text("name"), view, registers);
        }
        for (String name : settings.texts("types")) {
            ValueType type = ValueType.valueOf(name);
            types.add(type);
            widest = type.bits() > widest.bits() ? type : widest;
        }
        dwarfNumbers = numbers("dwarf");
        encodings = numbers("numbers");
        zero = settings.register("zero");
        alignment = settings.number("alignment");
        pairAlignment = settings.number("pairAlignment");
        allocationOrder = orderAllocatable();
    }

    private void addView(String name, AnnotationElements view, Map<String, Integer> registers) {
        List<String> names = NameList.expand(view.text("names"));
        String prefix = settings.text("prefix");
        String[] spelled = new String[names.size()];
        for (int place = 0; place < spelled.length; place++) {
            spelled[place] = prefix.concat(names.get(place));
            registers.putIfAbsent(names.get(place), Register.physical(index, place));
        }
        texts[viewNames.size()] = spelled;
        viewNames.add(name);
    }

    private int[] numbers(String element) {
        List<String> listed = NameList.expand(settings.text(element));
        int[] numbers = new int[size()];
        for (int place = 0; place < numbers.length; place++) {
            numbers[place] = listed.isEmpty() ? place : Integer.parseInt(listed.get(place));
        }
        return numbers;
    }

    private int[] orderAllocatable() {
        long taken = RegisterSet.of(settings.registers("reserved")).mask(index);
        IntList candidates = new IntList();
        for (int register : settings.registers("order")) {
            candidates.add(register);
        }
        for (int place = 0; place < size(); place++) {
            candidates.add(Register.physical(index, place));
        }
        IntList order = new IntList();
        for (int register : candidates.toArray()) {
            long bit = 1L << Register.number(register);
            if ((taken & bit) == 0) {
                taken |= bit;
                order.add(register);
            }
        }
        return order.toArray();
    }

    /** Reads the features that it needs, and adds the wide types if it has any. */
    void bind(List<FeatureSettings> features) {
        List<String> required = settings.names("requires");
        for (int feature = 0; feature < features.size(); feature++) {
            requiredFeatures |= required.contains(features.get(feature).name()) ? 1L << feature : 0;
        }
        List<String> needed = NameList.expand(settings.text("wide"));
        if (needed.isEmpty()) {
            return;
        }
        for (int feature = 0; feature < features.size(); feature++) {
            wideFeatures |= needed.contains(features.get(feature).name()) ? 1L << feature : 0;
        }
        for (ValueType type : List.copyOf(types)) {
            if (type.isVector()) {
                types.add(type.wide());
            }
        }
    }

    List<ValueType> types() {
        return types;
    }

    boolean signExtendsWords() {
        return settings.text("upperBits").equals("SIGN");
    }

    @Override
    public int encoding(int register) {
        return encodings[Register.number(register)];
    }

    String textInView(int register, int view) {
        return texts[view][Register.number(register)];
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public String name() {
        return settings.owner();
    }

    @Override
    public int size() {
        return texts[0].length;
    }

    @Override
    public int[] allocationOrder() {
        return allocationOrder;
    }

    @Override
    public int zero() {
        return zero;
    }

    @Override
    public ValueType widest() {
        return widest;
    }

    @Override
    public ValueType whole(long features) {
        return wideFeatures != 0 && (wideFeatures & ~features) == 0 ? widest.wide() : widest;
    }

    @Override
    public int dwarfNumber(int register) {
        return dwarfNumbers[Register.number(register)];
    }

    @Override
    public String text(int register, ValueType type) {
        return textInView(register, viewOfType[type.ordinal()]);
    }

    @Override
    public @Nullable String text(int register, String view) {
        int found = viewNames.indexOf(view);
        return found < 0 ? null : textInView(register, found);
    }

    @Override
    public boolean exists(long features) {
        return (requiredFeatures & ~features) == 0;
    }

    @Override
    public int alignment() {
        return alignment;
    }

    @Override
    public int pairAlignment() {
        return pairAlignment;
    }
}
