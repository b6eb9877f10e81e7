package dev.highwater.input.fileset;

import static java.util.stream.Collectors.toSet;

import dev.highwater.input.producers.FolderWriters;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.model.PathPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes patterns for files that share a root and the shape of their folders. */
record PatternFinder(List<CandidateFile> files) {

    private static final String ANY = "{*}";

    /**
     * From the pattern that takes in most of the files to come, to the narrowest.
     *
     * @param fillsFolder whether no other table has files here
     */
    Stream<FilePattern> candidates(boolean fillsFolder) {
        CandidateFile first = files.get(0);
        List<String> middles = new ArrayList<>();
        if (files.stream().map(CandidateFile::frame).distinct().count() == 1) {
            SlotWriter whole = slotsOf(file -> file.folders() + file.stem());
            String loose = whole.write(/* keepConstants= */ false);
            boolean hasVariables = loose.replace(ANY, "").contains("{");
            if (fillsFolder && !hasVariables) {
                middles.add(ANY);
            }
            if (hasVariables
                    || files.size() > 1
                    || first.stem().contains("*")
                    || FilePattern.hasCounter(first.stem())) {
                middles.add(loose);
            }
            middles.add(whole.write(/* keepConstants= */ true));
        } else {
            String folders = slotsOf(CandidateFile::folders).write(/* keepConstants= */ false);
            if (fillsFolder) {
                middles.add(folders + ANY);
            }
            middles.add(folders + aroundWildcard());
        }
        Stream<String> texts = middles.stream().map(middle -> PathPattern.literal(first.root()) + middle + extension());
        return Stream.concat(texts, files.size() == 1 ? Stream.of(PathPattern.literal(first.path())) : Stream.empty())
                .flatMap(text -> FilePattern.of(text).stream());
    }

    private SlotWriter slotsOf(Function<CandidateFile, String> part) {
        return new SlotWriter(files.stream().map(part).map(PathShape::of).toList());
    }

    /** The whole words with which all names start, and those with which they end. */
    private String aroundWildcard() {
        String prefix = files.get(0).stem();
        String suffix = prefix;
        for (CandidateFile file : files) {
            while (!file.stem().startsWith(prefix)) {
                prefix = prefix.substring(0, prefix.length() - 1);
            }
            while (!file.stem().endsWith(suffix)) {
                suffix = suffix.substring(1);
            }
        }
        return PathPattern.literal(prefix.replaceAll("[^-_. ]*$", "") + "*" + suffix.replaceAll("^[^-_. ]*", ""));
    }

    private String extension() {
        Set<String> all = files.stream().map(CandidateFile::extension).collect(toSet());
        Set<String> unpacked =
                all.stream().map(each -> FileEnding.of(each).type()).collect(toSet());
        if (unpacked.equals(Set.of("")) && files.stream().allMatch(file -> FolderWriters.isFirehose(file.file()))) {
            return ANY;
        }
        if (all.size() == 1) {
            return all.iterator().next();
        }
        return (unpacked.size() == 1 ? unpacked.iterator().next() : all.contains("") ? "" : ".") + ANY;
    }
}
