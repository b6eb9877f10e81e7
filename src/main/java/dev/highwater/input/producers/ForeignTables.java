package dev.highwater.input.producers;

import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Search;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Tables in formats that cannot be read. Their files hold old and deleted rows too, so they are no file sets either. */
public record ForeignTables(Search search) implements Proposer {

    @Override
    public boolean ownsFolder(String folder, Predicate<String> hasSubfolder) {
        return formatOf(folder, hasSubfolder).isPresent();
    }

    @Override
    public void proposeAt(String root) {
        List<Entry> entries = search.explorer().list(root);
        formatOf(root, name -> entries.stream().anyMatch(entry -> entry.isFolder(name)))
                .ifPresent(format -> search.findings()
                        .general()
                        .add(
                                "%s is a table of %s, which cannot be read: only its metadata says which of its files and rows count. Export it, or have it written as a Delta or Iceberg table"
                                        .formatted(root.isEmpty() ? "The source" : root, format)));
    }

    private Optional<String> formatOf(String folder, Predicate<String> hasSubfolder) {
        if (hasSubfolder.test(".hoodie")) {
            return Optional.of("Apache Hudi");
        }
        return hasSubfolder.test("snapshot") && holds(folder, "schema", "schema-\\d+")
                ? Optional.of("Apache Paimon")
                : Optional.empty();
    }

    private boolean holds(String folder, String subfolder, String names) {
        return search.explorer().list(Entry.pathOf(folder, subfolder)).stream()
                .anyMatch(entry -> entry.name().matches(names));
    }
}
