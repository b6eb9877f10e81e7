package dev.highwater.platform;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.highwater.testing.TestDatabase;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.mockito.Mockito;
import org.springframework.jdbc.core.simple.JdbcClient;

/** That it does close silent connections is shown by the fault test. */
class SilenceWatchTest {

    private final TestDatabase test = TestDatabase.create();
    private final Database database = Mockito.spy(new ExternalDatabase(test.url(), test.username(), test.password()));

    @Test
    void aStatementMayTakeLongerThanAConnectionMayBeSilent() {
        outlastTheSilenceAfter(() -> {});
    }

    @Test
    void itMayAlsoWhileTheServerTakesNoNewConnection() throws Exception {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String refusing = "jdbc:postgresql://127.0.0.1:%d/none".formatted(notListening.getLocalPort());
            outlastTheSilenceAfter(
                    () -> Mockito.doReturn(refusing).when(database).url());
        }
    }

    private void outlastTheSilenceAfter(Runnable change) {
        try (SilenceWatch silence = new SilenceWatch(database, Duration.ofSeconds(2));
                HikariDataSource pool = new HikariDataSource()) {
            pool.setMaximumPoolSize(1);
            silence.watch(pool);
            JdbcClient jdbc = JdbcClient.create(pool);
            jdbc.sql("select 1").query().listOfRows();
            change.run();
            silence.start();

            assertThat(jdbc.sql("select 'done' from pg_sleep(4)")
                            .query(String.class)
                            .single())
                    .isEqualTo("done");
        }
    }
}
