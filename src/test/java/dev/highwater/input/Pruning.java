package dev.highwater.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor;
import dev.highwater.format.ColumnFact;
import dev.highwater.format.LogicalField;
import dev.highwater.format.OpenFile;
import dev.highwater.format.RowFilter;
import dev.highwater.format.RowSink;
import dev.highwater.format.value.Literals;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Input;
import dev.highwater.model.Layout;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.Policies;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import dev.highwater.model.Tracking;
import dev.highwater.model.Transform;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Holds the files that a table format's statistics rule out against what the reader makes of those files. */
public final class Pruning {

    private static final List<String> ZONES = List.of("UTC", "Europe/Berlin", "America/Los_Angeles");

    private final Storage storage;
    private final Input input;
    private final List<LakeFile> files;
    private final FileStatistics statistics;

    public Pruning(Storage storage, Input input) {
        LakeInput opened = InputKinds.open(Lake.of(storage), input);
        this.storage = storage;
        this.input = input;
        this.files = opened.list(HourWindow.endingAt(input, Instant.EPOCH, Instant.EPOCH))
                .files();
        this.statistics = new Remembered(opened.statistics().orElseThrow());
    }

    /** The names of the files that are left for a condition on a column that is declared as this type. */
    public List<String> left(String field, ColumnType type, Condition.Op op, String... operands) {
        return left(Column.found("c", type, field), "UTC", op, operands);
    }

    public List<String> left(Column column, String zone, Condition.Op op, String... operands) {
        Set<String> ruledOut =
                statistics.ruledOut(table(column, zone), List.of(new Condition(column.name(), op, List.of(operands))));
        return files.stream()
                .filter(file -> !ruledOut.contains(file.path()))
                .map(file -> file.file().name().replaceFirst("\\..*", ""))
                .sorted()
                .toList();
    }

    /**
     * Declares each column in many ways, and tries every comparison with every value that it then has.
     *
     * @return the names of the columns by which any file was ruled out
     */
    public Set<String> checkThatNoMatchingRowIsRuledOut() {
        Set<String> useful = new TreeSet<>();
        for (LogicalField field : statistics.columns()) {
            for (Column column : declarations(field)) {
                for (String zone : column.type().isTemporal() ? ZONES : ZONES.subList(0, 1)) {
                    if (check(table(column, zone))) {
                        useful.add(field.name());
                    }
                }
            }
        }
        return useful;
    }

    private boolean check(TableSpec table) {
        Column column = table.columns().get(0);
        Map<String, List<Row>> rows = new HashMap<>();
        try {
            files.forEach(file -> rows.put(file.path(), read(file, table)));
        } catch (HighwaterException cannotBeDeclaredSo) {
            return false;
        }
        boolean anyRuledOut = false;
        for (Condition condition : conditions(column, rows.values().stream().flatMap(List::stream))) {
            RowFilter filter = RowFilter.of(table, List.of(condition));
            for (String path : statistics.ruledOut(table, List.of(condition))) {
                anyRuledOut = true;
                assertThat(rows.get(path).stream().filter(filter::matches).map(row -> row.text(0)))
                        .as("%s is ruled out for %s, of %s in %s", path, condition, column, table.timeZone())
                        .isEmpty();
            }
        }
        return anyRuledOut;
    }

    private static List<Column> declarations(LogicalField field) {
        ColumnSource source = new ColumnSource.Field(field.name());
        List<Column> all = new ArrayList<>();
        for (ColumnType type : ColumnType.values()) {
            all.add(new Column("c", type, source, null, null, null, false, null, List.of(), null));
        }
        for (Transform transform : List.of(Transform.UPPER, Transform.TRIM, Transform.EMPTY_TO_NULL)) {
            all.add(new Column(
                    "c", ColumnType.STRING, source, null, null, null, false, null, List.of(transform), null));
        }
        String fallback = field.type().isTemporal() ? "2001-01-01" : "1";
        all.add(new Column("c", field.type(), source, null, null, null, false, fallback, List.of(), null));
        all.add(new Column("c", ColumnType.DATETIME, source, null, "epochSeconds", null, false, null, List.of(), null));
        all.add(new Column(
                "c", ColumnType.DECIMAL, source, new Column.Digits(30, 1), null, null, false, null, List.of(), null));
        return all;
    }

    private static List<Condition> conditions(Column column, Stream<Row> rows) {
        List<String> values = rows.map(row -> row.text(0))
                .filter(Objects::nonNull)
                .distinct()
                .filter(value -> Literals.faultOfOperand(column, value).isEmpty())
                .toList();
        List<Condition> all = new ArrayList<>();
        for (Condition.Op op : Condition.Op.values()) {
            switch (op) {
                case IS_NULL, NOT_NULL -> all.add(new Condition("c", op, List.of()));
                case MATCHES -> {} // no scope has it
                case IN, NOT_IN -> {
                    for (int first = 0; first + 2 <= values.size(); first += 2) {
                        all.add(new Condition("c", op, values.subList(first, first + 2)));
                    }
                }
                default -> values.forEach(value -> all.add(new Condition("c", op, List.of(value))));
            }
        }
        return all;
    }

    private List<Row> read(LakeFile file, TableSpec table) {
        List<Row> rows = new ArrayList<>();
        RowSink sink = new RowSink() {
            @Override
            public void row(Row row, long line) {
                Row copy = new Row(table.columns());
                copy.copy(0, row, 0);
                if (!row.isNull(0) && row.buffer(0).length > 0) {
                    copy.setBytes(0, row.buffer(0).clone(), row.offset(0), row.length(0));
                }
                rows.add(copy);
            }

            @Override
            public void badRow(BadRow badRow, Operation operation) {}
        };
        try (OpenFile open = file.open(storage, table, Limits.DEFAULT)) {
            for (OpenFile.Part part = open.nextPart(); part != null; part = open.nextPart()) {
                part.read(sink);
            }
        }
        return rows;
    }

    private TableSpec table(Column column, String zone) {
        return new TableSpec(
                "t",
                input,
                CsvDialect.DEFAULT,
                List.of(column),
                List.of(),
                List.of(),
                null,
                ZoneId.of(zone),
                List.of(),
                Policies.LENIENT,
                Layout.PLAIN,
                Tracking.NONE,
                List.of(),
                TargetName.of("t"));
    }

    /** Reads the metadata once, for thousands of conditions. */
    private static final class Remembered implements FileStatistics {

        private final List<LogicalField> columns;
        private final List<Consumer<Visitor>> visits = new ArrayList<>();

        Remembered(FileStatistics real) {
            columns = real.columns();
            real.forEachFile(columns, (path, about) -> {
                Map<LogicalField, List<ColumnFact>> known = new HashMap<>();
                columns.forEach(column -> known.put(column, about.apply(column)));
                visits.add(visitor -> visitor.visit(path, known::get));
            });
        }

        @Override
        public List<LogicalField> columns() {
            return columns;
        }

        @Override
        public void forEachFile(List<LogicalField> wanted, Visitor visitor) {
            visits.forEach(visit -> visit.accept(visitor));
        }
    }
}
