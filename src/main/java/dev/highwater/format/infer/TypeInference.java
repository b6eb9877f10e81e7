package dev.highwater.format.infer;

import static dev.highwater.format.infer.ValueKind.BLANK;
import static dev.highwater.format.infer.ValueKind.BOOLEAN;
import static dev.highwater.format.infer.ValueKind.CODE;
import static dev.highwater.format.infer.ValueKind.COMMA;
import static dev.highwater.format.infer.ValueKind.DATE;
import static dev.highwater.format.infer.ValueKind.DATETIME;
import static dev.highwater.format.infer.ValueKind.FLAG;
import static dev.highwater.format.infer.ValueKind.GUID;
import static dev.highwater.format.infer.ValueKind.INFINITY;
import static dev.highwater.format.infer.ValueKind.INTEGER;
import static dev.highwater.format.infer.ValueKind.NON_FINITE;
import static dev.highwater.format.infer.ValueKind.OPEN_COMMA;
import static dev.highwater.format.infer.ValueKind.OPEN_POINT;
import static dev.highwater.format.infer.ValueKind.ORNATE;
import static dev.highwater.format.infer.ValueKind.POINT;
import static dev.highwater.format.infer.ValueKind.TEXT;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ColumnType;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses types for the text columns of one table, under the settings that they share. A column gets a type only if
 * every sampled value has one reading in it; otherwise it is a string, which loses nothing.
 */
