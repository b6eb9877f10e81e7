package dev.highwater.store.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.FileRole;
import dev.highwater.model.OrderKey;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Which of two changes to one key wins. The later {@code lastUpdated} does, to the nanosecond, and a change without one
 * is the earliest; in a change log, the greater {@link OrderKey} does. A tie goes to the greater file, and within a file to
 * the later line.
 */
public final class ChangeOrder {

    /** What ranks a file. */
    public interface File {
        @Nullable
        Instant hour();

        FileRole role();

        String path();
    }

    /**
     * By hour, with none first, then Deletes over Upserts over FullData, then by the bytes of the path. For files in the
     * ledger, the stored function {@code highwater.outranks} says the same: a subquery in its place could not run in
     * parallel.
     */
    public static final Comparator<File> FILES = Comparator.comparing(
                    (File file) -> requireNonNullElse(file.hour(), Instant.MIN))
            .thenComparing(File::role)
            .thenComparing(file -> file.path().getBytes(UTF_8), Arrays::compareUnsigned);

    private ChangeOrder() {}

    /** A query for the staged change that wins each key, among the keys that meet the condition. */
    static Sql winners(Staging staging, Sql keys) {
        return staging.sql("select distinct on ({key}) * from {changes} where {keys} order by {key}, {winnerFirst}")
                .with("keys", keys)
                .with("winnerFirst", winnerFirst(staging.target(), "_hw_rank"));
    }

    /** Sorts the changes to one key. The column holds a number that rises with {@link #FILES}. */
    static Sql winnerFirst(Target target, String fileRank) {
        String latest =
                target.spec().isChangeLog() ? "_hw_order desc" : "{lastUpdated} desc nulls last, _hw_nanos desc";
        return target.sql(latest + ", {fileRank} desc, _hw_row desc").with("fileRank", fileRank);
    }

    /** Sorts changes of a change log that need not be staged, each joined with its {@code file} in the ledger. */
    static String winnerFirstByLedger() {
        return "_hw_order desc, file.hour desc nulls last, file.path desc nulls last, _hw_row desc";
    }

    /** Bytes that sort as a row's change does, but for its file and line. A history stores them, so they must not change. */
    public static Sql sortKey(Target target, Sql lastUpdated) {
        // PostgreSQL sends a time as a signed number of microseconds since the year 2000.
        String ofTime = """
            boolsend(coalesce({at} >= '2000-01-01 00:00+00', false))
            || timestamptz_send(coalesce({at}, '-infinity')) || int2send(_hw_nanos)""";
        return Sql.of(target.spec().isChangeLog() ? "_hw_order" : ofTime).with("at", lastUpdated);
    }

    /** Sorts changes that have that key in {@code _hw_order}, the winner last. Each is joined with what ranks its file, if it has one. */
    public static Sql bySortKey(String change, String file) {
        return Sql.of("""
            {change}._hw_order, coalesce({file}.hour, '-infinity'), coalesce({file}.role = 'DELETES', false),
            coalesce({file}.path, ''), {change}._hw_row""").with("change", change).with("file", file);
    }

    /** The change that a staged or a stored row holds. */
    static Change ofRow(Target target, String alias) {
        return new Change(target, alias, target.sql("{" + alias + ".lastUpdated}"));
    }

    /** The change in a remembered delete, or in anything else that has its time in {@code _hw_at}. */
    static Change ofRemembered(Target target, String alias) {
        return new Change(target, alias, Sql.text(alias + "._hw_at"));
    }

    /** A change as a statement sees it, and the conditions that rank it against another. */
    record Change(Target target, String alias, Sql lastUpdated) {

        /** Also true if there is no holder, or it is an earlier version of this very file. The ledger must hold both files. */
        Sql beats(Change holder) {
            return against(holder, """
                    case when {other}._hw_file is null then true
                         when {thisTime} <> {otherTime} then {thisTime} > {otherTime}
                         when {other}._hw_file < 0 and {this}._hw_file > 0 then true
                         else highwater.outranks({id}, {this}._hw_file, {other}._hw_file) end""");
        }

        /** Whether it ranks before a change that the ledger's version of its file has. */
        Sql precedes(Change other) {
            return against(other, """
        case when {thisTime} <> {otherTime} then {thisTime} < {otherTime}
             when {this}._hw_file = {other}._hw_file then {this}._hw_row < {other}._hw_row
             else highwater.outranks({id}, {other}._hw_file, {this}._hw_file) end""");
        }

        /** Whether it wins whichever files the two come from. */
        Sql isLaterThan(Change other) {
            return against(other, "({thisTime} > {otherTime})");
        }

        /** Whether it beats all that the other has beaten, as far as that can be told without the ledger. */
        Sql isAsFirmAs(Change other) {
            return against(
                    other,
                    "({thisTime} > {otherTime} or ({thisTime} = {otherTime} and {this}._hw_file = {other}._hw_file))");
        }

        private Sql against(Change other, String condition) {
            return target.sql(condition)
                    .with("this", alias)
                    .with("other", other.alias)
                    .with("thisTime", time())
                    .with("otherTime", other.time());
        }

        private Sql time() {
            return Sql.of(
                            target.spec().isChangeLog()
                                    ? "{alias}._hw_order"
                                    : "(coalesce({at}, '-infinity'), {alias}._hw_nanos)")
                    .with("at", lastUpdated)
                    .with("alias", alias);
        }
    }
}
