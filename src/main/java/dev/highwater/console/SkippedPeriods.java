package dev.highwater.console;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.highwater.model.Input;
import dev.highwater.model.SkippedFile;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Places skipped files in the calendar. It goes by their paths, since the ledger has no file that was never read. */
final class SkippedPeriods {

    private static final Pattern IN_HOUR =
            Pattern.compile("(?i)/(\\d{4})/(\\d\\d?)/(\\d\\d?)/(?:(\\d\\d?)/)?(?:upserts|deletes)/");
    private static final Pattern IN_TIME_FOLDER =
            Pattern.compile("(?:^|/)(\\d{4})-(\\d\\d)-(\\d\\d)T(\\d\\d)[^/]*/[^/]+/[^/]+$");

    private SkippedPeriods() {}

    /** How many files are skipped in each period that has any. */
    static NavigableMap<Instant, Long> of(Input input, List<SkippedFile> skipped) {
        return skipped.stream()
                .flatMap(file -> dateOf(input, file.relativePath()).stream())
                .collect(groupingBy(input.period()::floor, TreeMap::new, counting()));
    }

    private static Optional<Instant> dateOf(Input input, String path) {
        try {
            if (input instanceof Input.Changes log) {
                boolean isInitial =
                        log.initial() != null && log.initial().match(path).isPresent();
                return log.patterns().stream()
                        .filter(pattern -> !isInitial && pattern.match(path).isPresent())
                        .findFirst()
                        .flatMap(pattern -> pattern.match(path).flatMap(pattern::dateIn));
            }
            Matcher folders = (input instanceof Input.SynapseLink ? IN_TIME_FOLDER : IN_HOUR).matcher(path);
            return Optional.of(folders).filter(Matcher::find).map(SkippedPeriods::hourIn);
        } catch (DateTimeException noDate) {
            return Optional.empty();
        }
    }

    private static Instant hourIn(Matcher folders) {
        return LocalDateTime.of(
                        Integer.parseInt(folders.group(1)),
                        Integer.parseInt(folders.group(2)),
                        Integer.parseInt(folders.group(3)),
                        folders.group(4) == null ? 0 : Integer.parseInt(folders.group(4)),
                        0)
                .toInstant(ZoneOffset.UTC);
    }
}
