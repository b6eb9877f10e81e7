package dev.highwater.compute;

import dev.highwater.storage.Storage;
import dev.highwater.store.Destination;
import dev.highwater.table.Condition;
import dev.highwater.table.Limits;
import dev.highwater.table.TableSpec;
import java.util.List;

/**
 * What is to be done with the rows of some files.
 *
 * @param scope the conditions that a row must meet to be staged at all
 */
public record LoadOrder(Storage storage, Destination destination, List<Condition> scope, Limits limits) {

    TableSpec spec() {
        return destination.spec();
    }
}
