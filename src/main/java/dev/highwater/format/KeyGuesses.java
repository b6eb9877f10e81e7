package dev.highwater.format;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.FileHabits;
import dev.highwater.format.value.Fitter;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.Column;
import dev.highwater.model.KeyDigest;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks for keys in the text of a record of any format whose fields cannot be placed. Any field may be any column's. */
record KeyGuesses(TableSpec table, Limits limits) {

    /** A record that allows more keys than this is taken to hold the one that is looked for. */
    private static final int MAX_GUESSES = 10_000;

    /** Quoted values, fields whose value may have a colon, and those that follow one. */
    private static final List<Pattern> SEPARATORS = Stream.of("\"", "[\",;|\\t\\r\\n]", "[\",;|\\t\\r\\n:={}\\[\\]]")
            .map(Pattern::compile)
            .toList();

    /** The test takes a {@link KeyDigest}. A computed key is not guessed, so any record may hold it. */
    boolean mayHold(String record, Predicate<UUID> isWanted) {
        if (table.keyColumns().stream().anyMatch(Column::isComputed)) {
            return true;
        }
        List<String> fields = fieldsOf(record);
        List<List<Row>> values = table.primaryKey().stream()
                .map(column -> valuesOf(table.indexOf(column), fields))
                .toList();
        double guesses = values.stream().mapToDouble(List::size).reduce(1, (one, other) -> one * other);
        return guesses > MAX_GUESSES || anyKey(values, List.of(), isWanted);
    }

    private boolean anyKey(List<List<Row>> values, List<Row> chosen, Predicate<UUID> isWanted) {
        if (chosen.size() < values.size()) {
            return values.get(chosen.size()).stream()
                    .anyMatch(next -> anyKey(
                            values,
                            Stream.concat(chosen.stream(), Stream.of(next)).toList(),
                            isWanted));
        }
        KeyDigest digest = new KeyDigest();
        chosen.forEach(value -> digest.add(value, 0));
        return isWanted.test(digest.value());
    }

    private List<String> fieldsOf(String record) {
        Stream<Pattern> own = Stream.ofNullable(table.csv().delimiter())
                .map(delimiter -> Pattern.compile("[\"\\r\\n]|" + Pattern.quote(Objects.toString(delimiter))));
        return Stream.concat(SEPARATORS.stream(), own)
                .flatMap(separator -> separator.splitAsStream(record))
                .map(String::strip)
                .filter(field -> !field.isEmpty())
                .distinct()
                .toList();
    }

    /** Each is a row of that one column. A parser lends a row its bytes, so none is used twice. */
    private List<Row> valuesOf(int column, List<String> fields) {
        List<Row> values = new ArrayList<>();
        Row read = new Row(table.readColumns());
        Column declared = table.readColumns().get(column);
        for (String field : fields) {
            try {
                new ValueParser(table, column, limits, FileHabits.none(table.readColumns())).parse(field, read);
                // Any other key keeps its spelling, and may have been erased before its type was narrowed.
                if (declared.isStoredAs(StoreAs.Scalar.TIME)) {
                    Fitter.ofScalar(declared, false).fitAny(read, column);
                }
            } catch (BadValue noKey) {
                continue;
            }
            if (!read.isNull(column)) {
                Row value = new Row(List.of(declared));
                value.copy(0, read, column);
                values.add(value);
            }
        }
        return values;
    }
}
