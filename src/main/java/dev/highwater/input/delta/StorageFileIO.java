package dev.highwater.input.delta;

import dev.highwater.format.parquet.ParquetAudit;
import dev.highwater.storage.Entry;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * All that Kernel can reach: one table, for reading. Kernel knows it by a made-up address, so it never has to parse the
 * real one, and whatever else a log may name is refused here.
 */
final class StorageFileIO implements FileIO {

    static final String TABLE = "highwater:/table";

    private static final String LOG = TABLE + "/" + DeltaLog.FOLDER + "/";

    private final TableFolder table;
    private final NavigableMap<String, Entry.File> log = new TreeMap<>();
    private final Set<Entry.File> audited = new HashSet<>();
    private boolean readsStatistics;

    StorageFileIO(TableFolder table, List<Entry> logEntries) {
        this.table = table;
        for (Entry entry : logEntries) {
            if (entry instanceof Entry.File file && !file.isHidden()) {
                log.put(LOG + file.name(), file);
            }
        }
    }

    /** To be called before anything is read, if Kernel will be asked for statistics. */
    void auditStatistics() {
        readsStatistics = true;
    }

    /** Those that have been opened. */
    List<Entry.File> checkpointFiles() {
        return List.copyOf(audited);
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String address) {
        Iterator<String> addresses = log.tailMap(address, true).keySet().iterator();
        return new CloseableIterator<>() {
            @Override
            public boolean hasNext() {
                return addresses.hasNext();
            }

            @Override
            public FileStatus next() {
                return getFileStatus(addresses.next());
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public FileStatus getFileStatus(String address) {
        Entry.File file = find(address);
        return FileStatus.of(address, file.size(), file.modifiedAt().toEpochMilli());
    }

    @Override
    public String resolvePath(String address) {
        return address;
    }

    @Override
    public InputFile newInputFile(String address, long size) {
        Entry.File file = find(address);
        boolean isParquet = address.endsWith(".parquet");
        boolean isText = address.startsWith(LOG) && !isParquet;
        if (isParquet && !audited.contains(file)) {
            ParquetAudit.check(table.storage(), file, this::isReadOfCheckpoint);
            audited.add(file);
        }
        return new InputFile() {
            @Override
            public long length() {
                return file.size();
            }

            @Override
            public String path() {
                return address;
            }

            @Override
            public SeekableInputStream newStream() {
                return new ChannelStream(file, table.storage(), isText ? new LongLines(file.path()) : bytes -> {});
            }
        };
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    @Override
    public boolean mkdirs(String address) {
        throw readOnly();
    }

    @Override
    public OutputFile newOutputFile(String address) {
        throw readOnly();
    }

    @Override
    public boolean delete(String address) {
        throw readOnly();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw readOnly();
    }

    private Entry.File find(String address) {
        Entry.File listed = log.get(address);
        if (listed != null) {
            return listed;
        }
        if (!address.startsWith(TABLE + "/")) {
            throw table.outside(address);
        }
        String path = table.resolve(address.substring(TABLE.length()));
        return table.storage().stat(path).orElseThrow(() -> TableFolder.gone(path));
    }

    /** Statistics are most of a checkpoint, and Kernel reads them only when asked, and only as JSON. */
    private boolean isReadOfCheckpoint(List<String> column) {
        return column.size() < 2
                || !column.get(1).startsWith("stats")
                || (readsStatistics && column.get(1).equals("stats"));
    }

    private static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("Highwater never writes to a lake");
    }
}
