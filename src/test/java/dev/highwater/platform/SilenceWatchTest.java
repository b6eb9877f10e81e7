package dev.highwater.platform;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.highwater.testing.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** That it does close silent connections is shown by the fault test. */
class SilenceWatchTest {

    @Test
    void aStatementMayTakeLongerThanAConnectionMayBeSilent() {
        TestDatabase database = TestDatabase.create();
        try (SilenceWatch silence = new SilenceWatch(
                        new ExternalDatabase(database.url(), database.username(), database.password()),
                        Duration.ofSeconds(2));
                HikariDataSource pool = new HikariDataSource()) {
            pool.setMaximumPoolSize(1);
            silence.watch(pool);
            silence.start();

            assertThat(JdbcClient.create(pool)
                            .sql("select 'done' from pg_sleep(4)")
                            .query(String.class)
                            .single())
                    .isEqualTo("done");
        }
    }
}
