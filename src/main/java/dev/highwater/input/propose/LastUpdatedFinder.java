package dev.highwater.input.propose;

import dev.highwater.model.ColumnType;
import dev.highwater.model.FileRole;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Finds the column that says when a row changed: by its name, and by how it behaves.
 *
 * @param trends by the names of the columns, as far as they are known
 */
public record LastUpdatedFinder(List<SampledFile> files, Map<String, Trend> trends) {

    private static final Pattern CHANGE =
            Pattern.compile("modif(?!ier)|updat|(?<!ex)change|edited|(^|_)(mod|upd|mtime)(_|$)");
    private static final Pattern STAMP = Pattern.compile("stamp|(^|_)ts(_|$)");
    private static final Pattern LATEST = Pattern.compile("(^|_)(last|version)(_|$)");
    private static final Pattern FIXED =
            Pattern.compile("creat|birth|insert|expir|regist|(^|_)(born|dob|start|end|due|first|added|joined|signup)");

    public LastUpdatedFinder(List<SampledFile> files) {
        this(files, Map.of());
    }

    public static boolean isEvident(ProposedColumn column) {
        return isEvident(column.name());
    }

    public static boolean isEvident(String column) {
        return CHANGE.matcher(column).find();
    }

    /** The columns whose trends are worth knowing, the likeliest first. */
    public List<ProposedColumn> candidates(List<ProposedColumn> columns) {
        return columns.stream()
                .filter(column -> column.asTime().isPresent() && (isEvident(column) || isInEveryUpsert(column)))
                .sorted(likelihood().thenComparingInt(columns::indexOf).reversed())
                .toList();
    }

    public Optional<ProposedColumn> find(List<ProposedColumn> columns) {
        return candidates(columns).stream().filter(this::qualifies).findFirst();
    }

    /** Notes what speaks against the column that was found. */
    public void review(ProposedColumn chosen, List<ProposedColumn> columns, Notes notes) {
        String name = chosen.name();
        chosen.openDates()
                .ifPresent(open -> notes.decide(
                        name,
                        "The dates of %s, which says when a row changed, may start with the day or with the month. Set its datePattern to %s or %s"
                                .formatted(name, open.dayFirst(), open.monthFirst())));
        List<ProposedColumn> others = candidates(columns).stream()
                .filter(column -> !column.equals(chosen) && qualifies(column))
                .toList();
        Optional<String> rival = others.stream()
                .filter(other -> likelihood().compare(other, chosen) == 0 || (isEvident(other) && !isEvident(chosen)))
                .map(ProposedColumn::name)
                .findFirst();
        Optional<String> doubt = isNamed(chosen)
                ? doubtAboutNamed(chosen, others)
                : doubtAbout(chosen).or(() -> rival.map("%s may be it just as well"::formatted));
        if (doubt.isPresent()) {
            notes.decide(
                    "%s stands in for lastUpdated, but %s. Choose a time that rises with each change of a row, or keep it, and the latest hour wins where it is equal"
                            .formatted(name, doubt.get()));
        } else if (rival.isPresent()
                || !isEvident(chosen)
                || trendOf(chosen).isStuck()
                || trendOf(chosen).isFalling()) {
            notes.about(
                    name,
                    "It is proposed as lastUpdated%s. Check that it rises with each change of a row"
                            .formatted(rival.map(", rather than %s"::formatted).orElse("")));
        }
    }

    /** A change that came late makes even the right column fall, but then no other should rise. */
    private Optional<String> doubtAboutNamed(ProposedColumn column, List<ProposedColumn> others) {
        if (!trendOf(column).isFalling()) {
            return Optional.empty();
        }
        String falls = "it falls where rows of the sample change";
        return others.stream()
                .filter(other -> trendOf(other).isRising())
                .findFirst()
                .map(other -> "%s, while %s rises".formatted(falls, other.name()))
                .or(() -> isEvident(column) ? Optional.empty() : Optional.of(falls));
    }

    private Optional<String> doubtAbout(ProposedColumn column) {
        Trend trend = trendOf(column);
        if (trend.isRising()) {
            return Optional.empty();
        }
        if (trend.misses() > 0) {
            return Optional.of("it does not rise where rows of the sample change");
        }
        return isFixed(column) ? Optional.of("by its name it stays the same when a row changes") : Optional.empty();
    }

    private Comparator<ProposedColumn> likelihood() {
        boolean someRises = trends.values().stream().anyMatch(Trend::isRising);
        Predicate<ProposedColumn> isOutdone =
                column -> someRises && trendOf(column).isStuck();
        return Comparator.comparing(this::isInEveryUpsert)
                .thenComparing(column -> isEvident(column) && !isOutdone.test(column))
                .thenComparing(column -> isNamed(column) && !isOutdone.test(column))
                .thenComparing(column -> trendOf(column).isRising())
                .thenComparingInt(
                        column -> trendOf(column).isRising() ? -trendOf(column).misses() : 0)
                .thenComparing(column -> !trendOf(column).isStuck())
                .thenComparing(this::isInDeletes)
                .thenComparing(LastUpdatedFinder::hasTimeOfDay)
                .thenComparing(column -> !isFixed(column))
                .thenComparing(column -> trendOf(column).followsHours())
                .thenComparing(column -> LATEST.matcher(column.name()).find());
    }

    /** Most columns of days are about something else. */
    private boolean qualifies(ProposedColumn column) {
        return isNamed(column) || hasTimeOfDay(column) || trendOf(column).isRising();
    }

    private Trend trendOf(ProposedColumn column) {
        return trends.getOrDefault(column.name(), Trend.UNKNOWN);
    }

    private static boolean isNamed(ProposedColumn column) {
        return isEvident(column) || (STAMP.matcher(column.name()).find() && !isFixed(column));
    }

    private static boolean isFixed(ProposedColumn column) {
        return !isEvident(column) && FIXED.matcher(column.name()).find();
    }

    private static boolean hasTimeOfDay(ProposedColumn column) {
        return column.asTime()
                .filter(time -> time.meantType() == ColumnType.DATETIME)
                .isPresent();
    }

    private boolean isInEveryUpsert(ProposedColumn column) {
        return files.stream()
                .filter(file -> file.role() == FileRole.UPSERTS && file.rowCount() > 0)
                .allMatch(file -> file.fills(column.identity()));
    }

    private boolean isInDeletes(ProposedColumn column) {
        return files.stream().anyMatch(file -> file.role() == FileRole.DELETES && file.fills(column.identity()));
    }
}
