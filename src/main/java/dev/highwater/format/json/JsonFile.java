package dev.highwater.format.json;

import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.RowSink;
import dev.highwater.format.text.BlockPart;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.FileHabits;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** A JSON file, cut into blocks of whole records while it streams in. */
final class JsonFile implements OpenFile {

    private final ReadRequest request;
    private final int blockBytes;
    private final JsonWindow window;
    private final JsonNames names;
    private final FileHabits habits;
    private @Nullable JsonBlock first;
    private long bytesHandedOut;

    private JsonFile(ReadRequest request, int blockBytes, JsonWindow window) {
        this.request = request;
        this.blockBytes = blockBytes;
        this.window = window;
        first = window.take();
        names = new JsonNames(request, first);
        habits = new FileHabits(request.columns(), this::survey);
    }

    static JsonFile open(ReadRequest request, int blockBytes) {
        JsonWindow window = new JsonWindow(request, blockBytes, ReadingMemory.HEAP::claim);
        try {
            return new JsonFile(request, blockBytes, window);
        } catch (RuntimeException | Error e) {
            window.close();
            throw e;
        }
    }

    @Override
    public List<UndeclaredColumn> undeclaredColumns() {
        return names.undeclaredColumns();
    }

    @Override
    public synchronized List<UndeclaredColumn> readUndeclaredColumns() {
        for (JsonBlock block = takeBlock(); block != null; block = takeBlock()) {
            JsonFields fields = names.newFields();
            JsonRecords records = new JsonRecords(request, block, fields);
            while (records.next()) {
                // The fields note what they meet.
            }
            names.note(fields);
            window.release(block);
        }
        return undeclaredColumns();
    }

    @Override
    public List<String> ambiguousBinaries() {
        return habits.ambiguousBinaries();
    }

    @Override
    public synchronized @Nullable Part nextPart() {
        JsonBlock block = takeBlock();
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

    private @Nullable JsonBlock takeBlock() {
        JsonBlock block = first == null ? window.take() : first;
        first = null;
        return block;
    }

    private void survey(int column, FileHabits.Observer observer) {
        try (JsonWindow again = new JsonWindow(request, blockBytes, ReadingMemory.HEAP::claimForSurvey)) {
            for (JsonBlock block = again.take(); block != null; block = again.take()) {
                JsonFields fields = names.newFields();
                JsonFields.Source source =
                        fields.source(request.columns().get(column).sourceName());
                JsonRecords records = new JsonRecords(request, block, fields);
                while (records.next()) {
                    if (records.fault() == null) {
                        show(fields, source, block.text(), observer);
                    }
                }
                again.release(block);
            }
        }
    }

    private static void show(JsonFields fields, JsonFields.Source source, byte[] text, FileHabits.Observer observer) {
        try {
            JsonField value = fields.find(source);
            if (value != null && value.token == JsonToken.VALUE_STRING) {
                observer.see(value.content(text), value.contentStart(), value.contentLength());
            }
        } catch (BadValue toldWhenItIsRead) {
            // It says nothing of the other values.
        }
    }

    private void readRows(JsonBlock block, RowSink sink) {
        new JsonRows(request, names, habits, block, sink).readAll();
    }
}
