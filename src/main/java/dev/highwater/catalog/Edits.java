package dev.highwater.catalog;

import static java.util.Objects.requireNonNull;

import dev.highwater.access.Caller;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.Warning;
import dev.highwater.store.sql.Session;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The log of who changed what. Each entry joins the transaction of its change. */
@Component
public class Edits {

    private final JdbcClient jdbc;
    private final Clock clock;

    Edits(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Newest first. The source need not exist any more. */
    public Page<Edit> list(String source, PageRequest page) {
        List<Edit> edits = jdbc.sql(
                        "select * from highwater.edit where source_name = ? and id < ? order by id desc limit ?")
                .params(source, page.after(0, Long::valueOf).orElse(Long.MAX_VALUE), page.fetchSize())
                .query((row, number) -> new Edit(
                        row.getLong("id"),
                        requireNonNull(Session.instant(row, "edited_at")),
                        row.getString("edited_by"),
                        Edit.Action.valueOf(row.getString("action")),
                        row.getString("table_name"),
                        StoredJson.readIfPresent(row.getString("definition"), JsonNode.class),
                        row.getString("relative_path"),
                        Optional.ofNullable(row.getString("warning"))
                                .map(Warning.Code::valueOf)
                                .orElse(null),
                        row.getObject("refresh_id", UUID.class)))
                .list();
        return page.page(edits, edit -> List.of(Long.toString(edit.id())));
    }

    void ofSource(Caller caller, Edit.Action action, Source source) {
        insert(caller, action, source, null)
                .param("definition", action == Edit.Action.DELETE ? null : StoredJson.write(source.definition()))
                .update();
    }

    void ofDefinition(
            Caller caller, Edit.Action action, LakeTable table, TableDefinition definition, @Nullable UUID refreshId) {
        insert(caller, action, table.source(), table.name())
                .param("definition", StoredJson.write(definition))
                .param("refresh", refreshId)
                .update();
    }

    void ofTable(Caller caller, Edit.Action action, LakeTable table, @Nullable String relativePath) {
        insert(caller, action, table.source(), table.name())
                .param("path", relativePath)
                .update();
    }

    /** Of a table that need not be defined. */
    void ofName(Caller caller, Edit.Action action, Source source, String table) {
        insert(caller, action, source, table).update();
    }

    void ofDismissal(Caller caller, LakeTable table, Warning.Code code) {
        insert(caller, Edit.Action.DISMISS_WARNING, table.source(), table.name())
                .param("warning", code.name())
                .update();
    }

    private JdbcClient.StatementSpec insert(Caller caller, Edit.Action action, Source source, @Nullable String table) {
        return jdbc.sql("""
                insert into highwater.edit (source_name, table_name, action, definition, relative_path, warning, refresh_id, edited_by, edited_at)
                values (:source, :table, :action, :definition, :path, :warning, :refresh, :by, :at)""")
                .param("source", source.name())
                .param("table", table)
                .param("action", action.name())
                .param("definition", null)
                .param("path", null)
                .param("warning", null)
                .param("refresh", null)
                .param("by", caller.name())
                .param("at", clock.instant().atOffset(ZoneOffset.UTC));
    }
}
