package dev.highwater.catalog;

import dev.highwater.access.Caller;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.TableSpec;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps apart the names that definitions need in PostgreSQL, whether they are loaded, unloaded or wait for a refresh. */
record TargetClaims(Session session, TableRepository tables, RefreshQueue queue) {

    /**
     * Fails if another definition needs one of the wanted names. Otherwise they are the caller's until its transaction ends.
     *
     * @param present null for a new table
     */
    void claim(Target wanted, @Nullable Target present, Caller caller) {
        List<String> names = namesOf(wanted, present);
        if (present != null
                && present.liesWith(wanted)
                && namesOf(present, present).containsAll(names)) {
            return;
        }
        session.limitLockWaits();
        tables.lockNamesIn(wanted.schema());
        // An edit that comes into force between the two queries is then seen by the second.
        for (Map.Entry<Long, TableDefinition> edit : queue.pendingEdits().entrySet()) {
            tables.findById(edit.getKey()).map(LakeTable::target).ifPresent(other -> {
                TableSpec edited = edit.getValue().spec();
                refuseShared(wanted, names, other.with(edited).movedTo(edited.target()), other, caller);
            });
        }
        for (LakeTable other : tables.findLyingAt(wanted.schema(), possibleOwners(names))) {
            refuseShared(wanted, names, other.target(), other.target(), caller);
        }
    }

    private void refuseShared(Target wanted, List<String> names, Target other, Target otherNow, Caller caller) {
        boolean isItself = other.source().equals(wanted.source())
                && other.spec().name().equals(wanted.spec().name());
        if (isItself || !other.schema().equals(wanted.schema())) {
            return;
        }
        for (String name : namesOf(other, otherNow)) {
            if (names.contains(name)) {
                String user = caller.covers(other.source())
                        ? "table %s of source %s".formatted(other.spec().name(), other.source())
                        : "a table of another source";
                throw new HighwaterException(
                        ErrorCode.TARGET_EXISTS,
                        "The name %s is needed by %s%s. Choose another name or target"
                                .formatted(
                                        Target.displayName(wanted.schema(), name),
                                        user,
                                        name.equals(other.tableName()) || !caller.covers(other.source())
                                                ? ""
                                                : " for its change feed or history"));
            }
        }
    }

    /** A companion that is turned off keeps its name for as long as it exists. */
    private List<String> namesOf(Target table, @Nullable Target present) {
        Stream<String> companions = Stream.of(Companion.values())
                .filter(companion ->
                        companion.isOn(table.spec()) || (present != null && companion.exists(session, present)))
                .map(companion -> companion.nameBeside(table.tableName()));
        return Stream.concat(Stream.of(table.tableName()), companions).toList();
    }

    private static Set<String> possibleOwners(List<String> names) {
        Set<String> owners = new HashSet<>(names);
        for (Companion companion : Companion.values()) {
            names.forEach(name -> companion.ownerOf(name).ifPresent(owners::add));
        }
        return owners;
    }
}
