package dev.highwater.catalog;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.store.query.DoubtedKeys;
import dev.highwater.store.query.Explanation;
import dev.highwater.store.query.KeyVersions;
import dev.highwater.store.query.Profile;
import dev.highwater.store.query.TableRecords;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/sources/{source}/tables/{table}")
@Tag(name = "Table contents")
record TableQueryController(TableQueries queries, PastQueries past) {

    /** The versions are there only for a table with a history. */
    record ExplainedKey(
            @JsonUnwrapped Explanation explanation,
            @JsonUnwrapped @Nullable KeyVersions versions) {}

    @Needs(Permission.DATA)
    @GetMapping("/rows")
    @Operation(summary = "List the rows, by key; integers and decimals are strings")
    Page<JsonNode> listRows(
            @PathVariable String source,
            @PathVariable String table,
            @Parameter(description = "A time, for the rows that the history has for it")
                    @RequestParam(required = false)
                    @Nullable
                    String asOf,
            PageRequest page) {
        return asOf == null ? queries.rows(source, table, page) : past.rowsAsOf(source, table, asOf, page);
    }

    @Needs(Permission.DATA)
    @GetMapping("/profile")
    @Operation(summary = "Estimate each column's nulls, distinct values and histogram, without reading rows")
    Profile getProfile(@PathVariable String source, @PathVariable String table) {
        return queries.profile(source, table);
    }

    @Needs(Permission.DATA)
    @GetMapping("/changes")
    @Operation(summary = "List the change feed's entries after a commit, oldest first")
    PastQueries.ChangePage listChanges(
            @PathVariable String source,
            @PathVariable String table,
            @Parameter(description = "The last commit that you have, or 0") @RequestParam Long since,
            PageRequest page) {
        return past.changes(source, table, since, page);
    }

    @Needs(Permission.STATUS)
    @GetMapping("/files")
    @Operation(summary = "List the ledger: each file that has been applied, by path")
    Page<TableRecords.AppliedFile> listFiles(
            @PathVariable String source, @PathVariable String table, PageRequest page) {
        return queries.files(source, table, page);
    }

    @Needs(Permission.STATUS)
    @GetMapping("/hours")
    @Operation(summary = "List the hours that had files, newest first")
    Page<TableRecords.Hour> listHours(@PathVariable String source, @PathVariable String table, PageRequest page) {
        return queries.hours(source, table, page);
    }

    @Needs(Permission.DATA)
    @GetMapping("/bad-rows")
    @Operation(summary = "List the quarantined rows, by file and line")
    Page<TableRecords.QuarantinedRow> listBadRows(
            @PathVariable String source, @PathVariable String table, PageRequest page) {
        return queries.badRows(source, table, page);
    }

    @Needs(Permission.DATA)
    @GetMapping("/keys-in-doubt")
    @Operation(summary = "List the keys that cannot be derived again for want of files")
    Page<DoubtedKeys.DoubtedKey> listKeysInDoubt(
            @PathVariable String source, @PathVariable String table, PageRequest page) {
        return queries.keysInDoubt(source, table, page);
    }

    @Needs(Permission.STATUS)
    @GetMapping("/partitions")
    @Operation(summary = "List the time partitions, oldest first")
    TableQueries.PartitionPage listPartitions(
            @PathVariable String source, @PathVariable String table, PageRequest page) {
        return queries.partitions(source, table, page);
    }

    /** Spring would split a single value at its commas if it bound the key to a list. */
    @Needs(Permission.DATA)
    @GetMapping("/explain")
    @Operation(summary = "Say why a key is present or absent, down to file and row")
    @Parameter(
            name = "key",
            in = ParameterIn.QUERY,
            required = true,
            description = "Repeat it for each column of a composite key")
    ExplainedKey explainKey(
            @PathVariable String source,
            @PathVariable String table,
            @Parameter(hidden = true) @RequestParam MultiValueMap<String, String> query) {
        List<String> key = query.getOrDefault("key", List.of());
        return new ExplainedKey(
                queries.explain(source, table, key),
                past.versions(source, table, key).orElse(null));
    }
}
