package dev.highwater.format.value;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Transform;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a file's other values say about one that has two readings. Shared by the parts of the file, and arranged so
 * that the outcome does not depend on which part is read first. Thread-safe.
 */
public final class FileHabits {

    /** Goes through the whole file once more, and shows the observer each text that a declared column has. */
    public interface Survey {
        void run(int column, Observer observer);
    }

    public interface Observer {
        void see(byte[] text, int offset, int length);
    }

    private final List<Column> columns;
    private final Survey survey;
    private final Map<Integer, Set<DateText.Order>> orders = new HashMap<>();
    private final Set<Integer> withComma = new TreeSet<>();
    private final Set<Integer> withAssumedPoint = new TreeSet<>();

    private final Map<Integer, Set<BinaryReader.Hint>> binaries = new TreeMap<>();

    public FileHabits(List<Column> columns, Survey survey) {
        this.columns = columns;
        this.survey = survey;
    }

    /** For a value that stands alone. */
    public static FileHabits none(List<Column> columns) {
        return new FileHabits(columns, (column, observer) -> {});
    }

    /** For a file whose writer is known to put the month before the day. */
    public static FileHabits monthFirst(List<Column> columns) {
        FileHabits habits = none(columns);
        for (int column = 0; column < columns.size(); column++) {
            habits.orders.put(column, EnumSet.of(DateText.Order.MONTH_FIRST));
        }
        return habits;
    }

    /** Whether the column's dates start with the day; fails the file if they do not settle that. */
    synchronized boolean isDayFirst(int column) {
        Set<DateText.Order> seen = orders.computeIfAbsent(column, this::surveyOrders);
        boolean dayFirst = seen.contains(DateText.Order.DAY_FIRST);
        if (dayFirst == seen.contains(DateText.Order.MONTH_FIRST)) {
            throw new BadValue(
                    ErrorCode.BAD_FILE,
                    "may start with the day or with the month%s; set the column's datePattern, such as %s"
                            .formatted(
                                    dayFirst ? ", and the column has dates of both kinds" : "",
                                    "dd/MM/yyyy or MM/dd/yyyy"));
        }
        return dayFirst;
    }

    /**
     * Fails the file once a column has shown both a decimal comma and a number like {@code 1.234}. A column of integers
     * never shows a comma, so there any column's counts. This needs no survey, which clean files would pay for.
     */
    synchronized void note(int column, NumberText.Hint hint) {
        (hint == NumberText.Hint.COMMA ? withComma : withAssumedPoint).add(column);
        for (int assumed : withAssumedPoint) {
            Column doubtful = columns.get(assumed);
            if (doubtful.type() == ColumnType.INTEGER ? !withComma.isEmpty() : withComma.contains(assumed)) {
                throw new BadValue(
                        ErrorCode.BAD_FILE,
                        ("leaves the decimal separator in doubt: the file has decimal commas, and column %s has a"
                                        + " number like 1.000, whose point may group thousands; set csv.decimalSeparator")
                                .formatted(doubtful.name()));
            }
        }
    }

    synchronized void note(int column, BinaryReader.Hint hint) {
        binaries.computeIfAbsent(column, first -> EnumSet.noneOf(BinaryReader.Hint.class))
                .add(hint);
    }

    /** The columns that were read as Base64, though each such value so far is as good in hexadecimal. */
    public synchronized List<String> ambiguousBinaries() {
        return binaries.entrySet().stream()
                .filter(seen -> !seen.getValue().contains(BinaryReader.Hint.ONLY_BASE64))
                .map(seen -> columns.get(seen.getKey()).name())
                .toList();
    }

    private Set<DateText.Order> surveyOrders(int column) {
        Set<DateText.Order> seen = EnumSet.noneOf(DateText.Order.class);
        TransformedText value = new TransformedText(
                columns.get(column).transforms().contains(Transform.STRIP_NUL)
                        ? List.of(Transform.STRIP_NUL, Transform.TRIM)
                        : List.of(Transform.TRIM));
        DateText date = new DateText();
        survey.run(column, (text, offset, length) -> {
            if (value.apply(text, offset, offset + length) && date.read(value.bytes(), value.from(), value.to())) {
                seen.add(date.order());
            }
        });
        return seen;
    }
}
