package dev.highwater.input.delta;

import static dev.highwater.testing.DeltaWriter.field;
import static dev.highwater.testing.DeltaWriter.struct;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.input.TableRecomputeContract;
import dev.highwater.testing.Api;
import dev.highwater.testing.DeltaWriter;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class DeltaRecomputeTest extends TableRecomputeContract {

    private static final String SCHEMA = struct(field("id", "long"), field("v", "string"), field("day", "date"));

    private final Map<Stored, ObjectNode> logged = new HashMap<>();
    private final Map<String, ObjectNode> written = new HashMap<>();
    private DeltaWriter delta;

    @BeforeEach
    void beginTable() {
        delta = new DeltaWriter(lake.resolve("t"))
                .features("deletionVectors", "columnMapping")
                .schema(SCHEMA);
    }

    @Override
    protected String inputType() {
        return "delta";
    }

    @Override
    protected void commit(List<Stored> removed, List<Stored> added) throws IOException {
        removed.forEach(file -> delta.remove(logged.get(file)));
        added.forEach(file -> delta.add(logged.computeIfAbsent(file, this::describe)));
        if (delta.commit() % 5 == 2) {
            delta.checkpoint();
        }
    }

    @Test
    void filesThatWereReadUnderAnotherSchemaAreReadAgainUnderTheOldOne() throws IOException {
        LocalDate day = LocalDate.of(2024, 1, 1);
        commit(
                List.of(),
                List.of(
                        new Stored("a", List.of(new Line(1, "a", day)), Set.of()),
                        new Stored("b", List.of(new Line(2, "b", day)), Set.of())));
        define("input: {type: 'delta', root: 't'}, lastUpdated: null, primaryKey: null,"
                + " columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}]");
        refresh();
        String renamed = struct(
                field("id", "long", "'delta.columnMapping.physicalName': 'id', 'delta.columnMapping.id': 1"),
                field("v", "date", "'delta.columnMapping.physicalName': 'day', 'delta.columnMapping.id': 3"));
        delta.schema(renamed, "", "'delta.columnMapping.mode': 'name'");
        commit(List.of(), List.of(new Stored("new", List.of(new Line(2, "c", day)), Set.of())));

        refresh("mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 2}]}");
        assertThat(rows()).containsExactly("1=a", "2=2024-01-01", "2=2024-01-01");

        delta.schema(SCHEMA).commit();
        provenRefresh("");
        assertThat(rows()).containsExactly("1=a", "2=b", "2=c");
    }

    /** The bounds stay as wide as they were when rows are deleted. */
    private ObjectNode describe(Stored file) {
        ObjectNode whole = written.computeIfAbsent(file.name(), name -> write(name, file.lines()));
        return file.deleted().isEmpty()
                ? whole
                : DeltaWriter.withoutInline(
                        whole, file.deleted().stream().mapToInt(at -> at).toArray());
    }

    private ObjectNode write(String name, List<Line> lines) {
        Path file = ParquetFiles.write(
                lake.resolve("t/" + name + ".parquet"),
                "optional int64 id; optional binary v (STRING); optional int32 day (DATE);",
                options -> options,
                lines.stream()
                        .map(line -> ParquetFiles.row(line.id(), line.v(), line.day()))
                        .toList());
        String stats = "{numRecords: %d, nullCount: {id: 0, v: 0, day: 0}, minValues: %s, maxValues: %s}"
                .formatted(lines.size(), bounds(lines, false), bounds(lines, true));
        return delta.describe(file).put("stats", Api.json(stats).toString());
    }

    private static String bounds(List<Line> lines, boolean upper) {
        return "{id: %d, v: '%s', day: '%s'}"
                .formatted(bound(lines, Line::id, upper), bound(lines, Line::v, upper), bound(lines, Line::day, upper));
    }

    private static <T extends Comparable<? super T>> T bound(List<Line> lines, Function<Line, T> value, boolean upper) {
        Comparator<T> order = Comparator.naturalOrder();
        return lines.stream()
                .map(value)
                .reduce(upper ? BinaryOperator.maxBy(order) : BinaryOperator.minBy(order))
                .orElseThrow();
    }
}
