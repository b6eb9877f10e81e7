package dev.highwater.console;

import dev.highwater.access.Caller;
import dev.highwater.access.Permission;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.refresh.Mode;
import dev.highwater.refresh.Refresh;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to do about a table's failure in a refresh.
 *
 * @param page where the cause can be mended, if the caller may go there
 */
record Remedy(
        String table,
        Failure error,
        String advice,
        List<Action> actions,
        @Nullable Link page) {

    record Link(String label, String href) {}

    private static final String REVIEW_GUARD = "Review the guard…";
    private static final Set<ErrorCode> GUARDS = EnumSet.of(
            ErrorCode.EMPTY_SOURCE, ErrorCode.HISTORY_MISSING, ErrorCode.INCOMPLETE_SOURCE, ErrorCode.MASS_DELETE);
    private static final Set<ErrorCode> OF_THE_SOURCE = EnumSet.of(
            ErrorCode.CREDENTIALS_REJECTED,
            ErrorCode.CREDENTIALS_EXPIRED,
            ErrorCode.ACCESS_DENIED,
            ErrorCode.CONTAINER_NOT_FOUND,
            ErrorCode.STORAGE_REFUSED,
            ErrorCode.CATALOG_REFUSED,
            ErrorCode.HOST_NOT_ALLOWED,
            ErrorCode.PATH_NOT_ALLOWED,
            ErrorCode.WRONG_SECRET_KEY);

    /** @param now the table's present state; null if it has been deleted */
    static Remedy of(Refresh refresh, String table, Failure error, @Nullable TableStatus now, Caller caller) {
        if (now == null) {
            return new Remedy(table, error, "The table has been deleted since.", List.of(), null);
        }
        if (refresh.mode() == Mode.ERASE) {
            return new Remedy(
                    table,
                    error,
                    "Nothing was erased, and the keys have not been kept. Mend what the message names, then erase them again.",
                    List.of(),
                    null);
        }
        boolean changesNothing = refresh.dryRun() || !refresh.mode().changesRows();
        boolean isLatest = refresh.id().equals(now.lastRefreshId());
        if (!changesNothing && !isLatest) {
            return new Remedy(
                    table,
                    error,
                    "The table has had another refresh since.",
                    List.of(),
                    new Link("See how it stands now", Routes.page(Routes.table(refresh.source(), table))));
        }
        boolean buttonRepeatsIt = switch (refresh.mode()) {
            case INCREMENTAL -> !refresh.dryRun();
            case FULL, RECOMPUTE, VERIFY, ERASE -> false;
        };
        List<Action> actions = new ArrayList<>();
        if (buttonRepeatsIt) {
            actions.add(Action.refresh("Refresh again", refresh.source(), table));
            if (error.code() == ErrorCode.MASS_DELETE) {
                actions.add(Action.refreshPastDeleteLimit(refresh.source(), table));
            }
        }
        if (isLatest && error.relativePath() != null && isAboutContent(error.code())) {
            actions.add(Action.skip(refresh.source(), table, error, buttonRepeatsIt));
        }
        return new Remedy(
                table,
                error,
                advice(error.code()),
                Action.offeredTo(caller, actions),
                page(refresh, table, error.code(), caller));
    }

    private static boolean isAboutContent(ErrorCode code) {
        return switch (code) {
            case BAD_ROW, BAD_FILE, MISSING_COLUMN, UNDECLARED_COLUMN, LIMIT_EXCEEDED -> true;
            default -> false;
        };
    }

    private static @Nullable Link page(Refresh refresh, String table, ErrorCode code, Caller caller) {
        String tablePage = Routes.page(Routes.table(refresh.source(), table));
        if (GUARDS.contains(code) && refresh.mode() == Mode.RECOMPUTE) {
            return caller.may(Permission.REFRESH)
                    ? new Link(REVIEW_GUARD, tablePage + "/partitions?again=" + refresh.id() + "#recompute")
                    : null;
        }
        if (!caller.may(Permission.ADMIN)
                || code.category() == ErrorCode.Category.TRANSIENT
                || code.category() == ErrorCode.Category.INTERNAL) {
            return null;
        }
        boolean editorRecallsIt = switch (refresh.mode()) {
            case FULL -> refresh.tables().size() == 1;
            case INCREMENTAL, RECOMPUTE, VERIFY, ERASE -> false;
        };
        return OF_THE_SOURCE.contains(code)
                ? new Link("Edit the source", Routes.page(Routes.source(refresh.source()) + "/edit"))
                : new Link(
                        GUARDS.contains(code) && refresh.mode() == Mode.FULL ? REVIEW_GUARD : "Edit the table",
                        tablePage + "/edit" + (editorRecallsIt ? "?refresh=" + refresh.id() : ""));
    }

    private static String advice(ErrorCode code) {
        return switch (code) {
            case BAD_ROW ->
                "Correct the file in the lake and refresh again, or edit the table so that it takes such values or quarantines bad rows. Skipping leaves out the whole file, until a new version of it arrives.";
            case BAD_FILE ->
                "Have the file written again, or edit the table if the message names one of its settings. Then refresh. Skipping leaves out the whole file, until a new version of it arrives.";
            case LIMIT_EXCEEDED ->
                "Have the file written again, then refresh. Skipping leaves out the whole file, until a new version of it arrives.";
            case MISSING_COLUMN ->
                "Add the column to the file, or edit the table: make the column optional, or give the name that it has in the file.";
            case UNDECLARED_COLUMN -> "Edit the table: declare the column, or have new columns ignored or added.";
            case DUPLICATE_KEYS ->
                "Remove the duplicates from the files, or edit the table's primary key or its rule for duplicates.";
            case FOLDER_NOT_FOUND -> "Put the folder back, or edit the table so that it names the right one.";
            case EMPTY_SOURCE, HISTORY_MISSING, INCOMPLETE_SOURCE ->
                "A guard stopped this refresh, because it would have lost rows. Check that the lake is complete. If the loss is meant, review the guard, lift it, and try again.";
            case MASS_DELETE ->
                "Check that the lake is mounted and that its writer has finished, then refresh again. Lift the guard only if the rows are meant to go.";
            case CREDENTIALS_REJECTED, CREDENTIALS_EXPIRED, ACCESS_DENIED, WRONG_SECRET_KEY ->
                "Edit the source, and enter credentials that may list and read its files, or its catalog if the message names that.";
            case CONTAINER_NOT_FOUND, STORAGE_REFUSED ->
                "Edit the source, correct its storage, and test the connection.";
            case ICEBERG_FEATURE_UNSUPPORTED ->
                "Have the Iceberg table written without what the message names, or edit this table so that it reads a copy, or leaves out a column that cannot be read.";
            case CATALOG_UNAVAILABLE ->
                "Check that the Iceberg catalog is up and can be reached. The next refresh catches up.";
            case CATALOG_REFUSED -> "Edit the source, correct its Iceberg catalog, and test the connection.";
            case TABLE_NOT_IN_CATALOG ->
                "If the Iceberg table was renamed, edit this table so that it has the new name. If it was dropped, its rows stay here until you delete this table.";
            case HOST_NOT_ALLOWED -> "Edit the source, or have its host added to HIGHWATER_ALLOWED_HOSTS.";
            case PATH_NOT_ALLOWED ->
                "Edit the source, or have its folder added to HIGHWATER_ALLOWED_ROOTS. An Iceberg table must lie within the source's storage, with all its files in its own folder.";
            case TARGET_EXISTS ->
                "Edit the table, and give it another name in PostgreSQL. If a deleted definition has left the table there, the editor also offers to take it over with a full refresh.";
            case TARGET_CHANGED, DEPENDENT_OBJECTS, CONSTRAINT_VIOLATED, ROW_SECURITY ->
                "Something in PostgreSQL that is not Highwater's stands in the way. Change or remove what the message names, then try again.";
            case WRONG_HASH_KEY ->
                "Start Highwater with the secret that it had when the values were hashed or the keys were erased. If that is lost, lift all of the table's erasures, define a table with hashed columns anew, and erase the keys again.";
            case ERASURES_EXIST ->
                "Leave the key as it is. Or lift the table's erasures, edit it, and erase the keys again.";
            case NOT_LOADED -> "Refresh the table first.";
            case DISK_FULL -> "Make room on the disk, then try again.";
            default ->
                switch (code.category()) {
                    case TRANSIENT -> "This usually passes. Try again, or wait for the next scheduled refresh.";
                    case INTERNAL -> "Look for this refresh's id in Highwater's log, which has the cause.";
                    default -> "Mend what the message names, then try again.";
                };
        };
    }
}
