package dev.highwater.input.propose;

import java.util.List;
import java.util.stream.Stream;

/**
 * Looks for columns that may belong in a key which is unique in FullData, when no Deletes file says what the key is.
 *
 * @param eligible all that could be in a key
 * @param lastUpdated that column, if the files have one
 */
record KeyRivals(
        List<ProposedColumn> key,
        List<ProposedColumn> eligible,
        List<SampledFile> upserts,
        List<ProposedColumn> lastUpdated) {
    void review(String names, Notes notes) {
        boolean isLikely =
                key.stream().allMatch(column -> KeyFinder.isKeyLike(column) && !KeyFinder.mayCountRows(column));
        eligible.stream()
                .filter(column -> !isLikely && KeyFinder.mayCountRows(column))
                .findFirst()
                .ifPresent(index -> notes.decide(
                        index.name(),
                        "%s may be the key, or only count the rows of each file. Check that (%s) identifies a record, or choose another primaryKey"
                                .formatted(index.name(), names)));
        List<SampledFile> contested = upserts.stream()
                .filter(file -> !tellsApart(file, Stream.empty()))
                .toList();
        eligible.stream()
                .filter(column -> !contested.isEmpty() && KeyFinder.isKeyLike(column))
                .filter(column -> contested.stream().allMatch(file -> tellsApart(file, Stream.of(column))))
                .findFirst()
                .ifPresent(column -> notes.decide(
                        "%s has rows with the same (%s) and the same time that differ in %s, and only one of them would be kept. Decide whether %s belongs in primaryKey"
                                .formatted(
                                        contested.get(0).outline().file().path(),
                                        names,
                                        column.name(),
                                        column.name())));
    }

    private boolean tellsApart(SampledFile file, Stream<ProposedColumn> further) {
        List<String> identities = Stream.concat(Stream.concat(key.stream(), lastUpdated.stream()), further)
                .map(ProposedColumn::identity)
                .filter(identity -> file.find(identity).isPresent())
                .toList();
        return SampledFile.isUnique(List.of(file), identities);
    }
}
