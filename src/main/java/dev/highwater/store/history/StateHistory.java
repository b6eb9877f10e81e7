package dev.highwater.store.history;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.StateTime;
import dev.highwater.store.commit.CommitParticipant;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.diff.Comparisons;
import dev.highwater.store.ledger.CommitTime;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A commit's part in a history whose versions are the differences between one state of the table and the next. */
final class StateHistory implements CommitParticipant {
    private boolean isEmpty;
    private boolean equalsTable;
    private @Nullable Instant reached;
    private final Optional<StateTime> time;

    /** Goes through the states that the table itself passes over. */
    StateHistory(Versions versions, Intake.States states) {
        HistoryTables tables = new HistoryTables(versions);
        time = states.time();
        isEmpty = !tables.exist();
        equalsTable = states.earlier().isEmpty();
        if (isEmpty) {
            new HistoryFiles(versions).clear();
            tables.create();
        } else {
            tables.restoreHidden();
            tables.addColumns();
            new Conversion(versions).convert();
            resume(versions, HistoryState.load(versions.session(), versions.main()));
        }
        for (Intake.Earlier state : states.earlier()) {
            advance(versions, state.rows(), state.at());
        }
    }

    @Override
    public void afterWrite(Session session, TableChange change, Stamp stamp) {
        Versions versions = new Versions(session, change.table());
        Instant at = timeOfState(versions);
        if (change.coversTable() || change.scope().isPresent() || !equalsTable) {
            advance(versions, versions.sql("select * from {table}"), at);
        } else if (new OpenVersions(versions)
                        .compare(change.difference().orElseThrow().keysOutside(List.of()))
                > 0) {
            write(versions, at);
            reached = at;
        }
        // A snapshot's date is reached even without a difference. Any other time is used up only by writing a version.
        Optional<StateTime> date = time.filter(StateTime::isCorrectable);
        boolean isSnapshot = date.filter(own -> own.at().equals(at)).isPresent();
        new HistoryState(date.isPresent() ? HistoryState.BY_DATE : "", isSnapshot ? at : reached)
                .save(session, change.table());
    }

    /** Where the table goes back to an earlier date, as when a bad export is taken back, so does its history. */
    private void resume(Versions versions, HistoryState state) {
        reached = state.reached();
        Instant date = time.filter(StateTime::isCorrectable).map(StateTime::at).orElse(Instant.MIN);
        if (state.ranking().equals(HistoryState.BY_DATE)
                && date.isAfter(Instant.MIN)
                && reached != null
                && date.isBefore(reached)) {
            versions.session()
                    .run(versions.sql("delete from {history} where _hw_valid_from > {date} and _hw_order = ''")
                            .bind("date", date));
            versions.session().run(versions.sql("""
                update {history} version set _hw_valid_to = null
                where _hw_valid_to > {date}
                  and not exists (select from {history} later
                                  where ({later.key}) = ({version.key}) and later._hw_valid_from > version._hw_valid_from)""").bind("date", date));
            reached = date;
            equalsTable = false;
        }
    }

    /** Never before that of the last state. */
    private Instant timeOfState(Versions versions) {
        Instant last = requireNonNullElse(reached, Instant.MIN);
        Optional<Instant> own = time.map(StateTime::at).filter(at -> at.isAfter(last));
        if (own.isPresent()) {
            return own.get();
        }
        if (reached != null && time.filter(StateTime::isCorrectable).isPresent()) {
            return last;
        }
        Instant now = new CommitTime(versions.session(), versions.main()).value();
        return now.isAfter(last) ? now : last.plus(1, ChronoUnit.MICROS);
    }

    private void advance(Versions versions, Sql rows, Instant at) {
        long differences;
        if (isEmpty) {
            differences = versions.session()
                    .run(insert(
                            versions, rows, Sql.of("cast({at} as timestamptz)").bind("at", at)));
            new HistoryTables(versions).index();
            isEmpty = false;
        } else {
            differences = new OpenVersions(versions).compareAll(rows);
            if (differences > 0) {
                write(versions, at);
            }
        }
        if (differences > 0) {
            reached = at;
        }
    }

    /** A state that has the time of the last corrects it, which may give a version that had ended its values back. */
    private static void write(Versions versions, Instant at) {
        Session session = versions.session();
        session.rowByRow(() -> {
            session.run(versions.sql(
                            "delete from {history} version using _hw_astray astray where version.ctid = astray._hw_open and _hw_valid_from >= {at}")
                    .bind("at", at));
            session.run(versions.sql(
                            "update {history} version set _hw_valid_to = {at} from _hw_astray astray where version.ctid = astray._hw_open")
                    .bind("at", at));
            versions.keep(
                    "_hw_steps",
                    versions.sql("""
                    select {winner.columns}, present._hw_address as _hw_last, greatest({at}, present._hw_valid_to) as _hw_from,
                           coalesce(present._hw_valid_to >= {at} and not {changed}, false) as _hw_resumes
                    from _hw_astray winner left join lateral ({last}) present on true where _hw_has_row""")
                            .with("changed", Comparisons.valuesDiffer(versions.spec()))
                            .with("last", versions.lastOf("winner"))
                            .bind("at", at));
            versions.run(
                    "update {history} version set _hw_valid_to = null from _hw_steps where _hw_resumes and version.ctid = _hw_last");
            return session.run(
                    insert(versions, Sql.text("select * from _hw_steps where not _hw_resumes"), Sql.text("_hw_from")));
        });
        session.run("drop table _hw_steps");
    }

    private static Sql insert(Versions versions, Sql rows, Sql from) {
        return versions.sql(
                        "insert into {history} ({change}, _hw_valid_from) select {columns}, {from}, 0, 0, '', null, {from} from ({rows}) given")
                .with("rows", rows)
                .with("from", from);
    }
}
