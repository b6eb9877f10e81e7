package dev.highwater.input.propose;

import dev.highwater.format.CsvHints;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import java.util.List;

/** What the proposers of one discovery share, bounds included. */
public record Search(Lake lake, Explorer explorer, Sampler sampler, Findings findings) {

    /** The names of the source's defined tables are taken. */
    public static Search of(Lake lake, List<TableSpec> defined, Limits limits, CsvHints hints) {
        return of(lake, new Findings(defined, limits, true), limits, hints);
    }

    /** Looks at any number of tables, and takes no name for taken. That is only for a process that serves nobody else. */
    public static Search ofAllTables(Lake lake, Limits limits) {
        return of(lake, new Findings(List.of(), limits, false), limits, CsvHints.NONE);
    }

    private static Search of(Lake lake, Findings findings, Limits limits, CsvHints hints) {
        Storage storage = lake.storage();
        return new Search(
                lake, new Explorer(storage, findings.general()), new Sampler(storage, limits, hints), findings);
    }

    public Storage storage() {
        return lake.storage();
    }
}
