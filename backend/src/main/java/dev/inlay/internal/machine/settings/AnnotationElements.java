package dev.inlay.internal.machine.settings;

import dev.inlay.dsl.internal.table.NameList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The elements of one annotation of the target, by name, as the tables hold them. Only the records here read them. */
public interface AnnotationElements {
    /** A string, or the name of an enum constant. */
    String text(String element);

    /** An array of strings or of enum constants. */
    List<String> texts(String element);

    /** A string that lists names and ranges of names, expanded. */
    default List<String> names(String element) {
        return NameList.expand(text(element));
    }

    default <E extends Enum<E>> List<E> constants(String element, Class<E> type) {
        List<E> constants = new ArrayList<>();
        for (String name : texts(element)) {
            constants.add(Enum.valueOf(type, name));
        }
        return constants;
    }

    /** A string that lists {@code key=value}, in order. */
    default Map<String, String> pairs(String element) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : names(element)) {
            pairs.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }
        return pairs;
    }

    long wideNumber(String element);

    int number(String element);

    boolean flag(String element);

    /** An annotation, or an array of them. */
    List<AnnotationElements> nested(String element);

    /** A string that lists registers, resolved and in order. */
    int[] registers(String element);

    /** A string that names one register, or {@code Register.NONE} if it is empty. */
    int register(String element);
}
