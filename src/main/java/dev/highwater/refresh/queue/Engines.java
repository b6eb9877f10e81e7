package dev.highwater.refresh.queue;

import dev.highwater.catalog.Connections;
import dev.highwater.catalog.Source;
import dev.highwater.definition.SourceSpec;
import dev.highwater.load.Loader;
import dev.highwater.load.Loading;
import dev.highwater.load.SideBySide;
import dev.highwater.load.Slots;
import dev.highwater.load.spark.SparkCluster;
import dev.highwater.load.spark.SparkJob;
import dev.highwater.load.spark.SparkSettings;
import dev.highwater.model.EngineType;
import java.io.IOException;
import java.sql.SQLException;
import org.springframework.stereotype.Component;

/** Chooses how a job's files are read. */
@Component
class Engines implements AutoCloseable {

    private final LoadPool pool;
    private final Connections connections;
    private final SparkCluster cluster;

    Engines(LoadPool pool, Connections connections, SparkSettings spark) throws SQLException {
        this.pool = pool;
        this.connections = connections;
        this.cluster = new SparkCluster(spark, pool.connections(), pool.threads());
    }

    /** For one reading by the attempt with this tag. */
    Loading loadingFor(Source source, String tag) {
        SourceSpec spec = source.spec();

        Slots.Share slots = slotsOf(source);
        Loading local = localFor(source);
        if (spec.engine() == EngineType.LOCAL) {
            return local;
        }
        return cluster.loading(
                new SparkJob(
                        source.id(),
                        spec.name(),
                        tag,
                        Claimed.CONNECTION_PREFIX + tag,
                        connections.accessTo(source),
                        spec.parallelism(),
                        slots.source()),
                local);
    }

    Loading localFor(Source source) {
        Loader loader = new Loader(pool.connections(), pool.threads());
        Slots.Share slots = slotsOf(source);
        return (order, files, progress) -> loader.load(order, files, slots, progress);
    }

    /** On this machine, whatever the engine. */
    SideBySide readersFor(Source source) {
        return new SideBySide(pool.threads(), slotsOf(source));
    }

    private Slots.Share slotsOf(Source source) {
        return pool.slots().shareOf(source.id(), source.spec().parallelism());
    }

    @Override
    public void close() throws IOException {
        cluster.close();
    }
}
