package dev.highwater.refresh.queue;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.refresh.OneOffInstance;
import dev.highwater.refresh.Refreshes;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Keeps the waiting jobs of a {@link OneOffInstance} from other instances, which may be unable to read its files. To
 * those, a reserved job is one whose {@code retry_at} has not come. That time is renewed like a lease, so the jobs of an
 * instance that was killed hold nobody up for long.
 */
@Component
class Reservations {

    private final Optional<OneOffInstance> oneOff;
    private final JdbcClient requests;
    private final JdbcClient queue;
    private final Clock clock;
    private final double leaseSeconds;
    private volatile boolean withdrawn;

    Reservations(
            Optional<OneOffInstance> oneOff, JdbcClient jdbc, LoadPool pool, Clock clock, RefreshSettings settings) {
        this.oneOff = oneOff;
        this.requests = jdbc;
        this.queue = JdbcClient.create(pool.queueConnections());
        this.clock = clock;
        this.leaseSeconds = settings.refresh().lease().toMillis() / 1000.0;
    }

    /** In the transaction that queues the refresh, so that no other instance sees it unreserved. */
    @EventListener
    void reserve(Refreshes.Queued queued) {
        oneOff.ifPresent(instance -> {
            if (withdrawn) {
                throw new HighwaterException(ErrorCode.SERVICE_BUSY, "This instance is stopping");
            }
            instance.add(queued.refreshId());
            extend(requests, new String[] {queued.refreshId().toString()});
        });
    }

    void renew() {
        oneOff.ifPresent(instance -> extend(queue, instance.refreshIds()));
    }

    /** Cancels what is left of its refreshes, where a service would leave that to the next instance. */
    void withdraw() {
        oneOff.ifPresent(instance -> {
            withdrawn = true;
            queue.sql("""
                    update highwater.job
                    set cancel_requested = true,
                        status = case when status = 'QUEUED' or retry_at is not null then 'CANCELED' else status end,
                        finished_at = case when status = 'QUEUED' or retry_at is not null then cast(:now as timestamptz) end
                    where refresh_id = any(cast(:own as uuid[])) and finished_at is null""")
                    .param("now", clock.instant().atOffset(ZoneOffset.UTC))
                    .param("own", instance.refreshIds())
                    .update();
        });
    }

    /** It locks a job only once half of its time is over, since a claim passes over a row that is locked. */
    private void extend(JdbcClient jdbc, String[] refreshIds) {
        jdbc.sql("""
                update highwater.job set retry_at = clock_timestamp() + make_interval(secs => :lease)
                where id in (select id from highwater.job
                             where refresh_id = any(cast(:own as uuid[])) and status = 'QUEUED'
                               and (retry_at is null or retry_at < now() + make_interval(secs => :lease / 2))
                             for no key update skip locked)""").param("lease", leaseSeconds).param("own", refreshIds).update();
    }
}
