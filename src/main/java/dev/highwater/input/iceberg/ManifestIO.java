package dev.highwater.input.iceberg;

import dev.highwater.format.StoredBytes;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.avro.AvroAudit;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Limits;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** The library's only way to files: it gets a table's manifests and their lists from the storage, once they are known to be whole. */
record ManifestIO(Storage storage, TableLocation location) implements FileIO {

    @Override
    public InputFile newInputFile(String address) {
        return fetch(address, 0);
    }

    @Override
    public InputFile newInputFile(String address, long recordedLength) {
        return newInputFile(address);
    }

    @Override
    public InputFile newInputFile(ManifestFile manifest) {
        if (manifest.keyMetadata() != null) {
            throw location.metadata().unsupported("encryption");
        }
        long entries = Stream.of(
                        manifest.addedFilesCount(), manifest.existingFilesCount(), manifest.deletedFilesCount())
                .filter(Objects::nonNull)
                .mapToLong(Integer::longValue)
                .sum();
        return fetch(manifest.path(), entries);
    }

    @Override
    public OutputFile newOutputFile(String address) {
        throw new UnsupportedOperationException("a lake is only read");
    }

    @Override
    public void deleteFile(String address) {
        throw new UnsupportedOperationException("a lake is only read");
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    private InputFile fetch(String address, long leastEntries) {
        Entry.File file = CommittedFile.require(storage, location.resolve(address));
        MetadataFile.requireRoom(file.path(), file.size());
        byte[] bytes;
        try (InputStream stored = new StoredBytes(storage, file)) {
            bytes = stored.readNBytes((int) file.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        long entries = AvroAudit.check(new UndefinedFile(new Fetched(bytes), file, FileFormat.AVRO, Limits.DEFAULT));
        if (entries < leastEntries) {
            throw ErrorCode.BAD_FILE.inFile(
                    file.path(),
                    "it has %d entries, but its manifest list says %d. Put back the file that was committed"
                            .formatted(entries, leastEntries));
        }
        return new InMemoryInputFile(file.path(), bytes);
    }

    /** Spares the audit a request of its own. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Fetched(byte[] bytes) implements Storage {

        @Override
        public SeekableByteChannel open(Entry.File file) {
            return new SeekableInMemoryByteChannel(bytes);
        }

        @Override
        public Optional<Entry.File> stat(String path) {
            return Optional.empty();
        }

        @Override
        public Optional<List<Entry>> list(String folder) {
            return Optional.empty();
        }
    }
}
