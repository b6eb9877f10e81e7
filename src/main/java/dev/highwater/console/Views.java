package dev.highwater.console;

import dev.highwater.access.Caller;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.Source;
import dev.highwater.definition.Fields;
import dev.highwater.refresh.History;
import dev.highwater.refresh.Refresh;
import dev.highwater.refresh.RefreshStatus;
import dev.highwater.refresh.status.SourceStatus;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import dev.highwater.refresh.status.Statuses;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the state of sources and tables, as far as the caller may see it. */
@Component
record Views(Catalog catalog, Statuses statuses, History history) {

    SourceView source(Source source, Caller caller) {
        SourceStatus state = statuses.of(source).shownTo(caller);
        return new SourceView(source.name(), state, meter(state.tables()));
    }

    TableView table(LakeTable table, Caller caller) {
        String source = table.source().name();
        String name = table.name();
        TableStatus state = statuses.of(table).shownTo(caller);
        List<Action> actions = new ArrayList<>(
                List.of(Action.pauseOrResume(source, state), Action.refresh("Refresh now", source, name)));
        if (state.lastSucceededAt() != null) {
            actions.add(1, Action.verify(source, name));
        }
        return new TableView(
                source,
                catalog.present(table).spec(),
                Fields.elements(table.definition().columns()).stream()
                        .filter(column -> column.expression() != null)
                        .toList(),
                state,
                meter(List.of(state)),
                Action.offeredTo(caller, actions),
                Action.offeredTo(caller, Action.forWarnings(source, state)));
    }

    private @Nullable Meter meter(List<TableStatus> tables) {
        List<Refresh> running = tables.stream()
                .filter(table -> table.status() == RefreshStatus.REFRESHING)
                .map(TableStatus::currentRefreshId)
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(id -> history.find(id).stream())
                .toList();
        long waiting = tables.stream()
                .filter(table -> table.status() == RefreshStatus.QUEUED)
                .count();
        return running.isEmpty() && waiting == 0 ? null : Meter.of(running, waiting);
    }
}
