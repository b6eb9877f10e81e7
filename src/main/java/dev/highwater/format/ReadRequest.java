package dev.highwater.format;

import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.table.FileRole;
import dev.highwater.table.Limits;
import dev.highwater.table.PathValue;
import dev.highwater.table.TableSpec;
import java.util.List;

/**
 * One file to be read for one table.
 *
 * @param pathValues what its path gives each variable that a {@code fromPath} column names
 */
public record ReadRequest(
        Storage storage, Entry.File file, TableSpec table, FileRole role, List<PathValue> pathValues, Limits limits) {}
