package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.model.PatternToken.DatePart;
import dev.highwater.model.PatternToken.Literal;
import dev.highwater.model.PatternToken.Variable;
import dev.highwater.model.PatternToken.Wildcard;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the files of a file set and reads variables from their paths: {@code trips/day={day}/{*}.csv}. */
public final class PathPattern {

    private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final int MAX_TOKENS = 64;

    private final String text;
    private final List<PatternToken> tokens;
    private final Pattern regex;

    /** Throws an {@code IllegalArgumentException} whose message continues the field's name. */
    public PathPattern(String text) {
        this.text = text;
        this.tokens = PatternToken.parse(text);
        if (tokens.isEmpty()) {
            throw new IllegalArgumentException("is empty");
        }
        if (tokens.size() > MAX_TOKENS) {
            throw new IllegalArgumentException("has more than " + MAX_TOKENS + " pieces");
        }
        for (PatternToken token : tokens) {
            if (token instanceof Variable variable && isDate(variable.name())) {
                throw new IllegalArgumentException("uses " + variable.name() + " both with and without a date part");
            }
        }
        this.regex = compile(tokens);
    }

    /** A pattern has no way to spell braces, stars and backslashes, so wildcards stand in for them. */
    public static String literal(String text) {
        return text.replaceAll("[{}*\\\\]+", "{*}");
    }

    /** The deepest folder that holds every match. */
    public String fixedFolder() {
        String fixed = tokens.get(0) instanceof Literal literal ? literal.text() : "";
        return fixed.substring(0, Math.max(0, fixed.lastIndexOf('/')));
    }

    public Set<String> variables() {
        Set<String> names = new LinkedHashSet<>();
        for (PatternToken token : tokens) {
            if (token instanceof Variable variable) {
                names.add(variable.name());
            } else if (token instanceof DatePart part) {
                names.add(part.name());
            }
        }
        return names;
    }

    public boolean isDate(String variable) {
        return tokens.stream()
                .anyMatch(token -> token instanceof DatePart part && part.name().equals(variable));
    }

    /** The variable that dates the files: the first that has a year. */
    public Optional<String> dateVariable() {
        return tokens.stream()
                .flatMap(token -> token instanceof DatePart part && part.field() == ChronoField.YEAR
                        ? Stream.of(part.name())
                        : Stream.empty())
                .findFirst();
    }

    /** The span that the date of a file stands for, and an hour for any finer date. */
    public Optional<Grain> dateGrain() {
        return dateVariable().map(name -> {
            if (!binds(name, ChronoField.MONTH_OF_YEAR)) {
                return Grain.YEAR;
            }
            if (!binds(name, ChronoField.DAY_OF_MONTH)) {
                return Grain.MONTH;
            }
            return binds(name, ChronoField.HOUR_OF_DAY) ? Grain.HOUR : Grain.DAY;
        });
    }

    /** The date among the values that {@link #match} gave. */
    public Optional<Instant> dateIn(List<PathValue> values) {
        return dateVariable()
                .flatMap(name -> values.stream()
                        .filter(value -> value.variable().equals(name))
                        .findFirst())
                .map(PathValue::text)
                .map(Instant::parse);
    }

    /** The patterns of the folders that lead to a match, from the top down, as far as their depth is certain. */
    public List<PathPattern> folders() {
        int anyDepth = text.indexOf("{**}");
        return IntStream.range(1, anyDepth < 0 ? text.length() : anyDepth)
                .filter(at -> text.charAt(at) == '/')
                .mapToObj(at -> new PathPattern(text.substring(0, at)))
                .toList();
    }

    private boolean binds(String variable, ChronoField field) {
        return tokens.stream()
                .anyMatch(token ->
                        token instanceof DatePart part && part.name().equals(variable) && part.field() == field);
    }

    /** Whether the path is spelled as the pattern asks, even if its date does not exist. */
    public boolean hasFormOf(String path) {
        return regex.matcher(path).matches();
    }

    public boolean mayMatchWithin(String folder) {
        Matcher matcher = regex.matcher(folder + "/");
        return matcher.matches() || matcher.hitEnd();
    }

    /** Whether the pattern itself spells out the leading {@code _} or {@code .} of this path's last segment. */
    public boolean asksForHidden(String path) {
        String[] wanted = text.split("/", -1);
        String[] segments = path.split("/", -1);
        int last = segments.length - 1;
        return last < wanted.length && wanted[last].startsWith(segments[last].substring(0, 1));
    }

