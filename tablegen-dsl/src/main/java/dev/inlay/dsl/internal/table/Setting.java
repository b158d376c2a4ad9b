package dev.inlay.dsl.internal.table;

/** An annotation, whose parts are its elements; or an element, with its values as texts or as annotations. */
public record Setting(String name, String[] texts, Setting[] parts) implements Row {
    static Setting[] readAll(RowReader in) {
        Setting[] settings = new Setting[in.number()];
        for (int index = 0; index < settings.length; index++) {
            settings[index] = new Setting(in.text(), in.texts(), readAll(in));
        }
        return settings;
    }

    @Override
    public void write(RowWriter out) {
        out.text(name).texts(texts).rows(parts);
    }
}
