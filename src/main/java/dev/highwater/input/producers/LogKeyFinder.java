package dev.highwater.input.producers;

import dev.highwater.format.value.Excerpt;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.KeyFinder;
import dev.highwater.input.propose.LastUpdatedFinder;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.model.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the key of a log whose producer does not state it. A key that is too narrow loses rows, and one that is too wide
 * keeps old versions, so it takes a name, a place or the deletes to vouch for one: being unique in a sample is not enough.
 */
final class LogKeyFinder {

    private static final int MAX_COMBINED = 3;

    /** A delete that carries more is rather a whole row with a null in it. */
    private static final int MAX_HELD = 5;

    /** In fewer rows, the first part of a key of several columns is often unique alone. */
    private static final int ROWS_TO_RULE_OUT_A_PART = 100;

    private final String table;
    private final KeyEvidence evidence;
    private final List<ProposedColumn> steady;
    private final Notes notes;

    /** @param columns without those that the producer adds */
    LogKeyFinder(String table, List<ProposedColumn> columns, List<ChangeSample> samples, Notes notes) {
        this.table = table.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
        this.evidence = new KeyEvidence(columns, samples);
        this.notes = notes;
        this.steady = columns.stream()
                .filter(column -> column.canBeKey() && !column.optional() && evidence.isSteady(column))
                .filter(column -> KeyFinder.isKeyLike(column) || !LastUpdatedFinder.isEvident(column))
                .toList();
    }

    /** The columns of the key that a producer has stated by their names in its files. */
    static List<ProposedColumn> stated(List<String> names, Content content, Notes notes) {
        List<ProposedColumn> key = new ArrayList<>();
        for (String name : names) {
            content.columns().stream()
                    .filter(column -> column.identity().equals(FlatLog.identityOf(name)))
                    .findFirst()
                    .ifPresentOrElse(
                            key::add,
                            () -> notes.decide(
                                    "Its producer names %s as part of the key, but the files have no such column. Choose primaryKey"
                                            .formatted(Excerpt.quoted(name))));
        }
        return key;
    }

    /** Empty if there is none. Whatever is in doubt makes the table a draft. */
    List<ProposedColumn> find() {
        List<ProposedColumn> held = evidence.hasBareDeletes()
                ? steady.stream()
                        .filter(column -> !evidence.isLeftOutOfDeletes(column))
                        .toList()
                : List.of();
        if (!held.isEmpty() && held.size() <= MAX_HELD && evidence.tellsRowsApart(held)) {
            return heldByDeletes(held);
        }
        Optional<List<ProposedColumn>> found =
                candidates().filter(evidence::tellsRowsApart).findFirst();
        if (found.isEmpty()) {
            notes.decide(
                    "The files do not state the key, and no columns of the sample tell its rows apart. Set primaryKey to that of the upstream table");
            return List.of();
        }
        List<ProposedColumn> key = found.get();
        doubtAbout(key)
                .ifPresentOrElse(
                        doubt -> decide(key, doubt),
                        () -> notes.add(
                                "The key (%s) was judged on a sample of %d rows, since the files do not state it. Check that it is the key of the upstream table"
                                        .formatted(names(key), evidence.newRows())));
        return key;
    }

    /** A delete may also carry the default of a column that is no part of the key. */
    private List<ProposedColumn> heldByDeletes(List<ProposedColumn> held) {
        List<ProposedColumn> likely = held.stream().filter(KeyFinder::isKeyLike).toList();
        List<ProposedColumn> others =
                held.stream().filter(column -> !likely.contains(column)).toList();
        if (!likely.isEmpty() && !others.isEmpty() && evidence.tellsRowsApart(likely)) {
            if (likely.size() > 1 || !isOwnId(likely.get(0))) {
                decide(likely, "the deletes also carry " + names(others));
            } else {
                notes.add(
                        "The key is taken to be (%s), though the deletes also carry %s. Check that it is the key of the upstream table"
                                .formatted(names(likely), names(others)));
            }
            return likely;
        }
        notes.add("The key (%s) is what the deletes of the sample carry".formatted(names(held)));
        return held;
    }

    private Stream<List<ProposedColumn>> candidates() {
        List<ProposedColumn> likely =
                steady.stream().filter(KeyFinder::isKeyLike).toList();
        return Stream.of(
                        steady.stream().filter(this::isOwnId).map(List::of),
                        startsOf(steady).filter(key -> likely.containsAll(key) || isUnnamed(key.get(0))),
                        startsOf(likely),
                        likely.stream().map(List::of),
                        startsOf(steady),
                        steady.stream().map(List::of))
                .flatMap(Function.identity());
    }

    private Optional<String> doubtAbout(List<ProposedColumn> key) {
        if (key.size() == 1 && isOwnId(key.get(0))) {
            return Optional.empty();
        }
        List<ProposedColumn> all = evidence.columns();
        Optional<ProposedColumn> ownId = all.stream().filter(this::isOwnId).findFirst();
        if (ownId.isPresent() && !key.contains(ownId.get())) {
            return Optional.of(ownId.get().name() + " looks more like it, though the sample speaks against that");
        }
        if (evidence.newRows() < 2) {
            return Optional.of("the sample has too few inserted rows to try it on");
        }
        // Without names, what follows the first column may as well be any value that makes rows differ.
        boolean isVouchedFor =
                key.stream().allMatch(KeyFinder::isKeyLike) || (key.size() == 1 && isUnnamedInteger(key.get(0)));
        if (!isVouchedFor || !key.equals(all.subList(0, key.size()))) {
            return Optional.of("it may be unique in the sample by chance");
        }
        return all.stream()
                .skip(key.size())
                .limit(1)
                .filter(next -> steady.contains(next) && (KeyFinder.isKeyLike(next) || isUnnamedInteger(next)))
                .filter(next -> evidence.newRows() < ROWS_TO_RULE_OUT_A_PART)
                .map(next -> next.name() + " may belong to it")
                .findFirst();
    }

    private void decide(List<ProposedColumn> key, String doubt) {
        notes.decide(
                "The files do not state the key. It may be (%s), but %s. Set primaryKey to that of the upstream table"
                        .formatted(names(key), doubt));
    }

    /** {@code id}, or {@code order_id} in {@code orders} but not in {@code order_lines}. */
    private boolean isOwnId(ProposedColumn column) {
        String name = column.name().replace("_", "");
        String thing = name.replaceFirst("id$", "");
        return name.endsWith("id")
                && (thing.isEmpty()
                        || Stream.of(thing, thing + "s", thing + "es", thing.replaceFirst("y$", "ies"))
                                .anyMatch(table::equals));
    }

    private static boolean isUnnamed(ProposedColumn column) {
        return column.sourceName() == null;
    }

    private static boolean isUnnamedInteger(ProposedColumn column) {
        return isUnnamed(column) && column.type() == ColumnType.INTEGER;
    }

    private static Stream<List<ProposedColumn>> startsOf(List<ProposedColumn> columns) {
        return IntStream.rangeClosed(1, Math.min(MAX_COMBINED, columns.size()))
                .mapToObj(size -> columns.subList(0, size));
    }

    private static String names(List<ProposedColumn> key) {
        return key.stream().map(ProposedColumn::name).collect(Collectors.joining(", "));
    }
}
