package dev.highwater.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.HighwaterApplication;
import dev.highwater.testing.TestDatabase;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The whole service, from start to stop. */
class StartAndStopTest {

    @TempDir
    Path home;

    /** Stands for work that is wound up at shutdown. */
    static final class LastQuery implements DisposableBean {

        private final DataSource dataSource;
        private String role;

        LastQuery(DataSource dataSource) {
            this.dataSource = dataSource;
        }

        @Override
        public void destroy() {
            role = JdbcClient.create(dataSource)
                    .sql("SELECT current_user")
                    .query(String.class)
                    .single();
        }
    }

    @Test
    void theEmbeddedDatabaseStopsAfterAllThatUsesIt() {
        LastQuery last;
        try (ConfigurableApplicationContext service = start("--spring.datasource.url=")) {
            last = service.getBean(LastQuery.class);
            assertThat(home.resolve("postgres/data/postmaster.pid")).exists();
        }
        assertThat(last.role).isEqualTo("highwater");
        assertThat(home.resolve("postgres/data/postmaster.pid")).doesNotExist();
    }

    @Test
    void aDatabaseThatIsInUseKeepsItsPublicSchemaAsItWas() {
        TestDatabase database = TestDatabase.create();
        JdbcClient sql = JdbcClient.create(database.dataSource());
        sql.sql("CREATE TABLE public.theirs (id integer)").update();
        start(
                        "--spring.datasource.url=" + database.url(),
                        "--spring.datasource.username=" + database.username(),
                        "--spring.datasource.password=" + database.password())
                .close();
        String tables = "SELECT tablename FROM pg_tables WHERE schemaname = ?";
        assertThat(sql.sql(tables).param("public").query(String.class).list()).containsExactly("theirs");
        assertThat(sql.sql(tables).param("highwater").query(String.class).list())
                .contains("flyway_schema_history");
        assertThat(home.resolve("postgres")).doesNotExist();
    }

    private ConfigurableApplicationContext start(String... settings) {
        return new SpringApplicationBuilder(HighwaterApplication.class, LastQuery.class)
                .run(Stream.concat(Stream.of("--server.port=0", "--highwater.home=" + home), Stream.of(settings))
                        .toArray(String[]::new));
    }
}
