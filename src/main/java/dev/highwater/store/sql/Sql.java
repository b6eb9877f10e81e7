package dev.highwater.store.sql;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement, or a piece of one, with named holes such as {@code {table}}. A hole is filled with other SQL or with a
 * bound value. What fills it is never searched for holes again, so users' names cannot be mistaken for them.
 */
public final class Sql {

    private static final Pattern HOLE = Pattern.compile("\\{([\\w.]+)}");
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 9, SignStyle.NORMAL)
            .appendPattern("-MM-dd HH:mm:ss.SSSSSS'+00' G")
            .toFormatter(Locale.US)
            .withZone(ZoneOffset.UTC);

    /** Text for JDBC and the values of its parameters. */
    record Rendered(String text, List<@Nullable Object> values) {}

    private final String template;
    private final Function<String, Rendered> holes;

    private Sql(String template, Function<String, Rendered> holes) {
        this.template = template;
        this.holes = holes;
    }

    public static Sql of(String template) {
        return of(template, hole -> {
            throw new IllegalArgumentException("nothing fills {" + hole + "}");
        });
    }

    /** A template whose holes, unless they are filled otherwise, stand for the names that the function gives. */
    public static Sql of(String template, UnaryOperator<String> names) {
        return new Sql(template, hole -> new Rendered(names.apply(hole), List.of()));
    }

    public static Sql text(String sql) {
        return of("{sql}").with("sql", sql);
    }

    public static Sql join(String separator, List<Sql> pieces) {
        List<Rendered> rendered = pieces.stream().map(Sql::render).toList();
        String text = rendered.stream().map(Rendered::text).collect(joining(separator));
        List<@Nullable Object> values = new ArrayList<>();
        rendered.forEach(piece -> values.addAll(piece.values()));
        return of("{joined}").fill("joined", new Rendered(text, values));
    }

    /** The one place where an identifier is quoted. */
    public static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    public static String quoteAll(Collection<String> identifiers) {
        return identifiers.stream().map(Sql::quote).collect(joining(", "));
    }

    /** For a statement that takes no parameters. It reads the same under any {@code standard_conforming_strings}. */
    public static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    /** As PostgreSQL reads it in any time zone, also before year 1 and after 9999. */
    public static @Nullable String timestamp(@Nullable Instant instant) {
        return instant == null ? null : TIMESTAMP.format(instant);
    }

    public Sql with(String hole, String sql) {
        return fill(hole, new Rendered(sql, List.of()));
    }

    public Sql with(String hole, Sql sql) {
        return fill(hole, sql.render());
    }

    public Sql bind(String hole, @Nullable Object value) {
        Object bound = value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value;
        return fill(hole, new Rendered("?", Collections.singletonList(bound)));
    }

    public Sql bindIds(String hole, Collection<Integer> ids) {
        return bind(hole, ids.stream().mapToInt(Integer::intValue).toArray());
    }

    /** Binds one attribute of many things as an array of the given SQL type, for {@code unnest}. */
    public <T> Sql bindEach(String hole, String type, List<T> things, Function<T, @Nullable Object> attribute) {
        String[] texts = things.stream()
                .map(attribute)
                .map(value -> value instanceof Instant instant ? timestamp(instant) : Objects.toString(value, null))
                .toArray(String[]::new);
        return with(hole, of("cast({texts} as {type}[])").bind("texts", texts).with("type", type));
    }

    /** For COPY, which takes none. */
    public String withoutParameters() {
        Rendered rendered = render();
        if (!rendered.values().isEmpty()) {
            throw new IllegalStateException("the statement has parameters");
        }
        return rendered.text();
    }

    Rendered render() {
        List<@Nullable Object> values = new ArrayList<>();
        String text = HOLE.matcher(template).replaceAll(hole -> {
            Rendered filling = holes.apply(hole.group(1));
            values.addAll(filling.values());
            return Matcher.quoteReplacement(filling.text());
        });
        return new Rendered(text, values);
    }

    private Sql fill(String hole, Rendered filling) {
        return new Sql(template, name -> name.equals(hole) ? filling : holes.apply(name));
    }
}
