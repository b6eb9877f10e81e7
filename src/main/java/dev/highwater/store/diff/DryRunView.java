package dev.highwater.store.diff;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.schema.Bookkeeping;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;

/**
 * Shows a table as it would stand once it had been altered for a commit, so that it can be compared without being
 * altered or locked.
 */
public final class DryRunView {

    private static final String VIEW = "_hw_dry_run";

    private DryRunView() {}

    /**
     * Makes a temporary view, for a transaction that takes it back. A column that the table lacks, or has with another
     * type, is null in it.
     *
     * @return the staging, with the view in the place of its table
     */
    public static Staging of(Session session, Staging staging, boolean withRows) {
        Target target = staging.target();
        List<Column> kept = new Columns(session, target).asDeclared();
        String values = target.spec().columns().stream()
                .map(column -> (kept.contains(column) ? "" : "cast(null as " + Target.type(column) + ") as ")
                        + Sql.quote(column.name()))
                .collect(joining(", "));
        session.run(target.sql(
                        "create temporary view {view} as select tableoid, ctid, {values}, {origin} from {table} where {withRows}")
                .with("view", VIEW)
                .with("values", values)
                .with("origin", new Bookkeeping(session, target).restoredOrigin())
                .with("withRows", Boolean.toString(withRows)));
        return new Staging(target.standIn("pg_temp", VIEW), staging.tag());
    }
}
