package dev.highwater.refresh;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.highwater.catalog.Source;
import dev.highwater.definition.StoredJson;
import dev.highwater.store.Session;
import dev.highwater.table.ErrorCode;
import dev.highwater.table.HighwaterException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads refreshes, finished or not. */
@Component
class History {

    private static final String REFRESHES =
            "select r.*, s.name as source from highwater.refresh r join highwater.source s on s.id = r.source_id ";

    private record Head(
            UUID id, long position, String source, Trigger trigger, RefreshRequest request, Instant queuedAt) {}

    private final JdbcClient jdbc;

    History(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Fails with {@code NOT_FOUND}, also for what is no id at all. */
    Refresh get(String id) {
        List<Refresh> found = id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
                ? read(jdbc.sql(REFRESHES + "where r.id = ?").param(UUID.fromString(id)))
                : List.of();
        return found.stream()
                .findFirst()
                .orElseThrow(() -> new HighwaterException(ErrorCode.NOT_FOUND, "There is no refresh " + id));
    }

    List<Refresh> newestFirst(Source source, long beforePosition, int limit) {
        return read(jdbc.sql(REFRESHES + "where r.source_id = ? and r.position < ? order by r.position desc limit ?")
                .params(source.id(), beforePosition, limit));
    }

    private List<Refresh> read(JdbcClient.StatementSpec query) {
        List<Head> heads = query.query((row, number) -> new Head(
                        row.getObject("id", UUID.class),
                        row.getLong("position"),
                        row.getString("source"),
                        Trigger.valueOf(row.getString("trigger")),
                        StoredJson.read(row.getString("request"), RefreshRequest.class),
                        requireNonNull(Session.instant(row, "queued_at"))))
                .list();
        Map<UUID, List<JobRecord>> jobs = jdbc
                .sql("select * from highwater.job where refresh_id = any(?) order by id")
                .param(heads.stream().map(Head::id).toArray(UUID[]::new))
                .query((row, number) -> JobRecord.from(row))
                .list()
                .stream()
                .collect(groupingBy(JobRecord::refreshId));
        return heads.stream()
                .flatMap(head -> Stream.ofNullable(jobs.get(head.id())).map(own -> assemble(head, own)))
                .toList();
    }

    private static Refresh assemble(Head head, List<JobRecord> jobs) {
        RefreshStatus status =
                RefreshStatus.ofRefresh(jobs.stream().map(JobRecord::status).collect(toSet()));
        return new Refresh(
                head.id(),
                head.source(),
                head.request().effectiveMode(),
                head.trigger(),
                head.request().scope(),
                status,
                head.queuedAt(),
                times(jobs, JobRecord::startedAt).min(Comparator.naturalOrder()).orElse(null),
                status.isActive()
                        ? null
                        : times(jobs, JobRecord::finishedAt)
                                .max(Comparator.naturalOrder())
                                .orElse(null),
                Refresh.RefreshProgress.of(jobs),
                Refresh.Usage.of(jobs),
                jobs.stream().map(Refresh.TableResult::of).toList(),
                head.position());
    }

    private static Stream<Instant> times(List<JobRecord> jobs, Function<JobRecord, @Nullable Instant> time) {
        return jobs.stream().map(time).filter(Objects::nonNull);
    }
}
