package dev.highwater.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.csv.Sample;
import dev.highwater.format.infer.ValueClassifier;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.FileHabits;
import dev.highwater.format.value.Literals;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Text is a value of each type, or a bad one. A value's standard spelling reads back as itself, and what passes for JSON
 * does so for Jackson. A second line is a {@code datePattern} for the first.
 */
final class ValueTarget implements Target {

    private static final List<String> COLUMNS = List.of(
            "v;string;trim",
            "v;integer",
            "v;decimal",
            "v;decimal;digits=20,4",
            "v;double",
            "v;boolean",
            "v;date",
            "v;datetime",
            "v;datetime;datePattern=epochNanos",
            "v;datetime;datePattern=excelSerial",
            "v;date;datePattern=epochSeconds",
            "v;guid",
            "v;json",
            "v;binary",
            "v;binary;binaryEncoding=hex");

    private static final JsonMapper JACKSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNumberLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    @Override
    public String name() {
        return "value";
    }

    @Override
    public List<byte[]> seeds(Path scratch) {
        return Stream.of(
                        "-1,234.50e3",
                        "(1 234,5)",
                        "9223372036854775807",
                        "-Infinity",
                        "yes",
                        "2024-03-31T02:30:00.123456789+01:00",
                        "31 Jan 2024 4:05 PM",
                        "13/02/2024 10:00 UTC",
                        "20240501",
                        "{123e4567-e89b-12d3-a456-426614174000}",
                        "{\"a\": [1.5e3, \"\\ud83d\\ude00\", null, true]}",
                        "0x00ff",
                        "AAEC/w==",
                        "05.01.24 16:45 +02:00\ndd.MM.yy HH:mm[:ss] XXX")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    public void check(byte[] input, Path scratch) {
        String text = new String(input, UTF_8);
        new ValueClassifier().kindOf(text);
        for (String column : COLUMNS) {
            TableSpec table = new Sample(scratch, column).zone("Europe/Berlin").table();
            TableSpec standard = new Sample(scratch, column.replaceFirst(";(datePattern|binaryEncoding)=.*", ""))
                    .decimalSeparator('.')
                    .table();
            parse(table, input).ifPresent(spelled -> {
                assertThat(parse(standard, spelled.getBytes(UTF_8))).as(column).contains(spelled);
                if (table.columns().get(0).type() == ColumnType.JSON) {
                    assertThat(JACKSON.readTree(spelled).isMissingNode()).isFalse();
                }
            });
        }
        String[] lines = text.split("\n", 2);
        if (lines.length == 2) {
            TableSpec table = new Sample(scratch, "v;datetime;datePattern=" + lines[1]).table();
            if (Literals.faultOfDatePattern(table.columns().get(0)).isEmpty()) {
                parse(table, lines[0].getBytes(UTF_8));
            }
        }
    }

    /** The standard spelling; empty for a null or a bad value. */
    private static Optional<String> parse(TableSpec table, byte[] text) {
        Row row = new Row(table.columns());
        try {
            new ValueParser(table, 0, AnyFile.LIMITS, FileHabits.none(table.columns()))
                    .parse(text, 0, text.length, row);
            return Optional.ofNullable(row.text(0));
        } catch (BadValue bad) {
            return Optional.empty();
        }
    }
}
