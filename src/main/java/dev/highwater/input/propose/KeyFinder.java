package dev.highwater.input.propose;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.ColumnType;
import dev.highwater.model.FileRole;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the columns that identify a record. Many are unique in a sample by chance, so likely ones are tried first. */
public final class KeyFinder {

    private static final int MAX_COMBINED = 3;
    private static final int MAX_COMBINED_FROM = 8;

    private static final Pattern KEY_LIKE =
            Pattern.compile("(.*_)?(key|pk|code|no|nr|num|number|sku|line|seq)|.*(?<!pa|val|flu|sol|liqu)id");

    private static final Pattern UNNAMED_INDEX = Pattern.compile("unnamed_[01]|_*index_level_0_*");

    private final String table;
    private final List<ProposedColumn> columns;
    private final List<ProposedColumn> eligible;
    private final List<SampledFile> deletes;
    private final List<SampledFile> upserts;
    private final List<SampledFile> judged;
    private final List<ProposedColumn> lastUpdated;

    public KeyFinder(String table, List<ProposedColumn> all, String lastUpdated, List<SampledFile> files) {
        List<SampledFile> filled =
                files.stream().filter(file -> file.rowCount() > 0).toList();
        List<SampledFile> full = ofRole(filled, FileRole.FULL);
        this.table = table.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
        columns = all.stream()
                .filter(column -> !column.name().equals(lastUpdated))
                .toList();
        this.lastUpdated =
                all.stream().filter(column -> column.name().equals(lastUpdated)).toList();
        upserts = ofRole(filled, FileRole.UPSERTS);
        deletes = ofRole(files, FileRole.DELETES);
        eligible = columns.stream()
                .filter(column -> column.canBeKey() && !column.optional() && !saysWhenChanged(column))
                .filter(column ->
                        !column.isFractional() || column.values().hasIntegers() || isKeyLike(column) || isHeld(column))
                .filter(column -> Stream.concat(filled.stream(), deletes.stream())
                        .allMatch(file -> file.fills(column.identity())))
                .toList();
        // A key comes again in later upserts, so without FullData only one file can be judged.
        judged = full.isEmpty()
                ? upserts.stream().max(Comparator.comparingInt(SampledFile::rowCount)).stream()
                        .toList()
                : full;
    }

    public int rowCount() {
        return judged.stream().mapToInt(SampledFile::rowCount).sum();
    }

    /** In the order of the fields of Deletes files without a header, and otherwise in that of the columns. */
    public Optional<List<ProposedColumn>> find() {
        List<ProposedColumn> sure = eligible.stream()
                .filter(column -> column.openDates().isEmpty() && !mayCountRows(column))
                .toList();
        Optional<List<ProposedColumn>> held = heldByDeletes(sure);
        Optional<List<ProposedColumn>> withoutDoubts = findAmong(sure);
        // A measure that is unique by chance must not take the place of a date.
        return withoutDoubts
                .filter(key -> held.equals(Optional.of(key)) || key.stream().allMatch(KeyFinder::isKeyLike))
                .or(() -> findAmong(eligible.stream()
                        .filter(column -> !mayCountRows(column))
                        .toList()))
                .or(() -> findAmong(eligible));
    }

    /** Notes what speaks against the key that was found. */
    public void review(List<ProposedColumn> key, Notes notes) {
        String names = key.stream().map(ProposedColumn::name).collect(joining(", "));
        notes.add("The key (%s) was judged on a sample: it is unique and never null in %d rows. Check that it always is"
                .formatted(names, rowCount()));
        List<ProposedColumn> held = heldByDeletes(eligible).orElse(List.of());
        if (held.isEmpty()) {
            new KeyRivals(key, eligible, upserts, lastUpdated).review(names, notes);
        }
        for (ProposedColumn column : columns) {
            boolean isInKey = key.contains(column);
            if (isInKey && column.values().numbers().mayBeRounded()) {
                notes.decide(
                        column.name(),
                        ("The key column %s has floats so large that their last digits may be lost, and would then match"
                                        + " no row. Have them written as integers, or choose another primaryKey")
                                .formatted(column.name()));
            } else if (isInKey
                    && column.type() == ColumnType.STRING
                    && column.values().spellsWholeInTwoWays()) {
                notes.decide(
                        column.name(),
                        "The key column %s has numbers like 2 and like 2.0, which differ as strings. If they are the same, make it a decimal with a precision"
                                .formatted(column.name()));
            } else if (column.openDates().isPresent() && (isInKey || held.contains(column))) {
                notes.decide(
                        column.name(),
                        ("The dates of %s may start with the day or with the month. Give it a type and a datePattern,"
                                        + " and decide whether it belongs in primaryKey")
                                .formatted(column.name()));
            } else if (!isInKey && held.isEmpty()) {
                reviewPassedOver(column, key, names, notes);
            }
        }
    }

