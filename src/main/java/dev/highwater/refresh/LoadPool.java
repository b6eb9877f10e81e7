package dev.highwater.refresh;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.highwater.compute.Slots;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** The connections and threads that loading has to itself, so that the API answers however busy it is. */
@Component
final class LoadPool implements AutoCloseable {

    /** For claiming jobs, renewing leases and removing old staging. */
    private static final int CHORE_CONNECTIONS = 3;

    private final HikariDataSource connections;
    private final ExecutorService threads = Executors.newCachedThreadPool(new CustomizableThreadFactory("load-"));
    private final Slots slots;

    LoadPool(HikariDataSource main, RefreshSettings settings) {
        int lanes = settings.compute().slots();
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(main.getJdbcUrl());
        config.setUsername(main.getUsername());
        config.setPassword(main.getPassword());
        config.setDataSourceProperties(main.getDataSourceProperties());
        config.setPoolName("highwater-load");
        config.setMaximumPoolSize(lanes + settings.refresh().maxTables() + CHORE_CONNECTIONS);
        config.setMinimumIdle(0);
        config.setConnectionTimeout(main.getConnectionTimeout());
        config.setInitializationFailTimeout(-1);
        config.setConnectionInitSql(sessionSettings(settings));
        // Operands take the type of their column when a statement is planned, which is when partitions are pruned.
        config.addDataSourceProperty("stringtype", "unspecified");
        config.addDataSourceProperty("prepareThreshold", "0");
        this.connections = new HikariDataSource(config);
        this.slots = new Slots(lanes);
    }

    DataSource connections() {
        return connections;
    }

    ExecutorService threads() {
        return threads;
    }

    Slots slots() {
        return slots;
    }

    @Override
    public void close() {
        threads.shutdown();
        connections.close();
    }

    private static String sessionSettings(RefreshSettings settings) {
        return """
                set time zone 'UTC';
                set jit = off;
                set statement_timeout = 0;
                set default_transaction_isolation = 'read committed';
                set work_mem = '%1$dkB';
                set maintenance_work_mem = '%1$dkB';
                set temp_buffers = '%1$dkB'""".formatted(settings.store().workMem().toKilobytes());
    }
}
