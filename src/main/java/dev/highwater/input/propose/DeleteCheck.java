package dev.highwater.input.propose;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.FileHead;
import dev.highwater.format.OpenFile;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.LakeFile;
import dev.highwater.model.BadRow;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.model.RowJson;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What the keys in some Deletes files match among the rows of a table's other files, within bounds.
 *
 * @param files those that were read and hold keys
 * @param sawAllRows whether a key that matched nothing is in no file of the table
 */
public record DeleteCheck(List<Outcome> files, boolean sawAllRows, long bytesRead) {

    private static final int MAX_KEYS_PER_FILE = 5000;
    private static final int MAX_FILES = 100;
    private static final int MAX_RECORDS = 200_000;
    private static final long MAX_BYTES = 64 << 20;

    /**
     * The outcome for one Deletes file.
     *
     * @param reordered how many of its keys match only with their fields in another order
     */
    public record Outcome(String path, int keys, int matched, int reordered) {

        public boolean isInOtherOrder() {
            return reordered > matched;
        }

        /** For a file that is in another order, or matches nothing. */
        public String fault(TableSpec table) {
            String key = String.join(", ", table.primaryKey());
            return isInOtherOrder()
                    ? ("%d of the %d keys read from it match rows only with their fields in another order. Put primaryKey"
                                    + " (%s) in the order of its fields")
                            .formatted(reordered, keys, key)
                    : ("none of the %d keys read from it is in any other file, so they delete nothing. Check that"
                                    + " primaryKey (%s) is what it holds")
                            .formatted(keys, key);
        }
    }

    /** Fingerprints of a key: with its values in their order, and in any. */
    private record Key(long inOrder, long inAnyOrder) {

        static Key of(Row row, int[] slots) {
            long inOrder = 0;
            long inAnyOrder = 0;
            for (int slot : slots) {
                long value = SampledColumn.fingerprintOf(
                        row.type(slot) == ColumnType.DECIMAL
                                ? row.decimal(slot).stripTrailingZeros().toPlainString()
                                : requireNonNull(row.storedText(slot)));
                inOrder = SampledColumn.combine(inOrder, value);
                inAnyOrder += SampledColumn.combine(value, 0);
            }
            return new Key(inOrder, inAnyOrder);
        }
    }

    /**
     * Reads a spread of the Deletes files, and then the others until the answer is known.
     *
     * @param isAll whether the table has no files but these
     */
    public static DeleteCheck of(Storage storage, TableSpec table, Limits limits, List<LakeFile> files, boolean isAll) {
        Reader reader = new Reader(storage, table, limits);
        Map<String, Set<Key>> deleted = new LinkedHashMap<>();
        for (LakeFile file : Sampler.spread(
                files.stream().filter(file -> file.role() == FileRole.DELETES).toList())) {
            Set<Key> keys = new HashSet<>();
            int before = reader.records;
            reader.read(file, keys::add, () -> reader.records - before >= MAX_KEYS_PER_FILE);
            if (!keys.isEmpty()) {
                deleted.put(file.path(), keys);
            }
        }
        Set<Long> missing = deleted.values().stream()
                .flatMap(Set::stream)
                .map(Key::inOrder)
                .collect(Collectors.toCollection(HashSet::new));
        Set<Long> missingInAnyOrder = deleted.values().stream()
                .flatMap(Set::stream)
                .map(Key::inAnyOrder)
                .collect(Collectors.toCollection(HashSet::new));
        List<LakeFile> others =
                files.stream().filter(file -> file.role() != FileRole.DELETES).toList();
        boolean sawAllRows = isAll && others.size() <= MAX_FILES;
        for (LakeFile file : others.subList(0, Math.min(others.size(), MAX_FILES))) {
            sawAllRows &= reader.read(
                    file,
                    key -> {
                        missing.remove(key.inOrder());
                        missingInAnyOrder.remove(key.inAnyOrder());
                    },
                    missing::isEmpty);
        }
        boolean byPosition =
                table.input().formatOf(FileRole.DELETES) == FileFormat.CSV && !table.hasHeader(FileRole.DELETES);
        List<Outcome> outcomes = new ArrayList<>();
        deleted.forEach((path, keys) -> {
            List<Key> unmatched =
                    keys.stream().filter(key -> missing.contains(key.inOrder())).toList();
            long reordered = unmatched.stream()
                    .filter(key -> byPosition && !missingInAnyOrder.contains(key.inAnyOrder()))
                    .count();
            outcomes.add(new Outcome(path, keys.size(), keys.size() - unmatched.size(), (int) reordered));
        });
        return new DeleteCheck(outcomes, sawAllRows, reader.bytes);
    }

    /** The files that are known to miss. That a key is not among some of the rows shows nothing. */
    public List<Outcome> faulty() {
        return files.stream()
                .filter(file -> file.isInOtherOrder() || (sawAllRows && file.matched() == 0))
                .toList();
    }

    public boolean matchesNothing() {
        return !files.isEmpty() && files.stream().allMatch(file -> file.matched() == 0);
    }

    /** Reads the keys of files, all within one budget. */
    private static final class Reader {

        private final Storage storage;
        private final TableSpec table;
        private final Limits limits;
        private final int[] slots;
        private int records;
        private int badRows;
        private long bytes;

        Reader(Storage storage, TableSpec table, Limits limits) {
            this.storage = storage;
            this.table = table;
            this.limits = limits;
            slots = table.primaryKey().stream().mapToInt(table::indexOf).toArray();
        }

        /** Answers whether it gave the key of every record. */
        boolean read(LakeFile file, Consumer<Key> keys, BooleanSupplier isEnough) {
            FileHead.Sink sink = new FileHead.Sink() {
                @Override
                public void row(Row row, long line) {
                    records++;
                    bytes += RowJson.bytesOf(row);
                    keys.accept(Key.of(row, slots));
                }

                @Override
                public void badRow(BadRow badRow, Operation operation) {
                    records++;
                    badRows++;
                    bytes += badRow.raw().length();
                }

                @Override
                public boolean isFull() {
                    return records >= MAX_RECORDS || bytes >= MAX_BYTES || isEnough.getAsBoolean();
                }
            };
            if (sink.isFull()) {
                return false;
            }
            int badBefore = badRows;
            try (OpenFile open = file.open(storage, table, limits)) {
                return FileHead.read(open, sink) && badRows == badBefore;
            } catch (HighwaterException e) {
                Notes.rethrowOutage(e);
                return false;
            }
        }
    }
}
