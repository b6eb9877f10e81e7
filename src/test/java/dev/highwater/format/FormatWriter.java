package dev.highwater.format;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.FileFormat;
import dev.highwater.testing.AvroFiles;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes the files of {@link FormatContractTest} in one format.
 *
 * @param firstLine the line, or the number, that the first record of such a file has
 */
record FormatWriter(long firstLine, Records records) {

    interface Records {

        /** The columns are integers, date-times and strings, and the values longs, instants, strings or null. */
        void write(Path file, List<Column> columns, List<List<?>> rows) throws IOException;
    }

    static FormatWriter of(FileFormat format) {
        return switch (format) {
            case CSV -> new FormatWriter(2, FormatWriter::csv);
            case PARQUET -> new FormatWriter(1, FormatWriter::parquet);
            case JSON -> new FormatWriter(1, FormatWriter::json);
            case AVRO -> new FormatWriter(1, FormatWriter::avro);
        };
    }

    private static void csv(Path file, List<Column> columns, List<List<?>> rows) throws IOException {
        Stream<String> header = Stream.of(columns.stream().map(Column::name).collect(joining(",")));
        Stream<String> records = rows.stream()
                .map(row -> row.stream().map(FormatWriter::csvField).collect(joining(",")));
        Files.write(file, Stream.concat(header, records).toList());
    }

    private static String csvField(Object value) {
        return value instanceof String text ? '"' + text.replace("\"", "\"\"") + '"' : Objects.toString(value, "");
    }

    private static void json(Path file, List<Column> columns, List<List<?>> rows) throws IOException {
        List<String> lines = new ArrayList<>();
        for (List<?> row : rows) {
            Map<String, Object> record = new LinkedHashMap<>();
            columns.forEach(column -> record.put(column.name(), row.get(record.size())));
            lines.add(JsonMapper.shared().writeValueAsString(record));
        }
        Files.write(file, lines);
    }

    private static void parquet(Path file, List<Column> columns, List<List<?>> rows) {
        String schema = columns.stream().map(FormatWriter::parquetField).collect(joining());
        ParquetFiles.write(file, schema, writer -> writer.withRowGroupRowCountLimit(5000), rows);
    }

    private static void avro(Path file, List<Column> columns, List<List<?>> rows) {
        String[] fields = columns.stream()
                .flatMap(column -> Stream.of(column.name(), "['null', " + avroType(column) + "]"))
                .toArray(String[]::new);
        Stream<List<?>> stored = rows.stream()
                .map(row -> row.stream()
                        .map(value ->
                                value instanceof Instant time ? ChronoUnit.MICROS.between(Instant.EPOCH, time) : value)
                        .toList());
        AvroFiles.write(file, AvroFiles.record("Row", fields), stored.toArray());
    }

    private static String avroType(Column column) {
        return switch (column.type()) {
            case INTEGER -> "'long'";
            case DATETIME -> "{'type': 'long', 'logicalType': 'timestamp-micros'}";
            default -> "'string'";
        };
    }

    private static String parquetField(Column column) {
        return switch (column.type()) {
            case INTEGER -> "optional int64 " + column.name() + ";";
            case DATETIME -> "optional int64 " + column.name() + " (TIMESTAMP(MICROS,true));";
            default -> "optional binary " + column.name() + " (STRING);";
        };
    }
}