public record TypeInference(
        List<String> nullValues, @Nullable Character decimalSeparator, boolean commaDelimits) {

    public static final TypeInference WITHOUT_SETTINGS = new TypeInference(List.of(), null, false);

    private static final Set<ValueKind> NUMBERS =
            Set.of(INTEGER, ORNATE, POINT, COMMA, OPEN_POINT, OPEN_COMMA, NON_FINITE, INFINITY);
    private static final Set<Set<String>> FLAG_PAIRS = Set.of(Set.of("yes", "no"), Set.of("y", "n"), Set.of("t", "f"));

    /** These are not also names of people or places, so one typed column vouches for them in all. */
    private static final Set<String> NEVER_TEXT = Set.of("NULL", "null", "\\N", "#N/A", "<NA>", "(null)");

    /** Finds the settings for which the columns give evidence, and none against. */
    public static TypeInference of(List<ValueProfile> columns, boolean commaDelimits) {
        Set<String> amongTyped = new TreeSet<>();
        Set<String> amongText = new HashSet<>();
        Set<ValueKind> numbers = EnumSet.noneOf(ValueKind.class);
        for (ValueProfile column : columns) {
            if (!column.isEmpty()) {
                boolean typed = WITHOUT_SETTINGS.ofValues(column).type() != ColumnType.STRING || isNumeric(column);
                (typed ? amongTyped : amongText).addAll(column.nullWords());
                amongTyped.addAll(typed ? column.quotedNullWords() : Set.of());
            }
            if (isNumeric(column) && !((commaDelimits || column.has(POINT)) && isLikelyList(column))) {
                numbers.addAll(column.kinds());
            }
        }
        amongTyped.removeIf(word -> amongText.contains(word) && !NEVER_TEXT.contains(word));
        return new TypeInference(List.copyOf(amongTyped), separatorOf(numbers, commaDelimits), commaDelimits);
    }

    public TypeGuess guess(ValueProfile column) {
        TypeGuess guess = ofValues(column);
        if (guess.type() == ColumnType.STRING
                && guess.doubt() == null
                && column.quotedNullWords().stream().anyMatch(nullValues::contains)) {
            return TypeGuess.unsure(
                    ColumnType.STRING,
                    "%s stands in quotes, so in a string it stays text"
                            .formatted(column.example(ValueKind.QUOTED_NULL_WORD)));
        }
        Optional<String> word = Stream.concat(
                        column.nullWords().stream(),
                        guess.type() == ColumnType.STRING ? Stream.empty() : column.quotedNullWords().stream())
                .filter(each -> !nullValues.contains(each))
                .filter(each -> guess.type() != ColumnType.STRING || NEVER_TEXT.contains(each))
                .findFirst();
        return word.isEmpty()
                ? guess
                : TypeGuess.unsure(
                        ColumnType.STRING,
                        "%s is kept as text. If it means null in every column, add it to csv.nullValues%s"
                                .formatted(
                                        Excerpt.quoted(word.get()),
                                        guess.type() == ColumnType.STRING
                                                ? ""
                                                : " and make this column "
                                                        + guess.type().wireName()));
    }

    /** Between commas, a decimal comma in one column is too little to turn 1.234 into 1234 in another. */
    private static @Nullable Character separatorOf(Set<ValueKind> numbers, boolean commaDelimits) {
        if (numbers.contains(COMMA)) {
            return numbers.contains(POINT) || (commaDelimits && numbers.contains(OPEN_POINT)) ? null : (Character) ',';
        }
        return numbers.contains(POINT) && numbers.contains(OPEN_COMMA) ? (Character) '.' : null;
    }

    private static boolean isNumeric(ValueProfile column) {
        return NUMBERS.containsAll(column.kinds())
                && column.valueCount() > column.count(NON_FINITE) + column.count(INFINITY);
    }

    /** Who writes decimal commas seldom writes commas between fields too, so there {@code "2,4"} is as likely a list. */
    private static boolean isLikelyList(ValueProfile column) {
        return column.has(COMMA) && column.possibleList().isPresent();
    }

    private TypeGuess ofValues(ValueProfile column) {
        Set<ValueKind> kinds = column.kinds();
        if (kinds.isEmpty()) {
            return TypeGuess.unsure(ColumnType.STRING, "The sample has no value in it, so its type is not known");
        }
        if (isNumeric(column)) {
            return ofNumbers(column);
        }
        if (Set.of(DATE, DATETIME, INFINITY).containsAll(kinds) && !kinds.equals(Set.of(INFINITY))) {
            return DateInference.guess(column);
        }
        if (kinds.equals(Set.of(GUID))) {
            return TypeGuess.sure(ColumnType.GUID);
        }
        if (Set.of(BOOLEAN, FLAG).containsAll(kinds) && (column.has(BOOLEAN) || FLAG_PAIRS.contains(column.flags()))) {
            return TypeGuess.sure(ColumnType.BOOLEAN);
        }
        return ofText(column);
    }

    private static TypeGuess ofText(ValueProfile column) {
        if (column.has(TEXT) && 2 * column.count(TEXT) <= column.valueCount() - column.count(FLAG)) {
            return TypeGuess.unsure(
                    ColumnType.STRING,
                    "It is a string because of values like %s, though others are numbers, dates or the like"
                            .formatted(column.example(TEXT)));
        }
        return column.has(CODE) && column.count(CODE) < column.valueCount() && !column.has(TEXT)
                ? TypeGuess.unsure(
                        ColumnType.STRING,
                        "It is a string because a number would not keep %s as it is".formatted(column.example(CODE)))
                : TypeGuess.sure(ColumnType.STRING);
    }

    private TypeGuess ofNumbers(ValueProfile column) {
        if (column.count(BLANK) >= column.valueCount()) {
            return TypeGuess.unsure(
                    ColumnType.STRING, "It has some numbers, but as many empty strings, which only a string keeps");
        }
        if (column.kinds().equals(Set.of(INTEGER))) {
            return TypeGuess.sure(ColumnType.INTEGER);
        }
        if (Set.of(INTEGER, ORNATE).containsAll(column.kinds())) {
            return TypeGuess.unsure(
                    ColumnType.STRING, "If %s is a number, make it an integer".formatted(column.example(ORNATE)));
        }
        if (commaDelimits && isLikelyList(column)) {
            return TypeGuess.unsure(
                    ColumnType.STRING,
                    ("%s may be a list or a number with a decimal comma, so it is kept as text. If it is a number, set"
                                    + " csv.decimalSeparator to a comma, and make it a decimal")
                            .formatted(column.example(COMMA)));
        }
        return column.hasNonFinite() ? besideNonFinite(column) : withSeparator(column, ColumnType.DECIMAL);
    }

    /** Only a double holds NaN, which many writers put for a missing value, and only 15 digits are safe in one. */
    private TypeGuess besideNonFinite(ValueProfile column) {
        String word = column.example(column.has(NON_FINITE) ? NON_FINITE : INFINITY);
        String remedy = "If %s means null, add it to csv.nullValues and make this column %s"
                .formatted(word, column.numbers().hasFraction() ? "a decimal" : "an integer");
        if (column.numbers().exceedsDouble()) {
            return TypeGuess.unsure(
                    ColumnType.STRING,
                    "Only a double holds %s, but it would round the other values, so they are kept as text. %s"
                            .formatted(word, remedy));
        }
        TypeGuess guess = withSeparator(column, ColumnType.DOUBLE);
        return guess.doubt() != null || column.numbers().hasFraction()
                ? guess
                : TypeGuess.unsure(
                        ColumnType.DOUBLE,
                        "Its numbers are whole, and a double would round those of over 15 digits. " + remedy);
    }

    private TypeGuess withSeparator(ValueProfile column, ColumnType type) {
        ValueKind open = column.has(OPEN_COMMA) ? OPEN_COMMA : OPEN_POINT;
        if (column.has(POINT) && column.has(COMMA) && column.possibleList().isPresent()) {
            return TypeGuess.unsure(
                    ColumnType.STRING,
                    "Values like %s and %s seem to be lists, so they are kept as text"
                            .formatted(column.example(COMMA), column.example(POINT)));
        }
        if (column.has(POINT) && column.possibleList().isPresent()) {
            return TypeGuess.unsure(
                    type,
                    "%s is read as one number, with commas between thousands. If it is a list, make it a string"
                            .formatted(column.possibleList().orElseThrow()));
        }
        if (!column.has(open)) {
            return TypeGuess.sure(type);
        }
        if (decimalSeparator == null && (open == OPEN_COMMA || column.has(COMMA))) {
            return TypeGuess.unsure(
                    ColumnType.STRING,
                    "%s may have decimals or thousands, so it is kept as text. Set csv.decimalSeparator, and make it a %s"
                            .formatted(column.example(open), type.wireName()));
        }
        return column.has(POINT) || column.has(COMMA)
                ? TypeGuess.sure(type)
                : TypeGuess.unsure(
                        type,
                        "%s is read with '%c' as the decimal separator. If that is wrong, set csv.decimalSeparator"
                                .formatted(column.example(open), requireNonNullElse(decimalSeparator, '.')));
    }
}
