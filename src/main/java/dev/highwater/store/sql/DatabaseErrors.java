package dev.highwater.store.sql;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.Causes;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import org.springframework.dao.DataAccessException;

/** Words PostgreSQL's errors for users, without the statements that caused them. */
public final class DatabaseErrors {

    public static final String UNIQUE_VIOLATION = "23505";
    private static final String CHECK_VIOLATION = "23514";
    public static final String DEPENDENT_OBJECTS = "2BP01";
    public static final String UNDEFINED_TABLE = "42P01";
    static final String DISK_FULL = "53100";
    public static final String LOCK_NOT_AVAILABLE = "55P03";

    public static final Failure FULL_DISK = Failure.of(
            ErrorCode.DISK_FULL,
            "PostgreSQL has no space left on its disk. Nothing was changed. Make room, and try again");

    public static final Failure STAGING_LOST = Failure.of(
            ErrorCode.DATABASE_UNAVAILABLE,
            "PostgreSQL lost staged rows, as it does when it crashes. Nothing was changed");

    /** A crash can undo the very making of such a table, which a lane that connects after it finds out. */
    private static final Pattern STAGING_TABLE = Pattern.compile(Target.DATA_SCHEMA + "\\.\\w+_[0-9]+_[0-9]+\\b");

    private static final String READ_ONLY = "25006";

    /** A failed connection, too many of them, a server that is stopping, starting or read-only, and a session that it has ended. */
    private static final Pattern OUTAGE = Pattern.compile("08...|53300|57P0.|25P03|" + READ_ONLY);

    /** What the pool says, with no state, of a connection that it has found broken. */
    private static final String EVICTED = "Connection is closed";

    /** A deadlock, or a lock that did not come in time. */
    private static final Pattern BUSY = Pattern.compile("40...|55P03");

    private DatabaseErrors() {}

    /** Whether PostgreSQL could not be reached or takes no writes, or the connection was lost. */
    public static boolean isOutage(Throwable thrown) {
        return hasState(thrown, OUTAGE)
                || Causes.include(thrown, SQLTransientConnectionException.class)
                || cause(thrown).filter(e -> EVICTED.equals(e.getMessage())).isPresent();
    }

    /** Whether another transaction stood in the way. */
    public static boolean isBusy(Throwable thrown) {
        return hasState(thrown, BUSY);
    }

    public static boolean isDiskFull(Throwable thrown) {
        return hasState(thrown, DISK_FULL);
    }

    public static boolean hasState(Throwable thrown, Pattern states) {
        return Causes.of(thrown)
                .anyMatch(cause -> cause instanceof SQLException e
                        && states.matcher(String.valueOf(e.getSQLState())).matches());
    }

    /** The database's error among the causes, if there is one. */
    public static Optional<HighwaterException> within(Throwable thrown) {
        return cause(thrown).map(DatabaseErrors::translate);
    }

    /** The same for work whose values must show nowhere. A constraint quotes the row, and a trigger can raise any text. */
    public static Optional<Failure> withoutValues(Throwable thrown) {
        return cause(thrown).map(e -> {
            Failure failure = translate(e).failure();
            if (failure.code().category() == ErrorCode.Category.TRANSIENT || failure.code() == ErrorCode.DISK_FULL) {
                return failure;
            }
            ServerErrorMessage server = e instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
            String origin = server == null || server.getConstraint() == null
                    ? ""
                    : " for the constraint %s on %s".formatted(server.getConstraint(), server.getTable());
            return Failure.of(
                    failure.code(),
                    "PostgreSQL answered with error %s%s. Its own log has the details, which may quote the data"
                            .formatted(e.getSQLState(), origin));
        });
    }

    public static boolean hasState(Throwable thrown, String state) {
        return cause(thrown).filter(e -> state.equals(e.getSQLState())).isPresent();
    }

    /** Whether a text could not be cast to the type that it was given for. */
    public static boolean isBadValue(Throwable thrown) {
        return cause(thrown)
                .map(SQLException::getSQLState)
                .filter(state -> state.startsWith("22"))
                .isPresent();
    }

    public static HighwaterException translate(SQLException e) {
        String state = requireNonNullElse(e.getSQLState(), "");
        String said = describe(e);
        Failure failure;
        if (state.equals(READ_ONLY)) {
            failure = Failure.of(ErrorCode.DATABASE_UNAVAILABLE, "PostgreSQL is read-only, as after a failover");
        } else if (isOutage(e)) {
            failure = Failure.of(ErrorCode.DATABASE_UNAVAILABLE, "The connection to PostgreSQL failed: " + said);
        } else if (state.equals(UNDEFINED_TABLE) && STAGING_TABLE.matcher(said).find()) {
            failure = STAGING_LOST;
        } else if (isDiskFull(e)) {
            failure = FULL_DISK;
        } else if (isBusy(e)) {
            failure = Failure.of(ErrorCode.TABLE_BUSY, "Another transaction stood in the way: " + said);
        } else if (state.equals(CHECK_VIOLATION)) {
            failure = Failure.of(
                    ErrorCode.CONSTRAINT_VIOLATED,
                    "The rows break a constraint that was put on the table: %s. To set such rows aside instead, state the rule in the table's checks, with onBadRow quarantine"
                            .formatted(said));
        } else if (state.startsWith("23")) {
            failure = Failure.of(
                    ErrorCode.CONSTRAINT_VIOLATED, "The rows break a constraint that was put on the table: " + said);
        } else if (state.equals("2BP01")) {
            failure = Failure.of(ErrorCode.DEPENDENT_OBJECTS, "Other objects need the table as it is: " + said);
        } else if (state.equals("53200") && said.contains("shared memory")) {
            failure = Failure.of(
                    ErrorCode.LIMIT_EXCEEDED,
                    "PostgreSQL cannot lock this many partitions at once. Raise its max_locks_per_transaction to 256 or more");
        } else if (state.startsWith("54")) {
            failure = Failure.of(ErrorCode.LIMIT_EXCEEDED, "A limit of PostgreSQL is exceeded: " + said);
        } else {
            failure = Failure.of(
                    ErrorCode.DATABASE_ERROR, "PostgreSQL answered with error %s: %s".formatted(state, said));
        }
        return new HighwaterException(failure, e);
    }

    /** What PostgreSQL has said. */
    public static String describe(DataAccessException e) {
        return cause(e).map(DatabaseErrors::describe).orElse("no reason was given");
    }

    private static String describe(SQLException e) {
        ServerErrorMessage server = e instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
        if (server == null) {
            return String.valueOf(e.getMessage());
        }
        return server.getMessage() + (server.getDetail() == null ? "" : " (" + server.getDetail() + ")");
    }

    private static Optional<SQLException> cause(Throwable thrown) {
        return Causes.first(thrown, SQLException.class);
    }
}
