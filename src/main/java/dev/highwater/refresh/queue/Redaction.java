package dev.highwater.refresh.queue;

import static java.util.Objects.requireNonNull;

import dev.highwater.definition.StoredJson;
import dev.highwater.model.Failure;
import dev.highwater.model.Key;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Warning;
import dev.highwater.refresh.RefreshRequest;
import dev.highwater.refresh.ScopeDefinition;
import dev.highwater.run.Outcome;
import dev.highwater.store.ledger.StandingWarning;
import dev.highwater.store.ledger.StandingWarnings;
import dev.highwater.store.sql.Session;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Takes what may quote a row out of the records of a table's refreshes, in the commit of an erasure. An error does not
 * tell whose row it quotes, so each is left with what a token without the scope {@code data} sees of it.
 */
record Redaction(JdbcClient commit, Claimed erasure) {

    /** By name, which takes in the jobs of a definition that has been deleted, and of those whose table has been taken over. */
    private static final String JOBS_OF_TABLE = """
            highwater.job j join highwater.refresh r on r.id = j.refresh_id
            join highwater.source s on s.id = r.source_id
            where (s.name, j.table_name) in (select :source, :table union all select former_source, former_table from highwater.former_name
                                                                              where (source_name, table_name) = (:source, :table))
              and (j.table_id is null or (s.name, j.table_name) = (:source, :table))""";

    private record Ended(
            long id, @Nullable Outcome outcome, @Nullable Failure error) {}

    private record Scoped(UUID id, RefreshRequest request, boolean waits) {}

    void apply(TableSpec table, List<Key> keys, Instant now) {
        redactWarnings(redactJobs());
        for (Scoped refresh : scoped()) {
            ScopeDefinition scope = requireNonNull(refresh.request().scope());
            if (!refresh.waits() || scope.namesAny(table, keys)) {
                redactScope(refresh, now);
            }
        }
    }

    /** Gives, for the warning that each error leaves in the status, the one that it leaves now. */
    private Map<Warning, Warning> redactJobs() {
        List<Ended> jobs = ofTable("""
                select j.id, j.outcome, j.error from %s
                  and (j.error is not null or j.outcome ~ '"(warnings|sampleKeys)":\\[[^]]')""")
                .query((row, number) -> new Ended(
                        row.getLong(1),
                        StoredJson.readIfPresent(row.getString(2), Outcome.class),
                        StoredJson.readIfPresent(row.getString(3), Failure.class)))
                .list();
        Map<Warning, Warning> ofErrors = new HashMap<>();
        for (Ended job : jobs) {
            Ended redacted = new Ended(
                    job.id(),
                    job.outcome() == null ? null : job.outcome().redacted(),
                    job.error() == null ? null : job.error().redacted());
            if (job.error() != null) {
                ofErrors.put(job.error().asWarning(), job.error().redacted().asWarning());
            }
            if (!redacted.equals(job)) {
                commit.sql("update highwater.job set outcome = ?, error = ? where id = ?")
                        .param(json(redacted.outcome()))
                        .param(json(redacted.error()))
                        .param(job.id())
                        .update();
            }
        }
        return ofErrors;
    }

    private void redactWarnings(Map<Warning, Warning> ofErrors) {
        StandingWarnings standing = new StandingWarnings(new Session(commit), requireNonNull(erasure.tableId()));
        standing.replaceAll(standing.all().stream()
                .map(each -> new StandingWarning(
                        ofErrors.getOrDefault(each.warning(), each.warning().redacted()),
                        each.amount(),
                        each.files(),
                        each.until()))
                .toList());
    }

    private List<Scoped> scoped() {
        return ofTable("""
                select r.id, r.request, exists (select from highwater.job where refresh_id = r.id and finished_at is null)
                from %s and r.request like '%%"where":%%'""")
                .query((row, number) -> new Scoped(
                        row.getObject(1, UUID.class),
                        StoredJson.read(row.getString(2), RefreshRequest.class),
                        row.getBoolean(3)))
                .list();
    }

    /** Without its values, a scope that still waits can no longer be recomputed. */
    private void redactScope(Scoped refresh, Instant now) {
        commit.sql("""
                        update highwater.job set cancel_requested = true, status = 'CANCELED', finished_at = ?
                        where refresh_id = ? and status = 'QUEUED'""").params(now.atOffset(ZoneOffset.UTC), refresh.id()).update();
        commit.sql("update highwater.refresh set request = ? where id = ?")
                .params(StoredJson.write(refresh.request().withoutValues()), refresh.id())
                .update();
    }

    private JdbcClient.StatementSpec ofTable(String query) {
        return commit.sql(query.formatted(JOBS_OF_TABLE))
                .param("source", erasure.sourceName())
                .param("table", erasure.tableName());
    }

    private static @Nullable String json(@Nullable Object value) {
        return value == null ? null : StoredJson.write(value);
    }
}
