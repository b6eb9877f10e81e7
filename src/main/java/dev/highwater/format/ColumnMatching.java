package dev.highwater.format;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.highwater.format.OpenFile.UndeclaredColumn;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileRole;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which field of a file gives each declared column its value. Columns and fields are told by their index. */
public final class ColumnMatching {

    public static final int ABSENT = -1;

    private static final int MAX_NAMES_IN_MESSAGE = 20;
    private static final String USUAL_ADVICE = "Set the column's sourceName, or make it optional";

    private final ReadRequest request;
    private final List<Column> columns;
    private final List<String> names;
    private final int[] fieldOfColumn;
    private final boolean[] declared;

    /** The names of the columns that are parsed: of a Deletes file, only those for the key and {@code lastUpdated}. */
    private final Set<String> read;

    private final Set<String> key;

    /** The fields that a column of the user's has. One that only gives a change its operation or order is still free. */
    private final boolean[] taken;

    private @Nullable Supplier<HighwaterException> ambiguity;

    /** What a file of changes lacks, and can do without for as long as it has no upsert. */
    private List<Column> missingForUpserts = List.of();

    private ColumnMatching(ReadRequest request, List<String> names) {
        this.request = request;
        this.columns = request.columns();
        this.names = names;
        fieldOfColumn = new int[columns.size()];
        declared = new boolean[names.size()];
        taken = new boolean[names.size()];
        Arrays.fill(fieldOfColumn, ABSENT);
        TableSpec table = request.table();
        read = namesOf(request.role() == FileRole.DELETES ? table.readForDelete() : table.neededColumns());
        key = namesOf(table.readForKey());
    }

    /** Matches by name, and fails the file if it has too many columns, lacks one, or has two that fit one. */
    public static ColumnMatching of(ReadRequest request, List<String> names) {
        if (names.size() > request.limits().maxColumns()) {
            throw request.failure(ErrorCode.LIMIT_EXCEEDED, null, null, tooManyColumns(request.limits()));
        }
        ColumnMatching matching = attempt(request, names);
        matching.requireComplete(null, "");
        return matching;
    }

    /** Matches by name as far as that goes. */
    public static ColumnMatching attempt(ReadRequest request, List<String> names) {
        ColumnMatching matching = new ColumnMatching(request, names);
        matching.match(UnaryOperator.identity());
        matching.match(ColumnMatching::loosely);
        return matching;
    }

    /** For a file that holds these columns in this order. */
    public static ColumnMatching byPosition(ReadRequest request, List<Column> held) {
        ColumnMatching matching = new ColumnMatching(
                request, held.stream().map(Column::sourceName).toList());
        for (int field = 0; field < held.size(); field++) {
            matching.pair(matching.columns.indexOf(held.get(field)), field);
            for (int column = 0; column < matching.columns.size(); column++) {
                Column own = matching.columns.get(column);
                if (own.isOwn() && own.source().equals(held.get(field).source())) {
                    matching.pair(column, field);
                }
            }
        }
        return matching;
    }

    public static String tooManyColumns(Limits limits) {
        return "it has over %d columns, the limit HIGHWATER_LIMITS_MAX_COLUMNS".formatted(limits.maxColumns());
    }

    /** Whether the column is parsed at all. */
    boolean isRead(Column column) {
        return !column.isComputed() && (column.isOwn() || read.contains(column.name()));
    }

    /** The field to parse for the column, or {@link #ABSENT}. Several columns may share a field. */
    public int fieldOf(int column) {
        return isRead(columns.get(column)) ? fieldOfColumn[column] : ABSENT;
    }

    public int fieldCount() {
        return names.size();
    }

    /** How many fields a record needs: only those of {@code optional} columns may be left off its end. */
    public int requiredFieldCount() {
        int count = names.size();
        while (count > 1 && declared[count - 1]) {
            count--;
        }
        for (int column = 0; column < columns.size(); column++) {
            if (!columns.get(column).optional()) {
                count = Math.max(count, fieldOfColumn[column] + 1);
            }
        }
        return count;
    }

    /** The fields that no column takes, each name once. None for a Deletes file. */
    public List<UndeclaredColumn> undeclaredColumns(IntFunction<ColumnType> typeOfField) {
        Set<String> seen = new HashSet<>();
        RowFields row = new RowFields(request);
        return IntStream.range(0, names.size())
                .filter(field -> request.role() != FileRole.DELETES && !declared[field] && seen.add(names.get(field)))
                .boxed()
                .flatMap(field -> row
                        .undeclaredName(names.get(field))
                        .map(name -> new UndeclaredColumn(shown(name), typeOfField.apply(field)))
                        .stream())
                .toList();
    }

    /** A stray quote makes a header take in the records below it. */
    private String shown(String name) {
        return request.table().hasHashes() ? name.lines().findFirst().orElse(name) : name;
    }

    public int matchedCount() {
        return (int)
                Arrays.stream(fieldOfColumn).filter(field -> field != ABSENT).count();
    }

    public boolean isComplete() {
        return missing().stream().allMatch(this::isOnlyForUpserts);
    }

