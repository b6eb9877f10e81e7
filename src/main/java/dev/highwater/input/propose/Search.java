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
        Findings findings = new Findings(defined, limits);
        Storage storage = lake.storage();
        return new Search(
                lake, new Explorer(storage, findings.general()), new Sampler(storage, limits, hints), findings);
    }

    public Storage storage() {
        return lake.storage();
    }
}
