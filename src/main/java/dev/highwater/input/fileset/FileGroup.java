package dev.highwater.input.fileset;

import static java.util.stream.Collectors.toSet;

import dev.highwater.format.FileOutline;
import dev.highwater.input.propose.Sampler;
import dev.highwater.storage.Entry;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Files that belong in one table.
 *
 * @param outlines of those that were looked at and have columns
 */
record FileGroup(List<CandidateFile> files, List<FileOutline> outlines) {

    private static final int MIN_SHARED_BY_STRANGERS = 3;

    static FileGroup of(List<FileGroup> groups) {
        return new FileGroup(
                groups.stream().flatMap(group -> group.files.stream()).toList(),
                groups.stream().flatMap(group -> group.outlines.stream()).toList());
    }

    CandidateFile first() {
        return files.get(0);
    }

    /** Files with like names are one table if they share half of their columns. */
    boolean isCoherent() {
        FileOutline first = outlines.get(0);
        return goesWith(this)
                && outlines.stream()
                        .allMatch(other -> other.isNamed() == first.isNamed()
                                && 2 * shared(first, other)
                                        >= Math.max(
                                                first.names().size(),
                                                other.names().size()));
    }

    /** Files with unlike names need the same columns, or nearly. Without a header there is no telling. */
    boolean isLike(FileGroup other) {
        FileOutline one = outlines.get(0);
        FileOutline two = other.outlines.get(0);
        int shared = shared(one, two);
        int most = Math.max(one.names().size(), two.names().size());
        boolean nearly = shared == Math.min(one.names().size(), two.names().size())
                && shared >= MIN_SHARED_BY_STRANGERS
                && 4 * shared >= 3 * most;
        return (shared == most || nearly)
                && one.isNamed()
                && two.isNamed()
                && first().folderFrame().equals(other.first().folderFrame())
                && goesWith(other);
    }

    /** One file for each list of columns comes first, so that none is missed. */
    List<FileOutline> toSample() {
        Set<List<String>> seen = new HashSet<>();
        return Stream.concat(
                        outlines.stream().filter(outline -> seen.add(outline.names())),
                        Sampler.spread(outlines).stream())
                .distinct()
                .limit(Sampler.FILES_PER_TABLE)
                .toList();
    }

    /** The sampled files, and a few that gave no outline, since a refresh will meet those too. */
    List<Entry.File> toTry() {
        Set<Entry.File> outlined = outlines.stream().map(FileOutline::file).collect(toSet());
        List<Entry.File> filled = files.stream()
                .map(CandidateFile::file)
                .filter(file -> file.size() > 0)
                .toList();
        return Stream.concat(
                        toSample().stream().map(FileOutline::file),
                        Sampler.spread(filled).stream().filter(file -> !outlined.contains(file)))
                .toList();
    }

    private boolean goesWith(FileGroup other) {
        return outlines.stream().allMatch(own -> other.outlines.stream().allMatch(own::goesWith));
    }

    private static int shared(FileOutline one, FileOutline other) {
        Set<String> shared = new HashSet<>(FileOutline.identities(one.names()));
        shared.retainAll(new HashSet<>(FileOutline.identities(other.names())));
        return shared.size();
    }
}
