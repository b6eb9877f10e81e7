package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The values that users write in definitions. Each fault continues a field's name, as in "is not an integer". */
public final class Literals {

    private static final DateTimeFormatter POSTGRES_DATE_TIME =
            DateTimeFormatter.ofPattern("MM-dd HH:mm:ss.SSSSSS'+00'", Locale.ROOT);

    private Literals() {}

    /** An operand has the standard spelling, whatever the column's settings and the table's zone are. */
    public static Optional<String> faultOfOperand(Column column, String operand) {
        return faultOf(() -> operand(column, operand));
    }

    /**
     * A faultless operand as text that PostgreSQL casts to the same value, under any of its settings. The type to cast
     * to has no precision, scale or length, and is the widest of its kind.
     */
    public static String canonical(Column column, String operand) {
        Row value = operand(column, operand);
        if (value.isInfinite(0)) {
            return requireNonNull(value.text(0));
        }
        return switch (column.type()) {
            case DATETIME -> {
                LocalDateTime utc = LocalDateTime.ofEpochSecond(value.epochSecond(0), value.nano(0), ZoneOffset.UTC);
                int year = utc.get(ChronoField.YEAR_OF_ERA);
                yield String.format(
                        Locale.ROOT, "%04d-%s%s", year, POSTGRES_DATE_TIME.format(utc), utc.getYear() < 1 ? " BC" : "");
            }
            case BINARY -> "\\x" + HexFormat.of().formatHex(value.buffer(0), 0, value.length(0));
            default -> requireNonNull(value.text(0));
        };
    }

    /** The column need not be one of the table's. A faulty {@code datePattern} is left to its own check. */
    public static Optional<String> faultOfDefault(TableSpec table, Column column) {
        String text = column.defaultText();
        if (text == null || faultOfDatePattern(column).isPresent()) {
            return Optional.empty();
        }
        List<Column> alone = List.of(column);
        return faultOf(() -> {
            requireWellFormed(text);
            Row row = new Row(alone);
            new ValueParser(alone, 0, TypeReader.Locality.of(table, column), Limits.DEFAULT, FileHabits.none(alone))
                    .parseNull(row);
            if (!column.isHashed()) {
                Fitter.of(table, column, Limits.DEFAULT).fitAny(row, 0);
            }
        });
    }

    public static Optional<String> faultOfDatePattern(Column column) {
        String pattern = column.datePattern();
        if (pattern == null) {
            return Optional.empty();
        }
        return column.type().isTemporal()
                ? TimeNumber.named(pattern).isPresent() ? Optional.empty() : DatePattern.faultOf(pattern)
                : Optional.of("applies only to date and datetime columns");
    }

    /** A row whose only value is the operand. */
    public static Row operand(Column column, String operand) {
        ColumnType type = column.type();
        if (type == ColumnType.JSON) {
            throw new BadValue("cannot be compared with a json column, which allows only isNull and notNull");
        }
        requireWellFormed(operand);
        boolean isNumber = type == ColumnType.INTEGER || type == ColumnType.DECIMAL || type == ColumnType.DOUBLE;
        if (isNumber && operand.contains(",")) {
            throw new BadValue("is not a number with a decimal point and no commas");
        }
        List<Column> plain = List.of(Column.of(column.name(), type).withStoreAs(column.storeAs()));
        Row row = new Row(plain);
        try {
            new ValueParser(plain, 0, TypeReader.Locality.STANDARD, Limits.DEFAULT, FileHabits.none(plain))
                    .parse(operand, row);
        } catch (BadValue bad) {
            // A file's faults advise on column settings, which do nothing for an operand.
            throw new BadValue(
                    switch (type) {
                        case DATE -> "is not a date such as 2024-05-31";
                        case DATETIME -> "is not a date-time such as 2024-05-31T14:30:00Z";
                        default -> bad.fault().split(";", 2)[0];
                    });
        }
        if (row.isNull(0)) {
            throw new BadValue("is blank; isNull finds the rows without a value");
        }
        Optional<String> misfit = misfitOf(column, row);
        if (misfit.isPresent() && column.isStoredAs(StoreAs.Scalar.TIME)) {
            throw new BadValue(misfit.get());
        }
        return row;
    }

    /** Fits an operand to the column's {@code storeAs}. One that is too large or too long stays as it is, and can still be compared. */
    public static Optional<String> misfitOf(Column column, Row operand) {
        return faultOf(() -> Fitter.ofScalar(column, false).fit(operand, 0)).map(fault -> fault.split(";", 2)[0]);
    }

    private static void requireWellFormed(String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new BadValue("holds half of a surrogate pair");
        }
    }

    private static Optional<String> faultOf(Runnable parsing) {
        try {
            parsing.run();
            return Optional.empty();
        } catch (BadValue bad) {
            return Optional.of(bad.fault());
        }
    }
}
