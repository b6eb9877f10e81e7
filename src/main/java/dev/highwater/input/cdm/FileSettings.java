package dev.highwater.input.cdm;

import dev.highwater.definition.CsvDefinition;
import dev.highwater.model.FileFormat;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How the files of a partition are said to be written. What is null, or empty, is not said. */
record FileSettings(@Nullable FileFormat format, @Nullable Boolean header, Dialect dialect) {

    static final Set<String> PROPERTIES =
            Set.of("fileFormatSettings", "columnHeaders", "delimiter", "quote", "escape", "encoding");

    private static final String CSV = "is.partition.format.CSV";
    private static final List<String> CSV_PARAMETERS =
            List.of("columnHeaders", "csvStyle", "delimiter", "quoteStyle", "quote", "encoding", "escape");

    /** With the defaults of the standard filled in, and null where those are Highwater's too. */
    record Dialect(
            String delimiter,
            @Nullable String quote,
            @Nullable String escape,
            @Nullable String encoding) {

        CsvDefinition definition(boolean header) {
            return new CsvDefinition(delimiter, header, quote, escape, null, encoding, null, null, null);
        }
    }

    /** Of a partition in a manifest. */
    static FileSettings of(Traits traits) {
        FileFormat format = traits.has("is.partition.format.parquet")
                ? FileFormat.PARQUET
                : traits.has(CSV) ? FileFormat.CSV : null;
        return of(format, name -> traits.argument(CSV, name, CSV_PARAMETERS.indexOf(name)));
    }

    /** Of a partition in a model.json. */
    static FileSettings inModel(JsonNode partition) {
        JsonNode settings = partition.path("fileFormatSettings");
        return of(null, name -> Document.text(settings.path(name)));
    }

    private static FileSettings of(@Nullable FileFormat format, UnaryOperator<String> setting) {
        String header = setting.apply("columnHeaders");
        String delimiter = setting.apply("delimiter");
        return new FileSettings(
                format,
                header.isEmpty() ? null : Boolean.parseBoolean(header),
                new Dialect(
                        delimiter.isEmpty() ? "," : delimiter.replace("\\t", "\t"),
                        unless("\"", setting.apply("quote")),
                        unless("\"", setting.apply("escape")),
                        unless("UTF-8", setting.apply("encoding"))));
    }

    private static @Nullable String unless(String usual, String value) {
        return value.isEmpty() || value.equalsIgnoreCase(usual) ? null : value;
    }
}
