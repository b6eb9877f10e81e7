package dev.highwater.store.diff;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.KeySieve;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Merges staged changes into a keyed table, and derives anew the keys that the old versions of replaced files decided.
 *
 * @param replaced the ledger ids of the files that were rewritten or removed
 */
public record Rederivation(Session session, Staging staging, List<Integer> replaced) {

    /**
     * Whether the replaced files decided a key that nothing staged decides at least as firmly. Only the table's other
     * files can say what becomes of such a key. Like the next two, this can be asked before the ledger holds the staged files.
     *
     * @param atMost how many keys they can have decided, if that is known. Where the staged keys account for so many, the
     *     table is not searched.
     * @param toDerive gives {@link #keysToDerive}, so that one search serves both where the keys are few
     */
    public boolean hasUndecided(OptionalLong atMost, Supplier<KeySieve> toDerive) {
        if (replaced.isEmpty()) {
            return false;
        }
        if (atMost.isPresent()) {
            long again = countDecidedAgain();
            if (again == atMost.getAsLong()) {
                return false;
            }
            OptionalInt decided =
                    atMost.getAsLong() <= Sieves.MAX_KEYS ? toDerive.get().keyCount() : OptionalInt.empty();
            if (decided.isPresent()) {
                return decided.getAsInt() > again;
            }
        }
        return session.count(Sql.of("select count(*) from ({keys}) former").with("keys", undecided())) > 0;
    }

    /** Whether the new version of its file has a change for one of those keys. */
    public boolean stillNamesUndecided() {
        return !replaced.isEmpty()
                && session.count(Sql.of("select count(*) from ({keys}) named").with("keys", stillNamed(undecided())))
                        > 0;
    }

    /** For the keys that {@link #fromAllFiles} will derive anew. */
    public KeySieve keysToDerive() {
        return Sieves.of(session, staging.target().spec(), decidedOrInDoubt());
    }

    /**
     * For when every applied file is there. That also ends all doubt.
     *
     * @param others all of the table's unchanged files, which have been staged for this purpose alone
     * @param staged the keys for which they have
     */
    public Difference fromAllFiles(Collection<Integer> others, KeySieve staged) {
        reopen(decidedOrInDoubt());
        if (!staged.passesAllOf(Sieves.of(session, staging.target().spec(), Sql.text("select * from _hw_reopened")))) {
            throw new HighwaterException(
                    ErrorCode.TARGET_CHANGED,
                    "Another client wrote to %s during the refresh. Nothing was changed; run it again"
                            .formatted(staging.target().displayName()));
        }
        doubts().clear();
        // These lose against any real change, and so remove just the keys of which no file speaks any more.
        session.run(
                staging.sql("""
                insert into {changes} ({key}, {origin}, _hw_op, _hw_rank)
                select {key}, {noOrigin}, {FORGET}, -1 from _hw_reopened""").with("noOrigin", staging.target().spec().isChangeLog() ? "0, 0, 0, ''" : "0, 0, 0"));
        return mergeReopened(others);
    }

    /**
     * For when applied files are missing. An undecided key is in doubt from now on. It is settled from the files that
     * remain if its file still names it, and otherwise stays as it is.
     *
     * @param others the unchanged files that have been staged for this purpose alone
     * @param doubted is told how many keys have come into doubt
     */
    public Difference fromRemainingFiles(Collection<Integer> others, LongConsumer doubted) {
        doubts().settleBy(staging);
        if (replaced.isEmpty()) {
            doubted.accept(0);
            return merge().difference();
        }
        session.run(Sql.of("create temporary table _hw_undecided on commit drop as {keys}")
                .with("keys", former(staged().beats(former()))));
        session.run("analyze _hw_undecided");
        Sql undecided = Sql.text("select * from _hw_undecided");
        doubted.accept(doubts().add(undecided));
        reopen(stillNamed(undecided));
        return mergeReopened(others);
    }

    private Sql undecided() {
        return former(staged().isAsFirmAs(former()));
    }

    private Sql decidedOrInDoubt() {
        return staging.sql("select {key} from ({decided}) former union select {key} from ({doubts}) doubt")
                .with("decided", decided())
                .with("doubts", doubts().query());
    }

    /** Looks the staged keys up, and counts those that a replaced file decided and that are decided as firmly again. */
    private long countDecidedAgain() {
        Sql query = staging.sql("""
                select count(*) from (select distinct {staged.key} from {changes} staged,
                                          lateral (select * from ({decided}) known where ({known.key}) = ({staged.key}) offset 0) former
                                      where {outdone}) again""").with("decided", decided()).with("outdone", staged().isAsFirmAs(former()));
        return session.count(query);
    }

    private void reopen(Sql keys) {
        session.run(Sql.of("create temporary table _hw_reopened on commit drop as {keys}")
                .with("keys", keys));
        session.run(staging.sql("create index on _hw_reopened ({key}); analyze _hw_reopened"));
    }

    private Difference mergeReopened(Collection<Integer> others) {
        session.run(staging.sql("analyze {changes} (_hw_op, _hw_file, {key})"));
        session.run(staging.sql("""
                delete from {changes} staged
                where staged._hw_file = any({others})
                  and not exists (select from _hw_reopened reopened where ({reopened.key}) = ({staged.key}))""").bindIds("others", others));
        return merge().difference(staging.sql(
                "exists (select from _hw_reopened reopened where ({reopened.key}) = ({winner.key}))"));
    }

    /** What the replaced files decided, without the keys for which a {@code staged} change meets the condition. */
    private Sql former(Sql outdone) {
        return staging.sql("""
                select * from ({decided}) former
                where not exists (select from {changes} staged where ({staged.key}) = ({former.key}) and {outdone})""").with("decided", decided()).with("outdone", outdone);
    }

    private Sql stillNamed(Sql keys) {
        return staging.sql("""
                select {key} from ({keys}) former
                where exists (select from {changes} staged where ({staged.key}, staged._hw_file) = ({former.key}, former._hw_file))""").with("keys", keys);
    }

    private Sql decided() {
        return staging.sql("""
                select {key}, {lastUpdated} as _hw_at, _hw_nanos, {orderKey} as _hw_order, _hw_file from {table} where _hw_file = any({files})
                union all
                select {key}, _hw_at, _hw_nanos, {orderKey}, _hw_file from {deletes} where _hw_file = any({files})""").bindIds("files", replaced);
    }

    private ChangeOrder.Change staged() {
        return ChangeOrder.ofRow(staging.target(), "staged");
    }

    private ChangeOrder.Change former() {
        return ChangeOrder.ofRemembered(staging.target(), "former");
    }

    private KeysInDoubt doubts() {
        return new KeysInDoubt(session, staging.target());
    }

    private Merge merge() {
        return new Merge(session, staging, staging.target());
    }
}
