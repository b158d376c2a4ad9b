package dev.inlay.dsl.internal.table;

import java.util.ArrayList;
import java.util.List;

/** An annotation, whose parts are its elements; or an element, with its values as texts or as annotations. */
public record Setting(String name, String[] texts, Setting[] parts) implements Row {
    private static final Setting[] NO_PARTS = {};

    static Setting[] readAll(RowReader in) {
        List<Setting> settings = new ArrayList<>();
        while (in.take(Tag.SETTING)) {
            String name = in.text();
            String[] texts = in.texts(Tag.IS);
            Setting[] parts = NO_PARTS;
            if (in.take(Tag.HAS)) {
                parts = readAll(in);
                in.expect(Tag.END);
            }
            settings.add(new Setting(name, texts, parts));
        }
        return settings.toArray(new Setting[settings.size()]);
    }

    @Override
    public void write(RowWriter out) {
        out.text(Tag.SETTING, name).texts(Tag.IS, texts);
        if (parts.length > 0) {
            out.tag(Tag.HAS).each(parts).tag(Tag.END);
        }
    }
}
