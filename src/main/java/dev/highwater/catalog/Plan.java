package dev.highwater.catalog;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.definition.FieldChange;
import dev.highwater.model.WireName;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What applying definitions would do, or has done.
 *
 * @param tables those of the request in its order, and then those that go
 */
public record Plan(SourceStep source, List<TableStep> tables) {

    public enum Action implements WireName {
        CREATE,
        CHANGE,
        REMOVE,
        NONE
    }

    public record SourceStep(String name, Action action, List<FieldChange> changes) {}

    /**
     * What becomes of one table.
     *
     * @param fullRefreshFor the fields that can change only with a full refresh
     * @param takesOver whether a deleted definition has left a table at its target
     * @param refreshId of the first load or the full refresh that has been queued for this definition
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record TableStep(
            String name,
            Action action,
            List<FieldChange> changes,
            List<String> fullRefreshFor,
            boolean takesOver,
            @Nullable UUID refreshId) {

        static TableStep plain(String name, Action action) {
            return new TableStep(name, action, List.of(), List.of(), false, null);
        }

        TableStep queued(@Nullable UUID refresh) {
            return new TableStep(name, action, changes, fullRefreshFor, takesOver, refresh);
        }
    }

    List<String> tablesTo(Action action) {
        return tables.stream()
                .filter(step -> step.action() == action)
                .map(TableStep::name)
                .toList();
    }
}
