package dev.highwater.store.feed;

import static java.util.Objects.requireNonNull;

import dev.highwater.store.commit.CommitParticipant;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.ledger.FeedState;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Adds each commit that changes a row to the table's change feed, and prunes the feed. */
@Component
class FeedWriter implements CommitParticipant {

    @Override
    public CommitParticipant begin(Session session, Intake intake) {
        // An erasure can come before the first load.
        if (intake.staging().isPresent()
                || !intake.table().spec().tracking().hasFeed()
                || Ownership.of(session, intake.table()) == Ownership.OURS) {
            new FeedTable(session, intake.table()).prepare(intake.before(), intake.rebuilt());
        }
        return this;
    }

    @Override
    public void beforeWrite(Session session, TableChange change, Stamp stamp) {
        if (change.erasedKeys().isEmpty() && change.difference().isPresent()) {
            stateOf(session, change.table())
                    .filter(state -> !state.interrupted())
                    .ifPresent(state -> new FeedEntries(session, change.table())
                            .addDifference(
                                    state.lastCommit() + 1, change.difference().get()));
        }
    }

    @Override
    public void afterWrite(Session session, TableChange change, Stamp stamp) {
        Target table = change.table();
        FeedEntries entries = new FeedEntries(session, table);
        Optional<Sql> erased = change.erasedKeys().filter(keys -> new FeedTable(session, table).exists());
        erased.ifPresent(entries::erase);
        if (change.erasedKeys().isPresent() && change.difference().isEmpty()) {
            return; // the feed starts anew with its table
        }
        stateOf(session, table).ifPresent(before -> {
            FeedState written =
                    before.interrupted() ? restart(session, table, before) : extend(entries, change, before);
            Duration retention = requireNonNull(table.spec().tracking().feedRetention());
            long pruned = entries.prune(stamp.at().minus(retention), written.lastPruned(), written.lastCommit());
            FeedState after = new FeedState(pruned, written.lastCommit(), false);
            if (!after.equals(before)) {
                after.save(session, table.id());
            }
        });
    }

    private static FeedState extend(FeedEntries entries, TableChange change, FeedState state) {
        long commit = state.lastCommit() + 1;
        change.erasedKeys().ifPresent(keys -> entries.addDeletesOf(commit, keys));
        boolean reconciles = change.coversTable() || change.scope().isPresent();
        if (reconciles && change.table().spec().hasKey() && change.effect().deleted() > 0) {
            entries.dropDeletesOfPresentKeys(commit);
        }
        return entries.has(commit) ? new FeedState(state.lastPruned(), commit, false) : state;
    }

    /**
     * One commit stands for the end of all former rows, and counts as pruned, so that every reader finds a gap. The next
     * inserts the present ones, and gives new readers their place.
     */
    private static FeedState restart(Session session, Target table, FeedState state) {
        new FeedTable(session, table).clear();
        long ended = state.lastCommit() + 1;
        boolean hasRows = new FeedEntries(session, table).addAllRows(ended + 1) > 0;
        return new FeedState(ended, hasRows ? ended + 1 : ended, false);
    }

    private static Optional<FeedState> stateOf(Session session, Target table) {
        return table.spec().tracking().hasFeed() ? FeedState.load(session, table.id()) : Optional.empty();
    }
}
