package dev.highwater.input.producers;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.TableDefinition;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.model.ColumnType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts together the definition of a change log. */
final class LogTable {

    private LogTable() {}

    /** @param unstored fields that the files have before or beside their columns */
    static TableDefinition define(
            InputBuilder input,
            Content content,
            List<ProposedColumn> key,
            List<ColumnDefinition> unstored,
            Notes notes) {
        Content keyed = content;
        for (ProposedColumn column : key) {
            keyed = keyed.replacing(column.asKey());
        }
        List<String> names =
                key.isEmpty() ? null : key.stream().map(ProposedColumn::name).toList();
        TableDefinition stored = keyed.define(input.build(), List.of(), names, null, notes);
        List<ColumnDefinition> columns = Stream.concat(
                        unstored.stream(), Objects.requireNonNull(stored.columns()).stream())
                .toList();
        return TableDefinition.of(notes.table(), input.build(), content.csv(), columns, names, null);
    }

    /** @param sourceName null in files without a header, which always have the field */
    static ColumnDefinition unstored(String name, @Nullable String sourceName, ColumnType type) {
        return new ColumnDefinition(
                name,
                type,
                null,
                null,
                sourceName,
                null,
                null,
                null,
                sourceName == null ? null : true,
                null,
                null,
                false,
                null,
                null);
    }

    static void noteNoRows(Notes notes) {
        notes.add("No table is proposed: its files have no row yet to learn the columns from");
    }
}
