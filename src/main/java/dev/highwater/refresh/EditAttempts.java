package dev.highwater.refresh;

import dev.highwater.catalog.LakeTable;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Recalls what a full refresh was asked to do, so that an edit which did not take effect need not be made again. */
@Service
public class EditAttempts {

    /** A request, and the edit that came with it, if one did. */
    public record Attempt(RefreshRequest request, @Nullable TableDefinition edit) {}

    private final JdbcClient jdbc;

    EditAttempts(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Empty unless it is a full refresh of this table. */
    public Optional<Attempt> find(UUID refreshId, LakeTable table) {
        return jdbc.sql("""
                        select r.request, j.edit from highwater.refresh r join highwater.job j on j.refresh_id = r.id
                        where r.id = ? and j.table_id = ?""")
                .params(refreshId, table.id())
                .query((row, number) -> new Attempt(
                        StoredJson.read(row.getString("request"), RefreshRequest.class),
                        StoredJson.readIfPresent(row.getString("edit"), TableDefinition.class)))
                .optional()
                .filter(attempt -> attempt.request().mode() == Mode.FULL);
    }
}
