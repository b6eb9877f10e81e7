package dev.highwater.format;

import dev.highwater.model.Column;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.model.Layout;
import dev.highwater.model.Limits;
import dev.highwater.model.Policies;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.time.ZoneOffset;
import java.util.List;

/** A file that belongs to no table yet. */
public record UndefinedFile(Storage storage, Entry.File file, FileFormat format, Limits limits, CsvHints hints) {

    public UndefinedFile(Storage storage, Entry.File file, FileFormat format, Limits limits) {
        this(storage, file, format, limits, CsvHints.NONE);
    }

    public FileOutline outline() {
        return Formats.of(format).outline(this);
    }

    /** Readers take their settings from a table, so this makes one up. */
    public ReadRequest request(CsvDialect dialect, List<Column> columns) {
        TableSpec table = new TableSpec(
                "sample",
                Input.Hourly.of("", format),
                dialect,
                columns,
                List.of(),
                List.of(),
                null,
                ZoneOffset.UTC,
                List.of(),
                Policies.DEFAULT,
                Layout.PLAIN);
        return new ReadRequest(storage, file, table, FileRole.FULL, List.of(), limits);
    }
}
