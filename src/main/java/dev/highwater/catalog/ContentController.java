package dev.highwater.catalog;

import dev.highwater.store.Session;
import dev.highwater.store.TableRecords;
import dev.highwater.store.TableRows;
import dev.highwater.table.ColumnType;
import dev.highwater.table.Grain;
import dev.highwater.table.Layout;
import dev.highwater.table.TableSpec;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/sources/{source}/tables/{table}")
@Tag(name = "Table contents")
class ContentController {

    /** A page of partitions, and the grain that would bring the usual one nearest to 1 GB. */
    record PartitionPage(
            List<TableRecords.Partition> items,
            @Nullable String next,
            @Nullable Grain suggestedGrain) {}

    private final Catalog catalog;
    private final Session session;

    ContentController(Catalog catalog, JdbcClient jdbc) {
        this.catalog = catalog;
        this.session = new Session(jdbc);
    }

    @Transactional(readOnly = true)
    @GetMapping("/rows")
    @Operation(summary = "List the rows, by key; integers and decimals are strings")
    Page<JsonNode> listRows(@PathVariable String source, @PathVariable String table, PageRequest page) {
        session.limitLockWaits();
        List<TableRows.Found> rows = new TableRows(session, catalog.present(catalog.table(source, table)))
                .after(page.after(), page.fetchSize())
                .orElseThrow(PageRequest::badCursor);
        Page<TableRows.Found> found = page.page(rows, TableRows.Found::position);
        return new Page<>(found.items().stream().map(TableRows.Found::values).toList(), found.next());
    }

    @GetMapping("/files")
    @Operation(summary = "List the ledger: each file that has been applied, by path")
    Page<TableRecords.AppliedFile> listFiles(
            @PathVariable String source, @PathVariable String table, PageRequest page) {
        return page.page(
                records(source, table).files(page.after(0, Function.identity()).orElse(null), page.fetchSize()),
                file -> List.of(file.relativePath()));
    }

    @GetMapping("/hours")
    @Operation(summary = "List the hours that had files, newest first")
    Page<TableRecords.Hour> listHours(@PathVariable String source, @PathVariable String table, PageRequest page) {
        return page.page(
                records(source, table).hours(page.after(0, Instant::parse).orElse(null), page.fetchSize()),
                hour -> List.of(hour.hour().toString()));
    }

    @GetMapping("/bad-rows")
    @Operation(summary = "List the quarantined rows, by file and line")
    Page<TableRecords.QuarantinedRow> listBadRows(
            @PathVariable String source, @PathVariable String table, PageRequest page) {
        return page.page(
                records(source, table)
                        .badRows(
                                page.after(0, Function.identity()).orElse(null),
                                page.after(1, Long::valueOf).orElse(0L),
                                page.fetchSize()),
                row -> List.of(row.relativePath(), Long.toString(row.line())));
    }

    @Transactional(readOnly = true)
    @GetMapping("/partitions")
    @Operation(summary = "List the time partitions, oldest first")
    PartitionPage listPartitions(@PathVariable String source, @PathVariable String table, PageRequest page) {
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
