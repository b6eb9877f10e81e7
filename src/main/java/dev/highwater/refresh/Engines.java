package dev.highwater.refresh;

import dev.highwater.catalog.Source;
import dev.highwater.compute.Loader;
import dev.highwater.compute.Loading;
import dev.highwater.compute.Slots;
import org.springframework.stereotype.Component;

/** Chooses how a job's files are read. */
@Component
class Engines {

    private final LoadPool pool;

    Engines(LoadPool pool) {
        this.pool = pool;
    }

    /** For one reading by the attempt with this tag. */
    Loading loadingFor(Source source, String tag) {
        Loader loader = new Loader(pool.connections(), pool.threads());
        Slots.Share slots = pool.slots().shareOf(source.id(), source.spec().parallelism());
        return (order, files, progress) -> loader.load(order, files, slots, progress);
    }
}
