package dev.highwater.fuzz;

import dev.highwater.format.FileHead;
import dev.highwater.format.Formats;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.SchemaOutline;
import dev.highwater.format.UndefinedFile;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileFormat;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.nio.channels.SeekableByteChannel;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** A file of any bytes, which is all that its storage holds. */
final class AnyFile implements Storage {

    /** Low enough for small input to reach them. */
    static final Limits LIMITS = new Limits(2000, 5000, 40, 10, 10);

    /** A few bytes can rightly stand for billions of rows. */
    private static final int MAX_RECORDS = 600;

    private final byte[] content;
    private final Entry.File file;

    private AnyFile(byte[] content) {
        this.content = content;
        file = new Entry.File("file", content.length, Instant.EPOCH, "1");
    }

    static UndefinedFile of(byte[] content, FileFormat format) {
        AnyFile storage = new AnyFile(content);
        return new UndefinedFile(storage, storage.file, format, LIMITS);
    }

    /** Empty if the reading blames the file. Any other failure is thrown. */
    static <T> Optional<T> unlessRefused(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (HighwaterException e) {
            if (e.failure().code().category() != ErrorCode.Category.DATA) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Reads a file that has a schema as its own types, its first column as any other, and some fields within that. */
    static void readAsAnyType(UndefinedFile file) {
        unlessRefused(() -> ((SchemaOutline) file.outline()).columns()).ifPresent(columns -> {
            read(file, columns);
            for (ColumnType type : ColumnType.values()) {
                read(
                        file,
                        columns.stream()
                                .limit(1)
                                .map(column -> Column.of(column.name(), type))
                                .toList());
            }
            for (String pointer : List.of("/v/1", "/v/k", "/v/k/a/1")) {
                read(file, List.of(Column.found("picked", ColumnType.STRING, pointer)));
            }
        });
    }

    private static void read(UndefinedFile file, List<Column> columns) {
        unlessRefused(() -> readHead(file.request(CsvDialect.DEFAULT, columns)));
    }

    /** Spells out the values of the first records, and answers whether there were no more. */
    static boolean readHead(ReadRequest request) {
        try (OpenFile open = Formats.open(request)) {
            return FileHead.read(open, new FileHead.Sink() {
                private int records;

                @Override
                public void row(Row row, long line) {
                    records++;
                    for (int slot = 0; slot < row.size(); slot++) {
                        String text = row.text(slot);
                        if ((text == null) != row.isNull(slot)) {
                            throw new AssertionError("Only a null has no text");
                        }
                    }
                }

                @Override
                public void badRow(BadRow badRow, Operation operation) {
                    records++;
                }

                @Override
                public boolean isFull() {
                    return records >= MAX_RECORDS;
                }
            });
        }
    }

    @Override
    public Optional<List<Entry>> list(String path) {
        return Optional.of(List.of(file));
    }

    @Override
    public Optional<Entry.File> stat(String path) {
        return Optional.of(file);
    }

    @Override
    public SeekableByteChannel open(Entry.File any) {
        return new SeekableInMemoryByteChannel(content);
    }
}