    /** A file that has none of the columns fails even if all are optional: its rows would be nothing but nulls. */
    public void requireComplete(@Nullable Long line, String furtherAdvice) {
        if (ambiguity != null) {
            throw ambiguity.get();
        }
        missingForUpserts = missing().stream().filter(this::isOnlyForUpserts).toList();
        List<Column> missing = isComplete() ? List.of() : missing();
        String advice =
                missing.stream().anyMatch(Column::isOwn) ? "Check input.operation and input.orderBy" : USUAL_ADVICE;
        if (missing.isEmpty() && matchedCount() == 0) {
            missing = columns.stream()
                    .filter(column -> column.isInFiles() && isRead(column))
                    .toList();
            advice = "A file needs one declared column at least; set the column's sourceName";
        }
        refuse(missing, line, advice + furtherAdvice);
    }

    /** For each upsert of a change log. */
    void requireColumnsOfUpsert(long line) {
        if (!missingForUpserts.isEmpty()) {
            refuse(missingForUpserts, line, USUAL_ADVICE);
        }
    }

    private void refuse(List<Column> missing, @Nullable Long line, String advice) {
        if (!missing.isEmpty()) {
            String cause = "%s has no column %s; it has %s. %s"
                    .formatted(
                            request.table().input().schemaName(),
                            list(missing.stream()
                                    .map(Column::sourceName)
                                    .distinct()
                                    .toList()),
                            list(names),
                            advice);
            throw request.failure(ErrorCode.MISSING_COLUMN, line, missing.get(0).label(), cause);
        }
    }

    private boolean isOnlyForUpserts(Column column) {
        TableSpec table = request.table();
        boolean givesKeyOfDeletes =
                key.contains(column.name()) && request.nestedRows().isEmpty();
        return request.role() != FileRole.FULL
                && table.indexOf(ChangeColumns.OPERATION) >= 0
                && !column.isOwn()
                && !givesKeyOfDeletes;
    }

    private List<Column> missing() {
        return IntStream.range(0, columns.size())
                .filter(column -> fieldOfColumn[column] == ABSENT)
                .mapToObj(columns::get)
                .filter(column -> column.isInFiles()
                        && !column.optional()
                        && isRead(column)
                        && !new RowFields(request).mayBeAbsent(column))
                .filter(column -> request.role() != FileRole.DELETES || key.contains(column.name()))
                .toList();
    }

    /** Pairs the columns and fields that are still free, and whose names have the same form. */
    private void match(UnaryOperator<String> form) {
        Map<String, List<Integer>> wanted = new LinkedHashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            if (fieldOfColumn[column] == ABSENT && columns.get(column).isInFiles()) {
                wanted.computeIfAbsent(form.apply(columns.get(column).sourceName()), name -> new ArrayList<>())
                        .add(column);
            }
        }
        Map<String, List<Integer>> offered = new HashMap<>();
        for (int field = 0; field < names.size() && !wanted.isEmpty(); field++) {
            if (!taken[field]) {
                offered.computeIfAbsent(form.apply(names.get(field)), name -> new ArrayList<>())
                        .add(field);
            }
        }
        wanted.forEach((name, rivals) -> pairAll(rivals, offered.getOrDefault(name, List.of())));
    }

    /** Columns with one {@code sourceName} share one field, or take as many fields of that name in their order. */
    private void pairAll(List<Integer> rivals, List<Integer> fields) {
        if (fields.isEmpty()) {
            return;
        }
        String sourceName = columns.get(rivals.get(0)).sourceName();
        boolean clear = fields.size() == 1 || fields.size() == rivals.size();
        for (int i = 0; i < rivals.size(); i++) {
            clear &= columns.get(rivals.get(i)).sourceName().equals(sourceName);
            pair(rivals.get(i), fields.get(Math.min(i, fields.size() - 1)));
        }
        if (!clear && ambiguity == null) {
            List<Column> affected = rivals.stream().map(columns::get).toList();
            if (affected.stream().anyMatch(this::isRead)) {
                String cause = ("it is unclear how the file's %s and the declared %s belong together; give each column"
                                + " the exact sourceName, and declare a name that the file repeats as often as it does")
                        .formatted(
                                list(fields.stream().map(names::get).toList()),
                                list(affected.stream().map(Column::label).toList()));
                ambiguity = () -> request.failure(
                        ErrorCode.BAD_FILE, null, affected.get(0).label(), cause);
            }
        }
    }

    private void pair(int column, int field) {
        fieldOfColumn[column] = field;
        declared[field] = true;
        taken[field] |= !columns.get(column).isOwn();
    }

    private static Set<String> namesOf(List<Column> columns) {
        return columns.stream().map(Column::name).collect(toSet());
    }

    static String loosely(String name) {
        StringBuilder kept = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); i++) {
            char each = name.charAt(i);
            if (each != '_' && each != '\uFEFF' && !Character.isWhitespace(each) && !Character.isSpaceChar(each)) {
                kept.append(each);
            }
        }
        // Writers differ in whether an accent is part of its letter or follows it.
        return Normalizer.normalize(kept, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    private static String list(List<String> names) {
        String shown =
                names.stream().limit(MAX_NAMES_IN_MESSAGE).map(Excerpt::quoted).collect(joining(", "));
        return names.size() > MAX_NAMES_IN_MESSAGE
                ? "%s and %d more".formatted(shown, names.size() - MAX_NAMES_IN_MESSAGE)
                : shown;
    }
}
