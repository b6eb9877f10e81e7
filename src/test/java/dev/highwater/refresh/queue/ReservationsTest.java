package dev.highwater.refresh.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.access.Callers;
import dev.highwater.catalog.Catalog;
import dev.highwater.refresh.OneOffInstance;
import dev.highwater.refresh.Refreshes;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.support.TransactionTemplate;

/** The tests' service stands for one that shares its database with a one-off instance. */
class ReservationsTest extends ServiceTest {

    @Autowired
    private LoadPool pool;

    @Autowired
    private RefreshSettings settings;

    @Autowired
    private Refreshes refreshes;

    @Autowired
    private Catalog catalog;

    @Autowired
    private TransactionTemplate transactions;

    @Autowired
    private Callers callers;

    private Reservations reservations;

    @BeforeEach
    void defineTwoTables() {
        reservations = new Reservations(Optional.of(new OneOffInstance()), jdbc, pool, clock, settings);
        full("a.csv", "1,a,");
        define("");
        define("name: 'later'");
    }

    @Test
    void aServicePassesOverAReservedJobUntilItIsNoLongerRenewed() {
        String reserved = queueReserved();
        retryIn("5 seconds", reserved);
        reservations.renew();
        assertThat(query("select retry_at > now() + interval '10 seconds' from highwater.job where refresh_id = '%s'"
                        .formatted(reserved)))
                .containsExactly("t");

        refresh("tables: ['later']");
        assertThat(api.get("/refreshes/" + reserved).path("status").stringValue())
                .isEqualTo("QUEUED");

        retryIn("0 seconds", reserved);
        result(reserved, "SUCCEEDED");
    }

    @Test
    void anInstanceThatStopsCancelsItsJobsAndQueuesNoMore() {
        String reserved = queueReserved();

        reservations.withdraw();

        result(reserved, "CANCELED");
        assertThatThrownBy(this::queueReserved).hasMessageContaining("stopping");
        assertThat(api.get(source + "/refreshes").path("items")).hasSize(1);
    }

    private String queueReserved() {
        return transactions.execute(transaction -> {
            UUID id = refreshes.queueFirstLoad(
                    List.of(catalog.table(schema, "t")), callers.of(Api.TOKEN).orElseThrow());
            reservations.reserve(new Refreshes.Queued(id));
            return id.toString();
        });
    }

    private void retryIn(String interval, String refreshId) {
        sql("update highwater.job set retry_at = now() + interval '%s' where refresh_id = '%s'"
                .formatted(interval, refreshId));
    }
}
