package dev.highwater.format;

import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.table.Column;
import dev.highwater.table.CsvDialect;
import dev.highwater.table.FileFormat;
import dev.highwater.table.FileRole;
import dev.highwater.table.Input;
import dev.highwater.table.Layout;
import dev.highwater.table.Limits;
import dev.highwater.table.Policies;
import dev.highwater.table.TableSpec;
import java.time.ZoneOffset;
import java.util.List;

/** A file that belongs to no table yet. */
record UndefinedFile(Storage storage, Entry.File file, FileFormat format, Limits limits) {

    /** Readers take their settings from a table, so this makes one up. */
    ReadRequest request(CsvDialect dialect, List<Column> columns) {
        TableSpec table = new TableSpec(
                "sample",
                Input.Hourly.of("", format),
                dialect,
                columns,
                List.of(),
                null,
                ZoneOffset.UTC,
                List.of(),
                Policies.DEFAULT,
                Layout.PLAIN);
        return new ReadRequest(storage, file, table, FileRole.FULL, List.of(), limits);
    }
}
