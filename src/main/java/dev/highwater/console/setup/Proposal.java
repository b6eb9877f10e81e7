package dev.highwater.console.setup;

import dev.highwater.definition.TableDefinition;
import dev.highwater.discovery.Discovery;
import dev.highwater.model.Producer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table or a draft of one discovery, with the notes about it. */
record Proposal(
        DefinitionJson definition,
        List<Remark> remarks,
        @Nullable Producer producer) {

    /** A table that needs several decisions has a note for each, all with its draft. */
    static List<Proposal> allOf(Discovery found) {
        return Stream.concat(
                        found.tables().stream(),
                        found.notes().stream().flatMap(note -> Stream.ofNullable(note.draft())))
                .distinct()
                .map(table -> of(table, found))
                .toList();
    }

    boolean needsADecision() {
        return remarks.stream().anyMatch(Remark::isDecision);
    }

    private static Proposal of(TableDefinition table, Discovery found) {
        return new Proposal(
                DefinitionJson.of(table),
                found.notes().stream()
                        .filter(note -> note.draft() == null
                                ? Objects.equals(note.table(), table.name())
                                : note.draft().equals(table))
                        .map(Remark::of)
                        .distinct()
                        .toList(),
                found.producerOf(String.valueOf(table.name())).orElse(null));
    }
}
