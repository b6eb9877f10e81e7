package dev.highwater.catalog;

import dev.highwater.access.Caller;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import dev.highwater.store.sql.Session;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Decides how a table gets from one definition to the next: at once, or with the full refresh that the step needs. */
@Component
public class TableEditing {

    private final RefreshQueue queue;
    private final Edits edits;
    private final Session session;
    private final Clock clock;

    TableEditing(RefreshQueue queue, Edits edits, JdbcClient jdbc, Clock clock) {
        this.clock = clock;
        this.queue = queue;
        this.edits = edits;
        this.session = new Session(jdbc);
    }

    /** The table must be locked. */
    Saved<TableDefinition> edit(
            LakeTable table, TableDefinition next, @Nullable FullRefreshDefinition refresh, Caller caller) {
        UUID refreshId = queue.pendingEdit(table)
                .map(pending -> pending.requireSameAs(next))
                .orElse(null);
        if (refreshId == null && !table.isDefinedAs(next)) {
            refreshId = change(table, next, refresh, caller);
            edits.ofDefinition(caller, Edit.Action.EDIT, table, next, refreshId);
        }
        if (refreshId == null && refresh != null && !refresh.isConditional()) {
            refreshId = queue.queueFull(table, refresh, null, caller);
        }
        return new Saved<>(next, table.eTag(), false, refreshId);
    }

    /** Saves nothing, and queues a dry run of the full refresh that the same request would otherwise queue. */
    Saved<TableDefinition> tryOut(LakeTable table, TableDefinition next, FullRefreshDefinition refresh, Caller caller) {
        queue.pendingEdit(table).ifPresent(pending -> pending.requireSameAs(next));
        Optional<LoadedTableEdit> edit = LoadedTableEdit.of(session, table, next);
        UUID refreshId = null;
        if (!refresh.isConditional() || !fieldsNeedingFullRefresh(edit).isEmpty()) {
            edit.ifPresent(LoadedTableEdit::refuseIfBlocked);
            refreshId = queue.queueFull(table, refresh, next, caller);
        }
        return new Saved<>(next, table.eTag(), false, refreshId);
    }

    /** None for a table that has no rows yet. The definition must be valid. */
    public List<String> fieldsNeedingFullRefresh(LakeTable table, TableDefinition next) {
        return fieldsNeedingFullRefresh(LoadedTableEdit.of(session, table, next));
    }

    /** The same, and fails if what users have built on the table would stop that refresh. */
    List<String> checkedFieldsNeedingFullRefresh(LakeTable table, TableDefinition next) {
        Optional<LoadedTableEdit> edit = LoadedTableEdit.of(session, table, next);
        List<String> fields = fieldsNeedingFullRefresh(edit);
        if (!fields.isEmpty()) {
            edit.ifPresent(LoadedTableEdit::refuseIfBlocked);
        }
        return fields;
    }

    /** Brings the edit into force, or returns the full refresh that will. */
    private @Nullable UUID change(
            LakeTable table, TableDefinition next, @Nullable FullRefreshDefinition refresh, Caller caller) {
        Optional<LoadedTableEdit> edit = LoadedTableEdit.of(session, table, next);
        List<String> fields = fieldsNeedingFullRefresh(edit);
        if (fields.isEmpty()) {
            edit.ifPresent(loaded -> loaded.moved().applyInPlace(clock.instant()));
            table.redefine(next);
            return null;
        }
        if (refresh == null) {
            throw needsFullRefresh(fields);
        }
        edit.ifPresent(LoadedTableEdit::refuseIfBlocked);
        return queue.queueFull(table, refresh, next, caller);
    }

    private static List<String> fieldsNeedingFullRefresh(Optional<LoadedTableEdit> edit) {
        return edit.map(LoadedTableEdit::fieldsNeedingFullRefresh).orElse(List.of());
    }

    private static HighwaterException needsFullRefresh(List<String> fields) {
        return new Violations.Refusal(
                ErrorCode.FULL_REFRESH_REQUIRED,
                "Changing %s changes what the present rows mean. Send the edit with \"fullRefresh\": {}"
                        .formatted(String.join(", ", fields)),
                fields.stream()
                        .map(field -> new Violations.Violation(field, "can change only with a full refresh"))
                        .toList());
    }
}
