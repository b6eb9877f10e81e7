package dev.highwater.testing;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.HistoryModel.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/**
 * Follows the table {@code t}, whose key is {@code id} if it has one, from refresh to refresh. Checks what must hold of its
 * {@code loadedAt}, its change feed and its history whatever the input is.
 */
public final class TrackingChecks {

    private record Row(int id, String values) {}

    private record Loaded(Row row, Instant at) {}

    private record Entry(long commit, String change, Row row, Instant committedAt) {}

    private record State(List<Loaded> table, List<Entry> feed, List<Version> history) {

        List<Row> rows() {
            return table.stream().map(Loaded::row).toList();
        }
    }

    private final String table;
    private final boolean keyed;
    private final String values;
    private final Set<Integer> changedByHand = new HashSet<>();
    private final HistoryModel differences = new HistoryModel();
    private @Nullable UnaryOperator<Instant> dating;
    private @Nullable State seen;
    private Instant lastCommitAt = Instant.MIN;

    /** The values are an expression in SQL that differs whenever a column beside {@code id} does. */
    public TrackingChecks(String schema, boolean keyed, String values) {
        this.table = schema + ".t";
        this.keyed = keyed;
        this.values = "cast(%s as text)".formatted(values);
    }

    /** Three seeds in five, whatever else a seed chooses. The others cover a table without these features. */
    public static boolean areFor(long seed) {
        return seed % 5 != 2 && seed % 5 != 4;
    }

    /** The fields of a definition that turn all on, after a comma. A history needs a key. */
    public static String fields(boolean keyed) {
        return ", loadedAt: 'loaded_at', changeFeed: {enabled: true}" + (keyed ? ", history: {enabled: true}" : "");
    }

    /**
     * From now on the history must be the differences between one refresh and the next.
     *
     * @param timeOfVersions is asked once for each commit that changes a row, with that commit's time
     */
    public void expectDifferences(UnaryOperator<Instant> timeOfVersions) {
        dating = timeOfVersions;
    }

    /** A dry run, a verify and a refresh that fails must leave all as it was. */
    public void after(JsonNode refresh, JdbcClient jdbc) {
        if (refresh.required("dryRun").booleanValue()
                || refresh.required("mode").stringValue().equals("verify")
                || !refresh.required("status").stringValue().equals("SUCCEEDED")) {
            assertUntouched(jdbc);
        } else {
            afterCommit(jdbc);
        }
    }

    /** There must have been at most one since the last look. */
    public void afterCommit(JdbcClient jdbc) {
        State now = read(jdbc);
        if (now == null) {
            assertThat(seen).as("the table that is gone").isNull();
            return;
        }
        boolean changed = seen == null ? checkFirstLoad(now) : checkCommit(seen, now);
        if (keyed) {
            checkVersions(now);
        }
        if (keyed && dating != null) {
            if (changed) {
                differences.become(
                        now.rows().stream().collect(toMap(Row::id, Row::values)), dating.apply(lastCommitAt));
            }
            assertThat(now.history()).as("the history").containsExactlyElementsOf(differences.versions());
        }
        seen = now;
    }

    public void assertUntouched(JdbcClient jdbc) {
        assertThat(read(jdbc)).as("the table, its feed and its history").isEqualTo(seen);
    }

    /** The feed's reader copies the table anew. Those keys may differ from their open versions until a commit writes them. */
    public void afterChangeByHand(JdbcClient jdbc) {
        State before = Objects.requireNonNull(seen);
        List<Loaded> rows = Objects.requireNonNull(read(jdbc)).table();
        minus(before.table(), rows).forEach(gone -> changedByHand.add(gone.row().id()));
        seen = new State(rows, before.feed(), before.history());
    }

    public boolean hasSeenTable() {
        return seen != null;
    }

    /** As of the last look, by key and time. */
    public List<Version> history() {
        return seen == null ? List.of() : seen.history();
    }

    /** Whether the feed has a commit of that time. */
    public boolean isCommitTime(Instant time) {
        return seen != null
                && seen.feed().stream().anyMatch(entry -> entry.committedAt().equals(time));
    }

    /** Gives whether it has loaded a row. */
    private boolean checkFirstLoad(State now) {
        assertThat(now.feed()).as("the feed of a first load").isEmpty();
        if (now.table().isEmpty()) {
            return false;
        }
        lastCommitAt = now.table().get(0).at();
        assertThat(now.table()).as("loadedAt of a first load").map(Loaded::at).containsOnly(lastCommitAt);
        return true;
    }

