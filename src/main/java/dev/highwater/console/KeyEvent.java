package dev.highwater.console;

import dev.highwater.model.TableSpec;
import dev.highwater.store.query.KeyVersions;
import dev.highwater.store.query.KeyVersions.KeyVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One point on the time line of a key: a version that begins, or the gap after one.
 *
 * @param until null while it still holds
 * @param values those that differ from the version before; all of them where none comes right before
 * @param version null for a gap
 */
record KeyEvent(
        Kind kind,
        String from,
        @Nullable String until,
        List<Value> values,
        @Nullable KeyVersion version) {

    enum Kind {
        FIRST_VERSION,
        /** The list is cut before it. */
        OLDEST_SHOWN,
        CHANGED,
        /** A change that has brought nothing but a later time. */
        REPEATED,
        DELETED,
        INSERTED_AGAIN
    }

    /** @param before null where there is no version to compare with */
    record Value(String column, @Nullable Cell before, Cell after) {}

    /** Newest first. */
    static List<KeyEvent> allOf(TableSpec table, KeyVersions history) {
        List<KeyVersion> versions = history.versions();
        List<KeyEvent> events = new ArrayList<>();
        for (int i = 0; i < versions.size(); i++) {
            KeyVersion version = versions.get(i);
            if (i == 0) {
                events.add(
                        whole(history.versionsOmitted() > 0 ? Kind.OLDEST_SHOWN : Kind.FIRST_VERSION, table, version));
            } else if (version.validFrom().equals(versions.get(i - 1).validTo())) {
                events.add(change(table, versions.get(i - 1), version));
            } else {
                events.add(whole(Kind.INSERTED_AGAIN, table, version));
            }
            String end = version.validTo();
            String next = i + 1 < versions.size() ? versions.get(i + 1).validFrom() : null;
            if (end != null && !end.equals(next)) {
                events.add(new KeyEvent(Kind.DELETED, end, next, List.of(), null));
            }
        }
        Collections.reverse(events);
        return events;
    }

    private static KeyEvent whole(Kind kind, TableSpec table, KeyVersion version) {
        List<Value> values = table.columns().stream()
                .map(column -> new Value(column.name(), null, Cell.of(column, version.row())))
                .toList();
        return new KeyEvent(kind, version.validFrom(), version.validTo(), values, version);
    }

    private static boolean repeatsTheTime(TableSpec table, KeyVersion version, Value value) {
        return value.column().equals(table.lastUpdated())
                && version.validFrom().equals(value.after().text());
    }

    private static KeyEvent change(TableSpec table, KeyVersion before, KeyVersion version) {
        List<Value> values = table.columns().stream()
                .map(column -> new Value(column.name(), Cell.of(column, before.row()), Cell.of(column, version.row())))
                .filter(value -> !value.after().equals(value.before()))
                .filter(value -> !repeatsTheTime(table, version, value))
                .toList();
        return new KeyEvent(
                values.isEmpty() ? Kind.REPEATED : Kind.CHANGED,
                version.validFrom(),
                version.validTo(),
                values,
                version);
    }
}
