package dev.highwater.console.setup;

import dev.highwater.access.Caller;
import dev.highwater.access.Permission;
import dev.highwater.catalog.Catalog;
import dev.highwater.model.Violations;
import dev.highwater.store.sql.Target;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The names that a table cannot have, because PostgreSQL has given them away. */
@Component
record TakenNames(JdbcClient jdbc, Catalog catalog) {

    /** For one request. */
    Lookup seenBy(Caller caller) {
        return new Lookup(caller);
    }

    final class Lookup {

        private final Map<String, Set<String>> bySchema = new HashMap<>();
        private final Caller caller;

        private Lookup(Caller caller) {
            this.caller = caller;
        }

        /** Whether a deleted definition has left a table there, which the caller could have this one take over. */
        boolean isLeftBehind(Target wanted, Violations found) {
            return isValid(found)
                    && mayUse(wanted)
                    && isTaken(wanted)
                    && catalog.leftFor(wanted)
                            .filter(left ->
                                    left.source().equals(wanted.source()) || caller.mayOnAllSources(Permission.ADMIN))
                            .isPresent();
        }

        /** For a table that is new or moves. */
        void check(Target wanted, boolean takesOver, Violations found) {
            if (!isValid(found)) {
                return;
            }
            String field = wanted.tableName().equals(wanted.spec().name()) && wanted.id() == Target.UNSAVED
                    ? "name"
                    : "target.table";
            if (!mayUse(wanted)) {
                found.add("target.schema", "can be set only by an admin of all sources");
            } else if (isLeftBehind(wanted, found)) {
                if (!takesOver) {
                    found.add(
                            field,
                            "is taken: a deleted definition has left %s behind. Choose another, or take that table over"
                                    .formatted(wanted.displayName()));
                }
            } else if (isTaken(wanted)) {
                found.add(
                        field,
                        "is taken: PostgreSQL has %s already. Choose another, or drop or rename that one"
                                .formatted(wanted.displayName()));
            }
        }

        private boolean mayUse(Target wanted) {
            return wanted.schema().equals(wanted.source()) || caller.mayOnAllSources(Permission.ADMIN);
        }

        private boolean isTaken(Target wanted) {
            return bySchema.computeIfAbsent(wanted.schema(), TakenNames.this::inSchema)
                    .contains(wanted.tableName());
        }
    }

    private static boolean isValid(Violations found) {
        return Stream.of("name", "target.schema", "target.table").noneMatch(found::has);
    }

    /** Those of tables, views, indexes and sequences, whoever has made them. */
    private Set<String> inSchema(String schema) {
        return jdbc.sql("select relname from pg_class join pg_namespace n on n.oid = relnamespace where nspname = ?")
                .param(schema)
                .query(String.class)
                .set();
    }
}
