package dev.highwater.load;

import dev.highwater.model.Condition;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Storage;
import dev.highwater.store.copy.Destination;
import java.util.List;

/**
 * What is to be done with the rows of some files.
 *
 * @param scope the conditions that a row must meet to be staged at all
 * @param erased the keys whose records are passed over
 */
public record LoadOrder(
        Storage storage,
        Destination destination,
        List<Condition> scope,
        ErasedKeys erased,
        HashingKey hashingKey,
        Limits limits) {

    TableSpec spec() {
        return destination.spec();
    }
}
