package dev.highwater.input.producers;

import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.model.Operation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What the sample of a log shows about the columns that may be its key. There keys repeat, and events may too. */
record KeyEvidence(List<ProposedColumn> columns, List<ChangeSample> samples) {

    /** What a delete may carry in a column that is not of the key, and must not be null. */
    private static final Set<Long> STAND_INS = Stream.of(
                    "0", "1970-01-01", "1970-01-01T00:00:00Z", "00000000-0000-0000-0000-000000000000", "AA==")
            .map(Vocabulary::fingerprintOf)
            .collect(Collectors.toUnmodifiableSet());

    /** Whether every change has a value in it, and no update alters that. */
    boolean isSteady(ProposedColumn column) {
        return isFilled(column, change -> change == Change.DELETE || isUpsert(change))
                && samples.stream().noneMatch(sample -> sample.altered().contains(column.identity()));
    }

    /**
     * Whether the deletes leave empty a column that every other change has, and so carry little more than the key. A zero
     * shows nothing, since the deleted rows may well have had it.
     */
    boolean hasBareDeletes() {
        return count(Change.DELETE::equals) > 0
                && count(KeyEvidence::isUpsert) > 0
                && columns.stream()
                        .anyMatch(column -> isEmptyInDeletes(column) && isFilled(column, KeyEvidence::isUpsert));
    }

    boolean isLeftOutOfDeletes(ProposedColumn column) {
        return isEmptyInDeletes(column)
                || (valuesOf(column, Change.DELETE::equals).allMatch(STAND_INS::contains)
                        && !valuesOf(column, KeyEvidence::isUpsert).allMatch(STAND_INS::contains));
    }

    /** Of the records that each bring a row of their own. */
    long newRows() {
        return count(change -> isUpsert(change) && change != Change.UPDATE);
    }

    /** Whether no two rows that exist at one time are equal in these columns. */
    boolean tellsRowsApart(List<ProposedColumn> key) {
        Set<Long> loaded = new HashSet<>();
        return samples.stream()
                .allMatch(sample ->
                        sample.rows(Change.LOADED::equals).allMatch(row -> loaded.add(sample.value(key, row)))
                                && bringsEachKeyOnce(sample, key, Change.READ)
                                && bringsEachKeyOnce(sample, key, Change.INSERT));
    }

    /** A sample has gaps between its files, so each is judged alone. A record that comes again is the same event. */
    private boolean bringsEachKeyOnce(ChangeSample sample, List<ProposedColumn> key, Change bringing) {
        Set<Long> records = new HashSet<>();
        Set<Long> present = new HashSet<>();
        for (int row = 0; row < sample.changes().size(); row++) {
            Change change = sample.changes().get(row);
            if (change == Change.TRUNCATE) {
                present.clear();
            } else if (change == Change.DELETE) {
                present.remove(sample.value(key, row));
            } else if (change == bringing
                    && records.add(sample.value(columns, row))
                    && !present.add(sample.value(key, row))) {
                return false;
            }
        }
        return true;
    }

    private boolean isEmptyInDeletes(ProposedColumn column) {
        return valuesOf(column, Change.DELETE::equals).allMatch(value -> value == SampledColumn.NOTHING);
    }

    private boolean isFilled(ProposedColumn column, Predicate<Change> wanted) {
        return valuesOf(column, wanted).noneMatch(value -> value == SampledColumn.NOTHING);
    }

    private LongStream valuesOf(ProposedColumn column, Predicate<Change> wanted) {
        return samples.stream()
                .flatMapToLong(sample -> sample.rows(wanted).mapToLong(row -> sample.value(column, row)));
    }

    private long count(Predicate<Change> wanted) {
        return samples.stream().mapToLong(sample -> sample.rows(wanted).count()).sum();
    }

    private static boolean isUpsert(Change change) {
        return change.operation() == Operation.UPSERT;
    }
}
