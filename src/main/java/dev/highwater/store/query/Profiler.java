package dev.highwater.store.query;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.RowJson;
import dev.highwater.store.ledger.TableState;
import dev.highwater.store.query.Histogram.Point;
import dev.highwater.store.query.Profile.ColumnProfile;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.schema.RowSecurity;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Makes a table's profile of PostgreSQL's statistics. It neither reads nor locks the table. */
public record Profiler(Session session, Target target) {

    private static final int MAX_COMMON_VALUES = 10;
    private static final int MAX_VALUE_CHARS = 200;
    private static final MathContext FRACTION_DIGITS = new MathContext(4);

    /** Those of a partitioned table are the inherited ones. */
    private static final String STATISTICS = """
            select s.* from pg_class c join pg_namespace n on n.oid = c.relnamespace
            join pg_stats s on s.schemaname = n.nspname and s.tablename = c.relname and s.inherited = (c.relkind = 'p')
            where c.oid = to_regclass({name}) and s.attname = cast({column} as name)""";

    /**
     * A row for each point, in order, or a single one without a point. Values go through text, which is the only way out of an
     * {@code anyarray}. By default a histogram has 101 bounds, and fewer only if there are no more values.
     */
    private static final String POINTS = """
            select {value}, point.fraction, point.kind, s.null_frac, s.n_distinct
            from ({statistics}) s
            cross join lateral (
                select cast(cast(s.histogram_bounds as text) as text[]) as bounds,
                       greatest(1 - s.null_frac - coalesce(sum(f), 0), 0) as fraction,
                       array_length(s.histogram_bounds, 1) as count,
                       array_length(s.histogram_bounds, 1) <= 100 as few
                from unnest(s.most_common_freqs) f) other
            left join lateral (
                select cast(value as {type}) as value, fraction, 'COMMON' as kind
                from unnest(cast(cast(s.most_common_vals as text) as text[]), s.most_common_freqs) common (value, fraction)
                union all
                select cast(value as {type}),
                       case when few then other.fraction / count when nth < count then other.fraction / (count - 1) else 0 end,
                       case when few then 'RARE' else 'BOUND' end
                from unnest(other.bounds) with ordinality bound (value, nth)) point on true
            order by point.value, point.fraction desc""";

    /** @param distinct a number of values, or if it is negative, their share of the rows */
    private record Found(@Nullable Point point, double nullFraction, double distinct) {}

    public Profile profile() {
        boolean exists = Ownership.of(session, target) == Ownership.OURS;
        if (exists) {
            RowSecurity.refuse(session, target);
        }
        long rowCount = exists
                ? TableState.load(session, target.id()).orElse(TableState.EMPTY).rowCount()
                : 0;
        // The statistics of an empty table are those of rows that have gone.
        Optional<Instant> analyzedAt = rowCount > 0 ? analyzedAt() : Optional.empty();
        Set<Column> sampled = analyzedAt.isEmpty() ? Set.of() : Set.copyOf(new Columns(session, target).asDeclared());
        return new Profile(
                true,
                analyzedAt.orElse(null),
                rowCount,
                target.spec().columns().stream()
                        .map(column -> sampled.contains(column) ? of(column, rowCount) : ColumnProfile.unknown(column))
                        .toList());
    }

    /** Autovacuum or a user may have analyzed it again since Highwater did. */
    private Optional<Instant> analyzedAt() {
        return session
                .list(
                        target.sql("""
                                select greatest(analyzed_at, pg_stat_get_last_analyze_time(to_regclass({name})),
                                                pg_stat_get_last_autoanalyze_time(to_regclass({name})))
                                from highwater.unanalyzed_change where table_id = {id} and analyzed_at is not null""").bind("name", target.name()),
                        (row, number) -> row.getObject(1, OffsetDateTime.class).toInstant())
                .stream()
                .findFirst();
    }

    private ColumnProfile of(Column column, long rowCount) {
        List<Found> found = read(column);
        if (found.isEmpty()) {
            return ColumnProfile.unknown(column);
        }
        List<Point> points =
                found.stream().flatMap(each -> Stream.ofNullable(each.point())).toList();
        boolean isOrdered = column.type() != ColumnType.JSON && !points.isEmpty();
        return new ColumnProfile(
                column.name(),
                column.type(),
                rounded(found.get(0).nullFraction()),
                distinct(found.get(0), rowCount),
                isOrdered ? spelled(column, points.get(0).text()) : null,
                isOrdered ? spelled(column, points.get(points.size() - 1).text()) : null,
                commonValues(column, points),
                isOrdered ? histogram(column, points) : List.of());
    }

    private List<Found> read(Column column) {
        Sql query = Sql.of(POINTS)
                .with(
                        "statistics",
                        Sql.of(STATISTICS).bind("name", target.name()).bind("column", column.name()))
                .with("value", RowValues.selected("point.value", column))
                .with("type", Target.type(column));
        return session.list(
                query,
                (row, number) -> new Found(
                        row.getObject(1) == null
                                ? null
                                : new Point(
                                        RowValues.text(row, 1, column),
                                        row.getDouble(2),
                                        Histogram.Kind.valueOf(row.getString(3))),
                        row.getDouble(4),
                        row.getDouble(5)));
    }

    private static long distinct(Found found, long rowCount) {
        return Math.min(rowCount, Math.round(found.distinct() < 0 ? -found.distinct() * rowCount : found.distinct()));
    }

    private static List<Profile.CommonValue> commonValues(Column column, List<Point> points) {
        return points.stream()
                .filter(point -> point.kind() == Histogram.Kind.COMMON)
                .sorted(Comparator.comparingDouble(Point::fraction).reversed())
                .limit(MAX_COMMON_VALUES)
                .map(point -> new Profile.CommonValue(spelled(column, point.text()), rounded(point.fraction())))
                .toList();
    }

    private static List<Profile.Bucket> histogram(Column column, List<Point> points) {
        return Histogram.of(column.type(), points).stream()
                .map(bucket -> new Profile.Bucket(
                        spelled(column, bucket.from()), spelled(column, bucket.to()), rounded(bucket.fraction())))
                .toList();
    }

    /** One that is cut is a string, whatever its type. */
    private static JsonNode spelled(Column column, String text) {
        return text.codePointCount(0, text.length()) > MAX_VALUE_CHARS
                ? StringNode.valueOf(text.substring(0, text.offsetByCodePoints(0, MAX_VALUE_CHARS)) + "…")
                : RowJson.of(List.of(column), slot -> text).path(column.name());
    }

    private static double rounded(double fraction) {
        return new BigDecimal(fraction, FRACTION_DIGITS).doubleValue();
    }
}
