package dev.highwater.input.producers;

import dev.highwater.definition.OrderDefinition;
import dev.highwater.model.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The fields of {@code source} that give an event's place in the log of each kind of database. */
enum DebeziumConnector {
    /** Its {@code sequence} is text that does not sort. Changes to one row wait for each other, so {@code lsn} rises. */
    POSTGRESQL(List.of("postgresql"), integer("lsn")),
    MYSQL(List.of("mysql", "mariadb"), text("file"), integer("pos"), integer("row")),
    /** Snapshot rows have no {@code change_lsn}, so within a transaction the order of the files decides. */
    SQL_SERVER(List.of("sqlserver", "db2"), text("commit_lsn")),
    /** Snapshot rows have no {@code commit_scn}. */
    ORACLE(List.of("oracle"), integer("scn"));

    @SuppressWarnings("ImmutableEnumChecker") // They are immutable, though not marked as such.
    private final List<String> names;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<OrderDefinition> position;

    DebeziumConnector(List<String> names, OrderDefinition... position) {
        this.names = names;
        this.position = List.of(position);
    }

    static Optional<DebeziumConnector> named(String name) {
        return Stream.of(values()).filter(each -> each.names.contains(name)).findFirst();
    }

    /**
     * Empty unless every sampled event has all the fields.
     *
     * @param prefix what stands before their names, such as {@code /source/}
     */
    Optional<List<OrderDefinition>> order(String prefix, Predicate<String> isAlwaysThere) {
        List<OrderDefinition> fields = position.stream()
                .map(field -> new OrderDefinition(prefix + field.field(), field.type()))
                .toList();
        return Optional.of(fields)
                .filter(all -> all.stream().allMatch(field -> isAlwaysThere.test(String.valueOf(field.field()))));
    }

    private static OrderDefinition integer(String field) {
        return new OrderDefinition(field, ColumnType.INTEGER);
    }

    private static OrderDefinition text(String field) {
        return new OrderDefinition(field, ColumnType.STRING);
    }
}
