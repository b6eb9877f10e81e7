package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.ColumnNames;
import dev.highwater.model.Violations;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks that several definitions share. */
public final class Fields {

    public static final String DEFAULT_ZONE = "UTC";

    private static final int MAX_NAME_CHARS = 48;
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,47}");
    private static final Pattern INSTANT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)(Z|[+-][\\d:]+)?)?");

    private Fields() {}

    /** The value, or after reporting its absence, a stand-in that lets the remaining checks run. */
    public static <T> T required(@Nullable T value, T standIn, String field, Violations violations) {
        if (value == null) {
            violations.add(field, "is required");
            return standIn;
        }
        return value;
    }

    public static void absent(@Nullable Object value, String field, String reason, Violations violations) {
        if (value != null) {
            violations.add(field, reason);
        }
    }

    /** A required text of the given form, or after reporting its fault, a stand-in that fits into any URL. */
    static String matching(@Nullable String text, Pattern form, String expected, String field, Violations violations) {
        if (text != null && form.matcher(text).matches()) {
            return text;
        }
        violations.add(field, text == null ? "is required" : "must be " + expected);
        return "refused";
    }

    /** A valid name for a source or a table that is like this text. */
    public static String nameLike(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replace("ß", "ss")
                .replaceAll("[^A-Za-z0-9]+", "_");
        String snake = plain.matches("_?") ? "data" : ColumnNames.propose(plain, List.of());
        return numbered(Character.isDigit(snake.charAt(0)) ? "data_" + snake : snake, 1);
    }

    /** The name itself for 1, and from 2 on with that number at its end, cut to the length that a name may have. */
    public static String numbered(String name, int number) {
        String suffix = number == 1 ? "" : "_" + number;
        return name.substring(0, Math.min(name.length(), MAX_NAME_CHARS - suffix.length())) + suffix;
    }

    public static String name(@Nullable String name, Violations violations) {
        String given = required(name, "", "name", violations);
        if (!NAME.matcher(given).matches()) {
            violations.add("name", "must be a lower-case letter followed by up to 47 lower-case letters, digits or _");
        }
        return given;
    }

    /** The list without the elements that were refused for their shape. */
    public static <T> List<T> elements(@Nullable List<T> list) {
        return list == null ? List.of() : list.stream().filter(Objects::nonNull).toList();
    }

    /** Resolves each element, telling it its own field name. */
    public static <T, R> List<R> each(@Nullable List<T> list, String field, BiFunction<T, String, R> resolve) {
        List<R> resolved = new ArrayList<>();
        for (int i = 0; list != null && i < list.size(); i++) {
            if (list.get(i) != null) {
                resolved.add(resolve.apply(list.get(i), field + "[" + i + "]"));
            }
        }
        return resolved;
    }

    /** A path within a source, without slashes at its ends; {@code .} is the source's own folder. */
    public static String relativePath(String path, String field, Violations violations) {
        List<String> segments = Arrays.stream(path.split("/"))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .toList();
        if (segments.contains("..") || path.contains("\\")) {
            violations.add(field, "must lie within the source, with / between folders and without ..");
        }
        return String.join("/", segments);
    }

    public static ZoneId zone(@Nullable String zone, String field, Violations violations) {
        try {
            return ZoneId.of(requireNonNullElse(zone, DEFAULT_ZONE)).normalized();
        } catch (DateTimeException e) {
            violations.add(field, "is not a time zone such as UTC, Europe/Berlin or +02:00");
            return ZoneOffset.UTC;
        }
    }

    public static Duration duration(String duration, Duration max, String field, Violations violations) {
        try {
            Duration parsed = Duration.parse(duration);
            if (parsed.isNegative() || parsed.compareTo(max) > 0) {
                violations.add(field, "must be from 0 to " + max.toDays() + " days");
            }
            return parsed;
        } catch (DateTimeException e) {
            violations.add(field, "is not an ISO 8601 duration such as PT48H or P7D");
            return Duration.ZERO;
        }
    }

    /** A date, or a date and time with an offset or in UTC; cut to the microseconds that PostgreSQL keeps. */
    public static @Nullable Instant instant(@Nullable String text, String field, Violations violations) {
        if (text == null) {
            return null;
        }
        Optional<Instant> instant = parseInstant(text);
        if (instant.isEmpty()) {
            violations.add(field, "is not a date or an ISO 8601 time such as 2023-12-01 or 2023-12-01T08:00:00Z");
        }
        return instant.orElse(null);
    }

    private static Optional<Instant> parseInstant(String text) {
        Matcher parts = INSTANT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            LocalDateTime time =
                    LocalDateTime.parse(parts.group(1) + "T" + requireNonNullElse(parts.group(2), "00:00"));
            Instant instant = time.toInstant(ZoneOffset.of(requireNonNullElse(parts.group(3), "Z")));
            return Optional.of(instant.truncatedTo(ChronoUnit.MICROS))
                    .filter(at -> at.toString().matches("(?!0000)[0-9]{4}-.*"));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** A JSON string, number or boolean as the text that a file would hold. */
    static String scalar(JsonNode value, String field, Violations violations) {
        if (!value.isValueNode() || value.isNull()) {
            violations.add(field, "must be a string, a number or a boolean");
            return "";
        }
        boolean plainDecimal =
                value.isFloatingPointNumber() && Math.abs(value.decimalValue().scale()) < 400;
        return plainDecimal ? value.decimalValue().toPlainString() : value.asString();
    }

    /** A JSON null reads as a node, where any other field that is null is absent. */
    static @Nullable JsonNode unlessNull(@Nullable JsonNode node) {
        return node == null || node.isNull() ? null : node;
    }

    /** The required name of a field in the files, or a JSON Pointer to one. */
    static String fieldName(@Nullable String name, String field, Violations violations) {
        if (name == null || name.isEmpty()) {
            violations.add(field, "is required");
        }
        return requireNonNullElse(name, "");
    }
}
