package dev.highwater.platform;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.SQLException;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.jdbc.autoconfigure.DataSourceProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;

@Configuration(proxyBeanMethods = false)
class DatabaseConfiguration {

    @Bean
    Database database(DataSourceProperties settings, Home home) throws IOException, SQLException {
        String url = settings.getUrl();
        return url == null || url.isBlank()
                ? EmbeddedDatabase.start(home)
                : ExternalDatabase.checked(url, settings.getUsername(), settings.getPassword());
    }

    /** Depending on the database makes Spring close it last: after this pool, and after all that uses the pool. */
    @Bean
    @Primary
    @ConfigurationProperties("spring.datasource.hikari")
    HikariDataSource dataSource(Database database) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(database.url());
        pool.setUsername(database.username());
        pool.setPassword(database.password());
        return pool;
    }
}
