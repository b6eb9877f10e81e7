package dev.highwater.load.spark;

import dev.highwater.input.PlannedFile;
import dev.highwater.model.Condition;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.storage.StorageAccess;
import dev.highwater.store.copy.Destination;
import dev.highwater.store.copy.Receipts;
import java.util.List;

/** All that an executor needs for one task: some files of a load, and the parts of its {@code LoadOrder}. */
record Assignment(
        int task,
        List<PlannedFile> files,
        StorageAccess storage,
        DatabaseAccess database,
        Receipts receipts,
        Destination destination,
        List<Condition> scope,
        ErasedKeys erased,
        HashingKey hashingKey,
        Limits limits) {}
