package dev.highwater.catalog;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.schema.CompanionTables;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;

/** Keeps the names of change feeds and histories apart from those of other tables, loaded or not. */
record CompanionNames(Session session, TableRepository tables, Source source) {

    void refuseTaken(Target defined) {
        new CompanionTables(session, defined).refuseTaken();
        String name = defined.spec().name();
        for (Companion companion : Companion.values()) {
            if (companion.isOn(defined.spec())
                    && tables.findBySourceAndName(source, companion.nameFor(defined.spec()))
                            .isPresent()) {
                throw companion.taken(defined);
            }
            companion
                    .ownerOf(name)
                    .flatMap(owner -> tables.findBySourceAndName(source, owner))
                    .filter(owner -> companion.isOn(owner.definition().spec()))
                    .ifPresent(owner -> {
                        throw new HighwaterException(
                                ErrorCode.TARGET_EXISTS,
                                "%s is the name of the %s of table %s. Choose another name"
                                        .formatted(defined.displayName(), companion.field(), owner.name()));
                    });
        }
    }
}