    /**
     * The variables' values, or empty if the pattern does not pick this path.
     *
     * @throws DateTimeException if it does, but the date parts make no date
     */
    public Optional<List<PathValue>> match(String path) {
        Matcher matcher = regex.matcher(path);
        if (!matcher.matches()) {
            return Optional.empty();
        }
        List<PathValue> values = new ArrayList<>();
        for (String name : variables()) {
            Optional<PathValue> value = isDate(name) ? date(name, matcher) : plain(name, matcher);
            if (value.isEmpty()) {
                return Optional.empty();
            }
            values.add(value.get());
        }
        return Optional.of(values);
    }

    private Optional<PathValue> plain(String name, Matcher matcher) {
        Set<PathValue> readings = new HashSet<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i) instanceof Variable variable && variable.name().equals(name)) {
                String found = matcher.group("g" + i);
                readings.add(new PathValue(name, variable.hive() ? hiveValue(found) : found, false));
            }
        }
        return readings.size() == 1 ? readings.stream().findAny() : Optional.empty();
    }

    private Optional<PathValue> date(String name, Matcher matcher) {
        Map<ChronoField, Integer> fields = new EnumMap<>(ChronoField.class);
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i) instanceof DatePart part && part.name().equals(name)) {
                int found = Integer.parseInt(matcher.group("g" + i));
                if (fields.computeIfAbsent(part.field(), field -> found) != found) {
                    return Optional.empty();
                }
            }
        }
        LocalDateTime time = LocalDateTime.of(
                fields.getOrDefault(ChronoField.YEAR, 1),
                fields.getOrDefault(ChronoField.MONTH_OF_YEAR, 1),
                fields.getOrDefault(ChronoField.DAY_OF_MONTH, 1),
                fields.getOrDefault(ChronoField.HOUR_OF_DAY, 0),
                fields.getOrDefault(ChronoField.MINUTE_OF_HOUR, 0),
                fields.getOrDefault(ChronoField.SECOND_OF_MINUTE, 0));
        return Optional.of(new PathValue(name, time.toInstant(ZoneOffset.UTC).toString(), true));
    }

    /** Escapes that do not spell UTF-8 are left as they are written. */
    private static @Nullable String hiveValue(String encoded) {
        if (encoded.equals(HIVE_NULL)) {
            return null;
        }
        return Pattern.compile("(%\\p{XDigit}{2})+").matcher(encoded).replaceAll(escapes -> {
            String decoded = URLDecoder.decode(escapes.group(), UTF_8);
            return Matcher.quoteReplacement(decoded.contains("\uFFFD") ? escapes.group() : decoded);
        });
    }

    private static Pattern compile(List<PatternToken> tokens) {
        StringBuilder regex = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            PatternToken token = tokens.get(i);
            if (token instanceof Literal literal) {
                boolean afterFolders = i > 0 && standsForFolders(tokens, i - 1);
                regex.append(Pattern.quote(literal.text().substring(afterFolders ? 1 : 0)));
            } else if (token instanceof Variable) {
                int first = tokens.indexOf(token);
                regex.append("(?<g%d>%s)".formatted(i, first < i ? "\\k<g" + first + ">" : "[^/]+?"));
            } else if (token instanceof DatePart part) {
                regex.append("(?<g%d>%s)".formatted(i, part.regex()));
            } else if (token instanceof Wildcard wildcard) {
                regex.append(standsForFolders(tokens, i) ? "(?:.*/)?" : wildcard.crossesSegments() ? ".*" : "[^/]*");
            }
        }
        return Pattern.compile(regex.toString(), Pattern.DOTALL);
    }

    /** A <code>{**}</code> that is a whole segment also stands for no folder at all, as in a glob. */
    private static boolean standsForFolders(List<PatternToken> tokens, int i) {
        return tokens.get(i).equals(new Wildcard(true))
                && (i == 0
                        || (tokens.get(i - 1) instanceof Literal before
                                && before.text().endsWith("/")))
                && i + 1 < tokens.size()
                && tokens.get(i + 1) instanceof Literal after
                && after.text().startsWith("/");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PathPattern pattern && text.equals(pattern.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
