package dev.highwater.console.setup;

import static java.util.Objects.requireNonNull;

import dev.highwater.definition.Fields;
import dev.highwater.definition.TableDefinition;
import dev.highwater.definition.TableEdit;
import dev.highwater.model.Grain;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What saving an edit would do, for the editor to say in words.
 *
 * @param changed names the fields that were edited; empty if none was
 * @param needingRefresh likewise those that can change only with a full refresh
 * @param renames whether the table gets another name or schema in PostgreSQL
 * @param cutoff the time from which incremental files would count; null for all of them
 */
record Consequences(
        String changed,
        String needingRefresh,
        List<String> addedColumns,
        List<String> droppedColumns,
        boolean renames,
        long rowCount,
        @Nullable String fullFolder,
        @Nullable Instant cutoff,
        Cutoff cutoffKind) {

    enum Cutoff {
        /** None is named, so that of the last full refresh stays, if it had one. */
        STORED,
        NAMED,
        /** One after the present hour, day or month is named, and counts as that. */
        FUTURE
    }

    /** The request must be valid. */
    static Consequences of(
            TableDraft draft,
            TableDefinition next,
            List<String> needingRefresh,
            boolean renames,
            TableStatus status,
            Instant now) {
        TableSpec after = next.spec();
        TableSpec before =
                draft.opened().definition().as(TableDefinition.class).value().spec();
        Instant named = Fields.instant(draft.choice().cutoff(), FullRefreshChoice.DAY, new Violations());
        Grain period = after.input().period();
        Instant open = period.floor(now);
        Cutoff kind = named == null ? Cutoff.STORED : period.floor(named).isAfter(open) ? Cutoff.FUTURE : Cutoff.NAMED;
        return new Consequences(
                ChangeWords.of(
                        draft.opened().definition().differences(draft.form().definition())),
                ChangeWords.of(needingRefresh),
                new TableEdit(before, after).addedColumns(),
                new TableEdit(after, before).addedColumns(),
                renames,
                status.rowCount(),
                after.input().initialFolder().orElse(null),
                switch (kind) {
                    case STORED -> after.input().hasHours() ? status.processIncrementalFrom() : null;
                    case NAMED -> period.floor(requireNonNull(named));
                    case FUTURE -> open;
                },
                kind);
    }
}
