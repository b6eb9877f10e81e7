package dev.highwater.input.iceberg;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.ColumnFact;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** What a file's value of a partition field says of the column from which it is derived. */
record PartitionFacts(Type type, Object value) {

    /** As the specification spells those transforms that say anything. */
    private static final Pattern TRANSFORM =
            Pattern.compile("identity|year|month|day|hour|(?<name>bucket|truncate)\\[(?<size>\\d+)]");

    private static final ColumnFact ANY = new ColumnFact.Bounds(null, null);
    private static final List<BigDecimal> HIGHEST =
            List.of(BigDecimal.valueOf(Integer.MAX_VALUE), BigDecimal.valueOf(Long.MAX_VALUE));

    /** Each of them gives null for null, and for nothing else. */
    static List<ColumnFact> of(Transform<?, ?> transform, Type type, @Nullable Object value) {
        Matcher known = TRANSFORM.matcher(transform.toString());
        if (!known.matches()) {
            return List.of();
        }
        if (value == null) {
            return List.of(ColumnFact.ONLY_NULLS);
        }
        PartitionFacts partition = new PartitionFacts(type, value);
        ColumnFact fact = switch (known.group("name") == null ? known.group() : known.group("name")) {
            case "year" -> partition.period(ChronoUnit.YEARS);
            case "month" -> partition.period(ChronoUnit.MONTHS);
            case "day" -> partition.period(ChronoUnit.DAYS);
            case "hour" -> partition.period(ChronoUnit.HOURS);
            case "bucket" -> partition.bucket(Integer.parseInt(known.group("size")));
            case "truncate" -> partition.truncated(Integer.parseInt(known.group("size")));
            default -> partition.identity();
        };
        return List.of(new ColumnFact.NoNulls(), fact);
    }

    /** Only a string and an integer give a column of any type what their text would. */
    private ColumnFact identity() {
        return switch (type.typeId()) {
            case STRING, INTEGER, LONG -> new ColumnFact.Constant(text());
            case UUID -> new ColumnFact.Bounds(text(), text());
            default ->
                ColumnMetrics.ORDERED.contains(type.typeId()) ? ColumnMetrics.between(type, text(), text()) : ANY;
        };
    }

    /** Early writers put a time before 1970 into the period after its own. */
    private ColumnFact period(ChronoUnit unit) {
        long ordinal = ((Number) value).longValue();
        LocalDateTime epoch = LocalDate.EPOCH.atStartOfDay();
        try {
            return new ColumnFact.Bounds(
                    spell(epoch.plus(ordinal <= 0 ? ordinal - 1 : ordinal, unit)),
                    spell(epoch.plus(ordinal + 1, unit).minusNanos(1)));
        } catch (DateTimeException beyondTheCalendar) {
            return ANY;
        }
    }

    private String spell(LocalDateTime time) {
        return type.typeId() == TypeID.DATE
                ? time.toLocalDate().toString()
                : time.toInstant(ZoneOffset.UTC).toString();
    }

    private ColumnFact truncated(int width) {
        return switch (type.typeId()) {
            case STRING -> new ColumnFact.Bounds(text(), text());
            case INTEGER, LONG, DECIMAL -> {
                BigDecimal first = new BigDecimal(text());
                BigDecimal last = first.add(BigDecimal.valueOf(width - 1L, first.scale()));
                // The lowest integers overflow when they are truncated, and land among the highest.
                boolean wraps = HIGHEST.stream().anyMatch(end -> first.compareTo(end) <= 0 && last.compareTo(end) > 0);
                yield wraps ? ANY : new ColumnFact.Bounds(first.toPlainString(), last.toPlainString());
            }
            default -> ANY;
        };
    }

    private ColumnFact bucket(int buckets) {
        Function<String, Object> parse = switch (type.typeId()) {
            case INTEGER, LONG -> Long::valueOf;
            case DATE -> text -> LocalDate.parse(text).toEpochDay();
            case DECIMAL -> text -> new BigDecimal(text).setScale(((Types.DecimalType) type).scale());
            case UUID -> UUID::fromString;
            case STRING -> text -> text;
            default -> null;
        };
        if (parse == null) {
            return ANY;
        }
        // An int and a date hash as the long of their value.
        boolean asLong = type.typeId() == TypeID.INTEGER || type.typeId() == TypeID.DATE;
        Function<Object, Integer> hash = Transforms.bucket(buckets).bind(asLong ? Types.LongType.get() : type);
        return new ColumnFact.Tested(text -> {
            try {
                // Early writers hashed characters beyond 16 bits wrongly.
                return text.codePoints().anyMatch(Character::isSupplementaryCodePoint)
                        || hash.apply(parse.apply(text)).equals(value);
            } catch (ArithmeticException | DateTimeException notOfThisType) {
                return true;
            }
        });
    }

    private String text() {
        return requireNonNull(IcebergTypes.valueOf(type, value)).text();
    }
}
