package dev.highwater.input.iceberg;

import dev.highwater.format.LogicalField;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowSelection;
import dev.highwater.format.RowSink;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.avro.AvroView;
import dev.highwater.format.parquet.ParquetView;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ObjLongConsumer;

/**
 * A data file or a delete file, as a manifest describes it. Its length is the storage's to say.
 *
 * @param records negative where an import has not counted them
 */
record CommittedFile(String path, FileFormat format, long records) {

    /** Its absence is worth another try, because an expiry may have overtaken the refresh. */
    static Entry.File require(Storage storage, String path) {
        return storage.stat(path)
                .orElseThrow(
                        () -> ErrorCode.FILE_CHANGED.inFile(
                                path,
                                "the Iceberg table needs it, but it is not there. If that lasts, put it back or repair the table"));
    }

    /** @param request for the file as the storage has it */
    OpenFile open(ReadRequest request, List<LogicalField> columns, RowSelection rows) {
        OptionalLong committed = records < 0 ? OptionalLong.empty() : OptionalLong.of(records);
        if (format == FileFormat.AVRO) {
            return new AvroView(columns, rows, committed).open(request);
        }
        OpenFile file = new ParquetView(columns, List.of(), rows).open(request);
        committed.ifPresent(count -> request.requireRecords(file.recordCount().orElseThrow(), count));
        return file;
    }

    /** Shows some values of the selected rows, each with its position. */
    void scan(
            Storage storage,
            Limits limits,
            List<LogicalField> fields,
            List<Column> values,
            RowSelection rows,
            ObjLongConsumer<Row> each) {
        ReadRequest request =
                new UndefinedFile(storage, require(storage, path), format, limits).request(CsvDialect.DEFAULT, values);
        RowSink sink = new RowSink() {
            @Override
            public void row(Row row, long line) {
                each.accept(row, line - 1);
            }

            @Override
            public void badRow(BadRow bad, Operation operation) {
                throw request.failure(
                        ErrorCode.BAD_FILE,
                        bad.line(),
                        null,
                        "a value that tells which rows are deleted cannot be read: %s. Compact the table, which applies its deletes"
                                .formatted(bad.reason().split(";", 2)[0]));
            }
        };
        try (OpenFile file = open(request, fields, rows)) {
            for (OpenFile.Part part = file.nextPart(); part != null; part = file.nextPart()) {
                part.read(sink);
            }
        }
    }
}
