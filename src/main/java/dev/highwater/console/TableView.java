package dev.highwater.console;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.model.Grain;
import dev.highwater.model.TableSpec;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.sql.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.ModelAndView;

/**
 * What heads each of a table's pages.
 *
 * @param computed the computed columns, with their expressions as they were written
 * @param meter null unless it is refreshing
 */
record TableView(
        String source,
        TableSpec spec,
        List<ColumnDefinition> computed,
        TableStatus state,
        @Nullable Meter meter,
        List<Action> actions,
        List<Action> warningActions) {

    String name() {
        return spec.name();
    }

    public String href() {
        return Routes.page(Routes.table(source, name()));
    }

    public boolean dated() {
        return spec.input().hasHours();
    }

    /** What one cell of its calendar stands for. */
    public Grain period() {
        return spec.input().period();
    }

    public boolean isChangeLog() {
        return spec.input().changeFields().isPresent();
    }

    public String whyFilesWait() {
        return String.join(" ", WaitWords.of(spec.input()));
    }

    public String kind() {
        return spec.input().label();
    }

    /** Its name in PostgreSQL. */
    public String place() {
        return Target.displayName(schema(), spec.target().table());
    }

    /** Null while it is off. */
    public @Nullable String historyTable() {
        return nameOf(Companion.HISTORY);
    }

    /** Null while it is off. */
    public @Nullable String feedTable() {
        return nameOf(Companion.FEED);
    }

    private @Nullable String nameOf(Companion companion) {
        return companion.isOn(spec)
                ? Target.displayName(
                        schema(), companion.nameBeside(spec.target().table()))
                : null;
    }

    private String schema() {
        return spec.target().schemaIn(source);
    }

    ModelAndView page(String template) {
        return new ModelAndView("console/table/" + template).addObject("t", this);
    }
}
