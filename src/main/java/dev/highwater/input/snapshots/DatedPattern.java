package dev.highwater.input.snapshots;

import dev.highwater.model.PathPattern;
import dev.highwater.storage.Entry;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the date in the pattern of a file set, which takes that of Hive folders for plain values. */
final class DatedPattern {

    private static final Pattern FOLDER_PER_PART = Pattern.compile(
            "(?<![^/])(year)=\\{(\\w+)}/(month)=\\{\\w+}/(?:(day)=\\{\\w+}/(?:(hour)=\\{\\w+}/)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final List<String> PARTS = List.of("M", "d", "H");
    private static final List<String> SPELLINGS =
            List.of("={%1$s:yyyy}-{%1$s:MM}-{%1$s:dd}/", "={%1$s:yyyy}{%1$s:MM}{%1$s:dd}/");

    private DatedPattern() {}

    /** A pattern that picks the same files, and binds a date for each. */
    static Optional<PathPattern> of(PathPattern pattern, List<Entry.File> files) {
        if (pattern.dateVariable().isPresent()) {
            return Optional.of(pattern);
        }
        String text = pattern.toString();
        Stream<String> inOneFolder = pattern.variables().stream()
                .flatMap(
                        name -> SPELLINGS.stream().map(date -> text.replace("={" + name + "}/", date.formatted(name))));
        return Stream.concat(Stream.of(FOLDER_PER_PART.matcher(text).replaceFirst(DatedPattern::asParts)), inOneFolder)
                .flatMap(candidate -> fitting(candidate, files).stream())
                .findFirst();
    }

    private static String asParts(MatchResult folders) {
        String variable = folders.group(2);
        StringBuilder text = new StringBuilder("%s={%s:yyyy}/".formatted(folders.group(1), variable));
        for (int part = 0; part < PARTS.size() && folders.group(3 + part) != null; part++) {
            text.append("%s={%s:%s}/".formatted(folders.group(3 + part), variable, PARTS.get(part)));
        }
        return text.toString();
    }

    private static Optional<PathPattern> fitting(String text, List<Entry.File> files) {
        try {
            return Optional.of(new PathPattern(text))
                    .filter(pattern -> files.stream()
                            .allMatch(file -> pattern.match(file.path())
                                    .flatMap(pattern::dateIn)
                                    .isPresent()));
        } catch (IllegalArgumentException | DateTimeException unfit) {
            return Optional.empty();
        }
    }
}
