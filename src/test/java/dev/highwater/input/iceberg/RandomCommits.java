package dev.highwater.input.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;

import dev.highwater.testing.IcebergDataFile;
import dev.highwater.testing.IcebergWriter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.DeleteGranularity;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Random commits to an Iceberg table. The columns {@code id}, {@code v}, {@code day}, {@code n} and {@code s.a} stay,
 * while {@code x}, {@code y}, {@code s.b} and {@code s.c} come, go and trade names.
 */
final class RandomCommits {

    /** The {@code n} of a row that a table should not be able to take. */
    static final int TOO_LARGE = 100;

    /** The {@code v} of a row that a filter may leave out. Such a row, like one without {@code v}, is never bad. */
    static final String UNWANTED = "a";

    private static final int MIN_ROWS = 8;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 30);
    private static final Type TEXT = Types.StringType.get();
    private static final Type INT = Types.IntegerType.get();
    private static final Schema SCHEMA = new Schema(
            optional(1, "id", INT),
            optional(2, "v", TEXT),
            optional(3, "day", Types.DateType.get()),
            optional(4, "n", INT),
            optional(5, "x", TEXT),
            optional(6, "y", TEXT),
            optional(7, "s", Types.StructType.of(optional(8, "a", INT), optional(9, "b", TEXT))));

    enum Change {
        APPEND(10, 1),
        COPY_ON_WRITE(3, 1),
        OVERWRITE(1, 1),
        DELETE_FILE(1, 1),
        COMPACT(14, 1),
        ROLL_BACK(3, 1),
        EXPIRE(1, 1),
        RECREATE(1, 1),
        REWRITE_MANIFESTS(1, 1),
        CHANGE_SCHEMA(5, 1),
        CHANGE_SPEC(2, 1),
        CHANGE_FILE_FORMAT(1, 1),
        UPGRADE(1, 1),
        MERGE_ON_READ(6, 2),
        DELETE_BY_EQUALITY(8, 2),
        DELETE_WITHIN_PARTITIONS(3, 2),
        UPSERT(5, 2),
        DELETE_WHILE_COMPACTING(2, 2),
        REWRITE_DELETES(2, 2);

        private final int weight;
        private final int fromVersion;

        Change(int weight, int fromVersion) {
            this.weight = weight;
            this.fromVersion = fromVersion;
        }
    }

    private final Random random;
    private final boolean keyed;
    private final boolean withBadRows;
    private IcebergWriter iceberg;
    private Change last = Change.APPEND;
    private int counter;

    RandomCommits(Random random, Path folder, boolean keyed, boolean withBadRows) {
        this.random = random;
        this.keyed = keyed;
        this.withBadRows = withBadRows;
        IcebergWriter.Builder builder = IcebergWriter.in(folder)
                .version(pick(1, 2, 2, 2, 3, 3))
                .format(pick(FileFormat.PARQUET, FileFormat.AVRO))
                // Positions are to cross pages and row groups.
                .property(TableProperties.PARQUET_PAGE_ROW_LIMIT, "2")
                .property(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, pick("1", "1000000"))
                .property(TableProperties.PARQUET_ROW_GROUP_CHECK_MIN_RECORD_COUNT, "3")
                .property(TableProperties.PARQUET_ROW_GROUP_CHECK_MAX_RECORD_COUNT, "3");
        if (random.nextBoolean()) {
            builder.withoutHint().location("s3://lake/warehouse/t");
        }
        if (random.nextInt(3) == 0) {
            builder.partitionedBy(spec -> spec.identity("day"));
        }
        iceberg = builder.create(SCHEMA);
    }

    IcebergWriter iceberg() {
        return iceberg;
    }

    LocalDate day() {
        return FIRST_DAY.plusDays(random.nextInt(3));
    }

    /** Makes a change that the table's format version allows. It may leave a key twice. */
    Change commit() {
        List<Record> rows = iceberg.rows();
        last = rows.size() < MIN_ROWS ? Change.APPEND : nextChange();
        make(last, rows);
        return last;
    }

    /** Rows that a compaction has moved are the hardest to delete, so that often comes next. */
    private Change nextChange() {
        if (last == Change.COMPACT && version() >= 2 && random.nextInt(4) > 0) {
            return Change.MERGE_ON_READ;
        }
        return pick(Stream.of(Change.values())
                .filter(each -> each.fromVersion <= version())
                .flatMap(each -> Collections.nCopies(each.weight, each).stream())
                .toList());
    }

    /** Of the rows with one {@code id}, keeps that of the newest file. */
    void deleteRepeatedKeys() {
        Map<Object, Integer> left = new HashMap<>();
        iceberg.rows().forEach(row -> left.merge(row.getField("id"), 1, Integer::sum));
        if (left.values().stream().anyMatch(count -> count > 1)) {
            iceberg.deleteByPosition(row -> left.merge(row.getField("id"), -1, Integer::sum) > 0);
        }
    }

    private void make(Change change, List<Record> rows) {
        Table table = iceberg.table();
        switch (change) {
            case APPEND -> iceberg.append(newRows());
            case COPY_ON_WRITE -> iceberg.copyOnWrite(row -> random.nextInt(6) == 0, this::changedOrDeleted);
            case OVERWRITE ->
                iceberg.overwrite(Stream.concat(rows.stream().filter(row -> random.nextBoolean()), newRows().stream())
                        .toList());
            case DELETE_FILE ->
                table.newDelete().deleteFile(pick(iceberg.files()).data()).commit();
            case COMPACT -> iceberg.compaction(someFiles()).commit();
            case ROLL_BACK -> {
                List<Snapshot> snapshots = new ArrayList<>();
                table.snapshots().forEach(snapshots::add);
                Collections.reverse(snapshots);
                iceberg.rollBackTo(pick(snapshots.stream().limit(8).toList()).snapshotId());
            }
            case EXPIRE -> iceberg.expire();
            case RECREATE -> iceberg = iceberg.recreate();
            case REWRITE_MANIFESTS ->
                table.rewriteManifests().clusterBy(file -> 0).commit();
            case CHANGE_SCHEMA -> changeSchema();
            case CHANGE_SPEC -> changeSpec();
            case CHANGE_FILE_FORMAT -> set(TableProperties.DEFAULT_FILE_FORMAT, pick("parquet", "avro"));
            case UPGRADE -> set(TableProperties.FORMAT_VERSION, Integer.toString(Math.min(3, version() + 1)));
            case MERGE_ON_READ -> {
                boolean updates = random.nextInt(3) == 0;
                iceberg.mergeOnRead(
                        pick(DeleteGranularity.values()),
                        row -> random.nextInt(5) == 0,
                        row -> updates ? changedOrDeleted(row) : null);
            }
            case DELETE_BY_EQUALITY -> iceberg.deleteByEquality(equalityColumns(), victims(rows));
            case DELETE_WITHIN_PARTITIONS -> iceberg.deleteByEqualityInPartitions(equalityColumns(), victims(rows));
            case UPSERT -> {
                List<Record> upserts = new ArrayList<>(newRows());
                victims(rows).forEach(row -> upserts.add(row.copy("n", number("n", 2))));
                upserts.add(pick(upserts).copy("n", number("n", 3)));
                iceberg.upsert(keyed ? List.of("id") : List.of("id", "day"), upserts);
            }
            case DELETE_WHILE_COMPACTING -> {
                RewriteFiles compaction = iceberg.compaction(someFiles());
                iceberg.deleteByEquality(equalityColumns(), victims(rows));
                compaction.commit();
            }
            case REWRITE_DELETES -> iceberg.rewriteDeletes(pick(DeleteGranularity.values()));
        }
    }

    private void changeSchema() {
        UpdateSchema update = iceberg.table().updateSchema();
        String parent = pick(null, null, "s");
        String prefix = parent == null ? "" : "s.";
        List<String> names = new ArrayList<>(parent == null ? List.of("x", "y") : List.of("b", "c"));
        Collections.shuffle(names, random);
        String one = names.get(0);
        String other = names.get(1);
        if (!has(prefix + one)) {
            update.addColumn(parent, one, TEXT, null, initialDefault());
        } else {
            switch (random.nextInt(6)) {
                case 0 -> update.deleteColumn(prefix + one);
                case 1 -> update.deleteColumn(prefix + one).addColumn(parent, one, TEXT, null, initialDefault());
                case 2 -> update.renameColumn(prefix + one, "former" + counter++);
                case 3 -> {
                    update.renameColumn(prefix + one, other);
                    if (has(prefix + other)) {
                        update.renameColumn(prefix + other, one);
                    }
                }
                case 4 -> update.moveFirst(prefix + one);
                default -> update.updateColumn(pick("id", "n", "s.a"), Types.LongType.get());
            }
        }
        update.commit();
    }

    private @Nullable Literal<CharSequence> initialDefault() {
        return version() >= 3 && random.nextBoolean() ? Literal.of(pick("p", "default")) : null;
    }

    private void changeSpec() {
        Table table = iceberg.table();
        List<PartitionField> fields = table.spec().fields().stream()
                .filter(field -> !field.transform().isVoid())
                .toList();
        if (fields.isEmpty()) {
            table.updateSpec()
                    .addField(
                            "part" + counter++,
                            pick(
                                    Expressions.ref("v"),
                                    Expressions.ref("n"),
                                    Expressions.ref("day"),
                                    Expressions.month("day"),
                                    Expressions.bucket("id", 2)))
                    .commit();
        } else {
            table.updateSpec().removeField(fields.get(0).name()).commit();
        }
    }

    private List<IcebergDataFile> someFiles() {
        List<IcebergDataFile> files = new ArrayList<>(iceberg.files());
        Collections.shuffle(files, random);
        return files.subList(0, random.nextBoolean() ? files.size() : 1 + random.nextInt(files.size()));
    }

    private List<String> equalityColumns() {
        if (keyed && random.nextBoolean()) {
            return List.of("id");
        }
        List<String> columns = new ArrayList<>(Stream.of("id", "v", "day", "n", "x", "y", "s.a")
                .filter(this::has)
                .toList());
        Collections.shuffle(columns, random);
        return columns.subList(0, 1 + random.nextInt(3));
    }

    /** One of the rows, and another that may match none. */
    private List<Record> victims(List<Record> rows) {
        return List.of(pick(rows), random.nextBoolean() ? pick(rows) : newRow());
    }

    /** Without a key, rows are often equal, within a file and across files. */
    private List<Record> newRows() {
        List<Record> models = new ArrayList<>(keyed ? List.of() : iceberg.rows());
        List<Record> rows = new ArrayList<>();
        for (int left = 1 + random.nextInt(10); left > 0; left--) {
            Record row = keyed || models.isEmpty() || random.nextInt(3) == 0 ? newRow() : pick(models);
            rows.add(row);
            models.add(row);
        }
        return rows;
    }

    private Record newRow() {
        Record row = withTexts(iceberg.row());
        String v = pick(UNWANTED, "b", "b", "c/é d", "c/é d", null);
        boolean bad = withBadRows && v != null && !v.equals(UNWANTED) && random.nextInt(5) == 0;
        row.setField("id", number("id", keyed ? counter++ : random.nextInt(3)));
        row.setField("v", v);
        row.setField("day", day());
        row.setField("n", bad ? number("n", TOO_LARGE) : pick(number("n", 0), number("n", 1), null));
        if (random.nextInt(4) > 0) {
            Record s = withTexts(GenericRecord.create(schema().findType("s").asStructType()));
            s.setField("a", number("s.a", random.nextInt(3)));
            row.setField("s", s);
        }
        return row;
    }

    private Record withTexts(Record row) {
        for (NestedField field : row.struct().fields()) {
            if (field.type().equals(TEXT)) {
                row.setField(field.name(), pick("p", "q", "", null));
            }
        }
        return row;
    }

    private @Nullable Record changedOrDeleted(Record row) {
        return random.nextInt(3) == 0 ? null : newRow().copy("id", row.getField("id"));
    }

    private Object number(String column, int value) {
        return schema().findType(column).equals(INT) ? (Object) value : (Object) (long) value;
    }

    private boolean has(String column) {
        return schema().findField(column) != null;
    }

    private Schema schema() {
        return iceberg.table().schema();
    }

    private int version() {
        return TableUtil.formatVersion(iceberg.table());
    }

    private void set(String property, String value) {
        iceberg.table().updateProperties().set(property, value).commit();
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return pick(Arrays.asList(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
