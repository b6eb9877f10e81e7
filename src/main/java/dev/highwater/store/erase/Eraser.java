package dev.highwater.store.erase;

import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.Key;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.diff.KeysInDoubt;
import dev.highwater.store.diff.Removal;
import dev.highwater.store.diff.ValueOrigins;
import dev.highwater.store.ledger.Ledger;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.sql.Purge;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Erases keys within one commit. The table need not exist. Its feed and its history see to themselves. */
public record Eraser(Session session, Target target, List<Key> keys) {

    private static final Sql KEYS = Sql.text("select * from _hw_erased");

    /** The first step, after which the others can be taken. */
    public TableChange change() {
        List<Column> columns = target.spec().keyColumns();
        List<Sql> values = IntStream.range(0, columns.size())
                .mapToObj(i -> Sql.of("{values}")
                        .bindEach(
                                "values",
                                Target.type(columns.get(i)),
                                keys,
                                key -> key.values().get(i)))
                .toList();
        session.run(Sql.of("create temporary table _hw_erased ({key}) on commit drop")
                .with("key", Target.definitions(columns)));
        session.run(
                Sql.of("insert into _hw_erased select * from unnest({values})").with("values", Sql.join(", ", values)));
        session.run("analyze _hw_erased");
        return new TableChange.Erasure(
                target, KEYS, hasTable() ? Optional.of(new Removal(session, target).of(KEYS)) : Optional.empty());
    }

    /**
     * Removes all but the rows themselves, which must still be there.
     *
     * @param screen says what is to be left of a quarantined row
     */
    public Erasure clearRecords(Function<BadRow, Optional<BadRow>> screen) {
        List<Integer> files = new ArrayList<>(new Quarantine(session, target).clear(keys, screen));
        if (hasTable()) {
            files.addAll(filesIn(target));
        }
        if (exists(deletes())) {
            files.addAll(filesIn(deletes()));
            new Purge(session, deletes()).rowsOf(KEYS);
        }
        List<Integer> origins = new ValueOrigins(session, target).remove(KEYS);
        if (!origins.isEmpty()) {
            files.addAll(origins);
            session.run("analyze highwater.value_origin");
        }
        new Ledger(session, target).markOutlived(new KeysInDoubt(session, target).remove(KEYS));
        SortedSet<String> paths = new TreeSet<>(pathsHolding(files));
        history().forEach(table -> paths.addAll(pathsOfVersions(table)));
        return new Erasure(keys.size(), paths.stream().limit(Erasure.MAX_FILES).toList(), paths.size());
    }

    /** The tables and partitions whose statistics could not be made anew. The rows have gone. */
    public List<String> withStaleStatistics() {
        return Stream.of(Stream.of(target, deletes()), ours(Companion.FEED), history())
                .flatMap(Function.identity())
                .flatMap(table -> new Purge(session, table).withStaleStatistics().stream())
                .toList();
    }

    private List<Integer> filesIn(Target table) {
        return session.list(
                table.sql("select distinct _hw_file from {table} where ({key}) in ({keys})")
                        .with("keys", KEYS),
                (row, number) -> row.getInt(1));
    }

    /** A row goes on naming a file from which it has moved. Both have held it, and the lake may still have both. */
    private List<String> pathsHolding(List<Integer> files) {
        return session.texts(target.sql("""
                select path from highwater.ledger
                where table_id = {id}
                  and (file_id = any({files})
                       or file_id in (select heir from highwater.ledger where table_id = {id} and file_id = any({files})))""").bindIds("files", files));
    }

    /** The hidden changes of a history that was dropped may have another key. */
    private List<String> pathsOfVersions(Target history) {
        if (!new Columns(session, history)
                .asDeclared()
                .containsAll(target.spec().keyColumns())) {
            return List.of();
        }
        return session.texts(history.sql("""
                select path from highwater.history_file
                where table_id = {id} and file_id in (select _hw_source from {table} where ({key}) in ({keys}))""").with("keys", KEYS));
    }

    private Stream<Target> history() {
        return Stream.concat(
                ours(Companion.HISTORY), Stream.of(target.hiddenChanges()).filter(this::exists));
    }

    private Stream<Target> ours(Companion companion) {
        return companion.exists(session, target) ? Stream.of(companion.of(target)) : Stream.empty();
    }

    private boolean hasTable() {
        return Ownership.of(session, target) == Ownership.OURS;
    }

    private boolean exists(Target table) {
        return session.holds(Sql.of("select to_regclass({name}) is not null").bind("name", table.name()));
    }

    private Target deletes() {
        return target.rememberedDeletes();
    }
}
