package dev.highwater.console.setup;

import dev.highwater.definition.Fields;
import dev.highwater.definition.TableDefinition;
import dev.highwater.definition.TableEdit;
import dev.highwater.input.HourWindow;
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
 * @param cutoff the hour from which incremental files would count; null for all of them
 */
record Consequences(
        String changed,
        String needingRefresh,
        List<String> addedColumns,
        List<String> droppedColumns,
        long rowCount,
        @Nullable String fullFolder,
        @Nullable Instant cutoff,
        Cutoff cutoffKind) {

    enum Cutoff {
        /** None is named, so that of the last full refresh stays, if it had one. */
        STORED,
        NAMED,
        /** One after the open hour is named, which counts as the open hour. */
        FUTURE
    }

    /** The request must be valid. */
    static Consequences of(
            TableDraft draft, TableDefinition next, List<String> needingRefresh, TableStatus status, Instant now) {
        TableSpec after = next.spec();
        TableSpec before =
                draft.opened().definition().as(TableDefinition.class).value().spec();
        Instant named = Fields.instant(draft.choice().cutoff(), FullRefreshChoice.DAY, new Violations());
        Instant openHour = HourWindow.startOfHour(now);
        Cutoff kind = named == null ? Cutoff.STORED : named.isAfter(openHour) ? Cutoff.FUTURE : Cutoff.NAMED;
        return new Consequences(
                ChangeWords.of(
                        draft.opened().definition().differences(draft.form().definition())),
                ChangeWords.of(needingRefresh),
                new TableEdit(before, after).addedColumns(),
                new TableEdit(after, before).addedColumns(),
                status.rowCount(),
                after.input().initialFolder().orElse(null),
                switch (kind) {
                    case STORED -> status.processIncrementalFrom();
                    case NAMED -> named;
                    case FUTURE -> openHour;
                },
                kind);
    }
}
