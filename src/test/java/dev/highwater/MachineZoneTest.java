package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.testing.Api;
import dev.highwater.testing.OwnService;
import dev.highwater.testing.TestDatabase;
import java.nio.file.Path;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

class MachineZoneTest {

    private final TimeZone usual = TimeZone.getDefault();
    private final TestDatabase database = TestDatabase.create();

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(usual);
    }

    @Test
    @SuppressWarnings("ThreeLetterTimeZoneID") // Java knows these names, and PostgreSQL does not.
    void theServiceStartsInAZoneThatPostgresDoesNotKnow(@TempDir Path folder) {
        TimeZone.setDefault(TimeZone.getTimeZone("JST"));
        assertThatThrownBy(database.dataSource()::getConnection).hasMessageContaining("TimeZone");

        try (ConfigurableApplicationContext service =
                new ServiceFactory().get().run(OwnService.arguments(database, folder))) {
            Api api = new Api(service.getEnvironment().getRequiredProperty("local.server.port", Integer.class));

            assertThat(api.get("/sources").required("items")).isEmpty();
        }
    }
}
