package dev.highwater.input.hourly;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.model.FileRole;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the columns that the fields of Deletes files without a header are: those in which the rows have their values.
 *
 * @param deletes all with the same number of fields
 * @param rows the files with whole rows
 */
record DeletedFields(List<SampledFile> deletes, List<String> columns, List<SampledFile> rows) {

    private static final int MAX_COLUMNS_PER_FIELD = 4;
    private static final int MAX_TRIED = 64;

    /** The last field may be the time of the delete, which is in no row, and is then left out. */
    Optional<List<String>> find() {
        int width = deletes.get(0).columns().size();
        List<List<String>> likely =
                IntStream.range(0, width).mapToObj(this::columnsLike).toList();
        return best(likely).or(() -> width > 1 ? best(likely.subList(0, width - 1)) : Optional.empty());
    }

    /** Small numbers are found in many columns, so whole keys have to match. A choice that is no key comes last. */
    private Optional<List<String>> best(List<List<String>> likely) {
        List<List<String>> choices = List.of(List.of());
        for (List<String> ofField : likely) {
            choices = choices.stream()
                    .flatMap(start -> ofField.stream()
                            .filter(column -> !start.contains(column))
                            .map(column -> Stream.concat(start.stream(), Stream.of(column))
                                    .toList()))
                    .limit(MAX_TRIED)
                    .toList();
        }
        Set<Long> deleted = deletes.stream()
                .flatMapToLong(file ->
                        file.fingerprints(List.copyOf(file.columns().keySet()).subList(0, likely.size())))
                .boxed()
                .collect(toSet());
        record Choice(List<String> identities, long matches) {}
        List<List<String>> matching = choices.stream()
                .map(choice -> new Choice(choice, matches(choice, deleted)))
                .filter(choice -> choice.matches() > 0)
                .sorted(Comparator.comparingLong(Choice::matches).reversed())
                .map(Choice::identities)
                .toList();
        return matching.stream()
                .filter(this::isUnique)
                .findFirst()
                .or(() -> matching.stream().findFirst());
    }

    /** Those that have the most of a field's values, and of equals the first. */
    private List<String> columnsLike(int field) {
        Set<Long> values = deletes.stream()
                .flatMapToLong(file -> file.fingerprints(
                        List.of(List.copyOf(file.columns().keySet()).get(field))))
                .filter(value -> value != SampledColumn.NOTHING)
                .boxed()
                .collect(toSet());

        Map<String, Long> counts =
                columns.stream().collect(toMap(Function.identity(), column -> matches(List.of(column), values)));
        return columns.stream()
                .filter(column -> counts.getOrDefault(column, 0L) > 0)
                .sorted(Comparator.comparingLong(column -> -counts.getOrDefault(column, 0L)))
                .limit(MAX_COLUMNS_PER_FIELD)
                .toList();
    }

    private long matches(List<String> identities, Set<Long> deleted) {
        return having(identities)
                .flatMapToLong(file -> file.fingerprints(identities))
                .filter(deleted::contains)
                .distinct()
                .count();
    }

    private boolean isUnique(List<String> identities) {
        return SampledFile.isUnique(
                having(identities).filter(file -> file.role() == FileRole.FULL).toList(), identities);
    }

    private Stream<SampledFile> having(List<String> identities) {
        return rows.stream().filter(file -> file.columns().keySet().containsAll(identities));
    }
}
