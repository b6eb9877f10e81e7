package dev.highwater.catalog;

import static java.util.Objects.requireNonNull;

import dev.highwater.access.Caller;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Lake;
import dev.highwater.store.ledger.TableState;
import dev.highwater.store.schema.LeftTable;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Finds sources and tables for other features. */
@Service
public class Catalog {

    private final SourceRepository sources;
    private final TableRepository tables;
    private final Connections connections;
    private final Session session;

    Catalog(SourceRepository sources, TableRepository tables, Connections connections, JdbcClient jdbc) {
        this.session = new Session(jdbc);
        this.sources = sources;
        this.tables = tables;
        this.connections = connections;
    }

    /** Fails with {@code NOT_FOUND}, as {@link #table} does. */
    public Source source(String name) {
        return sources.findByName(name).orElseThrow(() -> noSource(name));
    }

    public LakeTable table(String source, String name) {
        return tables.findBySourceAndName(source(source), name).orElseThrow(() -> noTable(source, name));
    }

    /** By name. */
    public List<Source> sources() {
        return sources.findByNameGreaterThanOrderByName("", Limit.unlimited());
    }

    public Optional<LakeTable> findTable(long id) {
        return tables.findById(id);
    }

    public List<LakeTable> tablesOf(Source source) {
        return tables.findBySourceAndNameGreaterThanOrderByName(source, "", Limit.unlimited());
    }

    /** The table as it stands, with the columns that files have added to its definition. */
    public Target present(LakeTable table) {
        return TableState.load(session, table.id()).orElse(TableState.EMPTY).withAddedColumns(table.target());
    }

    /** The table that a deleted definition has left at the target. A table that has been loaded can take over none. */
    public Optional<LeftTable> leftFor(Target target) {
        return TableState.load(session, target.id()).isPresent()
                ? Optional.empty()
                : LeftTable.at(
                        session,
                        target,
                        json -> StoredJson.read(json, TableDefinition.class).spec());
    }

    /** Fails if a full refresh that lifts {@code TARGET_EXISTS} would take over what the caller may not. */
    public void checkTakeover(LakeTable table, Caller caller) {
        leftFor(table.target()).ifPresent(left -> Targets.requireMayTake(left, table.target(), caller));
    }

    /** For one request or refresh; the caller neither keeps nor closes it. */
    public Lake lakeOf(Source source) {
        return connections.lakeOf(source);
    }

    /**
     * The sources whose time has come, locked for the caller's transaction. Each is next due after now, so any number
     * of missed runs is one.
     */
    public List<Source> takeDue(Instant now) {
        List<Source> due = sources.lockDue(now);
        due.forEach(source -> source.scheduleAfter(now));
        return due;
    }

    /** Schedules anew each source whose next run was worked out by a clock that read later than any does now. */
    @Transactional
    public void rewindSchedules(Instant now, Instant latestNow) {
        for (Source source : sources.lockDueAfter(latestNow)) {
            Instant latest = source.spec().schedule().next(latestNow);
            if (latest != null && latest.isBefore(requireNonNull(source.nextRefreshAt()))) {
                source.scheduleAfter(now);
            }
        }
    }

    /** Locks the table for a refresh's commit, and says whether it is still defined as the refresh found it. */
    public boolean lockUnchanged(JdbcClient commit, LakeTable table) {
        return commit.sql("select revision from highwater.lake_table where id = ? for no key update")
                .param(table.id())
                .query(Integer.class)
                .optional()
                .equals(Optional.of(table.revision()));
    }

    /** Brings a pending edit into force, in the commit of its full refresh. */
    public void enact(JdbcClient commit, LakeTable table, TableDefinition edit) {
        commit.sql("update highwater.lake_table set definition = ?, revision = revision + 1 where id = ?")
                .params(StoredJson.write(edit), table.id())
                .update();
    }

    static HighwaterException noSource(String name) {
        return new HighwaterException(ErrorCode.NOT_FOUND, "There is no source " + name);
    }

    static HighwaterException noTable(String source, String name) {
        return new HighwaterException(ErrorCode.NOT_FOUND, "Source %s has no table %s".formatted(source, name));
    }
}
