package dev.highwater.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.highwater.format.value.Bytes;
import dev.highwater.format.value.DateText;
import dev.highwater.format.value.Excerpt;
import dev.highwater.format.value.Utf8;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What kinds of values a column has shown, in a size that does not grow with their number. For one thread. */
public final class ValueProfile {

    private static final int MAX_DATE_SHAPES = 64;
    private static final int MAX_LABEL_BYTES = 16;
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand |sub)?totals?|sum|summe|gesamt):?");

    /** Digits with nothing but commas between them. */
    private static final Pattern LIST = Pattern.compile("\\d+(,\\d+)+");

    /** What the values of a column are on the whole, which tells it from columns that hold something else. */
    public enum Family {
        NONE,
        NUMBER,
        TIME,
        GUID,
        TEXT
    }

    private final Map<ValueKind, Integer> counts = new EnumMap<>(ValueKind.class);
    private final Map<ValueKind, String> examples = new EnumMap<>(ValueKind.class);
    private final Set<String> nullWords = new TreeSet<>();
    private final Set<String> quotedNullWords = new TreeSet<>();
    private final NumberProfile numbers = new NumberProfile();
    private final Set<String> flags = new TreeSet<>();
    private final Set<DateText.Order> orders = EnumSet.noneOf(DateText.Order.class);
    private final Map<String, String> dateByShape = new LinkedHashMap<>();
    private @Nullable ValueClassifier classifier;
    private boolean zoneless;
    private boolean hasNanos;
    private boolean holdsNul;
    private boolean namesTotal;
    private int padded;
    private @Nullable String listLike;
    private boolean hasMarkedNumber;

    public static ValueProfile of(List<String> values) {
        ValueProfile profile = new ValueProfile();
        for (String value : values) {
            byte[] text = value.getBytes(UTF_8);
            profile.add(text, 0, text.length, /* quoted= */ true);
        }
        return profile;
    }

    public static ValueProfile merged(List<ValueProfile> profiles) {
        ValueProfile all = new ValueProfile();
        for (ValueProfile each : profiles) {
            each.counts.forEach((kind, count) -> all.counts.merge(kind, count, Integer::sum));
            each.examples.forEach(all.examples::putIfAbsent);
            all.nullWords.addAll(each.nullWords);
            all.quotedNullWords.addAll(each.quotedNullWords);
            all.numbers.addAll(each.numbers);
            all.listLike = all.listLike == null ? each.listLike : all.listLike;
            all.hasMarkedNumber |= each.hasMarkedNumber;
            all.flags.addAll(each.flags);
            all.orders.addAll(each.orders);
            all.dateByShape.putAll(each.dateByShape);
            all.zoneless |= each.zoneless;
            all.hasNanos |= each.hasNanos;
            all.holdsNul |= each.holdsNul;
            all.namesTotal |= each.namesTotal;
            all.padded += each.padded;
        }
        return all;
    }

    /** Whether it has shown nothing but blanks and words for null. */
    public boolean isEmpty() {
        return kinds().isEmpty();
    }

    public NumberProfile numbers() {
        return numbers;
    }

    /** Whether all its values are whole numbers, however they are written. */
    public boolean isWhole() {
        return !isEmpty()
                && !numbers.hasFraction()
                && Set.of(ValueKind.INTEGER, ValueKind.POINT, ValueKind.OPEN_POINT, ValueKind.COMMA, ValueKind.CODE)
                        .containsAll(kinds());
    }

    /** Whether it has whole numbers both with a point and without. */
    public boolean spellsWholeInTwoWays() {
        return isWhole() && hasIntegers() && has(ValueKind.POINT);
    }

    /** Whether a number is written as nothing but digits. */
    public boolean hasIntegers() {
        return has(ValueKind.INTEGER);
    }

    /** Whether a time has digits below the microsecond. */
    public boolean hasNanos() {
        return hasNanos;
    }

    public boolean hasNonFinite() {
        return has(ValueKind.NON_FINITE) || has(ValueKind.INFINITY);
    }

    public Family family() {
        Map<Family, Integer> votes = new EnumMap<>(Family.class);
        counts.forEach((kind, count) -> votes.merge(familyOf(kind), count, Integer::sum));
        votes.remove(Family.NONE);
        return votes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Family.NONE);
    }

    public boolean isPrintable() {
        return !has(ValueKind.BYTES);
    }

    public boolean holdsNul() {
        return holdsNul;
    }

    /** Whether a value is a label such as Total. */
    public boolean namesTotal() {
        return namesTotal;
    }

    /** Whether most values have a space at either end, and no quotes to say that it is meant. */
    public boolean isPadded() {
        return 2 * padded > valueCount() + count(ValueKind.BLANK);
    }

    ValueKind add(byte[] text, int from, int to, boolean quoted) {
        if (classifier == null) {
            classifier = new ValueClassifier();
        }
        ValueKind kind = classifier.kindOf(text, from, to, quoted);
        counts.merge(kind, 1, Integer::sum);
        examples.computeIfAbsent(kind, first -> Excerpt.quoted(text, from, to));
        padded += !quoted && from < to && (text[from] == ' ' || text[to - 1] == ' ') ? 1 : 0;
        BigDecimal number = classifier.number();
        if (number != null) {
            numbers.add(number, kind == ValueKind.INTEGER || kind == ValueKind.CODE);
        }
        switch (kind) {
            case POINT, COMMA, OPEN_COMMA -> addWithMarks(trimmed(text, from, to));
            case QUOTED_NULL_WORD -> quotedNullWords.add(trimmed(text, from, to));
            case BYTES -> holdsNul |= Bytes.indexOf(text, from, to, (byte) 0) < to;
            case TEXT ->
                namesTotal |= to - from <= MAX_LABEL_BYTES
                        && TOTAL.matcher(trimmed(text, from, to)).matches();
            case NULL_WORD -> nullWords.add(trimmed(text, from, to));
            case FLAG -> flags.add(trimmed(text, from, to).toLowerCase(Locale.ROOT));
            case DATE, DATETIME -> addDate(trimmed(text, from, to), kind, classifier);
            default -> {}
        }
        return kind;
    }

    /** See {@link ValueClassifier#standard}. */
    @Nullable
    String standardOfLast() {
        return requireNonNull(classifier).standard();
    }

    /** Drops what only adding needs. */
    void finish() {
        classifier = null;
    }

    /** The kinds of its values, other than blanks and words for null. */
    Set<ValueKind> kinds() {
        Set<ValueKind> kinds = EnumSet.noneOf(ValueKind.class);
        kinds.addAll(counts.keySet());
        kinds.remove(ValueKind.BLANK);
        kinds.remove(ValueKind.NULL_WORD);
        kinds.remove(ValueKind.QUOTED_NULL_WORD);
        return kinds;
    }

    boolean has(ValueKind kind) {
        return counts.containsKey(kind);
    }

    int count(ValueKind kind) {
        return counts.getOrDefault(kind, 0);
    }

    int valueCount() {
        return kinds().stream().mapToInt(this::count).sum();
    }

    /** The first value of a kind that it has, in quotes. */
    String example(ValueKind kind) {
        return requireNonNull(examples.get(kind));
    }

    Set<String> nullWords() {
        return nullWords;
    }

    Set<String> quotedNullWords() {
        return quotedNullWords;
    }

    /** A value with commas, in quotes, if no value shows that they belong to numbers and not to lists. */
    Optional<String> possibleList() {
        return hasMarkedNumber ? Optional.empty() : Optional.ofNullable(listLike);
    }

    /** In lower case. */
    Set<String> flags() {
        return flags;
    }

    boolean shows(DateText.Order order) {
        return orders.contains(order);
    }

    /** One date or date-time of each spelling. */
    Collection<String> dates() {
        return dateByShape.values();
    }

    boolean hasZonelessTime() {
        return zoneless;
    }

    private void addWithMarks(String number) {
        if (!LIST.matcher(number).matches()) {
            hasMarkedNumber = true;
        } else if (listLike == null) {
            listLike = Excerpt.quoted(number);
        }
    }

    /** Booleans count as numbers, since they are as often written 0 and 1. */
    private static Family familyOf(ValueKind kind) {
        return switch (kind) {
            case BLANK, NULL_WORD, QUOTED_NULL_WORD, NON_FINITE, INFINITY, FLAG -> Family.NONE;
            case CODE, INTEGER, ORNATE, POINT, COMMA, OPEN_POINT, OPEN_COMMA, BOOLEAN -> Family.NUMBER;
            case DATE, DATETIME -> Family.TIME;
            case GUID -> Family.GUID;
            case TEXT, BYTES -> Family.TEXT;
        };
    }

    private void addDate(String value, ValueKind kind, ValueClassifier classifier) {
        orders.add(classifier.order());
        hasNanos |= classifier.hasNanos();
        zoneless |= kind == ValueKind.DATETIME && classifier.isZoneless();
        if (dateByShape.size() < MAX_DATE_SHAPES) {
            char[] shape = value.toCharArray();
            for (int at = 0; at < shape.length; at++) {
                shape[at] = Character.isDigit(shape[at]) ? '0' : Character.isLetter(shape[at]) ? 'a' : shape[at];
            }
            dateByShape.putIfAbsent(new String(shape), value);
        }
    }

    private static String trimmed(byte[] text, int from, int to) {
        int start = Utf8.trimStart(text, from, to);
        return new String(text, start, Utf8.trimEnd(text, start, to) - start, UTF_8);
    }
}
