package dev.highwater.format;

import dev.highwater.model.Column;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.model.Layout;
import dev.highwater.model.Limits;
import dev.highwater.model.Pointers;
import dev.highwater.model.Policies;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import dev.highwater.model.Tracking;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.time.ZoneOffset;
import java.util.List;

/**
 * A file that belongs to no table yet.
 *
 * @param pointer to the object that stands for each record, which is empty for the record itself
 */
public record UndefinedFile(
        Storage storage, Entry.File file, FileFormat format, Limits limits, CsvHints hints, String pointer) {

    public UndefinedFile(Storage storage, Entry.File file, FileFormat format, Limits limits, CsvHints hints) {
        this(storage, file, format, limits, hints, "");
    }

    public UndefinedFile(Storage storage, Entry.File file, FileFormat format, Limits limits) {
        this(storage, file, format, limits, CsvHints.NONE);
    }

    /**
     * The same file, with the outline and the sample of the object at this JSON Pointer from each record's root. Its names
     * are those of that object's fields, and records where it is null are passed over. CSV has no such objects.
     */
    public UndefinedFile within(String pointer) {
        return new UndefinedFile(storage, file, format, limits, hints, pointer);
    }

    public FileOutline outline() {
        return Formats.of(format).outline(this);
    }

    /** Readers take their settings from a table, so this makes one up. The columns are found within the pointer. */
    public ReadRequest request(CsvDialect dialect, List<Column> columns) {
        TableSpec table = new TableSpec(
                "sample",
                Input.Hourly.of("", format),
                dialect,
                pointer.isEmpty()
                        ? columns
                        : columns.stream().map(this::fromRoot).toList(),
                List.of(),
                List.of(),
                null,
                ZoneOffset.UTC,
                List.of(),
                Policies.DEFAULT,
                Layout.PLAIN,
                Tracking.NONE,
                List.of(),
                TargetName.of("sample"));
        return new ReadRequest(storage, file, table, FileRole.FULL, List.of(), limits);
    }

    private Column fromRoot(Column column) {
        return column.isInFiles() ? column.withSourceName(Pointers.child(pointer, column.sourceName())) : column;
    }
}
