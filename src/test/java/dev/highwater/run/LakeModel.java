package dev.highwater.run;

import dev.highwater.store.sql.Session;
import dev.highwater.testing.Workload;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The rules of a keyed table in a few lines of plain Java, sharing nothing with the product. */
public final class LakeModel {

    /** The hour of FullData, which comes before every other. */
    static final int FULL_DATA = -1;

    static final Instant FIRST_HOUR = Instant.parse("2024-03-01T00:00:00Z");

    /** A line of a file. Its timestamp may be null in FullData and in a delete. */
    public record Line(int id, String v, LocalDate day, Instant ts) implements Workload.Row {}

    record File(String path, int hour, boolean deletes, List<Line> lines) {}

    record Change(File file, int position) {

        static final Comparator<Change> ORDER = Comparator.comparing(Change::time)
                .thenComparingInt(change -> change.file.hour())
                .thenComparing(change -> change.file.deletes())
                .thenComparing(change -> change.file.path())
                .thenComparingInt(Change::position);

        Line line() {
            return file.lines().get(position);
        }

        Instant time() {
            Instant endOfHour =
                    FIRST_HOUR.plus(Duration.ofHours(file.hour() + 1L)).minusNanos(1);
            return line().ts() != null ? line().ts() : file.deletes() ? endOfHour : Instant.MIN;
        }
    }

    private LakeModel() {}

    static List<Line> rowsIn(String schema, JdbcClient jdbc) {
        return jdbc.sql("select id, v, day, ts from " + schema + ".t order by id")
                .query((row, number) -> new Line(
                        row.getInt(1), row.getString(2), row.getObject(3, LocalDate.class), Session.instant(row, "ts")))
                .list();
    }

    static Map<Integer, Change> winners(Collection<File> files) {
        Map<Integer, Change> winners = new TreeMap<>();
        for (File file : files) {
            for (int position = 0; position < file.lines().size(); position++) {
                winners.merge(
                        file.lines().get(position).id(),
                        new Change(file, position),
                        (a, b) -> Change.ORDER.compare(a, b) > 0 ? a : b);
            }
        }
        return winners;
    }

    /** The rows that the files give, as PostgreSQL holds them: to the microsecond. */
    static Map<Integer, Line> rows(Collection<File> files, Predicate<Line> filter) {
        Map<Integer, Line> rows = new TreeMap<>();
        winners(files).forEach((id, winner) -> {
            Line line = winner.line();
            if (!winner.file().deletes() && filter.test(line)) {
                rows.put(
                        id,
                        new Line(
                                id,
                                line.v(),
                                line.day(),
                                line.ts() == null ? null : line.ts().truncatedTo(ChronoUnit.MICROS)));
            }
        });
        return rows;
    }
}
