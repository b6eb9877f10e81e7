package dev.highwater.store.schema;

import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;

/** The schemas in which users' tables lie. */
public final class Schemas {

    private Schemas() {}

    /** Whether Highwater's role may put a table into the schema, or may create the schema if there is none. */
    public static boolean mayFill(Session session, String schema) {
        return session.holds(Sql.of("""
                select coalesce((select has_schema_privilege(oid, 'usage') and has_schema_privilege(oid, 'create')
                                 from pg_namespace where nspname = {schema}),
                                has_database_privilege(current_database(), 'create'))""").bind("schema", schema));
    }

    /** Asks first, because a role may use a schema that it could not create; and tables of one schema race here. */
    static void ensure(Session session, String schema) {
        String quoted = Sql.quote(schema);
        if (session.holds(Sql.of("select to_regnamespace({schema}) is null").bind("schema", quoted))) {
            session.attempt(
                    DatabaseErrors.UNIQUE_VIOLATION, () -> session.run("create schema if not exists " + quoted));
        }
    }
}
