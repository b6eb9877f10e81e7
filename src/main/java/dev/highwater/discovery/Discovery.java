package dev.highwater.discovery;

import dev.highwater.definition.TableDefinition;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.table.Limits;
import dev.highwater.table.TableSpec;
import java.util.List;

/** Definitions that can be posted as they are, and what their user should know about them. */
record Discovery(List<TableDefinition> tables, List<Note> notes) {

    /** @param defined the source's tables, whose names are taken */
    static Discovery of(Storage storage, Entry start, List<TableSpec> defined, Limits limits) {
        Findings findings = new Findings(defined, limits);
        Explorer explorer = new Explorer(storage, findings.general());
        Sampler sampler = new Sampler(storage, limits);
        FileSetProposer fileSets = new FileSetProposer(sampler, findings);
        if (start instanceof Entry.File file) {
            fileSets.proposeAlone(file);
        } else {
            Explorer.Terrain terrain = explorer.explore(start.path());
            HourlyProposer hourly = new HourlyProposer(explorer, sampler, findings);
            terrain.hourlyRoots().forEach(hourly::propose);
            terrain.deltaRoots().forEach(new DeltaProposer(storage, sampler, findings)::propose);
            fileSets.proposeAll(start.path(), terrain);
        }
        return findings.discovery();
    }
}
