package dev.highwater.catalog;

import dev.highwater.format.value.Literals;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Grain;
import dev.highwater.model.HashSecret;
import dev.highwater.model.KeyDigest;
import dev.highwater.model.Layout;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import dev.highwater.store.ledger.ErasureList;
import dev.highwater.store.query.DoubtedKeys;
import dev.highwater.store.query.Explanation;
import dev.highwater.store.query.Profile;
import dev.highwater.store.query.Profiler;
import dev.highwater.store.query.TableRecords;
import dev.highwater.store.query.TableRows;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;

/** Reads what a table holds, and what is on record about it. */
@Service
public class TableQueries {

    /** A page of partitions, and the grain that would bring the usual one nearest to 1 GB. */
    public record PartitionPage(
            List<TableRecords.Partition> items,
            @Nullable String next,
            @Nullable Grain suggestedGrain) {}

    private final Catalog catalog;
    private final Session session;
    private final HashSecret secret;

    TableQueries(Catalog catalog, JdbcClient jdbc, HashSecret secret) {
        this.secret = secret;
        this.catalog = catalog;
        this.session = new Session(jdbc);
    }

    @Transactional(readOnly = true)
    public Page<JsonNode> rows(String source, String table, PageRequest page) {
        session.limitLockWaits();
        return pageOf(
                new TableRows(session, catalog.present(catalog.table(source, table)))
                        .after(page.after(), page.fetchSize())
                        .orElseThrow(PageRequest::badCursor),
                page);
    }

    @Transactional(readOnly = true)
    public Profile profile(String source, String table) {
        return new Profiler(session, catalog.present(catalog.table(source, table))).profile();
    }

    static Page<JsonNode> pageOf(List<TableRows.Found> rows, PageRequest page) {
        Page<TableRows.Found> found = page.page(rows, TableRows.Found::position);
        return new Page<>(found.items().stream().map(TableRows.Found::values).toList(), found.next());
    }

    public Page<TableRecords.AppliedFile> files(String source, String table, PageRequest page) {
        return page.page(
                records(source, table).files(page.after(0, Function.identity()).orElse(null), page.fetchSize()),
                file -> List.of(file.relativePath()));
    }

    public Page<TableRecords.Hour> hours(String source, String table, PageRequest page) {
        return page.page(
                records(source, table).hours(page.after(0, Instant::parse).orElse(null), page.fetchSize()),
                hour -> List.of(hour.hour().toString()));
    }

    public Page<TableRecords.QuarantinedRow> badRows(String source, String table, PageRequest page) {
        return page.page(
                records(source, table)
                        .badRows(
                                page.after(0, Function.identity()).orElse(null),
                                page.after(1, Long::valueOf).orElse(0L),
                                page.fetchSize()),
                row -> List.of(row.relativePath(), Long.toString(row.line())));
    }

    public Page<DoubtedKeys.DoubtedKey> keysInDoubt(String source, String table, PageRequest page) {
        return page.page(
                new DoubtedKeys(session, catalog.table(source, table).target())
                        .after(page.after(0, Long::valueOf).orElse(0L), page.fetchSize()),
                key -> List.of(Long.toString(key.position())));
    }

    @Transactional(readOnly = true)
    public PartitionPage partitions(String source, String table, PageRequest page) {
        session.limitLockWaits();
        TableRecords records = records(source, table);
        List<TableRecords.Partition> all = records.partitions();
        Instant after = page.after(0, Instant::parse).orElse(Instant.MIN);
        Page<TableRecords.Partition> found = page.page(
                all.stream()
                        .filter(partition -> partition.from().isAfter(after))
                        .limit(page.fetchSize())
                        .toList(),
                partition -> List.of(partition.from().toString()));
        return new PartitionPage(
                found.items(), found.next(), suggestGrain(records.target().spec(), all));
    }

    /** Takes one value for each column of the key. */
    @Transactional(readOnly = true)
    public Explanation explain(String source, String table, List<String> sent) {
        Target target = catalog.table(source, table).target();
        List<String> key = HashedKeys.of(session, target, secret).asHeld(sent);
        List<Column> columns = target.spec().keyColumns();
        List<String> values = keyValues(target, key);
        session.limitLockWaits();
        KeyDigest digest = new KeyDigest();
        IntStream.range(0, key.size()).forEach(i -> digest.add(Literals.operand(columns.get(i), key.get(i)), 0));
        if (ErasureList.of(session, target).contains(digest.value(), secret)) {
            return Explanation.ERASED;
        }
        Explanation decided = Explanation.of(session, target, values);
        return new TableRecords(session, target)
                .badRowOf(digest.value())
                .map(decided::with)
                .orElse(decided);
    }

    /** Checks a key as it was sent, and spells its values as PostgreSQL reads them. */
    static List<String> keyValues(Target target, List<String> key) {
        List<Column> columns = target.spec().keyColumns();
        if (columns.isEmpty()) {
            throw Violations.refusal("key", "cannot be looked up, because the table has no primaryKey");
        }
        if (key.size() != columns.size()) {
            throw Violations.refusal(
                    "key",
                    "must be given once for each column of the primary key, in this order: "
                            + String.join(", ", target.spec().primaryKey()));
        }
        return IntStream.range(0, key.size())
                .mapToObj(i -> keyValue(columns.get(i), key.get(i)))
                .toList();
    }

    private static String keyValue(Column column, String text) {
        Optional<String> fault = Literals.faultOfOperand(column, text);
        if (text.isEmpty() || fault.isPresent()) {
            throw Violations.refusal(
                    "key", "for column %s %s".formatted(column.name(), text.isEmpty() ? "is empty" : fault.get()));
        }
        return Literals.canonical(column, text);
    }

    /** From the median, because the first and the newest partition are seldom full. */
    private static @Nullable Grain suggestGrain(TableSpec spec, List<TableRecords.Partition> partitions) {
        Layout.PartitionBy partitionBy = spec.layout().partitionBy();
        long[] sizes = partitions.stream()
                .filter(each -> each.rowCount() > 0)
                .mapToLong(TableRecords.Partition::bytes)
                .sorted()
                .toArray();
        if (partitionBy == null || sizes.length == 0) {
            return null;
        }
        Grain suggested = partitionBy.grain().suggest((double) sizes[sizes.length / 2]);
        return suggested == Grain.HOUR && spec.column(partitionBy.column()).type() == ColumnType.DATE
                ? Grain.DAY
                : suggested;
    }

    private TableRecords records(String source, String table) {
        return new TableRecords(session, catalog.table(source, table).target());
    }
}
