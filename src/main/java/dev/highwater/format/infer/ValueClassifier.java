package dev.highwater.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Bytes;
import dev.highwater.format.value.DateText;
import dev.highwater.format.value.Moment;
import dev.highwater.format.value.NumberText;
import dev.highwater.format.value.Spellings;
import dev.highwater.format.value.Utf8;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the kind of a value by trying the readers on it. For one thread. */
public final class ValueClassifier {

    private static final int MAX_TYPED_BYTES = 200;
    private static final int NANOS_PER_MICRO = 1000;
    private static final int HYPHENATED_GUID_BYTES = 36;
    private static final int MAX_WORD_BYTES = "+Infinity".length();
    private static final Set<String> NULL_WORDS =
            Set.of("NULL", "null", "Null", "\\N", "NA", "N/A", "n/a", "#N/A", "None", "<NA>", "NaT", "(null)");

    /** What the readers would take for a number: leading zeros, a phone number, a part number, an IP address. */
    private static final Pattern CODE =
            Pattern.compile("[+-]?0\\d+([.,]\\d+)?|\\+[\\d ]{8,}|\\d+[eE]\\d+|([12]?\\d?\\d)(\\.[012]\\d\\d){3}");

    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+");

    private final NumberText withPoint = new NumberText('.');
    private final NumberText withComma = new NumberText(',');
    private final DateText date = new DateText();
    private final Row scratch = new Row(List.of(Column.of("value", ColumnType.GUID)));
    private boolean zoneless;
    private boolean hasNanos;
    private @Nullable BigDecimal number;
    private @Nullable String standard;

    public ValueKind kindOf(String value) {
        byte[] text = value.getBytes(UTF_8);
        return kindOf(text, 0, text.length, /* quoted= */ false);
    }

    ValueKind kindOf(byte[] text, int from, int to, boolean quoted) {
        number = null;
        standard = null;
        int start = Utf8.trimStart(text, from, to);
        int end = Utf8.trimEnd(text, start, to);
        if (start == end) {
            return ValueKind.BLANK;
        }
        if (!isPrintable(text, start, end)) {
            return ValueKind.BYTES;
        }
        if (end - start > MAX_TYPED_BYTES) {
            return ValueKind.TEXT;
        }
        String value = new String(text, start, end - start, UTF_8);
        if (end - start == to - from && NULL_WORDS.contains(value)) {
            return quoted ? ValueKind.QUOTED_NULL_WORD : ValueKind.NULL_WORD;
        }
        return asNumber(value, text, start, end)
                .or(() -> asDate(value, text, start, end))
                .or(() -> asWord(value, text, start, end))
                .orElse(ValueKind.TEXT);
    }

    /** The last value, if it is a number. One that can be read in two ways is taken to have a decimal point. */
    @Nullable
    BigDecimal number() {
        return number;
    }

    /** One spelling for all that the last value has, if it is a whole number, a time or a GUID. */
    @Nullable
    String standard() {
        return standard;
    }

    /** Of the date or date-time that was last seen. */
    DateText.Order order() {
        return date.order();
    }

    /** Whether the date-time that was last seen depends on the table's time zone. */
    boolean isZoneless() {
        return zoneless;
    }

    /** Whether it has digits that PostgreSQL drops. */
    boolean hasNanos() {
        return hasNanos;
    }

    private Optional<ValueKind> asNumber(String value, byte[] text, int from, int to) {
        if (!Bytes.isDigit(text[from]) && "+-−(.,".indexOf(value.charAt(0)) < 0) {
            return Optional.empty();
        }
        if (CODE.matcher(value).matches()) {
            return Optional.of(ValueKind.CODE);
        }
        if (WHOLE.matcher(value).matches()) {
            boolean fits = withPoint.read(text, from, to) && succeeds(withPoint::toLong);
            keep(new BigDecimal(value));
            return Optional.of(fits ? ValueKind.INTEGER : ValueKind.CODE);
        }
        boolean point = reads(withPoint, text, from, to);
        boolean comma = reads(withComma, text, from, to);
        if (point || comma) {
            keep((point ? withPoint : withComma).toBigDecimal());
        }
        if (!point || !comma) {
            return Optional.ofNullable(point ? ValueKind.POINT : comma ? ValueKind.COMMA : null);
        }
        if (value.contains(".") || value.contains(",")) {
            return Optional.of(value.contains(".") ? ValueKind.OPEN_POINT : ValueKind.OPEN_COMMA);
        }
        return Optional.of(value.contains("e") || value.contains("E") ? ValueKind.POINT : ValueKind.ORNATE);
    }

    private void keep(BigDecimal value) {
        number = value;
        standard = NumberProfile.isWhole(value) ? value.stripTrailingZeros().toString() : null;
    }

    private Optional<ValueKind> asDate(String value, byte[] text, int from, int to) {
        if (!date.read(text, from, to)) {
            return Optional.empty();
        }
        try {
            Moment moment = date.moment(/* dayFirst= */ true);
            zoneless = moment.epochSecond(ZoneOffset.UTC) != moment.epochSecond(ZoneOffset.MAX);
            boolean hasTime = value.contains(":") || !zoneless || !succeeds(moment::toEpochDay);
            standard = moment.epochSecond(ZoneOffset.UTC) + "s" + moment.nano() / NANOS_PER_MICRO;
            hasNanos = moment.nano() % NANOS_PER_MICRO != 0;
            return Optional.of(hasTime ? ValueKind.DATETIME : ValueKind.DATE);
        } catch (BadValue noSuchDay) {
            return Optional.empty();
        }
    }

    /** A GUID without hyphens is more often a hash, which has to keep its spelling. */
    private Optional<ValueKind> asWord(String value, byte[] text, int from, int to) {
        if (to - from >= HYPHENATED_GUID_BYTES && succeeds(() -> Spellings.setGuid(scratch, 0, text, from, to))) {
            standard = scratch.text(0);
            return Optional.of(ValueKind.GUID);
        }
        if (to - from > MAX_WORD_BYTES) {
            return Optional.empty();
        }
        if (succeeds(() -> Spellings.toBoolean(text, from, to))) {
            boolean plain = value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
            return Optional.of(plain ? ValueKind.BOOLEAN : ValueKind.FLAG);
        }
        if (Spellings.isInfinity(text, from, to)) {
            return Optional.of(ValueKind.INFINITY);
        }
        return succeeds(() -> Spellings.toNonFinite(text, from, to))
                ? Optional.of(ValueKind.NON_FINITE)
                : Optional.empty();
    }

    private static boolean isPrintable(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text[at] >= 0 && text[at] < ' ' && text[at] != '\t' && !Bytes.isLineEnd(text[at])) {
                return false;
            }
        }
        return Utf8.indexOfInvalid(text, from, to) == to;
    }

    private static boolean reads(NumberText number, byte[] text, int from, int to) {
        try {
            return number.read(text, from, to);
        } catch (BadValue otherSeparator) {
            return false;
        }
    }

    private static boolean succeeds(Runnable reading) {
        try {
            reading.run();
            return true;
        } catch (BadValue bad) {
            return false;
        }
    }
}
