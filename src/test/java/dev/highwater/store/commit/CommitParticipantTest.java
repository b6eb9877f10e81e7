package dev.highwater.store.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import dev.highwater.testing.GuestParticipant;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class CommitParticipantTest extends ServiceTest {

    private static final String HOUR = "2024/03/10/05";
    private static final String FULL = "mode: 'full', tables: ['t']";

    /** Keeps a copy of the table from what it is shown, and notes the kind of each change. */
    private class Mirror implements CommitParticipant {
        final List<String> rows = new CopyOnWriteArrayList<>();
        final List<String> kinds = new CopyOnWriteArrayList<>();

        @Override
        public void beforeWrite(Session session, TableChange change, Stamp stamp) {
            if (isOurs(change.table())) {
                change.difference()
                        .ifPresent(difference ->
                                rowsOf(session, difference.oldRows()).forEach(rows::remove));
            }
        }

        @Override
        public void afterWrite(Session session, TableChange change, Stamp stamp) {
            if (!isOurs(change.table())) {
                return;
            }
            kinds.add(change.getClass().getSimpleName());
            if (change.difference().isPresent()) {
                rows.addAll(rowsOf(session, change.difference().get().newRows()));
            } else if (change.coversTable()) {
                rows.clear();
                rows.addAll(rowsOf(session, change.table().sql("select * from {table}")));
            }
        }
    }

    @Autowired
    private GuestParticipant guest;

    @AfterEach
    void leave() {
        guest.leave();
    }

    @Test
    void everyKindOfWriteIsSeenWithItsOldAndNewRows() {
        Mirror mirror = new Mirror();
        guest.join(mirror);
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-02");
        define("");
        List<Runnable> steps = List.of(
                this::refresh,
                () -> provenRefresh(""),
                () -> {
                    upserts(HOUR, "u.csv", "1,A,2024-02-01", "3,c,2024-01-02", "4,d,2024-02-01");
                    deletes(HOUR, "d.csv", "2,2024-02-01");
                    provenRefresh("");
                },
                () -> {
                    upserts(HOUR, "v.csv", "4,D,2024-02-02");
                    provenRefresh(
                            "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 4}]}");
                },
                () -> {
                    full("a.csv", "5,e,2024-01-01");
                    provenRefresh(FULL);
                },
                () -> editAndRefresh("columns: [%s]".formatted(COLUMNS.replace("integer", "string"))),
                () -> {
                    full("a.csv", "6,f,2024-01-01");
                    editAndRefresh("columns: [%s], partitionBy: {column: 'ts', grain: 'month'}"
                            .formatted(COLUMNS.replace("integer", "string")));
                });

        for (Runnable step : steps) {
            step.run();
            assertThat(mirror.rows).as("after %s", mirror.kinds).containsExactlyInAnyOrderElementsOf(rows());
        }

        assertThat(rows()).containsExactly("1=A", "3=c", "4=D", "6=f");
        assertThat(mirror.kinds)
                .containsExactly("Creation", "None", "Partial", "Partial", "Whole", "Whole", "Replacement");
    }

    @Test
    void withoutAKeyARowThatOnlyMovesIsNoChange() {
        List<String> seen = new CopyOnWriteArrayList<>();
        write("t/a.csv", "id,v,ts", "1,a,", "2,b,", "2,b,");
        define("input: {type: 'fileset', pattern: 't/{*}.csv', format: 'csv'}, primaryKey: null, lastUpdated: null");
        refresh();
        guest.join((session, change, stamp) -> change.difference()
                .filter(difference -> isOurs(difference.table()))
                .ifPresent(difference -> {
                    rowsOf(session, difference.oldRows()).forEach(row -> seen.add("-" + row));
                    rowsOf(session, difference.newRows()).forEach(row -> seen.add("+" + row));
                }));

        write("t/a.csv", "id,v,ts", "2,b,", "3,c,", "1,a,");
        refresh();

        assertThat(seen).containsExactly("-2=b", "+3=c");
    }

    @Test
    void whatOneTakesOutOfStagingIsLeftOutOfDryRunsAndVerifiesToo() {
        guest.join(new Mirror() {
            @Override
            public boolean needsEveryChange(TableSpec table) {
                return true;
            }

            @Override
            public void staged(Session session, Staging staging) {
                if (isOurs(staging.target())) {
                    session.run(staging.sql("delete from {changes} where id = 2"));
                }
            }
        });
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01");
        define("");

        assertThat(effect(provenRefresh(""))).containsExactly(1, 0, 0);
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void oneThatAsksSeesTheChangesThatLoseAlsoInAFirstLoad() {
        List<String> seen = new CopyOnWriteArrayList<>();
        guest.join(new Mirror() {
            @Override
            public boolean needsEveryChange(TableSpec table) {
                return true;
            }

            @Override
            public void staged(Session session, Staging staging) {
                if (isOurs(staging.target())) {
                    seen.addAll(rowsOf(session, staging.sql("select * from {changes}")));
                }
            }
        });
        full("a.csv", "1,first,2024-01-01");
        upserts(HOUR, "u.csv", "1,third,2024-01-03", "1,second,2024-01-02");
        define("");

        refresh();

        assertThat(seen).containsExactlyInAnyOrder("1=first", "1=second", "1=third");
        assertThat(rows()).containsExactly("1=third");
    }

    @Test
    void oneThatFailsTakesTheWholeCommitBack() {
        full("a.csv", "1,a,2024-01-01");
        define("");
        refresh();
        upserts(HOUR, "u.csv", "1,b,2024-01-02");
        guest.join((session, change, stamp) -> {
            if (isOurs(change.table())) {
                throw new HighwaterException(ErrorCode.LIMIT_EXCEEDED, "No room");
            }
        });

        failure("LIMIT_EXCEEDED", "");
        assertThat(rows()).containsExactly("1=a");

        guest.leave();
        assertThat(effect(refresh())).containsExactly(0, 1, 0);
    }

    private boolean isOurs(Target table) {
        return table.schema().equals(schema);
    }

    private static List<String> rowsOf(Session session, Sql query) {
        return session.texts(
                Sql.of("select concat(id, '=', v) from ({query}) shown").with("query", query));
    }
}
