package dev.highwater.run;

import dev.highwater.input.AmbiguousBinaries;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.Position;
import dev.highwater.input.UndeclaredColumns;
import dev.highwater.load.LoadedFile;
import dev.highwater.model.Column;
import dev.highwater.model.Warning;
import dev.highwater.store.ledger.TableState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a table's state from the one that it had and the files that a refresh has read. */
record NextState(Run run, LedgerDiff diff, StagedLoad load, long rowCount) {

    /** Every row has been derived from the files in the window. */
    Conclusion afterAllRows() {
        TableState state = new TableState(
                rowCount,
                windowEnd(),
                diff.window().from(),
                run.startedAt(),
                addedColumns(),
                List.of(),
                ignoredColumns(List.of()),
                lastFileAt(),
                waitingFrom());
        return conclusion(state, run.position().reached());
    }

    /** All that was new in the window has been applied. */
    Conclusion afterNewFiles() {
        boolean listedAll = Objects.equals(diff.window().from(), run.state().cutoff());
        return conclusion(
                continued(windowEnd(), listedAll ? run.startedAt() : run.state().fullyListedAt()),
                run.position().reached());
    }

    /** Only some rows have been brought further. That may leave partial files in any hour, so the next refresh lists them all. */
    Conclusion afterSomeRows() {
        return conclusion(
                continued(run.state().processedUntil(), null), run.position().applied());
    }

    private Conclusion conclusion(TableState state, Position.Version version) {
        UndeclaredColumns undeclared = new UndeclaredColumns();
        AmbiguousBinaries binaries = new AmbiguousBinaries();
        for (LoadedFile file : load.files()) {
            undeclared.notePassedOver(file.file().path(), file.undeclaredColumns());
            binaries.note(file.file().path(), file.ambiguousBinaries());
        }
        List<Warning> warnings = Stream.concat(undeclared.warnings().stream(), binaries.warnings().stream())
                .toList();
        return new Conclusion(state, version, diff, warnings, null, null);
    }

    private TableState continued(@Nullable Instant processedUntil, @Nullable Instant fullyListedAt) {
        TableState was = run.state();
        Stream<String> ignoredEarlier = addedColumns().stream()
                .filter(column -> was.ignoredColumns().contains(folded(column.sourceName())))
                .map(Column::name);
        return new TableState(
                rowCount,
                processedUntil,
                was.cutoff(),
                fullyListedAt,
                addedColumns(),
                union(was.backfillColumns(), ignoredEarlier),
                ignoredColumns(was.ignoredColumns()),
                lastFileAt(),
                waitingFrom());
    }

    private @Nullable Instant windowEnd() {
        return run.declared().input().hasHours() ? run.processedUntil() : null;
    }

    /** Also of a folder that is empty for now, whose applied files are held. */
    private @Nullable Instant waitingFrom() {
        return Stream.concat(
                        diff.listing().waiting().files().stream().map(file -> timeOf(file.hour(), file.path())),
                        diff.held().stream().map(entry -> timeOf(entry.hour(), entry.path())))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private @Nullable Instant timeOf(@Nullable Instant hour, String path) {
        return hour != null ? hour : run.input().dateOf(path).orElse(null);
    }

    private List<Column> addedColumns() {
        List<Column> columns = load.target().spec().columns();
        return columns.subList(run.declared().columns().size(), columns.size());
    }

    private List<String> ignoredColumns(List<String> earlier) {
        return union(
                earlier,
                load.files().stream()
                        .flatMap(file -> file.undeclaredColumns().stream())
                        .map(NextState::folded));
    }

    /** A file comes when it is first seen, whatever time it bears. Only at a first load is that time all there is to go by. */
    private @Nullable Instant lastFileAt() {
        Instant now = run.startedAt();
        if (run.wasLoaded()) {
            return load.files().stream().anyMatch(LoadedFile::isNews)
                    ? now
                    : run.state().lastFileAt();
        }
        return load.files().stream()
                .map(read -> read.file().listed().file().modifiedAt())
                .max(Comparator.naturalOrder())
                .filter(now::isAfter)
                .orElse(now);
    }

    private static List<String> union(List<String> some, Stream<String> others) {
        return Stream.concat(some.stream(), others).distinct().toList();
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