    /** Gives whether a row has changed. */
    private boolean checkCommit(State before, State now) {
        assertThat(now.feed()).as("the feed's earlier commits").containsAll(before.feed());
        List<Entry> entries = minus(now.feed(), before.feed());
        assertThat(replay(entries, before.rows()))
                .as("a copy of %s after %s", before.rows(), entries)
                .containsExactlyInAnyOrderElementsOf(now.rows());
        if (!entries.isEmpty()) {
            long last = before.feed().stream().mapToLong(Entry::commit).max().orElse(0);
            assertThat(entries).as("the commit's number").map(Entry::commit).containsOnly(last + 1);
            assertThat(entries.get(0).committedAt()).as("the commit's time").isAfter(lastCommitAt);
            lastCommitAt = entries.get(0).committedAt();
            assertThat(entries).as("the commit's time").map(Entry::committedAt).containsOnly(lastCommitAt);
        }
        assertThat(minus(now.table(), before.table()))
                .as("the rows with a new loadedAt or new values")
                .containsExactlyInAnyOrderElementsOf(entries.stream()
                        .filter(entry -> !entry.change().equals("delete"))
                        .map(entry -> new Loaded(entry.row(), lastCommitAt))
                        .toList());
        entries.forEach(entry -> changedByHand.remove(entry.row().id()));
        return !entries.isEmpty();
    }

    /** Fails on any entry that is more than the net effect of its commit. */
    private List<Row> replay(List<Entry> entries, List<Row> rows) {
        List<Row> copy = new ArrayList<>(rows);
        for (Entry entry : entries) {
            Row row = entry.row();
            List<Row> present =
                    copy.stream().filter(each -> keyed && each.id() == row.id()).toList();
            boolean fits = switch (entry.change()) {
                case "insert" -> present.isEmpty() && copy.add(row);
                case "update" -> !present.contains(row) && copy.removeAll(present) && copy.add(row);
                case "delete" -> copy.remove(row);
                default -> false;
            };
            assertThat(fits).as("%s fits a copy of %s", entry, rows).isTrue();
        }
        assertThat(keyed ? entries : entries.stream().distinct().toList())
                .as("the net effect of %s", entries)
                .<Object>map(entry -> keyed ? entry.row().id() : entry.row())
                .doesNotHaveDuplicates();
        return copy;
    }

    private void checkVersions(State now) {
        assertThat(now.history().stream()
                        .filter(version -> version.to() == null && !changedByHand.contains(version.id()))
                        .map(version -> new Row(version.id(), version.values())))
                .as("the open versions of %s", now.history())
                .containsExactlyElementsOf(now.rows().stream()
                        .filter(row -> !changedByHand.contains(row.id()))
                        .toList());
        Version previous = null;
        for (Version version : now.history()) {
            assertThat(version.from()).as("the start of %s", version).isBefore(end(version));
            if (previous != null && previous.id() == version.id()) {
                assertThat(version.from()).as("%s after %s", version, previous).isAfterOrEqualTo(end(previous));
            }
            previous = version;
        }
    }

    private static Instant end(Version version) {
        return Objects.requireNonNullElse(version.to(), Instant.MAX);
    }

    /** Null before the first load. */
    private @Nullable State read(JdbcClient jdbc) {
        if (jdbc.sql("select to_regclass(?) is null")
                .param(table)
                .query(Boolean.class)
                .single()) {
            return null;
        }
        return new State(
                list(jdbc, "loaded_at from %s order by 1, 2, 3", (row, number) -> new Loaded(row(row), time(row, 3))),
                list(
                        jdbc,
                        "_hw_commit, _hw_change, _hw_committed_at from %s_changes order by 3, 1, 2, 4",
                        (row, number) -> new Entry(row.getLong(3), row.getString(4), row(row), time(row, 5))),
                keyed
                        ? list(
                                jdbc,
                                "_hw_valid_from, _hw_valid_to from %s_history order by 1, 3",
                                (row, number) -> new Version(
                                        row.getInt(1),
                                        row.getString(2),
                                        time(row, 3),
                                        row.getString(4) == null ? null : time(row, 4)))
                        : List.of());
    }

    private <T> List<T> list(JdbcClient jdbc, String rest, RowMapper<T> mapper) {
        return jdbc.sql("select id, " + values + ", " + rest.replace("%s", table))
                .query(mapper)
                .list();
    }

    private static Row row(ResultSet row) throws SQLException {
        return new Row(row.getInt(1), row.getString(2));
    }

    private static Instant time(ResultSet row, int column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time.equals(OffsetDateTime.MIN) ? Instant.MIN : time.toInstant();
    }

    /** Each of the second list takes away one that is equal to it. */
    public static <T> List<T> minus(List<T> all, List<T> some) {
        List<T> rest = new ArrayList<>(all);
        some.forEach(rest::remove);
        return rest;
    }
}
