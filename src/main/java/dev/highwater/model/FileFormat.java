package dev.highwater.model;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The formats of files, and the names that such files have. */
public enum FileFormat implements WireName {
    CSV("CSV", Extensions.of(".csv", ".csv.gz", ".tsv", ".tsv.gz"), "(csv|tsv|psv|tab|txt|dat)(\\.gz)?", ""),
    PARQUET("Parquet", Extensions.of(".parquet"), "parquet|parq|pq", "PAR1"),
    JSON(
            "JSON",
            Extensions.of(".json", ".json.gz", ".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz"),
            "(json|jsonl|ndjson)(\\.gz)?",
            "{\""),
    AVRO("Avro", Extensions.of(".avro"), "avro", "Obj\u0001");

    private final String title;
    private final Pattern likelyExtension;
    private final String signature;

    @SuppressWarnings("ImmutableEnumChecker") // It is immutable, though not marked as such.
    private final Extensions extensions;

    FileFormat(String title, Extensions extensions, String likelyExtension, String signature) {
        this.signature = signature;
        this.title = title;
        this.extensions = extensions;
        this.likelyExtension = Pattern.compile("(?i)\\.(" + likelyExtension + ")$");
    }

    public String title() {
        return title;
    }

    /** All of them for a message, with the conjunction before the last. */
    public static String titles(String conjunction) {
        String all = Stream.of(values()).map(FileFormat::title).collect(joining(", "));
        return all.replaceFirst(", (?=[^,]*$)", " " + conjunction + " ");
    }

    /** The extensions that an hourly folder of this format is searched for, unless the table names others. */
    public Extensions extensions() {
        return extensions;
    }

    /** What files of this format start with, as ISO 8859-1. */
    public String signature() {
        return signature;
    }

    /** Finds the end of a name for which discovery tries this format. */
    public Pattern likelyExtension() {
        return likelyExtension;
    }

    public boolean matches(String path) {
        return extensions.matches(path);
    }
}
