package dev.highwater.format.csv;

import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.RowSink;
import dev.highwater.format.text.BlockPart;
import dev.highwater.format.value.FileHabits;
import dev.highwater.model.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CSV file, cut into blocks of whole records while it streams in. */
final class CsvFile implements OpenFile {

    private final ReadRequest request;
    private final int blockBytes;
    private final CsvWindow window;
    private final @Nullable CsvSchema schema;
    private final CsvLayout layout;
    private final FileHabits habits;
    private long bytesHandedOut;

    private CsvFile(ReadRequest request, int blockBytes, CsvWindow window, @Nullable CsvSchema schema) {
        this.request = request;
        this.blockBytes = blockBytes;
        this.window = window;
        this.schema = schema;
        layout = readLayout(window);
        window.shrink();
        habits = schema == null
                ? new FileHabits(request.columns(), this::survey)
                : FileHabits.monthFirst(request.columns());
    }

    static CsvFile open(ReadRequest request, int blockBytes) {
        return open(request, blockBytes, null);
    }

    static CsvFile open(ReadRequest request, int blockBytes, @Nullable CsvSchema schema) {
        CsvWindow window = new CsvWindow(request, blockBytes, ReadingMemory.HEAP::claim);
        try {
            return new CsvFile(request, blockBytes, window, schema);
        } catch (RuntimeException | Error e) {
            window.close();
            throw e;
        }
    }

    @Override
    public List<String> ambiguousBinaries() {
        return habits.ambiguousBinaries();
    }

    @Override
    public List<UndeclaredColumn> undeclaredColumns() {
        return layout.matching()
                .undeclaredColumns(field -> schema == null
                        ? ColumnType.STRING
                        : schema.fields().get(field).type());
    }

    @Override
    public synchronized @Nullable Part nextPart() {
        CsvBlock block = window.take(layout.syntax());
        if (block == null) {
            return null;
        }
        long bytes = window.storedBytesRead() - bytesHandedOut;
        bytesHandedOut += bytes;
        return new BlockPart<>(block, bytes, this::readRows, window::release);
    }

    @Override
    public void close() {
        window.close();
    }

    private CsvLayout readLayout(CsvWindow window) {
        List<CsvSyntax> syntaxes = window.start(request.table().csv());
        if (schema != null) {
            return schema.layout(request, syntaxes.get(0));
        }
        return request.hasHeader()
                ? new CsvHeader(request, window, syntaxes).read()
                : new CsvWithoutHeader(request, window.peek()).layout(syntaxes);
    }

    private void survey(int column, FileHabits.Observer observer) {
        int field = layout.matching().fieldOf(column);
        try (CsvWindow again = new CsvWindow(request, blockBytes, ReadingMemory.HEAP::claimForSurvey)) {
            readLayout(again);
            for (CsvBlock block = again.take(layout.syntax()); block != null; block = again.take(layout.syntax())) {
                CsvRecords records = new CsvRecords(request, layout.syntax(), block);
                CsvTokenizer record = records.record();
                while (records.next()) {
                    if (field < record.count() && layout.fits(record)) {
                        observer.see(record.text(), record.start(field), record.end(field) - record.start(field));
                    }
                }
                again.release(block);
            }
        }
    }

    private void readRows(CsvBlock block, RowSink sink) {
        CsvRecords records = new CsvRecords(request, layout.syntax(), block);
        CsvRows rows = new CsvRows(request, layout, habits, records.record(), sink);
        while (records.next()) {
            if (schema != null) {
                schema.requireFit(request, records);
            }
            rows.accept(records.line());
        }
    }
}
