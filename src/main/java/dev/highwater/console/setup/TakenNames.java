package dev.highwater.console.setup;

import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The names that a new table cannot have, because PostgreSQL has given them away. */
@Component
record TakenNames(JdbcClient jdbc) {

    /** Those of tables, views, indexes and sequences, whoever has made them. */
    Set<String> inSchema(String schema) {
        return jdbc.sql("select relname from pg_class join pg_namespace n on n.oid = relnamespace where nspname = ?")
                .param(schema)
                .query(String.class)
                .set();
    }
}
