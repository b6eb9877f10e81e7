package dev.highwater.input.delta;

import dev.highwater.format.ColumnFact;
import dev.highwater.format.LogicalField;
import dev.highwater.model.Column;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The {@code stats} of one file. Writers cut and round the bounds, so each is widened by as much as it may have lost. */
record LoggedStatistics(JsonNode stats) {

    private static final ObjectReader JSON =
            JsonMapper.shared().reader().with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /**
     * From where a string says nothing: at the characters that Spark appends to a cut one, perhaps after half of a
     * surrogate pair, and at those which UTF-16 and UTF-8 put in different orders.
     */
    private static final Pattern UNSURE_END = Pattern.compile("\\??[\\x7F\\x{D800}-\\x{10FFFF}].*", Pattern.DOTALL);

    /** delta-rs spells a decimal by way of a double. */
    private static final BigDecimal RELATIVE_ERROR = new BigDecimal("1e-14");

    /** No decimal of Delta's has an exponent beyond it, and rounding such a number could take without end. */
    private static final int MAX_SCALE = 100;

    private static final long NANOS_CUT_OFF = 999_999;

    /** Statistics are optional, so faulty ones only say nothing. */
    static LoggedStatistics parse(@Nullable String json) {
        try {
            return new LoggedStatistics(json == null ? MissingNode.getInstance() : JSON.readTree(json));
        } catch (JacksonException | NumberFormatException e) {
            return new LoggedStatistics(MissingNode.getInstance());
        }
    }

    /** Under a deletion vector the counts may include deleted rows, so only none and all are certain. */
    List<ColumnFact> about(LogicalField column) {
        JsonNode nulls = stats.path("nullCount").path(column.storedName());
        if (nulls.isIntegralNumber() && nulls.equals(stats.path("numRecords"))) {
            return List.of(ColumnFact.ONLY_NULLS);
        }
        ColumnFact bounds = bounds(
                column,
                stats.path("minValues").path(column.storedName()),
                stats.path("maxValues").path(column.storedName()));
        return nulls.isInt() && nulls.intValue() == 0 ? List.of(bounds, new ColumnFact.NoNulls()) : List.of(bounds);
    }

    private static ColumnFact bounds(LogicalField column, JsonNode min, JsonNode max) {
        // A writer that has met a NaN may have got the other bound wrong too.
        boolean numbers = min.isNumber() && max.isNumber();
        return new ColumnFact.Bounds(bound(column, min, -1, numbers), bound(column, max, 1, numbers));
    }

    /** @param outward -1 for the lower bound, and 1 for the upper */
    private static @Nullable String bound(LogicalField column, JsonNode logged, int outward, boolean numbers) {
        return switch (column.type()) {
            case INTEGER -> logged.isIntegralNumber() ? logged.asString() : null;
            case BOOLEAN -> logged.isBoolean() ? logged.asString() : null;
            case DECIMAL -> numbers ? decimal(logged.decimalValue(), column.digits(), outward) : null;
            case DOUBLE -> numbers ? floating(logged.decimalValue().floatValue(), outward) : null;
            case STRING ->
                logged.isString() && column.duration() == null
                        ? UNSURE_END.matcher(logged.stringValue()).replaceFirst("")
                        : null;
            case DATE, DATETIME -> logged.isString() ? time(logged.stringValue(), outward) : null;
            case GUID, JSON, BINARY -> null;
        };
    }

    private static @Nullable String decimal(BigDecimal logged, Column.@Nullable Digits digits, int outward) {
        if (digits == null || logged.scale() > MAX_SCALE || logged.scale() < -MAX_SCALE) {
            return null;
        }
        BigDecimal error = logged.abs().multiply(RELATIVE_ERROR);
        return (outward < 0
                        ? logged.subtract(error).setScale(digits.scale(), RoundingMode.CEILING)
                        : logged.add(error).setScale(digits.scale(), RoundingMode.FLOOR))
                .toPlainString();
    }

    /** The file may hold floats, also where the column has since been widened, and a float's shortest digits are not its value. */
    private static String floating(float logged, int outward) {
        return Double.toString(outward < 0 ? Math.nextDown(logged) : Math.nextUp(logged));
    }

    private static @Nullable String time(String logged, int outward) {
        try {
            // A date, also in a file from before its column was widened to a timestamp.
            if (!logged.contains("T")) {
                return LocalDate.parse(logged).toString();
            }
            OffsetDateTime time = (OffsetDateTime) DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    logged,
                    OffsetDateTime::from,
                    local -> LocalDateTime.from(local).atOffset(ZoneOffset.UTC));
            Instant millisecond = time.toInstant().truncatedTo(ChronoUnit.MILLIS);
            // Spark 3 leaves out the seconds that some offsets of the past have.
            int minutes = time.getOffset().equals(ZoneOffset.UTC) ? 0 : outward;
            return millisecond
                    .plusNanos(outward < 0 ? 0 : NANOS_CUT_OFF)
                    .plus(minutes, ChronoUnit.MINUTES)
                    .toString();
        } catch (DateTimeException e) {
            return null;
        }
    }
}
