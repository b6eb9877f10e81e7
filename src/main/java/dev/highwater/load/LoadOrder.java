package dev.highwater.load;

import dev.highwater.model.Condition;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.HashingKey;
import dev.highwater.model.KeySieve;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Storage;
import dev.highwater.store.copy.Destination;
import dev.highwater.store.copy.KnownRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is to be done with the rows of some files.
 *
 * @param scope the conditions that a row must meet to be staged at all
 * @param erased the keys whose records are passed over
 * @param keys only these are needed; staging others too does no harm
 * @param partitions null unless the destination has time partitions, which only lanes of this process can make
 * @param known the rows that need not be staged, for lanes of this process too
 */
public record LoadOrder(
        Storage storage,
        Destination destination,
        List<Condition> scope,
        ErasedKeys erased,
        HashingKey hashingKey,
        Limits limits,
        KeySieve keys,
        @Nullable GrowingPartitions partitions,
        @Nullable KnownRows known) {

    public LoadOrder(
            Storage storage,
            Destination destination,
            List<Condition> scope,
            ErasedKeys erased,
            HashingKey hashingKey,
            Limits limits) {
        this(storage, destination, scope, erased, hashingKey, limits, KeySieve.ALL, null, null);
    }

    TableSpec spec() {
        return destination.spec();
    }
}
