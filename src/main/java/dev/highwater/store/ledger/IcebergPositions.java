package dev.highwater.store.ledger;

import dev.highwater.model.IcebergPosition;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;

/** The snapshot of an Iceberg table that a table's rows reflect. It changes in the same commit as they do. */
public record IcebergPositions(Session session, Target target) {

    public Optional<IcebergPosition> load() {
        return session
                .list(
                        target.sql("select * from highwater.iceberg_position where table_id = {id}"),
                        (row, number) -> new IcebergPosition(
                                row.getString("table_uuid"),
                                row.getObject("snapshot_id", Long.class),
                                row.getString("metadata"),
                                List.of((String[]) row.getArray("columns").getArray())))
                .stream()
                .findFirst();
    }

    public void save(IcebergPosition position) {
        session.run(target.sql("""
                        insert into highwater.iceberg_position values ({id}, {uuid}, cast({snapshot} as bigint), {metadata}, {digests})
                        on conflict (table_id) do update
                        set (table_uuid, snapshot_id, metadata, columns)
                          = (excluded.table_uuid, excluded.snapshot_id, excluded.metadata, excluded.columns)""")
                .bind("uuid", position.tableUuid())
                .bind("snapshot", position.snapshotId())
                .bind("metadata", position.metadata())
                .bindEach("digests", "text", position.columns(), digest -> digest));
    }

    public void clear() {
        session.run(target.sql("delete from highwater.iceberg_position where table_id = {id}"));
    }
}
