package dev.highwater.spark;

import dev.highwater.plan.PlannedFile;
import dev.highwater.storage.StorageAccess;
import dev.highwater.store.Destination;
import dev.highwater.store.Receipts;
import dev.highwater.table.Condition;
import dev.highwater.table.Limits;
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
        Limits limits) {}
