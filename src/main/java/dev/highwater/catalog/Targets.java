package dev.highwater.catalog;

import dev.highwater.access.Caller;
import dev.highwater.access.Permission;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Guard;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import dev.highwater.store.schema.CompanionTables;
import dev.highwater.store.schema.LeftTable;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.schema.Relocation;
import dev.highwater.store.schema.Schemas;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides whether a definition may have the target that it asks for. Each call joins the caller's transaction. */
record Targets(Session session, Catalog catalog, TargetClaims claims) {

    /**
     * Fails if the definition cannot have its target. Gives the refresh that was asked for, which a takeover always requires.
     *
     * @param present null for a new table
     */
    @Nullable
    FullRefreshDefinition check(
            Target wanted, @Nullable Target present, @Nullable FullRefreshDefinition refresh, Caller caller) {
        boolean moves = present == null || !present.liesWith(wanted);
        if (moves && (isAbroad(wanted) || (present != null && isAbroad(present)))) {
            requireAllSources(caller, "set or change a target outside the source's schema");
            if (!Schemas.mayFill(session, wanted.schema())) {
                throw Violations.refusal(
                        "target.schema",
                        "is closed to Highwater's role in PostgreSQL. Create the schema if need be, and grant the role USAGE and CREATE on it");
            }
        }
        claims.claim(wanted, present, caller);

        Optional<LeftTable> left = catalog.leftFor(wanted);
        FullRefreshDefinition needed = refresh;
        if (left.isPresent() && refresh != null && refresh.allows(Guard.TARGET_EXISTS)) {
            needed = refresh.unconditional();
            requireMayTake(left.get(), wanted, caller);
            left.get().refuseIfBlocked(session, wanted);
        } else if (moves && Ownership.of(session, wanted) == Ownership.FOREIGN) {
            throw Ownership.taken(session, wanted);
        }
        new CompanionTables(session, left.map(table -> table.takenBy(wanted)).orElse(wanted)).refuseTaken();
        if (moves && present != null) {
            new Relocation(session, present, wanted).refuseIfBlocked();
        }
        return needed;
    }

    boolean takesOver(Target wanted, FullRefreshDefinition refresh) {
        return refresh.allows(Guard.TARGET_EXISTS)
                && Schemas.mayFill(session, wanted.schema())
                && catalog.leftFor(wanted).isPresent();
    }

    private static boolean isAbroad(Target target) {
        return !target.schema().equals(target.source());
    }

    static void requireMayTake(LeftTable left, Target heir, Caller caller) {
        if (!left.source().equals(heir.source())) {
            requireAllSources(caller, "take over a table of another source");
        }
    }

    private static void requireAllSources(Caller caller, String action) {
        if (!caller.mayOnAllSources(Permission.ADMIN)) {
            throw new HighwaterException(ErrorCode.FORBIDDEN, "Only an admin of all sources may " + action);
        }
    }
}