    /** That other columns are unique in a sample is often chance, if the one that looks like the key is not. */
    private void reviewPassedOver(ProposedColumn column, List<ProposedColumn> key, String names, Notes notes) {
        boolean keyIsLikely = key.stream().anyMatch(KeyFinder::isKeyLike);
        boolean looksLikeKey = isOwnId(column)
                ? key.stream().noneMatch(this::isOwnId)
                : isKeyLike(column) && column.isFractional() && !keyIsLikely;
        if (!looksLikeKey || column.values().isEmpty()) {
            return;
        }
        String reason = !column.canBeKey()
                ? "its values are of a kind that no key can have"
                : eligible.contains(column) ? "its values repeat" : "some rows lack it";
        String message =
                "%s looks like the key, but %s. Check that (%s) identifies a record, or choose another primaryKey"
                        .formatted(column.name(), reason, names);
        if (keyIsLikely && column.canBeKey()) {
            notes.add(message);
        } else {
            notes.decide(message);
        }
    }

    private Optional<List<ProposedColumn>> findAmong(List<ProposedColumn> allowed) {
        List<ProposedColumn> likely = allowed.stream()
                .filter(KeyFinder::isKeyLike)
                .sorted(Comparator.comparing(column -> !isOwnId(column)))
                .toList();
        Stream<List<ProposedColumn>> leading = IntStream.rangeClosed(1, Math.min(MAX_COMBINED, allowed.size()))
                .mapToObj(size -> allowed.subList(0, size))
                .filter(key -> isKeyLike(key.get(key.size() - 1))
                        || key.get(key.size() - 1).type() != ColumnType.STRING);
        return Stream.of(heldByDeletes(allowed).stream(), combinations(likely), leading, combinations(allowed))
                .flatMap(Function.identity())
                .filter(this::isUnique)
                .findFirst();
    }

    /** Deletes files that hold only some of the columns hold them because they are the key. */
    private Optional<List<ProposedColumn>> heldByDeletes(List<ProposedColumn> allowed) {
        return deletes.stream()
                .map(this::heldBy)
                .filter(held -> held.size() < columns.size())
                .map(held -> held.stream()
                        .filter(column ->
                                allowed.contains(column) || column.asTime().isEmpty())
                        .toList())
                .filter(held -> !held.isEmpty() && allowed.containsAll(held))
                .findFirst();
    }

    private List<ProposedColumn> heldBy(SampledFile file) {
        List<String> fields = List.copyOf(file.columns().keySet());
        Stream<ProposedColumn> held = columns.stream().filter(column -> fields.contains(column.identity()));
        return (file.outline().isNamed()
                        ? held
                        : held.sorted(Comparator.comparingInt(column -> fields.indexOf(column.identity()))))
                .toList();
    }

    private boolean isHeld(ProposedColumn column) {
        return deletes.stream()
                .anyMatch(file -> file.columns().size() < columns.size() && file.fills(column.identity()));
    }

    /** Such a column is unique in most samples, and in a key would make each change a new row. */
    private static boolean saysWhenChanged(ProposedColumn column) {
        return LastUpdatedFinder.isEvident(column) && !isKeyLike(column);
    }

    /** Each column alone, then ever larger sets of the first few. */
    private Stream<List<ProposedColumn>> combinations(List<ProposedColumn> from) {
        List<ProposedColumn> few = from.stream()
                .limit(MAX_COMBINED_FROM)
                .sorted(Comparator.comparingInt(columns::indexOf))
                .toList();
        Stream<List<ProposedColumn>> sets = IntStream.range(1, 1 << few.size())
                .filter(set -> Integer.bitCount(set) > 1 && Integer.bitCount(set) <= MAX_COMBINED)
                .boxed()
                .sorted(Comparator.comparingInt(Integer::bitCount))
                .map(set -> IntStream.range(0, few.size())
                        .filter(member -> (set >> member & 1) == 1)
                        .mapToObj(few::get)
                        .toList());
        return Stream.concat(from.stream().map(List::of), sets);
    }

    private boolean isUnique(List<ProposedColumn> key) {
        return SampledFile.isUnique(
                judged, key.stream().map(ProposedColumn::identity).toList());
    }

    /** Such as {@code id}, or {@code order_id} in {@code orders}. */
    private boolean isOwnId(ProposedColumn column) {
        String name = column.name().replace("_", "");
        return name.endsWith("id") && table.startsWith(name.replaceAll("y?id$", ""));
    }

    /** As the index does that pandas saves unless it is told not to. It starts again in each file. */
    static boolean mayCountRows(ProposedColumn column) {
        return column.type() == ColumnType.INTEGER
                && UNNAMED_INDEX.matcher(column.name()).matches();
    }

    public static boolean isKeyLike(ProposedColumn column) {
        return column.type() == ColumnType.GUID
                || KEY_LIKE.matcher(column.name()).matches();
    }

    private static List<SampledFile> ofRole(List<SampledFile> files, FileRole role) {
        return files.stream().filter(file -> file.role() == role).toList();
    }
}
