package dev.highwater.input.iceberg;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.highwater.storage.Storage;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Keeps what was read of delete files for a short while, since one of them can concern every data file. Thread-safe. */
final class DeleteCache<K, V> {

    static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 10;

    private static final Duration IDLE = Duration.ofMinutes(2);

    /** A committed file is never written again, so its path and its table's UUID, which the part must hold, stand for its content. */
    private record Key<K>(Storage storage, K part) {}

    private final Cache<Key<K>, V> cache;

    DeleteCache(ToLongFunction<V> bytesOf) {
        cache = Caffeine.newBuilder()
                .maximumWeight(MAX_BYTES)
                .<Key<K>, V>weigher((key, value) -> (int) Math.min(Integer.MAX_VALUE, bytesOf.applyAsLong(value)))
                .expireAfterAccess(IDLE)
                .scheduler(Scheduler.systemScheduler())
                .executor(Runnable::run)
                .build();
    }

    /** Of threads that want the same, one reads it. */
    V get(Storage storage, K part, Supplier<V> read) {
        return cache.get(new Key<>(storage, part), absent -> read.get());
    }
}
