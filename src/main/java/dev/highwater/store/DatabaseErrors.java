package dev.highwater.store;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.table.ErrorCode;
import dev.highwater.table.Failure;
import dev.highwater.table.HighwaterException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Optional;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Words PostgreSQL's errors for users, without the statements that caused them. */
public final class DatabaseErrors {

    static final String UNIQUE_VIOLATION = "23505";
    static final String DISK_FULL = "53100";
    static final String LOCK_NOT_AVAILABLE = "55P03";

    private DatabaseErrors() {}

    /** The database's error among the causes, if there is one. */
    public static Optional<HighwaterException> within(Throwable thrown) {
        return cause(thrown).map(DatabaseErrors::translate);
    }

    static boolean hasState(Throwable thrown, String state) {
        return cause(thrown).filter(e -> state.equals(e.getSQLState())).isPresent();
    }

    /** Whether a text could not be cast to the type that it was given for. */
    static boolean isBadValue(Throwable thrown) {
        return cause(thrown)
                .map(SQLException::getSQLState)
                .filter(state -> state.startsWith("22"))
                .isPresent();
    }

    static HighwaterException translate(SQLException e) {
        String state = requireNonNullElse(e.getSQLState(), "");
        String said = describe(e);
        Failure failure;
        if (e instanceof SQLTransientConnectionException || state.matches("08...|57P0.|53300|25P03")) {
            failure = Failure.of(ErrorCode.DATABASE_UNAVAILABLE, "The connection to PostgreSQL failed: " + said);
        } else if (state.matches("40...|55P03")) {
            failure = Failure.of(ErrorCode.TABLE_BUSY, "Another transaction stood in the way: " + said);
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

    private static String describe(SQLException e) {
        ServerErrorMessage server = e instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
        if (server == null) {
            return String.valueOf(e.getMessage());
        }
        return server.getMessage() + (server.getDetail() == null ? "" : " (" + server.getDetail() + ")");
    }

    private static Optional<SQLException> cause(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException e) {
                return Optional.of(e);
            }
        }
        return Optional.empty();
    }
}
