package dev.highwater.format.json;

import dev.highwater.format.csv.Sample;
import dev.highwater.model.FileFormat;
import java.nio.file.Path;

/** Tables to try on JSON files. */
public final class JsonSample {

    private JsonSample() {}

    public static Sample of(Path folder, String... columns) {
        return new Sample(folder, columns).format(FileFormat.JSON, JsonFile::open);
    }

    /** Spares the tests a backslash before each quote. */
    static String json(String withApostrophes) {
        return withApostrophes.replace('\'', '"');
    }
}
